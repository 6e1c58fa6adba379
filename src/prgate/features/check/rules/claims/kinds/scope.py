"""Claims about the whole change: "docs only", "tests only", "no code changes", "no new dependencies"."""

from collections.abc import Iterator

from prgate.changes.comments import is_cosmetic
from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, words
from prgate.changes.likeness import DOCLIKE, TESTLIKE, has_word
from prgate.core.listing import listed
from prgate.english.lexicon import WordClass
from prgate.english.tokens import Tokens, keys_of, split_at
from prgate.features.check.rules.claims.claim import SUPPORTED, UNKNOWN, Claim, Standing, refuted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.names import WORDS
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_SAY_OR_REMOVE = "say what else changes, or take that change out of the PR"
_TEST_TOOLING = TESTLIKE | words("scripts script tools ci hack build xtask")
_PAUSES = (",", "(", ")", "[", "]", "with")


def _parts(placed: PlacedSentence) -> Iterator[tuple[Tokens, bool]]:
    """Each stretch that could be said of the whole change, and whether it opens its clause."""
    for clause, context, _ in placed.clauses:
        is_stated = clause.force in ("asserted", "denied", "waived") or clause.is_order
        if is_stated and not (context.part or context.trial or clause.condition) and clause.tokens[0].key != "for":
            for number, part in enumerate(
                split_at(clause.tokens, _PAUSES) if clause.tokens[0].key != "[" or clause.tokens[-1].key == "]" else ()
            ):
                yield part, number == 0 or clause.tokens[0].key == "no"
    for clause in placed.sentence.clauses:
        if clause.link == "so" and clause.force == "denied" and not placed.context.part:
            yield clause.tokens, True


def _holds_only(part: Tokens, *classes: WordClass) -> bool:
    """A claim about the whole has no other words: "only the docs build is slow" is none."""
    at = 0
    while length := max(kind.length_at(part, at) for kind in (WORDS["SCOPE_FRAME"], *classes)):
        at += length
    return at == len(part)


def _read_only(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for part, opens in _parts(placed):
        topics = [name for name in ("docs", "tests") if WORDS[f"ONLY_{name.upper()}"].occurs_in(part)]
        # Later in a sentence, "tests only" is mostly said of the thing before it.
        is_of_change = opens or WORDS["THIS_CHANGE"].occurs_in(part)
        is_limited = WORDS["ONLY"].occurs_in(part) and _holds_only(
            part, WORDS["ONLY"], WORDS["ONLY_DOCS"], WORDS["ONLY_TESTS"]
        )
        if topics and is_of_change and is_limited:
            yield Claim(name=" and ".join(topics)), part


@claim_kind(read=_read_only, says="only {name} change", fix=_SAY_OR_REMOVE)
def only(claim: Claim, diff: DiffIndex) -> Standing:
    """No code changes, but for tests where the claim names them.

    Says:     This PR changes documentation only.
    Does not: Only the docs mention it.
    True of:  docs/loans.md
    """
    return _code_outside(diff, tests_allowed="tests" in claim.name)


def _read_no_code(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for part, opens in _parts(placed):
        is_denied = sum(key in WORDS["NEGATION"] for key in keys_of(part)) == 1 and WORDS["TOUCH"].occurs_in(part)
        if (
            opens
            and is_denied
            and WORDS["PRODUCT_CODE"].occurs_in(part)
            and _holds_only(part, WORDS["NEGATION"], WORDS["PRODUCT_CODE"])
        ):
            yield Claim(), part


@claim_kind(read=_read_no_code, says="no code changes", fix=_SAY_OR_REMOVE)
def no_code(claim: Claim, diff: DiffIndex) -> Standing:
    """No code changes but tests.

    Says:     No production code was modified.
    Does not: No code changes are needed on the client.
    True of:  tests/test_loans.py
    """
    return _code_outside(diff, tests_allowed=True)


def _code_outside(diff: DiffIndex, *, tests_allowed: bool) -> Standing:
    tests = {file.path for file in diff.facts.changed_tests}
    code = [
        file
        for file in diff.facts.files("code", "test")
        if not (tests_allowed and (file.path in tests or has_word(file.path, _TEST_TOOLING)))
        and extension_of(file.path) in CODE_EXTENSIONS
        and not (has_word(file.path, DOCLIKE) or _is_tooling(file.path))
    ]
    # The start of a new file is enough to show code in it.
    shown = (file for file in code if file.has_patch or file.status == "added")
    if outside := [file.path for file in shown if not is_cosmetic(file)]:
        return refuted(f"changes code in {listed(outside)}", seen=True)
    return SUPPORTED if diff.facts.is_readable else UNKNOWN


def _is_tooling(path: str) -> bool:
    """`vite.config.ts` and `.eslintrc.js` are settings, though written in code."""
    name = path.rpartition("/")[2]
    return name.startswith((".", "noxfile.", "sidebars.")) or ".config." in name


def _read_same_dependencies(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for part, _ in _parts(placed):
        keys = keys_of(part)
        # "Implemented without new dependencies or migrations": only the middle is about them.
        start = keys.index("without") if "without" in keys else 0
        last = next((at for at in range(start, len(keys)) if keys[at] in WORDS["PACKAGES"]), None)
        said = part[start : last + 1 if last is not None and keys[last + 1 : last + 2] in (["or"], ["and"]) else None]
        is_denied = WORDS["NEGATION"].occurs_in(said) or "unchanged" in keys or _is_answered_none(placed, said)
        if (
            last is None
            or not is_denied
            or not _holds_only(said, WORDS["NEGATION"], WORDS["PACKAGES"], WORDS["FRESH"], WORDS["DEPENDENCY_FRAME"])
        ):
            continue
        if WORDS["FRESH"].occurs_in(said):
            yield Claim("add"), said
        elif WORDS["TOUCH"].occurs_in(said) or "unchanged" in keys:
            yield Claim("change"), said


def _is_answered_none(placed: PlacedSentence, label: Tokens) -> bool:
    answers = (own.answer for own in placed.clauses if own.clause.tokens == label)
    return any(answer and keys_of(answer.tokens) in (["none"], ["no"]) for answer in answers)


@claim_kind(read=_read_same_dependencies, says="no dependency is {done}", fix=_SAY_OR_REMOVE)
def same_dependencies(claim: Claim, diff: DiffIndex) -> Standing:
    """No manifest gains a dependency or, where the claim says so, changes one.

    Says:       This PR adds no new dependencies.
    Does not:   No dependencies were found to be at fault.
    True of:    library/loans.py
    Refuted by: requirements.txt: arrow==1.3.0
    """
    if new := diff.facts.new_dependencies:
        names = listed(f"`{found.name}`" for found in new if found.path == new[0].path)
        return refuted(f"adds {names} to {new[0].path}", seen=True)
    changes = diff.facts.dependencies
    others = [found for found in (*changes.bumped, *changes.removed) if not found.guessed]
    if others and claim.action == "change":
        return refuted(f"changes `{others[0].name}` in {others[0].path}", seen=True)
    return SUPPORTED if diff.facts.is_readable else UNKNOWN
