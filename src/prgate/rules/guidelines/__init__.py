"""Rules for the files that coding agents load as instructions."""

from prgate.rules.guidelines.criteria import CRITERIA

RULES = tuple(criterion.documented for criterion in CRITERIA)
