"""The result of `prove`: as JSON, as text, and as a sentence for the description."""

import posixpath
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.core.proof import Proof, ProvedTest
from prgate.core.regex import Regex
from prgate.formats.plain import counted, markdown_code, paint, printable

_MOST_FILES_NAMED = 2
_MOST_TESTS_LISTED = 20
_ABSOLUTE = Regex(r"""(?<![\w.:/\\-])(?:~|[A-Za-z]:)?[/\\][^=:,;]*""")
_TONES = {"pass": "green", "fails": "green", "fail": "red"}
_ON_BASE = {"passes": "the changed tests pass without the change too, so they do not pin it"}


class Proving(NamedTuple):
    """A proof, with why each side came out as it did.

    `selected` says that only the changed tests were run, and `files` names them if the runner takes them by path.
    """

    proof: Proof
    selected: bool = False
    files: Sequence[str] = ()
    head_reason: str = ""
    base_reason: str = ""
    notes: Sequence[str] = ()


def shown_command(command: Sequence[str], root: str) -> str:
    """The command as a reader would type it, with nothing of this machine in it."""
    program, *words = (word.replace(f"{root}/", "") for word in command)
    program = program if program.startswith("./") and "/bin/" not in program else _last_part(program)
    words = [_ABSOLUTE.sub(lambda path: _last_part(path[0]), word) for word in words]
    return shlex.join([program, *(words[:-1] if words[-1:] == ["--"] else words)])


def sentence(proving: Proving) -> str:
    """What an author can paste. It is "" when nothing was shown."""
    proof, files = proving.proof, proving.files
    if proof.head == "unknown":
        return ""
    if proving.selected and not 0 < len(files) <= _MOST_FILES_NAMED:
        ran = f"{markdown_code(proof.command)} on the changed tests"
    else:
        ran = markdown_code(f"{proof.command} {shlex.join(files)}")
    passed, pinning = f"{len(proof.having('pass')):,} passed", len(proof.pinning)
    if proof.head == "fail":
        return f"{ran}: {len(proof.having('fail')):,} failed, {passed}."
    if pinning:
        return f"{ran}: {passed}, of which {pinning:,} fail{'s' * (pinning == 1)} without this change."
    return f"{ran}: {passed}."


def to_json(proving: Proving) -> dict[str, object]:
    proof = proving.proof
    return {
        "head": proof.head,
        "base": proof.base,
        "passed": len(proof.having("pass")),
        "failed": len(proof.having("fail")),
        "skipped_tests": len(proof.having("skip")),
        "command": proof.command,
        "all": proof.whole,
        "tests": [test._asdict() for test in proof.tests],
        "line": sentence(proving),
        "head_reason": proving.head_reason,
        "base_reason": proving.base_reason,
        "notes": list(proving.notes),
    }


def to_text(proving: Proving, *, colour: bool) -> str:
    proof = proving.proof
    counts = {"passed": "pass", "failed": "fail", "skipped": "skip"}
    tally = ", ".join(f"{n:,} {word}" for word, of in counts.items() if (n := sum(t.head == of for t in proof.tests)))
    pins = f"{counted(len(proof.pinning), 'test')} pin{'s' * (len(proof.pinning) == 1)} the change"
    on_base = proving.base_reason or _ON_BASE.get(proof.base, pins)
    lines = [
        _heading("head", proof.head, "; ".join(filter(None, (tally, proving.head_reason))), colour),
        *_listed([*proof.having("fail"), *proof.having("flaky"), *proof.having("error")], with_outcome=True),
        _heading("base", proof.base, on_base, colour),
        *_listed(proof.pinning, with_outcome=False),
        *(printable(f"note: {note}") for note in proving.notes),
    ]
    if proof.head == "pass":
        lines += ["", "For the description:", printable(f"  {sentence(proving)}")]
    return "\n".join(lines) + "\n"


def _heading(side: str, result: str, detail: str, colour: bool) -> str:
    return f"{side}: {paint(result, _TONES.get(result, 'yellow'), colour)} ({printable(detail)})"


def _listed(tests: Sequence[ProvedTest], *, with_outcome: bool) -> Iterator[str]:
    for test in tests[:_MOST_TESTS_LISTED]:
        yield printable(f"  {f'{test.head}: ' * with_outcome}{test.label or 'the whole suite'}")
    if len(tests) > _MOST_TESTS_LISTED:
        yield f"  and {len(tests) - _MOST_TESTS_LISTED:,} more, which --json lists"


def _last_part(path: str) -> str:
    return posixpath.basename(path.replace("\\", "/"))
