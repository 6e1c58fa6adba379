"""Whether a record's `when` and `unless` let it apply. Each answer is yes, no, or what would have to be known."""

import re
from collections.abc import Iterable, Iterator

from prgate.core.globs import matches_any
from prgate.core.requirement import ChangeType, Condition, Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import NO_DIFF, Unknown

Truth = bool | Unknown

_UNCLEAR_TYPE = Unknown("the type of change is unclear")
# For each type, the kinds of change that surely are of it, and those that may be.
_KINDS_OF_TYPE: dict[ChangeType, tuple[set[str], set[str]]] = {
    "feature": ({"feature"}, set()),
    "fix": ({"fix"}, {"performance"}),
    "docs": ({"docs"}, {"translation"}),
    "refactor": ({"refactor"}, {"performance", "style"}),
    "test": ({"tests"}, set()),
    "dependency": ({"bump"}, set()),
    "chore": ({"ci", "style"}, {"bump", "typo"}),
    "typo": ({"typo"}, set()),
    "style": ({"style"}, set()),
    "translation": ({"translation"}, set()),
    "breaking": ({"breaking"}, set()),
    "new-dependency": ({"new-dependency"}, set()),
}
# These go with a change of any type, and so do not settle which it is.
_TRAITS = {"breaking", "new-dependency", "security"}
_TOLD_BY_WORDS = ("feature", "fix", "refactor", "chore")


def applies(case: Case, record: Requirement) -> Truth:
    wanted = _holds(case, record.when) if record.when else True
    waived = _holds(case, record.unless) if record.unless and wanted is not False else False
    return _all([wanted, waived if isinstance(waived, Unknown) else not waived])


def _holds(case: Case, condition: Condition) -> Truth:
    return _all(_keys(case, condition))


def _keys(case: Case, condition: Condition) -> Iterator[Truth]:
    if condition.paths:
        paths = (path for file in case.diff.files for path in (file.path, file.old_path) if path)
        yield any(matches_any(path, condition.paths) for path in paths) or (not case.diff.complete and NO_DIFF)
    if condition.labels:
        has_one = any(label.lower() == wanted.lower() for label in case.labels or () for wanted in condition.labels)
        yield Unknown("the labels are not known") if case.labels is None else has_one
    if condition.title_has:
        has_one = any(_has_phrase(case.title, phrase) for phrase in condition.title_has)
        yield has_one if case.title else Unknown("the title is not known")
    if condition.lines_over is not None:
        yield case.facts.lines > condition.lines_over or (not case.facts.is_readable and NO_DIFF)
    if condition.types:
        answers = [_is_of_type(case, name) for name in condition.types]
        yield True in answers or next((answer for answer in answers if answer is not False), False)


def _all(answers: Iterable[Truth]) -> Truth:
    doubt: Truth = True
    for answer in answers:
        if answer is False:
            return False
        doubt = answer if doubt is True else doubt
    return doubt


def _has_phrase(title: str, phrase: str) -> bool:
    """As a word or its plural, so that "ai" is not found in "maintain"."""
    before = "(?<![a-z0-9])" if re.match("(?ai)[a-z0-9]", phrase) else ""
    after = "(?:e?s)?(?![a-z])" if re.match("(?ai)[a-z]", phrase[-1:]) else ""
    return bool(re.search(before + re.escape(phrase) + after, title, re.IGNORECASE))


def _is_of_type(case: Case, name: ChangeType) -> Truth:
    kinds = set(case.change.kinds)
    of_files = case.facts.kinds.values()
    if of_files and case.diff.complete and all(found & {"manifest", "lock"} for found in of_files):
        # A manifest holds more than dependencies, such as the project's own version.
        changed = case.facts.dependencies
        kinds |= {"bump"} if changed.added or changed.bumped or changed.removed else set()
    sure, possible = _KINDS_OF_TYPE[name]
    if kinds & sure:
        return True
    if name == "new-dependency":
        return not case.facts.is_readable and NO_DIFF
    is_untyped = not kinds - _TRAITS and (name in _TOLD_BY_WORDS or not case.diff.complete or not case.title)
    return _UNCLEAR_TYPE if kinds & possible or is_untyped else False
