"""Makes the Forge for a project."""

from prgate.core.forge import Project
from prgate.forges.cache import Cache
from prgate.forges.catalog import PLATFORMS
from prgate.forges.client import Access, Client
from prgate.forges.interface import AccessToken, Forge, Patience


def connect(
    project: Project, token: AccessToken | None, token_advice: str, cache: Cache | None, patience: Patience
) -> Forge:
    """The project's adapter, with a client for its host. No request is sent yet."""
    platform = PLATFORMS[project.host.kind]
    token_headers = platform.tokens.header(token.secret, token.source) if token else {}
    access = Access(platform.headers, token, token_headers, token_advice)
    return platform.adapter(Client(project.host, access, cache or Cache(), patience), project.path)
