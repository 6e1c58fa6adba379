"""prgate checks a pull request before a maintainer has to.

The public API is loaded on first use, because the agent hook imports this package before every shell command.
"""

__version__ = "0.1.0"

_HOMES = {
    "check": "prgate.workflows.api",
    "Finding": "prgate.core.report",
    "Report": "prgate.core.report",
    "PrgateError": "prgate.core.errors",
}
__all__ = ["Finding", "PrgateError", "Report", "check"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from prgate.core.errors import PrgateError
    from prgate.core.report import Finding, Report
    from prgate.workflows.api import check
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'prgate' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(_HOMES[name]), name)
