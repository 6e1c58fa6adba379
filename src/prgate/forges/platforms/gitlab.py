"""GitLab: gitlab.com and self-managed."""

from typing import TYPE_CHECKING

from prgate.core.regex import Regex
from prgate.forges.interface import Forge
from prgate.forges.platform import Addresses, CiJob, KnownHosts, Login, Platform, TokenRules

if TYPE_CHECKING:
    from prgate.forges.client import Client
    from prgate.forges.commenter import Commenter
    from prgate.forges.writing_client import WritingClient

_JOB_TOKEN = "CI_JOB_TOKEN"
_JOB_PATH = ".gitlab/prgate.yml"
_INCLUDE = f"include:\n  - local: {_JOB_PATH}\n"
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
    # Marking a draft as ready starts no pipeline either, so drafts are checked too.
    - prgate check --drafts > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json

# A merge request shows Code Quality findings only once its target branch has a report to compare them with.
prgate-baseline:
  image: python:3.13
  stage: test
  needs: []
  inherit:
    default: false
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' > gl-code-quality-report.json
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
"""
_POST_PATH = ".gitlab/prgate-post.yml"
_POST_JOB = """\
# A merge request's pipeline runs its author's code, so the token that may write is kept to a schedule.
prgate-post:
  image: python:3.13
  stage: test  # if your pipeline lists its own `stages`, name one of those
  needs: []
  inherit:
    default: false
  resource_group: prgate-post
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $PRGATE_POST_TOKEN
  variables:
    GIT_STRATEGY: none
    PRGATE_SOURCE: <source>
  script:
    - pip install --quiet "$PRGATE_SOURCE"
    - GITLAB_TOKEN="$PRGATE_POST_TOKEN" prgate post "$CI_PROJECT_URL" --send
"""
_ONE_PIPELINE = """\
unless your other jobs run in merge request pipelines too, prgate's job starts a second pipeline, and that one alone \
decides whether a merge request may merge: failing tests would no longer stop it. To have one pipeline with every job, \
add this to .gitlab-ci.yml, and let any job with `rules` or `only` of its own run for merge requests:

    workflow:
      rules:
        - if: $CI_PIPELINE_SOURCE == "merge_request_event"
        - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
          when: never
        - when: always
"""
_WORKFLOW = Regex(r"(?m)^workflow:.*\n(?:[ \t#].*\n?|\r?\n)*")


def _advice(pipeline: str) -> str:
    """A warning, if the team's own jobs may run in branch pipelines alone."""
    workflow = _WORKFLOW.search(pipeline)
    rules = " ".join(line.partition("#")[0] for line in workflow[0].split("\n")) if workflow else ""
    is_shared = "merge_request_event" in rules or "CI_MERGE_REQUEST_" in rules
    return "" if is_shared else _ONE_PIPELINE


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


def _commenter(client: "WritingClient", path: str) -> "Commenter":
    from prgate.forges.commenters.gitlab import GitLabCommenter

    return GitLabCommenter(client, path)


PLATFORM = Platform(
    kind="gitlab",
    title="GitLab",
    adapter=_adapter,
    commenter=_commenter,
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
        included_from=(".gitlab-ci.yml", _INCLUDE),
        advice=_advice,
        hides="",
    ),
    post_job=CiJob(
        known_by=(),
        path=_POST_PATH,
        template=_POST_JOB,
        included_from=(".gitlab-ci.yml", f"include:\n  - local: {_POST_PATH}\n"),
        advice=None,
        hides="",
        then="add a pipeline schedule, and the protected variable PRGATE_POST_TOKEN with the scope api",
    ),
    new_template=".gitlab/merge_request_templates/Default.md",
    owner_repository="",
)
