"""Puts each kind of omission to a pull request."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts
from prgate.core.pull_request import PullRequest
from prgate.core.rule import Hit
from prgate.features.check.rules.omissions.kinds import KINDS
from prgate.features.check.rules.omissions.told import Told


def find_omissions(pr: PullRequest, facts: DiffFacts) -> Iterator[Hit]:
    """One hit for each kind, with all its files."""
    if pr.title.startswith('Revert "'):
        return  # git's own title for a revert, which stands for all that the reverted change did
    told = Told(pr)
    reported: set[str] = set()
    for kind in KINDS:
        silent = [change for change in kind.find(facts, told) if not kind.is_mentioned(change, told, facts)]
        if kind.general:
            rest = (change._replace(paths=tuple(p for p in change.paths if p not in reported)) for change in silent)
            silent = [change for change in rest if change.paths]
        if silent:
            paths = tuple(dict.fromkeys(path for change in silent for path in change.paths))
            reported.update(paths)
            said = kind.said(silent)
            add = f'add a line such as "{said[0].upper()}{said[1:]}, {kind.why}."'
            message = f"the diff {said}, and neither title nor description says so"
            yield Hit(None, message, f"{kind.remedy}, or {add}" if kind.remedy else add, files=paths)
