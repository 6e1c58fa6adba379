"""What is wrong with a `[[require]]` record, beyond the types of its values."""

import re

from prgate.core.errors import PrgateError, suggest
from prgate.core.requirement import COMMON_KEYS, Condition, Requirement
from prgate.requirements.catalog import all_kinds, find_kind


def check_record(record: Requirement, place: str) -> None:
    """`place` opens the error."""
    kind = find_kind(record.kind)
    if not kind:
        raise PrgateError(
            f"{place} has the unknown kind '{record.kind[:40]}'", suggest(record.kind, [k.name for k in all_kinds()])
        )
    given = [key for key, value in record._asdict().items() if value and key not in COMMON_KEYS]
    for key in given:
        if key not in kind.keys:
            remedy = f"it takes {_listed(kind.keys)}" if kind.keys else "remove it, or put it under `when`"
            raise PrgateError(f"{place}: the kind '{kind.name}' has no key {_listed((key,))}", remedy)
    if kind.needs and not set(kind.needs) & set(given):
        raise PrgateError(f"{place} does not say what is required", f"add {_listed(kind.needs)}")
    for key, condition in (("when", record.when), ("unless", record.unless)):
        if condition == Condition():
            raise PrgateError(f"{place}: '{key}' is empty", f"remove it, or give it {_listed(Condition._fields)}")
    if (record.types or record.scopes) and record.format not in (None, "conventional"):
        raise PrgateError(
            f"{place}: 'types' and 'scopes' belong to Conventional Commits", 'use format = "conventional"'
        )
    try:
        re.compile(record.pattern)
    except (re.error, OverflowError, RecursionError) as fault:
        raise PrgateError(f"{place}: its pattern is wrong: {fault}", "use Python's syntax") from None


def _listed(fields: tuple[str, ...]) -> str:
    return " or ".join(f"'{field.replace('_', '-')}'" for field in fields)
