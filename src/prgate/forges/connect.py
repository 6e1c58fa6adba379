"""Makes the Forge for a project. A new kind of forge is one module and one row here."""

from collections.abc import Callable, Mapping

from prgate.core.forge import Project
from prgate.forges.cache import Cache
from prgate.forges.client import Client
from prgate.forges.gitea import Gitea
from prgate.forges.github import GitHub
from prgate.forges.gitlab import GitLab
from prgate.forges.interface import Forge, Patience
from prgate.forges.tokens import Token

_KINDS: Mapping[str, Callable[[Client, str], Forge]] = {
    "github": GitHub,
    "gitlab": GitLab,
    "gitea": Gitea,
    "forgejo": Gitea,
}


def connect(project: Project, token: Token | None, token_advice: str, cache: Cache | None, patience: Patience) -> Forge:
    """No request is sent yet."""
    client = Client(project.host, token, token_advice, cache or Cache(), patience)
    return _KINDS[project.host.kind](client, project.path)
