"""Rules that only send the reader elsewhere."""

import re
from collections import Counter
from collections.abc import Iterator

from prgate.changes.kinds import is_instructions
from prgate.core.regex import Regex
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.passages import Passage, states_duty

_LONGEST = 200
_POINTER = Regex(
    r"(?:(?P<label>[\w\0 /&'-]{1,40}?)(?:[:.,] | [—–→-] |—| (?=\()))?\(?(?:please |just )?"
    r"(?:(?P<see>see|cf\.)|refer to|consult|(?:take a )?look (?:at|in)|check(?= the wiki)"
    r"|(?:read|follow|check|per)(?= [\w/-]+\.md\W*$)|as per|(?:as )?(?:described|documented|covered|explained) in"
    r"|(?:more|full) details in|(?:more |full )?(?:details|rules) (?:are|can be found) in):? "
    r"(?P<target>.+?)(?: for (?P<purpose>.+?))?[.)]{0,2}",
    re.I,
)
_A_DOCUMENT = Regex(
    r"(?i)[\0_/]|\.\w|\b(?:guide\w*|handbook|manual|wiki|docs?|document\w*|policy|section|page|readme|runbook|playbook"
    r"|spec\w*|notes|checklist|standards?|conventions|above|below)\b"
)
_GOES_ON = Regex(
    r"^(?:that|to|if|whether|how|what|also)\b|\b(?:before|after|when|whenever|if|unless|first|then|to|by|which|with)\b"
    r"|[;:—]|[.,] |\band (?:\w+ ){2}",
    re.I,
)
_STANDS_FOR_A_RULE = Regex(
    r"(?i)(?:(?:more|further|the|full) )*(?:details|info|information|more|guidance|guidelines|instructions)"
    r"|.{0,40}\b(?:rules|policy|conventions|process|do this)"
)
_READING_LIST = Regex(
    r"(?i)\b(?:see also|references?|reading|resources|links|related|documentation|docs|more|index|where|help"
    r"|pointers)\b"
)


@rule("gdl.reason-not-pointer", standard=WARN, strict=WARN)
def reason_not_pointer(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A rule that is only "see X".

    An agent may not open the link, and then has no rule. A link after a stated duty is fine, as is a reading list.

    Bad:
        - Migrations: see the database handbook.
    Good:
        - Give each migration a down step. See the database handbook for examples.
    """
    blocks = Counter(
        holder for passage in file.passages if passage.block.kind != "heading" for holder in _holders(passage)
    )
    parents = {item.bullet.parent_start for item in file.document.items}
    for passage in file.passages:
        block, bullet = passage.block, passage.block.bullet
        stands_alone = blocks[_holders(passage)[-1]] == 1 and not (bullet and (bullet.depth or bullet.start in parents))
        if block.kind == "paragraph" and stands_alone and _only_points(passage) and not _is_for_depth(passage):
            fix = "State the duty here in one sentence, and keep the link for depth."
            yield Hit(block.span, "this only points elsewhere, and states no duty", fix)


def _holders(passage: Passage) -> tuple[int, ...]:
    """Where its section and its list item start. What else they hold is the rule that a pointer belongs to."""
    section = passage.headings[-1].span.start if passage.headings else -1
    return (section, passage.block.bullet.start) if passage.block.bullet else (section,)


def _only_points(passage: Passage) -> bool:
    found = _POINTER.fullmatch(passage.words) if len(passage.words) <= _LONGEST else None
    pointed_at = _without_links(passage, *found.span("target")) if found else ""
    if not found or _GOES_ON.search(pointed_at) or not (found["see"] or _A_DOCUMENT.search(pointed_at)):
        return False
    label = found["label"] or ""
    if not _is_topic(label, longest=1 if "(" in passage.words else 3):
        return False
    if found["purpose"] and not _STANDS_FOR_A_RULE.fullmatch(found["purpose"]):
        return False
    # A file that hands over to another instruction file keeps the policy in one place.
    target = passage.block.text[slice(*found.span("target"))]
    return not any(is_instructions(word.strip("@.")) for word in target.split())


def _is_topic(label: str, longest: int) -> bool:
    """Whether the words before a pointer only name its subject, and give neither a duty nor a condition."""
    subject = label.lower().removeprefix("for ").split()
    return len(subject) <= longest and not states_duty(label) and subject[:1] not in (["if"], ["when"], ["before"])


def _without_links(passage: Passage, start: int, end: int) -> str:
    letters = list(passage.words)
    for mark in passage.block.marks:
        if mark.kind == "link":
            letters[mark.start : mark.end] = "_" * (mark.end - mark.start)
    return "".join(letters[start:end])


def _is_for_depth(passage: Passage) -> bool:
    titles = (passage.lead_in, *(heading.text[:_LONGEST] for heading in passage.headings[-1:]))
    return any(map(_READING_LIST.search, titles))
