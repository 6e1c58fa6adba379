"""Gitea."""

from typing import TYPE_CHECKING

from prgate.forges.interface import Forge
from prgate.forges.platform import Addresses, CiJob, KnownHosts, Platform, TokenRules, only_host
from prgate.forges.workflow import post_workflow, workflow

if TYPE_CHECKING:
    from prgate.forges.client import Client
    from prgate.forges.commenter import Commenter
    from prgate.forges.writing_client import WritingClient


_ON_THE_BASE = """\
# This event runs the base's workflow, with its secrets.
on:
  pull_request_target:
    types: [opened, edited, synchronize, reopened, labeled, unlabeled]

concurrency:
  group: prgate-post-${{ github.event.pull_request.number }}
"""


def _token_owners(hosts: KnownHosts) -> dict[str, str]:
    names = {host.name for host in hosts.named if host.kind in ("gitea", "forgejo")}
    owner = hosts.ci.name if hosts.ci and hosts.ci.name in names else only_host(names)
    return {"GITEA_TOKEN": owner, "FORGEJO_TOKEN": owner}


def _adapter(client: "Client", path: str) -> Forge:
    from prgate.forges.gitea import Gitea

    return Gitea(client, path)


def _commenter(client: "WritingClient", path: str) -> "Commenter":
    from prgate.forges.commenters.gitea import GiteaCommenter

    return GiteaCommenter(client, path)


PLATFORM = Platform(
    kind="gitea",
    title="Gitea",
    adapter=_adapter,
    commenter=_commenter,
    headers={},
    addresses=Addresses(
        public_host="gitea.com",
        aliases=(),
        cloud_api=lambda _: "",
        api_path="/api/v1",
        pull_page="pulls",
        nested_groups=False,
    ),
    tokens=TokenRules(
        owners=_token_owners,
        header=lambda secret, _: {"Authorization": f"token {secret}"},
        login=None,
    ),
    job=CiJob(
        known_by=(".gitea/",),
        path=".gitea/workflows/prgate.yml",
        template=workflow(merge_queue=False),
        included_from=None,
        advice=None,
        hides=".github/workflows",
    ),
    post_job=CiJob(
        known_by=(),
        path=".gitea/workflows/prgate-post.yml",
        template=post_workflow(_ON_THE_BASE, token="secrets.PRGATE_POST_TOKEN"),
        included_from=None,
        advice=None,
        hides="",
        then="add the secret PRGATE_POST_TOKEN, with the scopes write:issue, read:repository and read:user",
    ),
    new_template=".github/pull_request_template.md",
    owner_repository=".github",
)
