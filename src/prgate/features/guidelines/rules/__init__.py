"""Rules for the files that coding agents load as instructions."""

from prgate.features.guidelines.rules.criteria import CRITERIA

RULES = tuple(criterion.documented for criterion in CRITERIA)
