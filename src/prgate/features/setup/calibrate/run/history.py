"""Past pull requests: from git, from a forge, or from JSON Lines."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.forge import NotFoundError, Pull
from prgate.core.policy import Policy
from prgate.core.pull_request import Particulars
from prgate.core.regex import Regex
from prgate.features.setup.calibrate.periods import day_of
from prgate.features.setup.calibrate.rates import Label
from prgate.forges.interface import Forge
from prgate.git import Commit, Repository
from prgate.requirements.holding import needs_commits
from prgate.system.files import Tree, WorkingTree
from prgate.workspace import Workspace
from prgate.workspace.batch import Row, rows
from prgate.workspace.change import Change, change_between, find_base
from prgate.workspace.forge import locate, open_forge, remote_projects
from prgate.workspace.forge_change import change_on_forge
from prgate.workspace.templates import read_templates

_SQUASHED = Regex(r" \(([#!]\d+)\)$")
_COMMITS_PER_PULL = 10  # how far back to look, in a history that also has merges and direct pushes
_LABELS: dict[str | None, Label | None] = {"good": "good", "bad": "bad", None: None}


class Window(NamedTuple):
    """How many pull requests to read from one source, and the first day of merging that counts."""

    limit: int | None
    since: date | None

    def excludes(self, day: date | None) -> bool:
        return bool(self.since and day and day < self.since)


class Past(NamedTuple):
    """A past pull request. Its change is read only when it is replayed, since that is the slow part."""

    pull: Pull
    name: str
    read_change: Callable[[Policy], Change]
    merged: date | None
    templates: tuple[str, ...] | None = None
    label: Label | None = None
    by_agent: bool | None = None
    repository: str = ""


class History(NamedTuple):
    """The past pull requests from one source, which `name` names and `source` describes.

    An entry is a pull request, or the reason why one is left out, or the error that reading it gave. `templates` are
    the source's own, where they are known.
    """

    name: str
    source: str
    workspace: Workspace
    entries: Iterable[Past | str | PrgateError]
    templates: tuple[str, ...] | None = None


def history_in_git(workspace: Workspace, base: str | None, window: Window, name: str = "") -> History:
    repository = workspace.need_repository("calibrating from git")
    found = find_base(repository, base)
    if not found:
        raise PrgateError("no default branch was found", "name it with --base, or use --forge or --jsonl")
    since = f"{max(window.since, date(1970, 1, 2))}T00:00:00Z" if window.since else None  # git knows no earlier time
    commits = repository.mainline(found[1], window.limit and window.limit * _COMMITS_PER_PULL, since)
    entries = list(islice(filter(None, (_squashed(repository, commit) for commit in commits)), window.limit))
    if commits and not any(isinstance(entry, Past) for entry in entries):
        raise PrgateError(
            f"{found[0]} has no squash commit that holds its pull request's description",
            "read the pull requests themselves with `prgate calibrate --forge`",
        )
    source = f"squash commits on {found[0]}" + f" of {name}" * bool(name)
    return History(name or found[0], source, workspace, entries, _templates(WorkingTree(workspace.root)))


def history_on_forge(workspace: Workspace, reference: str | None, window: Window) -> History:
    project = locate(workspace, reference).project
    forge = open_forge(workspace, project)
    # The list is by last update, and nothing is merged after that.
    recent = takewhile(lambda pull: not window.excludes(day_of(pull.updated_at)), forge.merged_pulls())
    dated = ((pull, day_of(pull.merged_at or pull.updated_at)) for pull in recent)
    kept = islice(((pull, day) for pull, day in dated if not window.excludes(day)), window.limit)
    entries = [Past(pull, f"#{pull.number}", partial(_on_forge, forge, pull), day) for pull, day in kept]
    templates = None
    with suppress(NotFoundError):
        is_here = project in remote_projects(workspace).values()
        templates = _templates(WorkingTree(workspace.root) if is_here else forge.tree(forge.tip()))
    return History(project.path, f"merged pull requests of {project.path}", workspace, entries, templates)


def history_in_file(workspace: Workspace, path: str, window: Window) -> History:
    def entries() -> Iterator[Past | str | PrgateError]:
        for number, read_row in rows(path, workspace):
            try:
                past = _from_row(read_row(), number)
            except PrgateError as fault:
                yield PrgateError(f"line {number}: {fault}")
                continue
            if window.since and not past.merged:
                yield "the row has no date"
            elif not window.excludes(past.merged):
                yield past

    return History(path, path, workspace, islice(entries(), window.limit))


def _templates(tree: Tree) -> tuple[str, ...]:
    return read_templates(tree, tree.entries([""]))


def _squashed(repository: Repository, commit: Commit) -> Past | str | None:
    number = _SQUASHED.search(commit.subject)
    if not number or len(commit.parents) != 1:
        return None
    # A forge can be set to write the title alone, or a list of the commits, in place of the description.
    said = [line for line in commit.body.split("\n") if line and "-by: " not in line.lower()]
    if not said or said[0].startswith(("* ", "Reviewed-on: ")):
        return "the commit does not hold the description"
    pull = Pull(int(number[1][1:]), commit.subject[: number.start()], commit.body, "merged", author=commit.author)

    def read_change(policy: Policy) -> Change:
        """A squash commit keeps neither the pull request's commits nor its labels."""
        change = change_between(repository, "its parent", commit.parents[0], commit.id)
        return change._replace(particulars=Particulars(number=pull.number))

    return Past(pull, number[1], read_change, datetime.fromtimestamp(commit.time, UTC).date())


def _on_forge(forge: Forge, pull: Pull, policy: Policy) -> Change:
    commits = tuple(forge.commit_messages(pull)) if needs_commits(policy) else None
    known = Particulars(commits, pull.labels, pull.base_branch, pull.number)
    return change_on_forge(forge, pull)._replace(particulars=known)


def _from_row(row: Row, number: int) -> Past:
    label, stamp = row.get("label", str), row.text("date")
    if label not in _LABELS:
        raise PrgateError(f"the label '{label}' is unknown", 'use "good" or "bad"')
    if stamp and not day_of(stamp):
        raise PrgateError(f"the date '{stamp[:40]}' cannot be read", "write it as YYYY-MM-DD")
    known = row.particulars()
    pull = Pull(number, row.text("title"), row.body(), "merged", author=row.text("author"), labels=known.labels or ())
    change, name = Change(row.diff(), particulars=known), str(row.data.get("id", f"line {number}"))
    templates = row.rules().templates if "template" in row.data else None
    by_agent = row.get("agent", bool)
    return Past(pull, name, lambda _: change, day_of(stamp), templates, _LABELS[label], by_agent, row.text("repo"))
