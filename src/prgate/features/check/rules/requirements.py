"""One rule for each kind of requirement, so that `prgate rules` explains it and `[rules]` can set its level."""

from prgate.features.check.breaches import rule_of
from prgate.requirements.catalog import all_kinds

RULES = tuple(map(rule_of, all_kinds()))
