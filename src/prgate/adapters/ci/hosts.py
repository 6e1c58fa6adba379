"""The forges that the environment names: a CI run's own, and those set for gh and glab."""

from collections.abc import Mapping

from prgate.core.forge import Host, Project
from prgate.core.user_settings import ForgeKind, ForgeSettings
from prgate.parse.forge_address import named_host


def ci_host(environ: Mapping[str, str]) -> Host | None:
    """The forge that started this run. None outside CI, and when the run does not say where its forge is."""
    kind: ForgeKind
    if environ.get("GITLAB_CI") == "true":
        kind, server, api_url = "gitlab", environ.get("CI_SERVER_URL", ""), environ.get("CI_API_V4_URL", "")
    else:
        server, api_url = environ.get("GITHUB_SERVER_URL", ""), environ.get("GITHUB_API_URL", "")
        # Gitea's runner sets GitHub's variables too.
        gitea = "true" in (environ.get("GITEA_ACTIONS"), environ.get("FORGEJO_ACTIONS")) or api_url.endswith("/api/v1")
        kind = "gitea" if gitea else "github"
    server = server or api_url.replace("://api.", "://", 1)
    return named_host(server, ForgeSettings(kind, api_url)) if server else None


def ci_projects(environ: Mapping[str, str]) -> list[Project]:
    """The project that a CI run's pull requests go to, or none."""
    host = ci_host(environ)
    names = ("CI_MERGE_REQUEST_PROJECT_PATH", "CI_PROJECT_PATH", "GITHUB_REPOSITORY")
    return [Project(host, environ[name]) for name in names if environ.get(name)][:1] if host else []


def hosts_in(environ: Mapping[str, str]) -> list[Host]:
    tools: Mapping[str, ForgeKind] = {"GH_HOST": "github", "GITLAB_HOST": "gitlab"}
    hosts = [named_host(environ[name], ForgeSettings(kind)) for name, kind in tools.items() if environ.get(name)]
    return [own, *hosts] if (own := ci_host(environ)) else hosts
