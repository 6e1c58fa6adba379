"""Rules that hold the description to the diff."""

from prgate.features.check.rules.claims.empty_diff import empty_diff
from prgate.features.check.rules.claims.unsupported import doubtful_claim, unsupported_claim

RULES = (empty_diff, unsupported_claim, doubtful_claim)
