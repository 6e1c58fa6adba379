"""Every kind of requirement. A hook loads only those that its policy has."""

from functools import cache
from importlib import import_module

from prgate.requirements import kinds
from prgate.requirements.kind import RequirementKind


@cache
def find_kind(name: str) -> RequirementKind | None:
    stem = name.replace("-", "_")
    module = f"{kinds.__name__}.{stem}"
    try:
        found = getattr(import_module(module), stem, None) if stem.isidentifier() else None
    except ModuleNotFoundError as missing:
        if missing.name != module:
            raise
        return None
    return found if isinstance(found, RequirementKind) and found.name == name else None


def kind_named(name: str) -> RequirementKind:
    """For a name that was checked when the policy was read."""
    if kind := find_kind(name):
        return kind
    raise KeyError(name)


def all_kinds() -> list[RequirementKind]:
    from pkgutil import iter_modules

    return [kind_named(module.name.replace("_", "-")) for module in iter_modules(kinds.__path__)]
