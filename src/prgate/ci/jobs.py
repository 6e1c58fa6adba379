"""The CI jobs that `prgate install` writes for `github`, `gitea` and `gitlab`.

`source` is what pip installs prgate from, such as `git+https://HOST/OWNER/prgate@TAG`. The jobs never take it from
the checkout, or a pull request could replace its own judge.
"""

import json

GITHUB_JOB_PATH = ".github/workflows/prgate.yml"
GITEA_JOB_PATH = ".gitea/workflows/prgate.yml"
GITLAB_JOB_PATH = ".gitlab/prgate.yml"
GITLAB_INCLUDE = f"include:\n  - local: {GITLAB_JOB_PATH}\n"
SOURCE_PLACEHOLDER = "git+https://HOST/OWNER/prgate@TAG"

_MERGE_QUEUE = """\
  # A required check has to report here too, or a merge queue waits for it.
  merge_group:
"""

_ACTIONS = """\
name: prgate

on:
  pull_request:
    # Without `edited`, mending the description would not run the check again.
    types: [opened, edited, synchronize, reopened, ready_for_review]
<merge queue>
permissions:
  contents: read
  pull-requests: read

concurrency:
  group: prgate-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  prgate:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install prgate
        # Away from the checkout, where `python -m` would import the pull request's own files.
        working-directory: ${{ runner.temp }}
        env:
          PRGATE_SOURCE: <source>
        run: |
          python3 -m venv prgate
          prgate/bin/pip install --quiet "$PRGATE_SOURCE"
          echo "$PWD/prgate/bin" >> "$GITHUB_PATH"
      - name: Check the pull request
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: prgate check
"""

_GITLAB = """\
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


def github_job(source: str = SOURCE_PLACEHOLDER) -> str:
    return _ACTIONS.replace("<merge queue>", _MERGE_QUEUE).replace("<source>", json.dumps(source))


def gitea_job(source: str = SOURCE_PLACEHOLDER) -> str:
    """Gitea has no merge queue."""
    return _ACTIONS.replace("<merge queue>", "").replace("<source>", json.dumps(source))


def gitlab_job(source: str = SOURCE_PLACEHOLDER) -> str:
    """The text of GITLAB_JOB_PATH. It runs once `.gitlab-ci.yml` has GITLAB_INCLUDE."""
    return _GITLAB.replace("<source>", json.dumps(source))
