"""Finds a host's token where gh, glab and CI keep it. Each variable belongs to one host, and goes to no other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from prgate.core.forge import ForgeError, Host
from prgate.forges.address import host_name, is_github_cloud
from prgate.forges.environment import ci_host

_GITHUB = ("GH_TOKEN", "GITHUB_TOKEN")
_ENTERPRISE = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
_GITLAB = ("GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN")
_GITEA = ("GITEA_TOKEN", "FORGEJO_TOKEN")
_JOB = "CI_JOB_TOKEN"
_KEEPERS = {"github": ("gh", "auth", "token", "--hostname"), "gitlab": ("glab", "config", "get", "token", "--host")}
_KEEPER_SECONDS = 2.5


class Token(NamedTuple):
    """`source` names where it was found, for errors."""

    secret: str
    source: str

    def __repr__(self) -> str:
        return f"Token(from {self.source})"

    def header(self, host: Host) -> dict[str, str]:
        if self.source == _JOB:
            return {"JOB-TOKEN": self.secret}
        return {"Authorization": f"{'Bearer' if host.kind == 'gitlab' else 'token'} {self.secret}"}


def find_token(host: Host, named: Sequence[Host], environ: Mapping[str, str]) -> Token | None:
    """`named` holds the self-hosted forges that are known."""
    found = (Token(environ.get(name, "").strip(), name) for name in token_variables(host, named, environ))
    token = next((token for token in found if token.secret), None) or _kept_token(host, environ)
    if token and not (token.secret.isascii() and token.secret.isprintable()):
        raise ForgeError(f"the token in {token.source} has characters that no token has", "set it again")
    return token


def token_variables(host: Host, named: Sequence[Host], environ: Mapping[str, str]) -> list[str]:
    """The variables whose token is this host's own, the first winning."""
    ci = ci_host(environ)
    actions, pipeline = ("", "") if not ci else ("", ci.name) if ci.kind == "gitlab" else (ci.name, "")
    gh_host = host_name(environ.get("GH_HOST", ""))
    cloud, server = (gh_host, "") if is_github_cloud(gh_host) else ("", gh_host)
    servers = {other.name for other in named if other.kind == "github" and not is_github_cloud(other.name)}
    giteas = {other.name for other in named if other.kind in ("gitea", "forgejo")}
    owners = {
        _ENTERPRISE: server or _only(servers),
        _GITEA: actions if actions in giteas else _only(giteas),
        _GITHUB: actions or cloud or "github.com",
        _GITLAB: host_name(environ.get("GITLAB_HOST", "")) or pipeline or "gitlab.com",
        (_JOB,): pipeline,
    }
    known_as = ci.name if ci and ci.api_url == host.api_url else host.name
    usual = [name for names, owner in owners.items() if owner == known_as for name in names]
    return [host.token_env, *usual] if host.token_env else usual


def _only(names: set[str]) -> str:
    """With several hosts of a kind, nothing says whose a variable is."""
    return next(iter(names)) if len(names) == 1 else ""


def _kept_token(host: Host, environ: Mapping[str, str]) -> Token | None:
    """What gh or glab has stored for this host. They would answer with any host's variable, so they see none."""
    if host.kind not in _KEEPERS:
        return None
    import subprocess

    hidden = (*_GITHUB, *_ENTERPRISE, *_GITLAB, _JOB, "OAUTH_TOKEN")
    command = (*_KEEPERS[host.kind], host.name)
    try:
        done = subprocess.run(
            command,
            env={name: value for name, value in environ.items() if name not in hidden},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_KEEPER_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    words = done.stdout.decode(errors="replace").split()
    return Token(words[0], f"{command[0]}'s login") if len(words) == 1 else None
