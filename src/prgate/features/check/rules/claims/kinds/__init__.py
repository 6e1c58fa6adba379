"""The kinds of claim. Each is one `@claim_kind` in one of these modules: how it is worded, and what bears it out."""

from prgate.features.check.rules.claims.claim_kind import ClaimKind
from prgate.features.check.rules.claims.kinds import dependencies, files, scope, symbols, topics

_MODULES = (topics, files, symbols, dependencies, scope)

KINDS = tuple(value for module in _MODULES for value in vars(module).values() if isinstance(value, ClaimKind))
