"""The kinds of omission. Each is one `@omission_kind` in one of these modules."""

from prgate.features.check.rules.omissions.kinds import checks, files, packaging, project
from prgate.features.check.rules.omissions.omission_kind import OmissionKind

_MODULES = (packaging, checks, project, files)
_DECLARED = (value for module in _MODULES for value in vars(module).values() if isinstance(value, OmissionKind))

KINDS = tuple(sorted(_DECLARED, key=lambda kind: kind.general))
