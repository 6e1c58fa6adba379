"""A policy that is stated twice."""

from collections.abc import Iterator

from prgate.core.rule import WARN, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.features.guidelines.copies import texts_in
from prgate.features.guidelines.library import InstructionFile

_MIN_WORDS = Option("min-words", 16, About("Shorter text may be repeated.", minimum=1))


@rule("gdl.sot-link-not-restate", standard=WARN, strict=WARN, options=[_MIN_WORDS])
def sot_link_not_restate(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A paragraph, list or table that repeats another, in this file or in one that an agent loads with it.

    One copy gets edited and the other does not. The later one is reported: the one that a change adds, else the one
    further from the root. Two skills, two agents' files and two samples are never loaded together, so they may repeat
    each other.

    Bad:
        Each release needs a signed tag, a changelog entry and a green run of the slow suite on main.

        Each release needs a signed tag, a changelog entry and a green run of the slow suite on main.
    Good:
        Each release needs a signed tag, a changelog entry and a green run of the slow suite on main.

        A hotfix is a release like any other.
    """
    reported: set[int] = set()
    for text in texts_in(file.document):
        lines = file.lines(text.span)
        if text.words.count(" ") + 1 < options.values["min-words"] or lines[0] in reported:
            continue
        if (file.revision is None or file.adds(text.span)) and (
            first := file.library.copies.original_of(file.path, text)
        ):
            reported.update(lines)
            line = file.library.files[first.path].document.position(first.offset)[0]
            place = f"line {line}" if first.path == file.path else f"{first.path}:{line}"
            yield Hit(text.span, f"this {text.what} repeats the one at {place}", "Keep one copy, and link to it.")
