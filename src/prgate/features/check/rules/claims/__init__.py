"""Rules that hold the description to the diff."""

from prgate.features.check.rules.claims.empty_diff import empty_diff
from prgate.features.check.rules.claims.unsupported import unsupported_claim

RULES = (empty_diff, unsupported_claim)
