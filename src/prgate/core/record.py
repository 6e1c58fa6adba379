"""`Record`: a `typing.NamedTuple` that is quick to define, for the modules that a hook or a plain check loads.

NamedTuple compiles a constructor for each class, which came to an eighth of the agent hook's time. Records share one.
Type checkers see a NamedTuple. Use NamedTuple itself everywhere else, and for a generic class.
"""

from collections import namedtuple
from operator import attrgetter
from typing import TYPE_CHECKING, Any

_MOST_FIELDS = 26
# namedtuple's accessors are written in C and know only a position, so one set serves every record.
_POSITIONS = [f"at{position}" for position in range(_MOST_FIELDS)]
_ACCESSORS = attrgetter(*_POSITIONS)(namedtuple("Positions", _POSITIONS))


class _RecordType(type):
    """Turns the annotations in a class's body into fields."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        record: Any = super().__new__(cls, name, bases, {**body, "__slots__": ()})
        if getattr(record, "_fields", ()):
            return record  # a subclass of a record keeps its fields
        fields = record._fields = tuple(record.__annotations__)
        defaults = record._field_defaults = {field: body[field] for field in fields if field in body}
        record._required = len(fields) - len(defaults)
        record._optional = tuple(defaults[field] for field in fields[record._required :])
        record.__match_args__ = fields  # type: ignore[misc]
        for position, field in enumerate(fields):
            setattr(record, field, _ACCESSORS[position])
        return record


if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:

    class Record(tuple, metaclass=_RecordType):
        def __new__(cls, /, *values, **named):
            given = len(values)
            if not named and cls._required <= given <= len(cls._fields):
                return tuple.__new__(cls, values + cls._optional[given - cls._required :])
            defaults = cls._field_defaults
            try:
                rest = [named.pop(field) if field in named else defaults[field] for field in cls._fields[given:]]
            except KeyError as missing:
                raise TypeError(f"{cls.__name__}() needs {missing}") from None
            if named or given > len(cls._fields):
                raise TypeError(f"{cls.__name__}() takes each of {cls._fields} once, and nothing else")
            return tuple.__new__(cls, (*values, *rest))

        def _replace(self, /, **changes):
            changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
            if changes:
                raise TypeError(f"{type(self).__name__} has no field {list(changes)}")
            return changed

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __getnewargs__(self):
            return tuple(self)

        def __repr__(self):
            fields = ", ".join(f"{field}={value!r}" for field, value in self._asdict().items())
            return f"{type(self).__name__}({fields})"


__all__ = ["Record"]
