"""GitLab: gitlab.com and self-managed."""

from typing import TYPE_CHECKING

from prgate.forges.interface import Forge
from prgate.forges.platform import Addresses, CiJob, KnownHosts, Login, Platform, TokenRules

if TYPE_CHECKING:
    from prgate.forges.client import Client

_JOB_TOKEN = "CI_JOB_TOKEN"
_JOB_PATH = ".gitlab/prgate.yml"
_JOB = """\
# GitLab starts no pipeline when a description is edited. Retry this job: it reads the description afresh.
prgate:
  image: python:3.13
  stage: test  # if your pipeline lists its own `stages`, name one of those
  needs: []
  inherit:
    default: false
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    PRGATE_SOURCE: <source>
  script:
    - pip install --quiet "$PRGATE_SOURCE"
    - prgate check > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
"""


def _token_owners(hosts: KnownHosts) -> dict[str, str]:
    pipeline = hosts.ci.name if hosts.ci and hosts.ci.kind == "gitlab" else ""
    personal = hosts.selected or pipeline or "gitlab.com"
    # glab also reads OAUTH_TOKEN, whose name could mean any service. It has no host, so it is sent nowhere.
    return {"GITLAB_TOKEN": personal, "GITLAB_ACCESS_TOKEN": personal, _JOB_TOKEN: pipeline, "OAUTH_TOKEN": ""}


def _header(secret: str, source: str) -> dict[str, str]:
    return {"JOB-TOKEN": secret} if source == _JOB_TOKEN else {"Authorization": f"Bearer {secret}"}


def _adapter(client: "Client", path: str) -> Forge:
    from prgate.forges.gitlab import GitLab

    return GitLab(client, path)


PLATFORM = Platform(
    kind="gitlab",
    title="GitLab",
    adapter=_adapter,
    headers={},
    addresses=Addresses(
        public_host="gitlab.com",
        aliases=("altssh.gitlab.com",),
        cloud_api=lambda _: "",
        api_path="/api/v4",
        pull_page="merge_requests",
        nested_groups=True,
    ),
    tokens=TokenRules(
        owners=_token_owners,
        header=_header,
        login=Login("GITLAB_HOST", ("glab", "config", "get", "token", "--host"), "run `glab auth login`"),
    ),
    job=CiJob(
        known_by=(".gitlab-ci.yml",),
        path=_JOB_PATH,
        template=_JOB,
        included_from=(".gitlab-ci.yml", f"include:\n  - local: {_JOB_PATH}\n"),
        hides="",
    ),
    new_template=".gitlab/merge_request_templates/Default.md",
    owner_repository="",
)
