"""The forges that the environment names: a CI run's own, and those set for gh and glab."""

from collections.abc import Mapping

from prgate.core.forge import Host, Project
from prgate.core.platform_names import ForgeKind
from prgate.core.user_settings import ForgeSettings
from prgate.forges.address import is_loopback, named_host
from prgate.forges.catalog import PLATFORMS


def ci_host(environ: Mapping[str, str]) -> Host | None:
    """The forge that started this run. None outside CI, and when the run does not say where its forge is."""
    kind: ForgeKind
    if environ.get("GITLAB_CI") == "true" or not (environ.get("GITHUB_SERVER_URL") or environ.get("GITHUB_API_URL")):
        kind, server, api_url = "gitlab", environ.get("CI_SERVER_URL", ""), environ.get("CI_API_V4_URL", "")
    else:
        server, api_url = environ.get("GITHUB_SERVER_URL", ""), environ.get("GITHUB_API_URL", "")
        # Gitea's runner sets GitHub's variables too.
        gitea = "true" in (environ.get("GITEA_ACTIONS"), environ.get("FORGEJO_ACTIONS")) or api_url.endswith("/api/v1")
        kind = "gitea" if gitea else "github"
    server = server or api_url.replace("://api.", "://", 1)
    return named_host(server, ForgeSettings(kind, api_url)) if server else None


def ci_path(environ: Mapping[str, str]) -> str:
    """The project that a CI run's pull requests go to, or "". GitLab takes a project's number for its path."""
    names = ("CI_MERGE_REQUEST_PROJECT_PATH", "CI_MERGE_REQUEST_PROJECT_ID", "CI_PROJECT_PATH", "CI_PROJECT_ID")
    return next(filter(None, map(environ.get, (*names, "GITHUB_REPOSITORY"))), "")


def ci_projects(environ: Mapping[str, str]) -> list[Project]:
    host, path = ci_host(environ), ci_path(environ)
    return [Project(host, path)] if host and path else []


def hosts_in(environ: Mapping[str, str]) -> list[Host]:
    """The forge of this CI run, then the hosts that forges' own tools are set to."""
    tools = {one.tokens.login.host_variable: kind for kind, one in PLATFORMS.items() if one.tokens.login}
    hosts = [named_host(environ[name], ForgeSettings(kind)) for name, kind in tools.items() if environ.get(name)]
    own = ci_host(environ)
    if not own:
        return hosts
    # An API on loopback that names no server of its own is a local proxy for the public one.
    server = environ.get("CI_SERVER_URL" if own.kind == "gitlab" else "GITHUB_SERVER_URL")
    if own.kind in ("github", "gitlab") and is_loopback(own.name) and not server:
        hosts.append(own._replace(name=PLATFORMS[own.kind].addresses.public_host))
    return [own, *hosts]
