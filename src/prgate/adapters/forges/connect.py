"""Makes the Forge for a project. A new kind of forge is one module and one row here."""

from collections.abc import Callable, Mapping

from prgate.adapters.forges.cache import Cache
from prgate.adapters.forges.client import Client
from prgate.adapters.forges.gitea import Gitea
from prgate.adapters.forges.github import GitHub
from prgate.adapters.forges.gitlab import GitLab
from prgate.adapters.forges.interface import Forge, Patience
from prgate.adapters.forges.tokens import Token
from prgate.core.forge import Project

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
