"""Checks TOML against the declarations in `core`.

This is done by hand because importing a validation library doubles the time of a whole check.
"""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from prgate.core.errors import PrgateError, suggest
from prgate.core.settings import About

Table = TypeVar("Table")
_KINDS: dict[Any, str] = {bool: "true or false", int: "a whole number", float: "a number", str: "a string in quotes"}
# Keys of the top level. At the end of a file, TOML puts them in its last table.
_OFTEN_APPENDED = ("mode", "extends", "required-version", "no-ignore", "profile", "judge", "audit")


def read_toml(text: str, name: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as fault:
        raise PrgateError(f"{name} is not valid TOML: {fault}", "mend that line") from None


def fields(table: Any) -> dict[str, tuple[Any, About]]:
    """A settings table's TOML keys, each with its type and description."""
    return {field.replace("_", "-"): get_args(hint) for field, hint in table.__annotations__.items()}


def is_table(kind: Any) -> bool:
    return hasattr(kind, "_fields")


def resolved(kind: Any) -> Any:
    """A setting's type, without the `None` of an optional one: TOML has no null, so such a setting is simply absent."""
    if kind == "Requirement":  # declared by name, so that a policy with none does not wait for it to load
        from prgate.core.requirement import Requirement

        return Requirement
    if get_origin(kind) in (Union, UnionType):
        return next(choice for choice in get_args(kind) if choice is not NoneType)
    return kind


def read_table(data: object, table: type[Table], name: str, key: str = "") -> Table:
    """A TOML table as its declared type, checked key by key.

    `name` is the file and `key` the place in it, for errors.
    """
    if not isinstance(data, dict):
        raise _wrong(name, key, data, "a table")
    declared = fields(table)
    prefix = f"{key}." if key else ""
    values = {}
    for field, value in data.items():
        if field not in declared:
            is_stray = key and field in _OFTEN_APPENDED
            remedy = "move it to the top, above every [table]" if is_stray else suggest(field, declared)
            raise PrgateError(f"{name}: unknown key '{prefix}{field}'", remedy)
        values[field.replace("-", "_")] = read_value(value, *declared[field], name, prefix + field)
    defaults: Mapping[str, object] = getattr(table, "_field_defaults", {})
    for field in declared:
        if field.replace("-", "_") not in defaults and not data.get(field):
            raise PrgateError(f"{name}: '{key}' has no '{field}'", f"add it: {declared[field][1].help}")
    return table(**values)


def read_value(value: object, kind: Any, about: About, name: str, key: str) -> Any:
    kind = resolved(kind)
    origin, parts = get_origin(kind), get_args(kind)
    if is_table(kind):
        return read_table(value, kind, name, key)
    if origin is tuple:
        if not isinstance(value, list):
            raise _wrong(
                name, key, value, f"[[{key}]] tables" if is_table(resolved(parts[0])) else "a list in brackets"
            )
        return tuple(read_value(entry, parts[0], about, name, f"{key}[{n}]") for n, entry in enumerate(value, 1))
    if origin is Mapping:
        if not isinstance(value, dict):
            raise _wrong(name, key, value, "a table")
        return {field: read_value(entry, parts[1], about, name, f"{key}.{field}") for field, entry in value.items()}
    if origin is Literal:
        if not isinstance(value, str) or value not in parts:
            raise _wrong(name, key, value, " or ".join(f'"{part}"' for part in parts))
    elif kind is not object:
        _check_scalar(value, kind, about, name, key)
    return value


def _check_scalar(value: object, kind: type, about: About, name: str, key: str) -> None:
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise _wrong(name, key, value, _KINDS[kind])
    if isinstance(value, int | float):
        if about.minimum is not None and not value >= about.minimum:
            raise _wrong(name, key, value, f"at least {about.minimum:g}")
        if about.maximum is not None and not value <= about.maximum:
            raise _wrong(name, key, value, f"at most {about.maximum:g}")


def _wrong(name: str, key: str, value: object, wanted: str) -> PrgateError:
    # A value is shown only when it is short and plain: a misplaced one may be a secret.
    plain = isinstance(value, bool | int | float) or (isinstance(value, str) and len(value) <= 16)
    return PrgateError(
        f"{name}: '{key}' cannot be {value!r}" if plain else f"{name}: '{key}' is wrong", f"use {wanted}"
    )
