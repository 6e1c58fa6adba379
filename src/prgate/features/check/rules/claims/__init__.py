"""Rules that hold the description to the diff."""

from prgate.features.check.rules.claims.unmentioned import unmentioned_change
from prgate.features.check.rules.claims.unsupported import empty_diff, unsupported_claim

RULES = (empty_diff, unsupported_claim, unmentioned_change)
