"""The Actions workflows that run `prgate check` and `prgate post`, which GitHub and Gitea share."""

_MERGE_QUEUE = """\
  # A required check has to report here too, or a merge queue waits for it.
  merge_group:
"""

_ACTIONS = """\
name: prgate

on:
  pull_request:
    # Without `edited` and the labels, mending the description or granting a waiver would not run the check again.
    types: [opened, edited, synchronize, reopened, ready_for_review, labeled, unlabeled]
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
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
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

_POST = """\
name: prgate post

<start>
# This job may write. Never add a step that checks out or runs a pull request's code.
jobs:
  post:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      issues: write # to create a label
      pull-requests: write # to comment and label
    steps:
      - name: Install prgate
        env:
          PRGATE_SOURCE: <source>
        run: |
          python3 -m venv "$RUNNER_TEMP/prgate"
          "$RUNNER_TEMP/prgate/bin/pip" install --quiet "$PRGATE_SOURCE"
      - name: Comment on the pull request
        env:
          GITHUB_TOKEN: ${{ <token> }}
        run: |
          "$RUNNER_TEMP/prgate/bin/prgate" post --send
"""


def post_workflow(start: str, *, token: str) -> str:
    """`start` says which events start it, one at a time. `token` is an expression."""
    return _POST.replace("<start>", start).replace("<token>", token)


def workflow(*, merge_queue: bool) -> str:
    return _ACTIONS.replace("<merge queue>", _MERGE_QUEUE if merge_queue else "")
