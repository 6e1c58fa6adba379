"""Claims that need some kind of work in the diff: a fix needs product code, and a removal a removed line."""

from collections.abc import Iterator

from prgate.changes.comments import changes_code
from prgate.changes.kinds import PROSE_EXTENSIONS, extension_of
from prgate.descriptions.title import read_title
from prgate.english.patterns import Pattern
from prgate.english.tokens import Tokens, tokenize
from prgate.features.check.rules.claims.claim import UNKNOWN, Claim, Standing, doubted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.kinds.symbols import is_among
from prgate.features.check.rules.claims.names import WORDS, file_in, named_in, symbol_in
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_CLOSES = Pattern(WORDS, "^ FIX|resolves|closes COLON? OTHER_WORK", "Fixes #12")
_NOW_WORKS = Pattern(WORDS, "now ADVERB? _? supported|supports|works|handled|handles|fixed", "is now supported")
_TAKING_AWAY = ("remove", "delete", "replace", "rename", "move")
_TITLE_VERBS = WORDS.union(
    ["fix+", "implement+", "support+", "handle+", "return+", "prevent+", "allow+", "enable+", "add support"]
)


def _read_fix(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    tokens = placed.sentence.tokens
    if placed.is_title:
        kind = read_title(placed.text).type
        if kind in ("fix", "feat") or (not kind and _TITLE_VERBS.length_at(tokens)):
            yield Claim(), tokens
    elif not (placed.context.background or placed.context.trial):
        found = _CLOSES.match(tokens) or _NOW_WORKS.search(tokens)
        if found and placed.sentence.force_on(found.tokens[0]) == "asserted":
            yield Claim(), found.tokens
        for own in placed.edits:
            is_feature = own.doer == "pr" and own.edit.verb in ("ADD", "IMPLEMENT", "FIX") and not own.edit.is_place
            if is_feature and not WORDS["NOT_PRODUCT"].occurs_in(tokens):
                yield Claim(loose=True), own.edit.words


@claim_kind(
    read=_read_fix, says="something is fixed or now works", fix="commit the fix, or say what the PR does instead"
)
def fix_in_product(claim: Claim, diff: DiffIndex) -> Standing:
    """Something changes besides tests, comments and new notes, unless the PR says that it is about those.

    Says:       Renewals are now supported at the desk.
    Does not:   Renewals should now work at the desk.
    True of:    library/loans.py
    Refuted by: tests/test_loans.py
    """
    if WORDS["NOT_PRODUCT"].occurs_in(tokenize(diff.title)):
        return UNKNOWN
    kinds = diff.facts.kinds
    for file in diff.files:
        is_note = not claim.loose and file.status == "added" and extension_of(file.path) in PROSE_EXTENSIONS
        is_comment = "code" in kinds[file.path] and file.has_patch and not changes_code(file)
        if not ("test" in kinds[file.path] or is_note or is_comment):
            return UNKNOWN
    return doubted(f"changes no product code, {diff.holdings}")


def _read_removal(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in placed.edits:
        edit = own.edit
        # In the present tense, it may be the program that removes something.
        is_ours = own.doer == "pr" or (own.doer is not None and edit.clause.tense != "present")
        if is_ours and own.is_plain and not edit.is_place and edit.clause.action in _TAKING_AWAY:
            named = named_in(edit.thing) if edit.clause.action == "move" else None
            moved = symbol_in(named.token) if named and not file_in(named.token) else None
            if named or edit.clause.action != "move":  # a deadline can move too
                yield Claim("remove", edit.clause.action, moved or ""), edit.words


@claim_kind(read=_read_removal, says="the change has to {name} something")
def removal(claim: Claim, diff: DiffIndex) -> Standing:
    """The diff removes some line or some file, and a name that is moved leaves some line.

    Says:       Removed the old fallback.
    Does not:   Removes stale loans each night.
    True of:    library/loans.py: -fallback()
    Refuted by: library/loans.py
    """
    if not diff.facts.is_readable or any(
        file.status not in ("added", "modified") or file.binary for file in diff.files
    ):
        return UNKNOWN
    if not any(file.removed() for file in diff.files):
        return doubted("removes nothing")
    is_left = (
        claim.to and not is_among(claim.to, diff.facts.removed_names) and is_among(claim.to, diff.facts.added_names)
    )
    return doubted(f"removes no line with `{claim.to}`") if is_left else UNKNOWN
