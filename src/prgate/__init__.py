"""prgate checks a pull request before a maintainer has to.

The public API is loaded on first use, because the agent hook imports this package before every shell command.
"""

_HOMES = {
    "check": ("features.check.run.api", "check"),
    "guidelines": ("features.guidelines.run.batch", "guidelines"),
    "triage": ("features.triage.run", "triage"),
    "triage_comment": ("features.triage.formats.comment", "triage_comment"),
    "Finding": ("core.report", "Finding"),
    "Report": ("core.report", "Report"),
    "Triage": ("features.triage.result", "Triage"),
    "PrgateError": ("core.errors", "PrgateError"),
    "__version__": ("core.version", "VERSION"),
}
__all__ = [
    "Finding",
    "PrgateError",
    "Report",
    "Triage",
    "__version__",
    "check",
    "guidelines",
    "triage",
    "triage_comment",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from prgate.core.errors import PrgateError
    from prgate.core.report import Finding, Report
    from prgate.core.version import VERSION as __version__
    from prgate.features.check.run.api import check
    from prgate.features.guidelines.run.batch import guidelines
    from prgate.features.triage.formats.comment import triage_comment
    from prgate.features.triage.result import Triage
    from prgate.features.triage.run import triage
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'prgate' has no attribute {name!r}")
        from importlib import import_module

        module, attribute = _HOMES[name]
        return getattr(import_module(f"prgate.{module}"), attribute)
