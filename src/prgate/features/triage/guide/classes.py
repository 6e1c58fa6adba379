"""Reads phrases such as "bug fixes, large features and new themes" as classes of changes."""

from collections.abc import Iterable
from typing import TypeVar

from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Match, Pattern
from prgate.english.stems import stems
from prgate.english.tokens import Token, Tokens, split_at
from prgate.requirements.change_types import ChangeClass, ChangeKind, Size

_Name = TypeVar("_Name")

# The first match wins, so "typo fixes" and "security fixes" come before "fixes".
_KINDS: tuple[tuple[ChangeKind, Pattern], ...] = (
    ("typo", Pattern(GUIDES, "TYPO", "typo fixes")),
    ("translation", Pattern(GUIDES, "TRANSLATION", "translations")),
    ("security", Pattern(GUIDES, "SECURITY", "security fixes")),
    ("docs", Pattern(GUIDES, "DOCS", "documentation")),
    ("breaking", Pattern(GUIDES, "BREAKING", "breaking changes")),
    ("new-dependency", Pattern(GUIDES, "NEW _? _? DEPENDENCY", "new runtime dependencies")),
    ("bump", Pattern(GUIDES, "DEPENDENCY|version BUMP", "version bumps")),
    ("bump", Pattern(GUIDES, "BUMP DEPENDENCY", "upgrading dependencies")),
    ("style", Pattern(GUIDES, "STYLE", "cosmetic changes")),
    ("refactor", Pattern(GUIDES, "REFACTOR", "rewrites")),
    ("performance", Pattern(GUIDES, "PERFORMANCE", "speed-ups")),
    ("tests", Pattern(GUIDES, "TESTS", "test coverage")),
    ("ci", Pattern(GUIDES, "CI", "CI changes")),
    ("feature", Pattern(GUIDES, "FEATURE", "enhancements")),
    ("fix", Pattern(GUIDES, "FIX", "bug fixes")),
)
_SIZES: tuple[tuple[Size, Pattern], ...] = (
    ("non-trivial", Pattern(GUIDES, "NON_TRIVIAL", "non-trivial changes")),
    ("large", Pattern(GUIDES, "LARGE !version", "major work")),
    ("small", Pattern(GUIDES, "SMALL", "small fixes")),
)
_OVER_LINES = Pattern(GUIDES, "OVER number:DIGITS _? lines", "over 200 changed lines")
_NOUNS = {"any": "changes", "fix": "bug fixes", "feature": "features", "new-dependency": "new dependencies"}


def words_of(tokens: Tokens) -> str:
    """The tokens as a phrase in lower case."""
    gaps = (" " * (at > 0 and token.start > tokens[at - 1].end) for at, token in enumerate(tokens))
    return "".join(gap + ("pr" if one.key == "pr" else one.text.lower()) for gap, one in zip(gaps, tokens, strict=True))


def classes_in(enumeration: Tokens) -> tuple[ChangeClass, ...]:
    """One class for each phrase that names one."""
    phrases = split_at(_without_asides(enumeration), GUIDES["JOINER"])
    found = [_class(phrase) for phrase in phrases if not GUIDES["NOT_A_CHANGE"].occurs_in(phrase)]
    # In "new themes or plugins", the first word is said of both.
    if found and found[0].new and found[0].words:
        found = [one if " " in one.name else one._replace(new=True) for one in found]
    return tuple(one for one in found if one != ChangeClass(one.name, new=one.new))


def kinds_in(tokens: Tokens) -> tuple[ChangeClass, ...]:
    """The well-known kinds and sizes of change that are mentioned, whatever else is said."""
    found = (_class(phrase)._replace(words=(), new=False) for phrase in split_at(tokens, GUIDES["JOINER"]))
    return tuple(dict.fromkeys(one._replace(name=plain_name(one)) for one in found if one != ChangeClass(one.name)))


def first_named(table: Iterable[tuple[_Name, Pattern]], tokens: Tokens) -> tuple[_Name | None, Match | None]:
    """The name of the first pattern that matches, and its match."""
    return next(((name, found) for name, pattern in table if (found := pattern.search(tokens))), (None, None))


def plain_name(found: ChangeClass) -> str:
    noun = _NOUNS.get(found.kind, f"{found.kind} changes")
    return f"{noun} over {found.over_lines} lines" if found.over_lines else f"{found.size} {noun}".strip()


def _class(phrase: Tokens) -> ChangeClass:
    kind, of_kind = first_named(_KINDS, phrase)
    size, of_size = first_named(_SIZES, phrase)
    over = _OVER_LINES.search(phrase)
    used = {token for found in (of_kind, of_size, over) if found for token in found.tokens}
    others = (one.key for one in phrase if one not in used and one.key not in GUIDES["FILLER"])
    words = stems(" ".join(key for key in others if key not in GUIDES["FIX"]))
    lines = int(over.part("number")[0].key.replace(",", "")[:9]) if over else 0
    return ChangeClass(
        words_of(phrase).strip(" .!:"), kind or "any", tuple(words), size or "", GUIDES["NEW"].occurs_in(phrase), lines
    )


def _without_asides(tokens: Tokens) -> list[Token]:
    kept, is_aside = [], False
    for token in tokens:
        if token.key in ("(", ")"):
            is_aside = token.key == "("
        elif not is_aside:
            kept.append(token)
    return kept
