"""The rule that holds the diff to the description: what it does that the description leaves out."""

from prgate.features.check.rules.omissions.unmentioned import unmentioned_change

RULES = (unmentioned_change,)
