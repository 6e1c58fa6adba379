"""The judge's reply: its shape, the checks that tie it to the text, and what it does to the text."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal
from unicodedata import normalize

import msgspec

from prgate.core.text import line_ends, normalise
from prgate.features.judge.faults import FaultName
from prgate.models.question import MalformedReply, read_json


class Rewrite(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Replaces a line, or with an empty `was` adds one after it. An empty `now` deletes; it may hold several lines."""

    fault: FaultName | None = None
    line: int
    was: str
    now: str


class JudgeReply(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # A model that is held to the schema writes keys in this order, and should look before it decides.
    rewrites: tuple[Rewrite, ...] = ()
    verdict: Literal["pass", "rewrite"]


def lines_of(body: str) -> list[str]:
    text = normalise(body)
    return text.removesuffix("\n").split("\n") if text else []


def read_rewrites(reply: str, body: str) -> tuple[Rewrite, ...]:
    """The rewrites in the order of their lines, each `was` as the text has it. None at all is a pass."""
    return checked_rewrites(read_json(reply, JudgeReply), body)


def checked_rewrites(verdict: JudgeReply, body: str) -> tuple[Rewrite, ...]:
    if (verdict.verdict == "pass") == bool(verdict.rewrites):
        raise MalformedReply('"pass" must come with no rewrites, and "rewrite" with at least one')
    lines = lines_of(body)
    rewrites = [_placed(rewrite, lines) for rewrite in verdict.rewrites]
    replaced = [rewrite.line for rewrite in rewrites if rewrite.was]
    if len(set(replaced)) < len(replaced):
        raise MalformedReply("a line is replaced twice; give one rewrite that mends all of it")
    if rewrites and apply_rewrites(normalise(body), rewrites).split() == normalise(body).split():
        raise MalformedReply("the rewrites change no word")
    return tuple(sorted(rewrites, key=lambda rewrite: (rewrite.line, not rewrite.was)))


def apply_rewrites(body: str, rewrites: Sequence[Rewrite]) -> str:
    """Every other line keeps its bytes and its line end."""
    lines, ends = lines_of(body), line_ends(body)
    usual = ends[0] if ends else "\n"
    replaced = {rewrite.line: rewrite.now for rewrite in rewrites if rewrite.was}
    added = defaultdict(list)
    for rewrite in rewrites:
        if not rewrite.was:
            added[rewrite.line].append(rewrite.now)
    out = [text.replace("\n", usual) + usual for text in added[0]]
    for number, line in enumerate(lines, 1):
        end = ends[number - 1] if number <= len(ends) else usual
        kept = [] if replaced.get(number) == "" else [replaced.get(number, line)]
        out += [text.replace("\n", end) + end for text in (*kept, *added[number])]
    text = "".join(out)
    return text.removesuffix(usual) if len(ends) < len(lines) else text


def _placed(rewrite: Rewrite, lines: Sequence[str]) -> Rewrite:
    number, was = rewrite.line, ""
    if not (1 if rewrite.was else 0) <= number <= len(lines):
        raise MalformedReply(f"there is no line {number}: the description has {len(lines)}")
    if rewrite.was:
        was = lines[number - 1]
        if not was or _as_seen(rewrite.was) != _as_seen(was):
            raise MalformedReply(f'"was" is not the whole text of line {number}, copied without its number')
    return msgspec.structs.replace(rewrite, was=was, now=normalise(rewrite.now))


def _as_seen(line: str) -> str:
    """What a reader of the prompt can be asked to copy: not the kind of a space, nor what is invisible."""
    text = normalize("NFKC", line)
    return "".join(char for char in text if char != "\ufffd" and (char.isprintable() or char in "\t\n")).rstrip()
