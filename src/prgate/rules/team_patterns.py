"""A team's own rules, from `[[patterns]]` in policy."""

import re
from collections.abc import Iterator

from prgate.core.document import Span
from prgate.core.policy import Policy, TeamPattern
from prgate.core.pull_request import PullRequest
from prgate.core.rule import Hit, Options, Rule


def team_rules(policy: Policy) -> list[Rule[PullRequest]]:
    return [_as_rule(pattern) for pattern in policy.patterns]


def _as_rule(team: TeamPattern) -> Rule[PullRequest]:
    fix = team.fix or f"{'add' if team.required else 'reword'} text that matches `{team.pattern}`"

    def check(pr: PullRequest, options: Options) -> Iterator[Hit]:
        if team.scope == "title" and not pr.title:
            return
        places = list(_places(team, pr))
        if team.required:
            places = [] if places else [None]
        yield from (Hit(span, team.message, fix) for span in places)

    return Rule(team.id, team.severity, team.severity, check, team.message)


def _places(team: TeamPattern, pr: PullRequest) -> Iterator[Span | None]:
    pattern = re.compile(team.pattern, re.MULTILINE)
    if team.scope == "title":
        yield from (None for _ in pattern.finditer(pr.title))
    elif team.scope == "source":
        yield from (Span(*found.span()) for found in pattern.finditer(pr.description.source))
    else:
        for block in pr.description.prose:
            yield from (block.locate(*found.span()) for found in pattern.finditer(block.prose))
