"""Every step, found in the modules beside this one."""

from importlib import import_module
from pkgutil import iter_modules

from prgate.features.triage import steps
from prgate.features.triage.steps.record import Step

_MODULES = [import_module(f"{steps.__name__}.{module.name}") for module in iter_modules(steps.__path__)]
_FOUND = [value for module in _MODULES for value in vars(module).values() if isinstance(value, Step)]
STEPS = {found.name: found for found in sorted(_FOUND, key=lambda found: found.rank)}
