"""The question that the judge is asked."""

from typing import NamedTuple

from prgate.changes.kinds import kinds_of
from prgate.changes.numbered import split_diff
from prgate.core.diff import Diff, FileChange
from prgate.core.policy import Paths
from prgate.core.report import Skipped
from prgate.features.judge.faults import FAULTS, FaultName
from prgate.features.judge.verdict import JudgeReply, Rewrite, lines_of, read_rewrites
from prgate.models.question import FENCE_NOTICE, Question, fence, schema_of

# The diff serves one fault of eight, so it gets a bounded share even of a model that could take more.
DIFF_ROOM = 60_000
_LEAST_SHARE = 400
_FRAME = 300  # the diff's fence and heading
_CUT = "[the rest of this file is not shown]\n"
_CHECK = "the judge's search for omissions"

_TASK = f"""\
You judge how a pull request's description is written, for the maintainer who will read it. Mechanical rules check \
it separately, so only its phrasing is left to you.

Lean toward passing. A wrong denial costs more than a dull description, and most descriptions should pass. Raise a \
line only if it clearly has one of the eight faults below and you can write its replacement. When in doubt, pass.

{FENCE_NOTICE}

# The eight faults
"""
_BOUNDS = """\
# Not yours to judge

Never raise, or alter: the description's length, headings, template sections and comments, checkboxes, code blocks, \
quotations, the line that discloses AI help, or what rules check (punctuation, emoji, formatting, whether a claim \
is true). Never ask for more detail, and never judge the code.
"""
_REPLY = """\
# Your reply

Reply with one JSON object and nothing else. It is either

{"rewrites": [], "verdict": "pass"}

or, with at least one rewrite,

{"rewrites": [{"fault": "rating", "line": 2, "was": "the whole line", "now": "its replacement"}, \
{"fault": "omission", "line": 4, "was": "", "now": "a line to add after line 4"}], "verdict": "rewrite"}

- "fault" is the name of one of the eight, and "line" a number shown in the description.
- "was" is that whole line, copied exactly, without the number and bar before it. Replace a line at most once.
- An empty "was" adds "now" after that line; line 0 is the top. An empty "now" deletes the line.
- "now" may hold several lines. Keep the author's facts, language and Markdown, and state nothing that neither the \
description nor the diff shows. Use plain words, with no em dash or emoji.
"""


class Brief(NamedTuple):
    """The question, and what its prompt had to leave out."""

    question: Question[tuple[Rewrite, ...]]
    skipped: tuple[Skipped, ...]


def brief_judge(body: str, diff: Diff | None, paths: Paths, room: int | None = None, why_no_diff: str = "") -> Brief:
    """`room` is how long the prompt may be. The description is never shortened; the diff is, and that is reported."""
    shown_body = fence("description", numbered_description(body))
    head = "\n".join([_TASK, *map(fault_section, FAULTS), _BOUNDS, f"# The description\n\n{shown_body}\n"])
    spare = DIFF_ROOM if room is None else min(DIFF_ROOM, room - len(head) - len(_REPLY) - _FRAME)
    if diff is None:
        shown, gap = "The diff is not known, so raise no omission.", why_no_diff or "no diff"
    else:
        text, unseen = _fit(diff, paths, spare)
        shown = fence("diff", text)
        gap = f"{unseen:,} of {len(diff.files):,} files were not shown whole" if unseen else ""
        gap = gap or ("" if diff.complete else "the diff is incomplete")
    question = Question(
        f"{head}\n# The diff\n\n{shown}\n\n{_REPLY}",
        schema_of(JudgeReply),
        lambda reply: read_rewrites(reply, body),
        diff.content_id if diff else "",
    )
    return Brief(question, (Skipped(_CHECK, gap),) if gap else ())


def numbered_description(body: str) -> str:
    return "".join(f"{number:>3} | {line}".rstrip() + "\n" for number, line in enumerate(lines_of(body.rstrip()), 1))


def fault_section(name: FaultName) -> str:
    fault = FAULTS[name]
    return f"## {name}: {fault.summary}\n{fault.test}\nBefore: {fault.before}\nAfter:\n{fault.after}\n"


def _fit(diff: Diff, paths: Paths, room: int) -> tuple[str, int]:
    """The diff within `room`, and how many files it does not show whole.

    The smallest files go first and the largest share what is left: a surprise is more often a line than a page.
    """
    texts = [_file_text(file, paths) for file in diff.files]
    unseen = {at for at, file in enumerate(diff.files) if not file.has_patch and not file.binary}
    for done, at in enumerate(sorted(range(len(texts)), key=lambda at: len(texts[at]))):
        share = min(room, max(_LEAST_SHARE, room // (len(texts) - done)))
        if len(texts[at]) > share:
            start = texts[at][: texts[at].rfind("\n", 0, max(0, share - len(_CUT))) + 1]
            texts[at] = start and start + _CUT
            unseen.add(at)
        room -= len(texts[at])
    return "".join(texts), len(unseen)


def _file_text(file: FileChange, paths: Paths) -> str:
    """A lock or generated file is only named: that it changed is all that a description could owe it."""
    if kinds_of(file.path, paths) & {"lock", "generated"}:
        file = file._replace(hunks=())
    return split_diff([file], None)[0].text
