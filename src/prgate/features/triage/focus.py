"""Whether a pull request bundles unrelated changes. Touching many files is no evidence, since one change can."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts
from prgate.core.diff import FileChange
from prgate.core.document import Document
from prgate.core.regex import Regex
from prgate.descriptions.title import read_title
from prgate.english.lexicon.contributions import CONTRIBUTIONS as WORDS
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence, read_sentence, sentences
from prgate.english.stems import stems
from prgate.english.tokens import Tokens, keys_of

# In each, `it` is the word that the author must assert: "no unrelated changes" admits nothing.
_ADMISSIONS = (
    Pattern(WORDS, "^ it:SEVERAL _? ,? APART ,? _? CHANGE", "Two separate things"),
    Pattern(WORDS, "it:HOLDS SEVERAL _? ,? APART ,? _? CHANGE", "It holds two small, separate fixes"),
    Pattern(WORDS, "it:HOLDS .. unrelated _? CHANGE", "It also makes an unrelated change"),
    Pattern(WORDS, "it:MIXES ... an|one|some unrelated", "It mixes a fix with an unrelated one"),
    Pattern(
        WORDS, "^ ADVERB|and|plus|bonus|drive-by|COMMA|(* it:unrelated to? that|this? COMMA|COLON|)", "Unrelated: x"
    ),
    Pattern(WORDS, "^ it:on|in a|an APART note|change", "On a separate note"),
    Pattern(WORDS, "^ it:unrelated CHANGE :? $", "Unrelated fixes:"),
    Pattern(WORDS, "^ UNRELATED , but i|this also? it:CHANGES_IT", "Not related, but I fixed the logo"),
    Pattern(WORDS, "it:MIXED_BAG", "A grab bag"),
)
# These deny a relation, so the denial is the admission.
_NO_RELATION = (
    Pattern(WORDS, "UNRELATED|independent to|of|with? !each|one THE_OTHER !NOUN", "unrelated to the rest"),
    Pattern(
        WORDS, "CHANGE|they|these .. UNRELATED|independent to|of? THE_OTHER|it|that !NOUN", "They are unrelated to it"
    ),
    Pattern(
        WORDS,
        "changes|fixes|things|they|these|two that|here? are|have _? UNRELATED !to|of|with|by",
        "They are unrelated",
    ),
    Pattern(WORDS, "also ... which is _? unrelated", "It also fixes the logo, which is unrelated"),
    Pattern(WORDS, "i have? SLIPPED_IN ... UNRELATED to? the|this _? CHANGE", "I also did X, unrelated to the fix"),
    Pattern(
        WORDS, "different|APART topic|concern|matter ... i have? SLIPPED_IN", "A separate topic, but I included it"
    ),
)
_HINTS = (
    Pattern(WORDS, "it:IN_PASSING", "While I was at it"),
    Pattern(WORDS, "^ it:separately|assorted|misc|miscellaneous|various", "Assorted fixes"),
    Pattern(WORDS, "^ it:unrelated :? $", "Unrelated"),
    Pattern(WORDS, "^ it:SEVERAL CHANGE", "Three fixes"),
    Pattern(WORDS, "^ it:change DIGITS", "Change 2"),
)
_NEXT_CHANGE = Pattern(WORDS, "and|also|plus|&|COMMA+ CHANGES_IT|feat|docs|chore", "Fix A and restyle B")
_LISTED = (";", "+")  # these part a title even where no verb follows
_ONLY_DOCS = Pattern(WORDS, "^ _ the? DOCS|example(s) $", "update the docs")
_LONGEST_SENTENCE = 400
_LONGEST_QUOTE = 160
_IDENTIFIER = Regex(r"\b[A-Za-z]\w{4,60}")
_HUMP = Regex(r"(?<=[a-z])(?=[A-Z])")
_IDLE = frozenset(stems("the and for with from when add fix update remove new use make src lib main not into"))
_MOST_FILES = 60
_MOST_LINES = 400


def unrelated_changes(title: str, description: Document, facts: DiffFacts) -> str:
    """The evidence that there are several, as a sentence; "" when there is none.

    Either the author says so, or the words suggest several changes and the diff falls into parts that share nothing.
    """
    said = [(text, read_sentence(text)) for text in (title, *_sentences(description))]
    if len(facts.diff.files) > 1 or any(len(file.hunks) > 1 for file in facts.diff.files):
        for text, sentence in said:
            if WORDS["NOT_ONE_CHANGE"].occurs_in(sentence.tokens) and _is_said(sentence, _ADMISSIONS + _NO_RELATION):
                return f"The pull request says that it holds separate changes: “{text[:_LONGEST_QUOTE].rstrip(':.')}”."
    clauses = _changes_named(read_title(title).summary)
    hinted = any(_is_said(sentence, _HINTS) for _, sentence in said)
    parts = _parts(facts) if hinted or len(clauses) > 1 else []
    owners = {_owner(clause, parts) for clause in clauses} - {None}
    if len(owners) > 1 or (hinted and len({part[0].path.partition("/")[0] for part in parts}) > 1):
        named = [part for at, part in enumerate(parts) if at in owners or len(owners) < 2]
        places = ", ".join(f"`{part[0].path}`" for part in named[:3])
        return f"It seems to hold more than one change, in parts that have nothing in common: {places}."
    return ""


def _is_said(sentence: Sentence, patterns: tuple[Pattern, ...]) -> bool:
    """Whether a pattern is said of this PR: not denied, supposed or planned, and not of something left out of it."""
    for found in (found for pattern in patterns for found in pattern.finditer(sentence.tokens)):
        token = (found.part("it") or found.tokens)[0]
        clause, force = sentence.clause_of(token), sentence.force_on(token)
        if not clause:
            return True
        is_stated = force == "asserted" or clause.is_order
        if (is_stated and not clause.is_negated) or (force == "denied" and not found.part("it")):
            verbs = [*clause.subject, *([clause.verb] if clause.verb else [])]
            if clause.role != "condition" and not WORDS["LEFT_OUT"].occurs_in(verbs):
                return True
    return False


def _changes_named(summary: str) -> list[Tokens]:
    """The parts of a title that each name a change, without those that only go with another, such as its tests."""
    tokens = read_sentence(summary.replace("`", "")).tokens
    listed = (at + 1 for at, token in enumerate(tokens) if token.key in _LISTED)
    starts = sorted({*listed, *(found.end - 1 for found in _NEXT_CHANGE.finditer(tokens))})
    parts = (tokens[start:end] for start, end in zip((0, *starts), (*starts, len(tokens)), strict=True))
    return [part for part in parts if not WORDS["COMPANION"].occurs_in(part) and not _ONLY_DOCS.search(part)]


def _sentences(description: Document) -> Iterator[str]:
    for block in description.prose:
        if not block.bullet or block.bullet.ticked is None:
            yield from (block.text[start:end][:_LONGEST_SENTENCE].replace("`", "") for start, end in sentences(block))


def _parts(facts: DiffFacts) -> list[list[FileChange]]:
    """Groups of files, where files that share a name or an identifier are in one group."""
    aside = {file.path for file in facts.files("test", "lock", "generated", "changelog", "manifest")}
    files = [file for file in facts.diff.files if file.path not in aside]
    groups: list[tuple[set[str], list[FileChange]]] = []
    for file in files if len(files) <= _MOST_FILES else ():
        names = {
            name.lower().replace("_", "")
            for name in _IDENTIFIER.findall(_text(file))
            if "_" in name or _HUMP.search(name)
        }
        names.add(file.path.rpartition("/")[2].partition(".")[0].lower().replace("_", "") or file.path)
        joined = [group for group in groups if not group[0].isdisjoint(names)]
        groups = [group for group in groups if group[0].isdisjoint(names)]
        groups.append((names.union(*(g[0] for g in joined)), [*(f for g in joined for f in g[1]), file]))
    return [members for _, members in groups]


def _owner(clause: Tokens, parts: list[list[FileChange]]) -> int | None:
    """The one part that a clause of the title is about."""
    wanted = {word for word in stems(" ".join(keys_of(clause[1:]))) if len(word) > 2} - _IDLE
    shares = [
        len(wanted.intersection(stems(_HUMP.sub(" ", " ".join(f"{f.path} {_text(f)}" for f in part)))))
        for part in parts
    ]
    best = max(shares, default=0)
    return shares.index(best) if best and sum(share * 2 > best for share in shares) == 1 else None


def _text(file: FileChange) -> str:
    return "\n".join(line[:300] for line in file.added()[:_MOST_LINES] + file.removed()[:_MOST_LINES])
