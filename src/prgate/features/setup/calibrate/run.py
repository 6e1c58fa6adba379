"""Replays the working tree's policy over past pull requests: from git, from a forge, or from JSON Lines."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.exemption import why_exempt
from prgate.core.forge import Pull, RateLimitError
from prgate.core.policy import Level, Policy, Profile
from prgate.core.regex import Regex
from prgate.features.check.run import ELSEWHERE, check_change
from prgate.features.setup.calibrate.authorship import shows_an_agent
from prgate.features.setup.calibrate.rates import Calibration, Label, Replayed, calibrate
from prgate.git import Commit, Repository
from prgate.rules.catalog import all_rules, family
from prgate.rules.team_patterns import team_rules
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.batch import Row, rows
from prgate.workspace.change import Change, change_between, find_base
from prgate.workspace.forge import locate, open_forge
from prgate.workspace.forge_change import change_on_forge

_SQUASHED = Regex(r" \(([#!]\d+)\)$")
_COMMITS_PER_PULL = 10  # how far back to look, in a history that also has merges and direct pushes
_LABELS: dict[str | None, Label | None] = {"good": "good", "bad": "bad", None: None}


class Past(NamedTuple):
    """A past pull request. Its change is read only when it is replayed, since that is the slow part."""

    pull: Pull
    name: str
    read_change: Callable[[], Change]
    templates: tuple[str, ...] | None = None
    label: Label | None = None
    by_agent: bool | None = None


class History(NamedTuple):
    """The past pull requests from one source.

    An entry is a pull request, or the reason why one is left out, or the error that reading it gave.
    """

    source: str
    entries: Iterable[Past | str | PrgateError]
    size: int | None = None


def history_in_git(workspace: Workspace, base: str | None, limit: int) -> History:
    repository = workspace.need_repository("calibrating from git")
    found = find_base(repository, base)
    if not found:
        raise PrgateError("no default branch was found", "name it with --base, or use --forge or --jsonl")
    commits = repository.mainline(found[1], limit * _COMMITS_PER_PULL)
    entries = list(islice(filter(None, (_squashed(repository, commit) for commit in commits)), limit))
    if not any(isinstance(entry, Past) for entry in entries):
        raise PrgateError(
            f"{found[0]} has no squash commit that holds its pull request's description",
            "read the pull requests themselves with `prgate calibrate --forge`",
        )
    return History(f"squash commits on {found[0]}", entries, len(entries))


def history_on_forge(workspace: Workspace, reference: str | None, limit: int) -> History:
    forge = open_forge(workspace, locate(workspace, reference).project)

    pulls = list(islice(forge.merged_pulls(), limit))
    entries = [Past(pull, f"#{pull.number}", partial(change_on_forge, forge, pull)) for pull in pulls]
    return History(f"merged pull requests of {forge.project.path}", entries, len(entries))


def history_in_file(workspace: Workspace, path: str, limit: int | None) -> History:
    def entries() -> Iterator[Past | PrgateError]:
        for number, read_row in islice(rows(path, workspace), limit):
            try:
                yield _from_row(read_row(), number)
            except PrgateError as fault:
                yield PrgateError(f"line {number}: {fault}")

    return History(path, entries())


def replay(
    workspace: Workspace, history: History, profile: Profile | None, advance: Callable[[int, int | None], None]
) -> Calibration:
    rules = workspace.working_rules()
    profile = profile or rules.policy.profile
    levels = {rule.id: rule.level(rules.policy, profile) for rule in (*all_rules(), *team_rules(rules.policy))}
    rules = rules._replace(policy=_with_nothing_off(rules.policy, levels))
    replayed, left_out, unread = list[Replayed](), Counter[str](), list[str]()
    for done, entry in enumerate(history.entries):
        advance(done, history.size)
        if isinstance(entry, PrgateError):
            unread.append(str(entry))
        elif isinstance(entry, str) or why_exempt(entry.pull, rules.policy.exempt):
            left_out[entry if isinstance(entry, str) else "exempt by policy"] += 1
        else:
            try:
                replayed.append(_replay_one(workspace, entry, rules, profile))
            except PrgateError as fault:
                is_last = isinstance(fault, RateLimitError)
                unread.append(f"{entry.name}{' and all older ones' if is_last else ''}: {fault}")
                if is_last:
                    break
    if not replayed:
        raise PrgateError(
            f"no pull request could be replayed from {history.source}", next(iter(unread), "give another source")
        )
    result = calibrate(history.source, replayed, levels)
    # Few pull requests touch an instruction file, so the silence of those rules says nothing.
    unrelated = {rule.id for rule in family("guidelines")}
    never_fired = tuple(rule for rule in result.never_fired if rule not in unrelated)
    return result._replace(never_fired=never_fired, left_out=dict(left_out), unread=tuple(unread))


def _replay_one(workspace: Workspace, past: Past, rules: HouseRules, profile: Profile) -> Replayed:
    pull = past.pull
    rules = rules if past.templates is None else rules._replace(templates=past.templates)
    report = check_change(workspace, pull.body, pull.title, past.read_change(), rules, profile, ELSEWHERE)
    by_agent = shows_an_agent(pull.body, pull.author, pull.head_branch) if past.by_agent is None else past.by_agent
    return Replayed(past.name, report.findings, by_agent, past.label)


def _with_nothing_off(policy: Policy, levels: dict[str, Level]) -> Policy:
    """The policy with every rule on.

    Rules that are off run as warnings, to show what they would say without changing a verdict.
    """
    off = {id: {**policy.rules.get(id, {}), "severity": "warn"} for id, level in levels.items() if level == "off"}
    return policy._replace(rules={**policy.rules, **off})


def _squashed(repository: Repository, commit: Commit) -> Past | str | None:
    number = _SQUASHED.search(commit.subject)
    if not number or len(commit.parents) != 1:
        return None
    # A forge can be set to write the title alone, or a list of the commits, in place of the description.
    said = [line for line in commit.body.split("\n") if line and "-by: " not in line.lower()]
    if not said or said[0].startswith(("* ", "Reviewed-on: ")):
        return "the commit does not hold the description"
    pull = Pull(int(number[1][1:]), commit.subject[: number.start()], commit.body, "merged", author=commit.author)
    return Past(pull, number[1], partial(change_between, repository, "its parent", commit.parents[0], commit.id))


def _from_row(row: Row, number: int) -> Past:
    label = row.get("label", str)
    if label not in _LABELS:
        raise PrgateError(f"the label '{label}' is unknown", 'use "good" or "bad"')
    pull = Pull(number, row.text("title"), row.body(), "merged", author=row.text("author"))
    change, name = Change(row.diff()), str(row.data.get("id", f"line {number}"))
    templates = row.rules().templates if "template" in row.data else None
    return Past(pull, name, lambda: change, templates, _LABELS[label], row.get("agent", bool))
