"""Rules on task-list boxes, and on the items that policy asks every PR to answer."""

from prgate.features.check.rules.checklist.deliverables import deliverable_missing, deliverable_not_in_diff
from prgate.features.check.rules.checklist.ticks import tick_not_in_diff

RULES = (tick_not_in_diff, deliverable_missing, deliverable_not_in_diff)
