"""Every step, found in the modules beside this one."""

from importlib import import_module
from pkgutil import iter_modules

from prgate.core.requirement import Requirement
from prgate.features.triage import steps
from prgate.features.triage.guide.model import Provision
from prgate.features.triage.steps.record import Step
from prgate.requirements.catalog import find_kind
from prgate.requirements.kind import RequirementKind

_MODULES = [import_module(f"{steps.__name__}.{module.name}") for module in iter_modules(steps.__path__)]
_FOUND = [value for module in _MODULES for value in vars(module).values() if isinstance(value, Step)]
STEPS = {found.name: found for found in sorted(_FOUND, key=lambda found: found.rank)}


def record_of(provision: Provision) -> Requirement:
    """What a step that was read asks for, whichever changes it covers."""
    found = STEPS[provision.kind]
    return Requirement(found.kind, **found.keys(provision))


def kind_behind(step: str) -> RequirementKind | None:
    """`step` is a shortfall's: the name of a step that rules read, or the kind of a record in policy."""
    return find_kind(STEPS[step].kind if step in STEPS else step)
