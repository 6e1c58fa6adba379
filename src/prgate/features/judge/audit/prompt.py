"""The question that an auditor is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from prgate.changes.kinds import kinds_of
from prgate.changes.numbered import least_room, split_diff
from prgate.core.diff import Diff, FileChange
from prgate.core.errors import PrgateError
from prgate.core.policy import Policy
from prgate.core.pull_request import PullRequest
from prgate.descriptions.statements import Statement, statements_of
from prgate.features.check.engine import Submission, check_submission, read_pull_request
from prgate.features.judge.audit.reply import AuditReply, checked_reply
from prgate.features.judge.prompt import numbered_description
from prgate.models.question import FENCE_NOTICE, Question, fence, read_json, schema_of

CLAIM_RULES = ("unsupported-claim", "tick-not-in-diff")
_HINTING_RULES = (*CLAIM_RULES, "doubtful-claim", "unmentioned-change")
_MOST_HINTS = 12
_LONGEST_HINT = 240
_FRAME = 400  # the diff's heading and fence, and the note on a part

TASK = f"""\
Audit a pull request's description against its diff, for a maintainer who will trust the description and skim the \
diff. Descriptions are often written from the plan or for an earlier commit, so look for each thing in the diff \
rather than assume it, also if you wrote the change. {FENCE_NOTICE}

# Answer each numbered statement

- "supported": the diff bears it out. Fair summaries and loose wording count, and so does a step of the work whose \
result is there, though the diff does not show the step.
- "false": the diff contradicts it, or any one part of it. Look for:
  - work said to be done here that no changed line does: a test or test case, a file, a function, a check, a step;
  - a name, value, count, place or quoted text that differs from the diff's, also in a code sample that it \
introduces;
  - behaviour that the changed code plainly does not have, or a fix or feature with no product code behind it;
  - "only", "no change to" or "preserves" when a changed line says otherwise.
  The diff is the whole change, so what is said to be added, changed or removed here and is not in it is false.
- "unknown": a claim that the diff cannot settle: what was run, passed or measured, what code outside the diff does, \
how well something works. If unseen code could make it true, it is unknown.
- "other": no claim about this change: the problem, a reason, a plan, a link, a command, advice, a label.

Read a list item with the line that leads to it, and call each statement false that repeats a mistake. A false \
statement is "material" if a reviewer who believed it would think that something is tested, fixed, present, absent or \
safe when it is not. It is not material if the right thing is there under another name, number, place or wording, if \
it is about a comment or a tidy-up, or if it is only "Fixes #n". A material one stops the pull request, so be sure: \
read the statement as its author meant it, and search the whole diff once more.

# List what is left out

Go through the diff file by file. Under "omitted", list each change that neither title nor description prepares a \
reader for, and that a reviewer would want to be told: a separate or unrelated change, changed behaviour, defaults or \
public interface, something deleted, a test or check weakened or switched off, a dependency that nothing hints at, CI \
or build settings, a stray file, a stub or mock in place of the real thing. Do not list what the described change \
plainly needs (its tests, docs, imports, callers), formatting, or details of how it is done. Most descriptions leave \
out nothing.

# Cite

Code verifies each citation, and discards an answer whose citation fails. Give "supported" and "false" one of:

- "path" and "shows": a few words copied exactly from ONE line of that file's diff (added, removed or unchanged), \
without its number. For a file as a whole, copy from its === line. For "false", cite the line that shows what was \
done instead.
- "lacks": a word or name copied from the statement that occurs NOWHERE in the diff, in any letter case, not even in \
a path or inside a longer word. If unsure of that, use "path" and "shows".
"""
_EXAMPLE = """\
"statements": [
 {"n": 1, "verdict": "supported", "path": "lib/loans.py", "shows": "LOAN_DAYS = 21"},
 {"n": 2, "verdict": "false", "material": true, "why": "No reminder is sent.", "lacks": "reminder", "now": ""},
 {"n": 3, "verdict": "unknown"}, {"n": 4, "verdict": "other"}],
 "omitted": [{"path": "lib/fines.py", "shows": "DAILY_FINE = 2", "say": "The daily fine doubles."}]"""
_KEYS = """\
Answer every number exactly once. "why" is one sentence. "now" is the statement made true, or "" to delete it. "say" \
is one plain sentence for the description.
"""


class AuditInput(NamedTuple):
    """What an auditor is shown. `hints` are what the rules found."""

    pr: PullRequest
    diff: Diff
    statements: Sequence[Statement]
    hints: tuple[str, ...]
    files: Sequence[FileChange]


def audit_input(submission: Submission, policy: Policy) -> AuditInput:
    if len(submission.body) > policy.max_chars:
        raise PrgateError(f"the description is over the limit of {policy.max_chars:,} characters", "shorten it")
    if submission.diff is None:
        raise PrgateError(f"an audit needs a diff: {submission.why_no_diff}", "name the base with --base")
    pr = read_pull_request(submission)
    # Without the policy's levels, so that switching a rule off takes no hint away.
    found = check_submission(submission, Policy(paths=policy.paths, max_chars=policy.max_chars), "standard").findings
    hints = [
        f"{'' if finding.files else (finding.place or f'line {finding.line}') + ': '}{finding.message}"[:_LONGEST_HINT]
        for finding in found
        if finding.rule in _HINTING_RULES
    ]
    files = [_as_shown(file, policy) for file in submission.diff.files]
    return AuditInput(pr, submission.diff, statements_of(pr.description, pr.title), tuple(hints[:_MOST_HINTS]), files)


def audit_questions(given: AuditInput, room: int | None = None) -> list[Question[AuditReply]]:
    """One question for each part of the diff. With no `room`, that is one. No line is ever cut."""
    if room is not None:
        room -= len(_prompt(given, "")) + _FRAME
        if room < least_room(given.files):
            raise PrgateError("the model's context is too small for this description", "use a model that takes more")
    parts = split_diff(given.files, room)
    return [
        Question(
            _prompt(given, part.text, (number, len(parts))),
            schema_of(AuditReply),
            lambda reply: checked_reply(read_json(reply, AuditReply), len(given.statements)),
            given.diff.content_id,
        )
        for number, part in enumerate(parts, 1)
    ]


def _prompt(given: AuditInput, diff: str, part: tuple[int, int] = (1, 1)) -> str:
    return "\n".join([TASK, material(given, diff, part), reply_form()])


def reply_form(more_keys: str = "") -> str:
    return f"# Your reply\n\nOne JSON object and nothing else:\n\n{{{_EXAMPLE}{more_keys}}}\n\n{_KEYS}"


def material(given: AuditInput, diff: str, part: tuple[int, int] = (1, 1)) -> str:
    """The description, its statements, the hints and the diff, each under its heading."""
    listing = "\n".join(
        f"{n}. ({f'line {one.line}' if one.line else 'the title'}) {one.text}"
        for n, one in enumerate(given.statements, 1)
    )
    sections = [
        f"# The description\n\n{fence('description', numbered_description(given.pr.description.source))}\n",
        f"# Its statements\n\n{fence('statements', listing)}\n",
    ]
    if given.hints:
        warning = "Simple text rules noticed these. They may be wrong, so decide for yourself."
        hints = fence("hints", "\n".join(given.hints))
        sections.append(f"# Hints\n\n{warning}\n\n{hints}\n")
    return "\n".join([*sections, f"# The diff\n\n{_caveat(given, part)}{fence('diff', diff)}\n"])


def _caveat(given: AuditInput, part: tuple[int, int]) -> str:
    number, parts = part
    unseen = 'Answer "unknown" where a line that you cannot see could decide.\n\n'
    if parts > 1:
        return f'This is part {number} of {parts}, and "lacks" is verified against all of them. {unseen}'
    if not given.diff.complete or any(not file.has_patch and not file.binary for file in given.files):
        return f"Some files or lines of the change could not be had. {unseen}"
    is_abridged = any(shown.hunks != whole.hunks for shown, whole in zip(given.files, given.diff.files, strict=True))
    return f"Lock files and generated files are only named. {unseen}" if is_abridged else ""


def _as_shown(file: FileChange, policy: Policy) -> FileChange:
    return file._replace(hunks=()) if kinds_of(file.path, policy.paths) & {"lock", "generated"} else file
