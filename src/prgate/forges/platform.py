"""The record that describes a kind of forge, such as GitHub or GitLab."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from prgate.core.forge import Host
from prgate.core.platform_names import ForgeKind
from prgate.forges.interface import Forge

if TYPE_CHECKING:
    from prgate.forges.client import Client
    from prgate.forges.commenter import Commenter
    from prgate.forges.writing_client import WritingClient

SOURCE_PLACEHOLDER = "git+https://HOST/OWNER/prgate@TAG"


class Addresses(NamedTuple):
    """How a forge's hosts, projects and pull requests are written."""

    public_host: str
    aliases: tuple[str, ...]  # other names of the public host
    cloud_api: Callable[[str], str]  # the API's URL for a host that is known by its name alone, else ""
    api_path: str  # where the API is on any other host
    pull_page: str  # what stands before a pull request's number in its URL
    nested_groups: bool  # whether a project's path may have more than two parts


class KnownHosts(NamedTuple):
    """What decides whose token a variable holds."""

    named: Sequence[Host]  # by the user's file or the environment
    ci: Host | None  # the forge that started this run
    selected: str  # the host in this forge's `host_variable`, or ""


class Login(NamedTuple):
    """A forge's own command-line tool, which may hold a token."""

    host_variable: str  # names the host that the tool talks to
    token_command: tuple[str, ...]  # prints the token of the host that follows it
    advice: str


class TokenRules(NamedTuple):
    """Where a forge's tokens are found, and how one is sent."""

    owners: Callable[[KnownHosts], Mapping[str, str]]  # each variable, best first, with its one host or ""
    header: Callable[[str, str], Mapping[str, str]]  # given the secret, and the variable that it came from
    login: Login | None


class CiJob(NamedTuple):
    """The job that `prgate install` writes."""

    known_by: tuple[str, ...]  # for `init`: how a path at the root or in .github starts
    path: str
    template: str  # has `<source>` where pip's argument goes
    included_from: tuple[str, str] | None  # the file that must name the job for it to run, and the text that does
    advice: Callable[[str], str] | None  # given the text of that file, what else to change in it, or ""
    hides: str  # a folder of workflows that is ignored once the job's folder exists, or ""
    then: str = "require its job to pass before a merge"  # what is left to do once it is committed

    def text(self, source: str = SOURCE_PLACEHOLDER) -> str:
        """`source` is what pip installs prgate from. It is never the checkout, which a pull request controls."""
        return self.template.replace("<source>", json.dumps(source))


class Platform(NamedTuple):
    """All that prgate knows of one kind of forge. No field has a default, so that none can be forgotten."""

    kind: ForgeKind
    title: str
    adapter: Callable[["Client", str], Forge]  # imports it when called, since httpx is slow to load
    commenter: Callable[["WritingClient", str], "Commenter"]  # likewise
    headers: Mapping[str, str]  # sent with every request
    addresses: Addresses
    tokens: TokenRules
    job: CiJob | None
    post_job: CiJob | None  # runs `prgate post`, and none of a pull request's code
    new_template: str  # where `init` puts a pull request template
    owner_repository: str  # holds the guide for all of an owner's projects, or ""


def only_host(names: set[str]) -> str:
    """The one name, or "": with several hosts of a kind, nothing says whose token a variable holds."""
    return next(iter(names)) if len(names) == 1 else ""
