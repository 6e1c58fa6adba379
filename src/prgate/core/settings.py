"""How a setting is declared. Validation, the JSON Schema and the docs all come from the declaration."""

from prgate.core.record import Record


class About(Record):
    """Annotates a field of a settings table: `quorum: Annotated[int, About("...", minimum=1)] = 1`."""

    help: str
    minimum: float | None = None
    maximum: float | None = None


class Option(Record):
    """A rule's own setting, under `[rules.ID]`. Its type is its default's; a tuple is a list of strings."""

    key: str
    default: bool | int | float | str | tuple[str, ...]
    about: About
