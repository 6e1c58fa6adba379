"""The kinds of claim. Each is one `@claim_kind` in one of these modules: how it is worded, and what bears it out."""

from functools import cache
from importlib import import_module

from prgate.features.check.rules.claims.claim_kind import ClaimKind

REFUTABLE = ("topics", "files", "symbols", "dependencies", "scope")
"""The modules whose claims can block."""
DOUBTABLE = ("literals", "constructs", "counts", "substance")
"""Those whose claims only ever warn. The agent hook does not load them."""


@cache
def kinds_in(modules: tuple[str, ...]) -> tuple[ClaimKind, ...]:
    values = (value for name in modules for value in vars(import_module(f"{__name__}.{name}")).values())
    return tuple(value for value in values if isinstance(value, ClaimKind))
