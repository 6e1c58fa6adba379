"""Whether prgate runs in CI. The agent hook may ask, so this imports nothing."""

from collections.abc import Mapping

_SIGNS = ("GITHUB_ACTIONS", "GITEA_ACTIONS", "FORGEJO_ACTIONS", "GITLAB_CI")


def in_ci(environ: Mapping[str, str]) -> bool:
    return any(environ.get(name) == "true" for name in _SIGNS)
