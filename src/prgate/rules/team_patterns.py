"""A team's own rules, from `[[patterns]]` in policy."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from prgate.core.document import Block, Document, Hidden, Span
from prgate.core.policy import Policy, TeamPattern
from prgate.core.pull_request import PullRequest
from prgate.core.rule import Hit, Options, Rule

Part = TypeVar("Part", Block, Hidden)
_VALUES = (r"\d", r"\w", r"\S", "0-9]")


def team_rules(policy: Policy) -> list[Rule[PullRequest]]:
    return [_as_rule(pattern) for pattern in policy.patterns]


def _as_rule(team: TeamPattern) -> Rule[PullRequest]:
    fix = team.fix or f"{'add' if team.required else 'reword'} text that matches `{team.pattern}`"

    def check(pr: PullRequest, options: Options) -> Iterator[Hit]:
        in_title = team.scope == "title"
        if in_title and not pr.title:
            return
        places = list(_places(team, pr))
        if team.required:
            is_there = any(in_title or not _is_example(span, team, pr) for span in places)
            places = [] if is_there else [Span(0, len(pr.title)) if in_title else None]
        yield from (Hit(span, team.message, fix, in_title=in_title) for span in places)

    return Rule(team.id, team.severity, team.severity, check, team.message)


def _is_example(span: Span | None, team: TeamPattern, pr: PullRequest) -> bool:
    """Whether a match is only the template showing what to write.

    A pattern may also ask that a heading or a sentence of the template be kept, and then has no place for a value.
    """
    if not (span and pr.template):
        return False
    comment = _around(span, pr.description.comments)
    if comment:
        return " ".join(comment.text.split()) in _comments_of(pr.template)
    block = _around(span, pr.description.blocks)
    is_prompt = block and block.origin == "template" and block.kind != "heading" and not _is_ticked(block)
    return bool(is_prompt and any(value in team.pattern for value in _VALUES))


def _around(span: Span, parts: Sequence[Part]) -> Part | None:
    at = bisect_right(parts, span.start, key=lambda part: part.span.start) - 1
    return parts[at] if at >= 0 and span.end <= parts[at].span.end else None


def _is_ticked(block: Block) -> bool:
    return bool(block.bullet and block.bullet.ticked)


@lru_cache(maxsize=1)
def _comments_of(template: Document) -> set[str]:
    return {" ".join(comment.text.split()) for comment in template.comments}


def _places(team: TeamPattern, pr: PullRequest) -> Iterator[Span | None]:
    pattern = re.compile(team.pattern, re.MULTILINE)
    if team.scope == "title":
        yield from (Span(*found.span()) for found in pattern.finditer(pr.title))
    elif team.scope == "source":
        yield from (Span(*found.span()) for found in pattern.finditer(pr.description.source))
    else:
        for block in pr.description.prose:
            yield from (block.locate(*found.span()) for found in pattern.finditer(block.prose))
