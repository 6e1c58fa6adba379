"""Rules that hold the description to the diff."""

from prgate.rules.claims.unmentioned import unmentioned_change
from prgate.rules.claims.unsupported import empty_diff, unsupported_claim

RULES = (empty_diff, unsupported_claim, unmentioned_change)
