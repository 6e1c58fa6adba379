"""`prgate hook pre-push`."""

import os
import sys

from prgate.core.text import decode_mixed
from prgate.features.hooks.push.refs import PushedBranch, pushed_under_pre_commit, read_pushed
from prgate.features.hooks.push.run import check_push
from prgate.features.review.run.marker import note_unseen_pushes
from prgate.system.files import STDIN, Limit, read_bytes
from prgate.terminal.output import say, show_report
from prgate.workspace import Workspace

_REFS_LIMIT = Limit(64, "a push's refs")


def run_pre_push(workspace: Workspace, remote: str | None, url: str | None) -> int:
    """`remote` and `url` are git's two arguments, which pre-commit does not pass on."""
    # pre-commit has used up git's lines, and leaves a hook whatever standard input it has itself.
    only_variables = not remote and "PRE_COMMIT_REMOTE_BRANCH" in os.environ
    pushed = ([] if only_variables else _on_stdin()) or pushed_under_pre_commit(os.environ)
    if only_variables and not pushed:
        first = os.environ["PRE_COMMIT_REMOTE_BRANCH"]
        say(f"prgate: no branch was checked: pre-commit names only a push's first ref, {first}; push branches singly")
    if not pushed:
        for line in note_unseen_pushes(workspace):
            say(f"prgate: {line}")
    remote = remote or os.environ.get("PRE_COMMIT_REMOTE_NAME") or "origin"
    outcomes = check_push(workspace, remote, url or os.environ.get("PRE_COMMIT_REMOTE_URL", ""), pushed)
    for outcome in outcomes:
        if outcome.report:
            show_report(outcome.report, "text")
            sys.stdout.flush()
        else:
            say(f"prgate: {outcome.branch} was not checked: {outcome.why_unchecked}")
        for line in filter(None, (outcome.review, outcome.receipt)):
            say(f"prgate: {line}")
    if not any(outcome.stops_push for outcome in outcomes):
        return 0
    say(
        "prgate: push stopped, because CI would fail. Commit what is missing or edit the pull request, then push again "
        "(`git push --no-verify` skips this check)"
    )
    return 1


def _on_stdin() -> list[PushedBranch]:
    if sys.stdin is None or sys.stdin.isatty():
        say("prgate: nothing was checked: git's refs are not on standard input (lefthook needs `use_stdin: true`)")
        return []
    return read_pushed(decode_mixed(read_bytes(STDIN, _REFS_LIMIT)))
