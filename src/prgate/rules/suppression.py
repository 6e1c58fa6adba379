"""`<!-- prgate-ignore: RULE -- reason -->` covers the next block: a paragraph, heading, list or table."""

from bisect import bisect_left
from collections.abc import Collection
from typing import Any

from prgate.core.document import Block, Document, Span
from prgate.core.rule import Hit, Rule

_OPENER = "prgate-ignore"


class Suppressions:
    """A document's suppression comments. `notes` explains those that had no effect for a reason worth knowing."""

    def __init__(self, document: Document, *, enabled: bool, final: Collection[str]) -> None:
        self.notes: list[str] = []
        self._final = final
        self._document = document
        self._covered: dict[tuple[str, int], str] = {}
        self._anywhere: dict[str, str] = {}
        self._ends = [block.span.end for block in document.blocks]
        self._group_ends = {group: block.span.end for block in document.blocks for group in _groups(block)}
        for comment in document.comments:
            if comment.text.startswith(_OPENER):
                self._read(comment.span, comment.text.removeprefix(_OPENER), enabled)

    def reason_for(self, rule: Rule[Any], hit: Hit) -> str:
        """Why this hit is suppressed, or "". One in the title or about the whole text is covered from anywhere."""
        if hit.span and not hit.in_title:
            reason = self._covered.get((rule.id, self._document.position(hit.span.start)[0]), "")
        else:
            reason = self._anywhere.get(rule.id, "")
        if reason and (rule.final or rule.id in self._final):
            self.notes.append(f"{rule.id} cannot be suppressed by a comment")
            return ""
        return reason

    def _read(self, span: Span, text: str, enabled: bool) -> None:
        ids, _, reason = (part.strip() for part in text.lstrip(": ").partition("--"))
        line = self._document.position(span.start)[0]
        if not enabled:
            self.notes.append(f"line {line}: {_OPENER} has no effect under the strict profile")
        elif not reason or not ids:
            self.notes.append(f"line {line}: {_OPENER} needs a reason: <!-- {_OPENER}: RULE -- reason -->")
        else:
            for rule_id in ids.replace(",", " ").split():
                self._anywhere[rule_id] = reason
                self._cover(rule_id, span, reason)

    def _cover(self, rule_id: str, comment: Span, reason: str) -> None:
        following = bisect_left(self._ends, comment.end)
        if following == len(self._ends):
            return
        block = self._document.blocks[following]
        whole = [self._group_ends[group] for group in _groups(block) if group >= comment.end]
        first, last = (self._document.position(at)[0] for at in (block.span.start, max([block.span.end, *whole])))
        if (rule_id, first) not in self._covered or (rule_id, last) not in self._covered:
            self._covered.update({(rule_id, line): reason for line in range(first, last + 1)})


def _groups(block: Block) -> list[int]:
    """Where the list and the table that hold a block start."""
    return [*([block.bullet.list_start] if block.bullet else []), *([block.cell.table_start] if block.cell else [])]
