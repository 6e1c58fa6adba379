"""Claims about a construct that code always spells in one of a few ways, such as a TODO, a log call or an import."""

from collections.abc import Iterator

from prgate.core.record import Record
from prgate.english.patterns import Pattern
from prgate.english.tokens import Tokens, keys_of
from prgate.features.check.rules.claims.claim import UNKNOWN, Claim, Standing, doubted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.names import WORDS
from prgate.features.check.rules.claims.noun_phrases import objects_in
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence
from prgate.features.check.rules.claims.stance import is_asserted


class _Construct(Record):
    """`words` is its class in the lexicon. A line has the construct if, in lower case, it holds one of `signs`."""

    words: str
    signs: tuple[str, ...]


_CONSTRUCTS = {
    "a TODO": _Construct("TODO", ("todo", "fixme")),
    "logging": _Construct(
        "LOGGING",
        ("log", "print", "console", "trace", "debug", "warn", "info", "echo", "puts", "write", "dbg", "error"),
    ),
    "an import": _Construct("IMPORTS", ("import", "require", "use ", "using ", "include", "from ", '"', ",")),
    "error handling": _Construct(
        "ERROR_HANDLING",
        ("try", "catch", "except", "rescue", "err", "throw", "raise", "panic", "fail", "if ", "result", "?", "||"),
    ),
    "a comment": _Construct("COMMENTS", ("#", "//", "/*", "* ", "--", '"""', "comment", ";;", "'''")),
    "caching": _Construct("CACHING", ("memo", "cach", "usecallback", "||=", "lazy", "once")),
    "a retry": _Construct("RETRY", ("retr", "attempt", "backoff", "again", "tries", "while", "for ")),
    "a timeout": _Construct("TIMEOUT", ("timeout", "time_out", "deadline", "wait", "duration", "sleep")),
    "an assertion": _Construct("ASSERTIONS", ("assert", "expect", "should", "require", "verify", "check", "must")),
}
_IN_COMMENTS = ("a TODO", "a comment", "logging", "an import")  # what is commented out can be removed too
_MEANS = ("a TODO", "caching", "a retry")
_KEPT_AS_IT_IS = ("a timeout", "an assertion")
_BY_MEANS_OF = Pattern(WORDS, "with|through|via|using a|an? _? it:_ _?", "with a TODO comment")
_UNTOUCHED = Pattern(WORDS, "^ no _? it:_ BE|HAVE been? TOUCH|REMOVE", "No timeouts were changed")


def _construct_in(phrase: Tokens) -> str | None:
    """The construct that a noun phrase ends in."""
    if "type" in keys_of(phrase):
        return None  # a type assertion or a type import is spelt in other ways
    starts = range(max(0, len(phrase) - 2), len(phrase))
    for name, construct in _CONSTRUCTS.items():
        lengths = ((at, WORDS[construct.words].length_at(phrase, at)) for at in starts)
        if any(length and at + length == len(phrase) for at, length in lengths):
            return name
    return None


def _read(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in placed.edits:
        edit = own.edit
        is_edit = edit.verb in ("ADD", "REMOVE", "IMPLEMENT") and not edit.is_place
        if (
            is_edit
            and own.is_plain
            and not WORDS["NOT_OURS"].occurs_in(edit.thing[:1])
            and (name := _construct_in(edit.thing))
        ):
            yield Claim(edit.action, name), edit.words
    for own_clause in placed.clauses if placed.reports else ():
        for found in _BY_MEANS_OF.finditer(own_clause.clause.tokens if own_clause.clause.force != "denied" else ()):
            name = _construct_in(found.tokens) or _construct_in(found.part("it"))
            if name and name in _MEANS:
                yield Claim("add", name, loose=True), found.tokens


@claim_kind(read=_read, says="{name} is {done}")
def construct(claim: Claim, diff: DiffIndex) -> Standing:
    """An added or a removed line has a sign of the construct.

    Says:     Added a TODO for the holidays.
    Does not: Added a TODO list to the desk.
    True of:  library/loans.py: # TODO: holidays
    """
    if not diff.facts.is_readable:
        return UNKNOWN
    signs = _CONSTRUCTS[claim.name].signs
    changed = (line for file in diff.files for line in (file.removed() if claim.action == "remove" else file.added()))
    lines = (
        line.lower() for line in changed if claim.name in _IN_COMMENTS or not line.lstrip().startswith(("//", "# "))
    )
    if any(sign in line for line in lines for sign in signs) or (
        claim.loose and any(sign in diff.words for sign in signs)
    ):
        return UNKNOWN  # the signs are too common to show that the claim is true
    return doubted(f"{'removes' if claim.action == 'remove' else 'adds'} no line with one")


def _read_untouched(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for clause, context, _ in placed.clauses:
        if context.background or context.part:
            continue
        found = _UNTOUCHED.match(clause.tokens)
        is_kept = (
            clause.verb is not None and clause.verb.key in WORDS["KEEP"] and is_asserted(clause) and not clause.subject
        )
        for phrase in [found.part("it")] if found else objects_in(clause.rest).phrases if is_kept else []:
            name = _construct_in(phrase)
            if name and name in _KEPT_AS_IT_IS:
                yield Claim(name=name, to=phrase[-1].key), clause.tokens


@claim_kind(read=_read_untouched, says="no {to} change", fix="say what changes, or take that change out of the PR")
def untouched_construct(claim: Claim, diff: DiffIndex) -> Standing:
    """No line that names the construct is removed or rewritten.

    Says:       No timeouts were changed.
    Does not:   No timeouts were seen.
    True of:    library/loans.py
    Refuted by: library/desk.py: -TIMEOUT = 30
    """
    word = _CONSTRUCTS[claim.name].signs[0]
    for file in diff.files:
        kept = {line.strip() for line in file.added()}
        if any(word in line.lower() and line.strip() not in kept for line in file.removed()):
            return doubted(f"removes a line with {claim.name} from {file.path}", seen=True)
    return UNKNOWN
