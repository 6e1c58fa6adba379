"""Finds a host's token where gh, glab and CI keep it. Each variable belongs to one host, and goes to no other."""

import subprocess
from collections.abc import Mapping, Sequence

from prgate.core.forge import ForgeError, Host
from prgate.forges.address import host_name
from prgate.forges.catalog import PLATFORMS
from prgate.forges.environment import ci_host
from prgate.forges.interface import AccessToken
from prgate.forges.platform import KnownHosts

_LOGIN_SECONDS = 2.5


def find_token(host: Host, named: Sequence[Host], environ: Mapping[str, str]) -> AccessToken | None:
    """The host's token from a variable, else from its tool's login. `named` holds the known self-hosted forges."""
    found = (AccessToken(environ.get(name, "").strip(), name) for name in token_variables(host, named, environ))
    token = next((token for token in found if token.secret), None) or _stored_token(host, environ)
    if token and not (token.secret.isascii() and token.secret.isprintable()):
        raise ForgeError(f"the token in {token.source} has characters that no token has", "set it again")
    return token


def token_variables(host: Host, named: Sequence[Host], environ: Mapping[str, str]) -> list[str]:
    """The variables whose token is this host's own, the first winning."""
    ci = ci_host(environ)
    known_as = ci.name if ci and ci.api_url == host.api_url else host.name
    usual = [name for name, owner in _owners(host, named, environ).items() if owner and owner == known_as]
    return [host.token_env, *usual] if host.token_env else usual


def all_token_variables() -> set[str]:
    """Every variable in which any forge's token is looked for."""
    return {name for platform in PLATFORMS.values() for name in platform.tokens.owners(KnownHosts((), None, ""))}


def _owners(host: Host, named: Sequence[Host], environ: Mapping[str, str]) -> dict[str, str]:
    """Every forge's token variables, each with the host that it belongs to. Those of this host's kind come first."""
    ci = ci_host(environ)
    owners: dict[str, str] = {}
    for platform in (PLATFORMS[host.kind], *PLATFORMS.values()):
        login = platform.tokens.login
        selected = host_name(environ.get(login.host_variable, "")) if login else ""
        owners |= platform.tokens.owners(KnownHosts(named, ci, selected))
    return owners


def _stored_token(host: Host, environ: Mapping[str, str]) -> AccessToken | None:
    """What gh or glab has stored for this host. They would answer with any host's variable, so they are shown none."""
    login = PLATFORMS[host.kind].tokens.login
    if not login:
        return None
    hidden = _owners(host, (), environ)
    command = (*login.token_command, host.name)
    try:
        done = subprocess.run(
            command,
            env={name: value for name, value in environ.items() if name not in hidden},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_LOGIN_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    words = done.stdout.decode(errors="replace").split()
    return AccessToken(words[0], f"{command[0]}'s login") if len(words) == 1 else None
