"""Omissions about single files: strays, conflict markers, deletions, and gaps in the author's own list."""

from collections.abc import Iterator
from itertools import takewhile

from prgate.changes.facts import DiffFacts
from prgate.changes.file_names import is_file_name
from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.changes.leftovers import has_conflict_markers, stray_files
from prgate.changes.likeness import path_words
from prgate.core.document import Block
from prgate.english.inflection import plural
from prgate.english.lexicon.omissions import OMISSIONS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_block
from prgate.features.check.rules.omissions.omission_kind import Notable, omission_kind, together
from prgate.features.check.rules.omissions.told import Told

_TELLING_WORDS = 3  # at the end of a path: those before them are shared by much of the project
_ADDS_SCRIPT = Pattern(OMISSIONS, "ADD|INCLUDE .. BY_PRODUCT", "Added a small script")
_LIST_LABELS = (
    Pattern(OMISSIONS, "^ all|the? files LISTED COLON? $", "Files changed:"),
    Pattern(OMISSIONS, "^ all|the? LISTED files COLON? $", "Modified files"),
)


@omission_kind(
    find=lambda facts, told: (Notable((file.path,)) for file in stray_files(facts)),
    does="adds what looks like a backup, a log or scratch work: {paths}",
    why="kept because <reason>",
    remedy="take it out of the branch",
)
def stray_file(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A new file that looks like a by-product of the work.

    Diff:     library/loans.py.orig: => x = 1
    Says:     I added `loans.py.orig` for comparison.
    Does not: I changed `loans.py`.
    """
    path = change.paths[0]
    if extension_of(path) in CODE_EXTENSIONS:
        return told.names_file([path]) or told.matches(_ADDS_SCRIPT)
    return told.names_file([path]) if extension_of(path) == "md" else told.names(path.rpartition("/")[2])


def _only_new_pages(facts: DiffFacts, told: Told) -> list[Notable]:
    files = facts.diff.files
    is_all = all(file.status == "added" and facts.kinds[file.path] == {"docs"} for file in files)
    return together(file.path for file in files if is_all and facts.diff.complete and extension_of(file.path) == "md")


@omission_kind(find=_only_new_pages, does="only adds {paths}", general=True)
def only_a_page(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """The whole change is a new page, and the description speaks of no writing.

    Diff:     docs/fines.md: => Fines are already capped.
    Says:     I documented the cap.
    Does not: Caps the fines.
    """
    return told.says("WRITING") or told.names_file(change.paths)


def _conflicted(facts: DiffFacts, told: Told) -> list[Notable]:
    return together(file.path for file in facts.diff.files if has_conflict_markers(file))


@omission_kind(
    find=_conflicted, does="adds conflict markers to {paths}", why="because <reason>", remedy="finish the merge"
)
def conflict_markers(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """The markers of a merge that was never finished.

    Diff:     fees.py: x = 1 => <<<<<<< HEAD\\nx = 1\\n=======\\nx = 2\\n>>>>>>> main
    Says:     I added conflict markers as a sample.
    Does not: Resolved the merge conflicts.
    """
    is_sample = all(not facts.kinds[path].isdisjoint(("test", "docs")) for path in change.paths)
    return told.says("CONFLICT") or (is_sample and told.names("conflict"))


def _deleted_files(facts: DiffFacts, told: Told) -> list[Notable]:
    """A file whose name turns up elsewhere has moved. Tests have kinds of their own, and release notes are used up."""
    arrived = {_stem(file.path) for file in facts.diff.files if file.status in ("added", "renamed")}
    return together(
        file.path
        for file in facts.diff.files
        if file.status == "deleted"
        and _stem(file.path) not in arrived
        and facts.kinds[file.path].isdisjoint(("test", "changelog", "generated"))
    )


def _stem(path: str) -> str:
    return path.rpartition("/")[2].lstrip(".").partition(".")[0].lower()


@omission_kind(find=_deleted_files, does="deletes {paths}", why="because <reason>", general=True)
def deleted_file(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A file is deleted.

    Diff:     library/fines.py: RATE = 2 =>
    Diff:     library/loans.py: => RATE = 2
    Says:     I removed the fines.
    Does not: Fines are lower.
    Does not: I removed a blank line.
    """
    parts = (word for path in change.paths for word in path_words(path.rpartition(".")[0] or path)[-_TELLING_WORDS:])
    is_about_them = facts.mostly_removes or any(told.names(word) or told.names(plural(word)) for word in parts)
    return told.names_file(change.paths) or told.says("GONE", "CLUTTER") or (told.says("GONE") and is_about_them)


def _lists_files(label: Block, following: Iterator[Block]) -> bool:
    said = read_block(label)[-1:] if label.kind != "code" and not label.bullet else []
    if not any(pattern.match(sentence.tokens) for sentence in said for pattern in _LIST_LABELS):
        return False
    entries = takewhile(lambda block: block.bullet or block.cell, following)
    return any(is_file_name(word) for block in entries for word in block.text.split()[:2])


def _unlisted_files(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    blocks = told.blocks
    after = ((blocks[n] for n in range(at + 1, len(blocks))) for at in range(len(blocks)))
    if any(map(_lists_files, blocks, after)):
        routine = ("lock", "generated", "changelog")
        yield from (Notable((file.path,)) for file in facts.diff.files if facts.kinds[file.path].isdisjoint(routine))


@omission_kind(find=_unlisted_files, does="also changes {paths}, beyond the list of changed files", general=True)
def unlisted_file(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """The description has a list headed "Files changed", and names this file nowhere.

    Diff:     library/fines.py: RATE = 2 => RATE = 3
    Given:    Files changed:\\n\\n- `library/loans.py`
    Says:     I also changed `fines.py`.
    Does not: Fines are higher.
    """
    path = change.paths[0]
    return told.names_file([path]) or ("test" in facts.kinds[path] and told.says("EDIT", "ANY_TEST"))
