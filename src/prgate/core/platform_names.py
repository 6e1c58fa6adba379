"""The names that a forge's `kind` may have. Each has its record in `forges/platforms`."""

from typing import Literal

ForgeKind = Literal["github", "gitlab", "gitea", "forgejo"]
