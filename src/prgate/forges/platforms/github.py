"""GitHub: github.com, Enterprise Cloud and Enterprise Server."""

from typing import TYPE_CHECKING

from prgate.forges.interface import Forge
from prgate.forges.platform import Addresses, CiJob, KnownHosts, Login, Platform, TokenRules, only_host
from prgate.forges.workflow import post_workflow, workflow

if TYPE_CHECKING:
    from prgate.forges.client import Client
    from prgate.forges.commenter import Commenter
    from prgate.forges.writing_client import WritingClient


_AFTER_THE_CHECK = """\
# The check's own run has a read-only token for a fork, so this one follows it, from the default branch.
on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [prgate]
    types: [completed]

concurrency:
  group: prgate-post-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
"""


def _cloud_api(host: str) -> str:
    return f"https://api.{host}" if host == "github.com" or host.endswith(".ghe.com") else ""


def _token_owners(hosts: KnownHosts) -> dict[str, str]:
    cloud, server = (hosts.selected, "") if _cloud_api(hosts.selected) else ("", hosts.selected)
    servers = {host.name for host in hosts.named if host.kind == "github" and not _cloud_api(host.name)}
    # Gitea's runner puts its own token in GITHUB_TOKEN too.
    actions = hosts.ci.name if hosts.ci and hosts.ci.kind in ("github", "gitea") else ""
    return {
        **dict.fromkeys(("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"), server or only_host(servers)),
        **dict.fromkeys(("GH_TOKEN", "GITHUB_TOKEN"), actions or cloud or "github.com"),
    }


def _adapter(client: "Client", path: str) -> Forge:
    from prgate.forges.github import GitHub

    return GitHub(client, path)


def _commenter(client: "WritingClient", path: str) -> "Commenter":
    from prgate.forges.commenters.github import GitHubCommenter

    return GitHubCommenter(client, path)


PLATFORM = Platform(
    kind="github",
    title="GitHub",
    adapter=_adapter,
    commenter=_commenter,
    headers={"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"},
    addresses=Addresses(
        public_host="github.com",
        aliases=("ssh.github.com", "www.github.com"),
        cloud_api=_cloud_api,
        api_path="/api/v3",
        pull_page="pull",
        nested_groups=False,
    ),
    tokens=TokenRules(
        owners=_token_owners,
        header=lambda secret, _: {"Authorization": f"token {secret}"},
        login=Login("GH_HOST", ("gh", "auth", "token", "--hostname"), "run `gh auth login`"),
    ),
    job=CiJob(
        known_by=(".github/workflows/",),
        path=".github/workflows/prgate.yml",
        template=workflow(merge_queue=True),
        included_from=None,
        advice=None,
        hides="",
    ),
    post_job=CiJob(
        known_by=(),
        path=".github/workflows/prgate-post.yml",
        template=post_workflow(_AFTER_THE_CHECK, token="github.token"),
        included_from=None,
        advice=None,
        hides="",
        then="merge it into the default branch, from which it runs",
    ),
    new_template=".github/pull_request_template.md",
    owner_repository=".github",
)
