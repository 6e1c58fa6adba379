"""Reads remotes' URLs, web addresses and references such as `owner/repo#7`, and says which forge they name."""

from collections.abc import Sequence
from typing import NamedTuple

from prgate.core.forge import Host, Project
from prgate.core.platform_names import ForgeKind
from prgate.core.regex import Regex
from prgate.core.user_settings import ForgeSettings
from prgate.forges.catalog import PLATFORMS

_OTHER_NAMES = {alias: one.addresses.public_host for one in PLATFORMS.values() for alias in one.addresses.aliases}
# Where two forges write an address alike, the first in the table is taken.
_PULL_PAGES = {one.addresses.pull_page: one.kind for one in reversed(PLATFORMS.values())}
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")

_NAME = r"(?:[\w.-]+|\[[0-9a-f:]+\])"
_URL = Regex(rf"(?ai)([a-z+]+)://(?:[^/?#\\]*@)?({_NAME}(?::\d+)?)(?:/([^?#]*))?(?:[?#].*)?")
_SCP = Regex(rf"(?ai)(?:[^/@]*@)?({_NAME}):(?!//)(.+)")
_SEGMENT = r"(?!\.\.?(?:[/#!]|$))[\w.+-]+"
_PATH = Regex(rf"(?a){_SEGMENT}(?:/{_SEGMENT})+")
_PULL_PAGE = Regex(rf"(?a)(.+?/.+?)(?:/-)?/({'|'.join(_PULL_PAGES)})(?:/(\d{{1,9}})(?:[/.].*)?)?")
_SHORT = Regex(rf"(?a)(?:({_PATH.pattern[4:]})(?:[#!]|$)|[#!]?)(\d{{1,9}})?")


class Address(NamedTuple):
    """A URL's host and path. `host` keeps a web port, and drops an SSH port, which says nothing of where the API is."""

    host: str
    path: str
    over_ssh: bool = False


class TypedReference(NamedTuple):
    """What a user typed. Parts that were left out are "" or None. `kind` is the forge that writes a PR this way."""

    host: str
    path: str
    number: int | None
    kind: ForgeKind | None = None


def read_address(url: str) -> Address | None:
    """The host and path in a URL or an scp-style remote.

    None for a local path, and for anything else that names no host. Credentials in the URL are dropped.
    """
    if found := _URL.fullmatch(url.strip()):
        scheme, host, path = found[1].lower(), found[2].lower(), found[3] or ""
        web = scheme in ("http", "https")
        host = host.removesuffix(":443" if scheme == "https" else ":80") if web else _without_port(host)
    elif found := _SCP.fullmatch(url.strip()):
        host, path, web = found[1].lower(), found[2], False
    else:
        return None
    return Address(_OTHER_NAMES.get(host, host), path.strip("/").removesuffix(".git"), not web)


def host_name(text: str) -> str:
    """The host in a setting that may be a bare name or a URL."""
    address = read_address(text if "://" in text else f"https://{text}")
    return address.host if address else ""


def read_reference(text: str) -> TypedReference | None:
    """A number, `owner/repo`, `owner/repo#7`, `group/app!7`, or the address of a repository or a pull request."""
    text = text.strip()
    if text and (short := _SHORT.fullmatch(text)) and (short[1] or short[2]):
        path, number = short[1] or "", int(short[2]) if short[2] else None
        first, _, rest = path.partition("/")
        if "." in first and "/" in rest:  # an address pasted without its scheme, or gh's HOST/OWNER/REPO
            found = read_reference(f"https://{path}")
            return found and found._replace(number=number or found.number)
        return TypedReference("", path, number, "gitlab" if "!" in text else None)
    address = read_address(text)
    if not address:
        return None
    page = _PULL_PAGE.fullmatch(address.path)
    path = page[1] if page else address.path
    if not _PATH.fullmatch(path):
        return None
    if page and page[3]:
        return TypedReference(address.host, path, int(page[3]), _PULL_PAGES[page[2]])
    return TypedReference(address.host, path, None)


def usual_api_url(name: str, kind: ForgeKind) -> str:
    addresses = PLATFORMS[kind].addresses
    # Plain HTTP would show the token to the network, so elsewhere it takes an explicit `api-url`.
    return addresses.cloud_api(name) or f"{'http' if is_loopback(name) else 'https'}://{name}{addresses.api_path}"


def is_loopback(name: str) -> bool:
    return _without_port(name) in _LOOPBACK


def named_host(name: str, settings: ForgeSettings) -> Host:
    name = host_name(name)
    api_url = settings.api_url.rstrip("/") or usual_api_url(name, settings.kind)
    return Host(name, settings.kind, api_url, settings.token_env)


def find_host(name: str, named: Sequence[Host], *, any_port: bool = False) -> Host | None:
    """A host that the user or CI has named, else a public one."""
    for host in named:
        if host.name == name:
            return host
    for host in named if any_port else ():
        if _without_port(host.name) == name:
            return host
    for kind, platform in PLATFORMS.items():
        if name == platform.addresses.public_host or platform.addresses.cloud_api(name):
            return Host(name, kind, usual_api_url(name, kind))
    return None


def project_on(host: Host, path: str) -> Project | None:
    """The project at a path on a host.

    None when the path cannot be a repository there. A forge served under a sub-path has that taken off.
    """
    api, addresses = read_address(host.api_url), PLATFORMS[host.kind].addresses
    prefix = f"/{api.path}".removesuffix(addresses.api_path).strip("/") if api else ""
    if prefix and path.startswith(f"{prefix}/") and path.count("/") > prefix.count("/") + 1:
        path = path.removeprefix(f"{prefix}/")
    fits = _PATH.fullmatch(path) and (addresses.nested_groups or path.count("/") == 1)
    return Project(host, path) if fits else None


def project_at(url: str, named: Sequence[Host]) -> Project | None:
    """The project behind a remote's URL, or None when that is no known forge."""
    address = read_address(url)
    host = address and find_host(address.host, named, any_port=address.over_ssh)
    return project_on(host, address.path) if address and host else None


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return name if name and port.isdigit() else host
