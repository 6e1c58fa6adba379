"""Makes the Forge for a project."""

from prgate.core.forge import Host, Project
from prgate.forges.cache import Cache
from prgate.forges.catalog import PLATFORMS
from prgate.forges.client import Access, Client
from prgate.forges.interface import AccessToken, Forge, Patience


def connect(
    project: Project, token: AccessToken | None, token_advice: str, cache: Cache | None, patience: Patience
) -> Forge:
    """The project's adapter, with a client for its host. No request is sent yet."""
    client = Client(project.host, access_to(project.host, token, token_advice), cache or Cache(), patience)
    return PLATFORMS[project.host.kind].adapter(client, project.path)


def access_to(host: Host, token: AccessToken | None, token_advice: str) -> Access:
    platform = PLATFORMS[host.kind]
    token_headers = platform.tokens.header(token.secret, token.source) if token else {}
    return Access(platform.headers, token, token_headers, token_advice)
