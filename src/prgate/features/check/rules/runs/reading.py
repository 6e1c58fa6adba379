"""Reads what a description says of its tests: that they pass, how many do, and that they fail without the change."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from prgate.core.document import Document, Span
from prgate.english.lexicon.runs import RUNS
from prgate.english.patterns import Match, Pattern
from prgate.english.sentences import Sentence
from prgate.english.tokens import CODE, Token, Tokens, key_at, keys_of
from prgate.features.check.rules.claims.sections import Context, PlacedBlock, context_under, placed_blocks
from prgate.features.check.rules.claims.stance import answers_no, is_hedged_box, is_withdrawn
from prgate.features.check.rules.runs.claim import Age, RunClaim, count_in, read_subject

_MOST_CLAIMS = 100  # each is held to every test of a run
_TICKS = "✅✔✓☑"

_TESTS_PASS = (
    Pattern(RUNS, "noun:SUITE linking:LINKING* PASS", "All 58 tests are passing"),
    Pattern(RUNS, "noun:SUITE : all PASS", "Tests: all passing"),
    Pattern(RUNS, "noun:SUITE : all? count:DIGITS PASS", "Full suite: 58 passed"),
    Pattern(RUNS, "noun:SUITE in|for|under|of place:.. linking:LINKING* PASS", "The tests in `fares.py` pass"),
)
_COMMAND_PASSES = (
    Pattern(RUNS, "^ command:CODE : count:DIGITS passed", "`./check.sh`: 58 passed"),
    Pattern(RUNS, "command:COMMAND SIGN? linking:LINKING* PASS", "`npm test` passes"),
    Pattern(RUNS, "command:COMMAND SIGN|and|with* all? count:DIGITS linking:LINKING* PASS", "`pytest`: 58 passed"),
    Pattern(
        RUNS,
        "command:CODE on the changed:EDITED SUITE : count:DIGITS PASS",
        "`go test` on the changed tests: 5 passed",
    ),
)
_I_RAN = Pattern(RUNS, "AUTHOR? RAN COMMAND $", "I ran pytest")
_WITHOUT_CHANGE = Pattern(RUNS, "without OURS THE_CHANGE", "without this change")
_COUNT_AFTER = Pattern(RUNS, "( count:_ SUITE|PASS|)", "Tests pass (58 tests)")
_BY_COMMAND = Pattern(RUNS, "with|via|using|under|SIGN command:COMMAND", "with `pytest -q`")
_NO_LIMIT = (
    Pattern(RUNS, "NO_LIMIT", "locally"),
    Pattern(RUNS, "with|after|on OURS THE_CHANGE applied?", "with this change"),
    Pattern(RUNS, "for|across|in the? ENTIRE _", "across all packages"),
    _BY_COMMAND,
)
_OF_SO_MANY = Pattern(RUNS, "some:DIGITS of|/ all:DIGITS", "907 of 913")
_NO_FAILURE = Pattern(RUNS, "0|no|zero|without _? FAILURE", "0 failed")
_FAILS_WITHOUT = (
    Pattern(RUNS, "FAIL as? expected? without|before OURS _? THE_CHANGE", "It fails without this change"),
    Pattern(RUNS, "FAIL without it", "It fails without it"),
    Pattern(RUNS, "FAIL before SIGN? and PASS after|now", "It fails before and passes after"),
    Pattern(RUNS, "FAIL when|if|with OURS THE_CHANGE is? reverted|removed", "It fails when the fix is reverted"),
)
_FAILS_ON_BASE = Pattern(RUNS, "FAIL on|against THE_BASE", "It fails on main")
_WHAT_FAILS = (
    Pattern(RUNS, "PASS , of which count:DIGITS $", "58 passed, of which 2"),
    Pattern(RUNS, "noun:SUITE name:CODE? ,? that|which? LINKING* $", "a regression test that"),
    Pattern(RUNS, "noun:SUITE for|in|covering .. ,? that|which LINKING* $", "a test for the night fare, which"),
    Pattern(RUNS, "^ name:CODE LINKING* $", "`test_night`"),
)


@lru_cache(maxsize=1)
def read_run_claims(description: Document) -> tuple[tuple[RunClaim, Span], ...]:
    blocks = placed_blocks(description)
    claims = tuple(islice((found for block in blocks for found in _claims_in(block)), _MOST_CLAIMS))
    if any(_owns_up(sentence) for block in blocks if block.block.origin == "author" for sentence in block.sentences):
        return tuple((claim._replace(is_all=claim.kind == "pin"), span) for claim, span in claims)
    return claims


def _owns_up(sentence: Sentence) -> bool:
    """Whoever tells of known failures does not mean, a line away, that there are none."""
    tokens = sentence.tokens
    is_excused = RUNS["EXCUSE"].occurs_in(tokens) and not RUNS["FIX"].occurs_in(tokens)
    return is_excused and (RUNS["SUITE"].occurs_in(tokens) or "failures" in sentence.keys) and _tells_of_failure(tokens)


def _tells_of_failure(tokens: Tokens) -> bool:
    denied = {match.end - 1 for match in _NO_FAILURE.finditer(tokens)}
    pins = {match.start for pattern in _FAILS_WITHOUT for match in pattern.finditer(tokens)}
    return any(token.key in RUNS["FAILURE"] and at not in denied and at not in pins for at, token in enumerate(tokens))


def _claims_in(placed: PlacedBlock) -> Iterator[tuple[RunClaim, Span]]:
    block, sentences, context = placed
    ticked = block.bullet.ticked if block.bullet else None
    if ticked is False or (ticked and (context.conditional or any(map(is_hedged_box, sentences)))):
        return
    if not ticked and (block.origin == "template" or _is_not_now(context)):
        return
    for at, sentence in enumerate(sentences):
        tokens = sentence.tokens
        if len(tokens) == 1 and block.text[0] in _TICKS and RUNS["COMMAND"].length_at(tokens):
            yield RunClaim("pass", command=tokens[0].text), block.locate(tokens[0].start, tokens[0].end)
        elif any(key in RUNS["PASS"] or key in RUNS["FAIL"] for key in sentence.keys):
            if is_withdrawn(sentence, ()) or (not ticked and _is_not_now(_after_label(tokens))):
                continue
            if any(answers_no(one.clauses[0]) for one in sentences[at + 1 : at + 2] if one.clauses):
                continue
            for claim, words in (*_passing(sentence, ticked=bool(ticked)), *_pinning(sentence)):
                is_nested = block.cell is not None or (
                    block.bullet is not None and block.bullet.parent_start is not None
                )
                is_vague = claim.is_vague or (is_nested and not claim.command)  # the item above may name a part
                yield claim._replace(is_vague=is_vague), block.locate(words[0].start, words[-1].end)


def _is_not_now(context: Context) -> bool:
    return context.elsewhere or context.release_notes or context.steps or context.background


def _after_label(tokens: Tokens) -> Context:
    """What "Before:" or "Expected:" says of the rest of its sentence."""
    colon = next((at for at, token in enumerate(tokens[:4]) if token.key == ":"), 0)
    return context_under(tokens[:colon]) if colon and not RUNS["PASS"].occurs_in(tokens[:colon]) else Context()


def _passing(sentence: Sentence, *, ticked: bool) -> Iterator[tuple[RunClaim, Tokens]]:
    tokens = sentence.tokens
    if _tells_of_failure(tokens) or RUNS["EXCEPT"].occurs_in(tokens) or RUNS["BEFORE"].occurs_in(tokens[:2]):
        return
    if any(count_in(ratio.part("some")) != count_in(ratio.part("all")) for ratio in _ratios(tokens)):
        return
    found = {match.end: match for pattern in (*_TESTS_PASS, *_COMMAND_PASSES) for match in pattern.finditer(tokens)}
    for end, match in sorted(found.items()):
        start, claim = read_subject(tokens, match) if match.part("noun") else _command_claim(match)
        is_limited = _limit_after(tokens, end)
        verb = (match.part("linking") or match.tokens[-1:])[0]
        stated_at = _after_i_ran(tokens, start)
        if claim and is_limited is not None and _is_stated(sentence, *(stated_at or (start, verb)), ticked=ticked):
            counted = _COUNT_AFTER.match(tokens, end)
            command = claim.command or _command_near(tokens, start, end)
            yield (
                claim._replace(
                    number=claim.number or count_in(match.part("count") or (counted.part("count") if counted else ())),
                    command=command,
                    is_vague=claim.is_vague or (not command and _is_of_a_part(tokens, start, end)),
                    is_limited=is_limited,
                ),
                tokens[start:end],
            )


def _after_i_ran(tokens: Tokens, start: int) -> tuple[int, Token] | None:
    """In "I ran pytest and all 58 pass", the result is as much asserted as the run."""
    ran = _I_RAN.search(tokens[: start + 1])
    return (ran.start, ran.tokens[-2]) if ran else None


def _is_of_a_part(tokens: Tokens, start: int, end: int) -> bool:
    """A name or a label beside the claim may say which tests: "`Parser`: all tests pass", "All tests pass: ..."."""
    before, after = tokens[:start], keys_of(tokens[end : end + 2])
    label = before[:-1] if key_at(before, start - 1) in RUNS["BREAK"] and before[-1].key != ";" else ()
    is_labelled = not all(word.key in RUNS["OF_ALL"] for word in label)
    return is_labelled or CODE in keys_of(before) or CODE in after or after == [":"]


def _ratios(tokens: Tokens) -> Iterator[Match]:
    """`907/913` is one token, so it is taken apart first."""
    apart = [
        token._replace(key=part)
        for token in tokens
        for part in (token.key.partition("/") if token.key[0].isdigit() else [token.key])
        if part
    ]
    return _OF_SO_MANY.finditer(apart)


def _command_claim(match: Match) -> tuple[int, RunClaim]:
    age: Age = "changed" if match.part("changed") else "any"
    return match.start, RunClaim("pass", count_in(match.part("count")), age=age, command=match.part("command")[0].text)


def _command_near(tokens: Tokens, start: int, end: int) -> str:
    after = _BY_COMMAND.search(tokens[end:])
    commands = [
        *(after.part("command") if after else ()),
        *(t for t in tokens[:start] if RUNS["COMMAND"].length_at([t])),
    ]
    return commands[0].text if commands else ""


def _limit_after(tokens: Tokens, at: int) -> bool | None:
    """Whether the words after the verb limit the claim. None when they show that it is none: "pass `None` to it"."""
    while at < len(tokens) and tokens[at].key not in RUNS["GOES_ON"]:
        if harmless := next(filter(None, (pattern.match(tokens, at) for pattern in _NO_LIMIT)), None):
            at = harmless.end
            continue
        key = tokens[at].key
        is_of_base = key == "before" or _WITHOUT_CHANGE.match(tokens, at) or RUNS["THE_BASE"].length_at(tokens, at + 1)
        hands_over = key in RUNS["HANDS_OVER"] or (key == "in" and key_at(tokens, at + 1) in ("a", "an", CODE))
        return True if key in RUNS["PREPOSITION"] and not (is_of_base or hands_over) else None
    return None if key_at(tokens, at) == ":" and key_at(tokens, at + 1) in RUNS["REFUSAL"] else False


def _is_stated(sentence: Sentence, start: int, verb: Token, *, ticked: bool) -> bool:
    """Asserted outright, or as what the author found. A tick says that its box's demand was met."""
    clause, tokens = sentence.clause_of(verb), sentence.tokens
    if clause is None or clause.condition or RUNS["NEGATION"].occurs_in(tokens[max(start - 3, 0) : start]):
        return False
    opener = start - (key_at(tokens, start - 1) == "that")
    finder = next((opener - n for n in (2, 1) if RUNS["FOUND"].length_at(tokens, opener - n) == n), None)
    if finder is not None:
        own = sentence.clause_of(tokens[finder])
        is_past = tokens[finder].key.endswith("ed") or tokens[finder].key == "made"
        after_a_run = key_at(tokens, finder - 1) == "to" and "ran" in sentence.keys
        return ticked or after_a_run or (is_past and own is not None and own.force == "asserted" and own.role == "main")
    before = key_at(tokens, start - 1)
    stands_free = not before or any(before in RUNS[name] for name in ("SIGN", "JOINER", "ADVERB"))
    if before == "and" and not ticked and any(one.force != "asserted" for one in sentence.clauses):
        return False  # "make sure that it builds and the tests pass"
    return stands_free and clause.role in ("main", "aside") and clause.force == "asserted"


def _pinning(sentence: Sentence) -> Iterator[tuple[RunClaim, Tokens]]:
    tokens = sentence.tokens
    for match in (match for pattern in (*_FAILS_WITHOUT, _FAILS_ON_BASE) for match in pattern.finditer(tokens)):
        subject = next(filter(None, (pattern.search(tokens[: match.start]) for pattern in _WHAT_FAILS)), None)
        clause = sentence.clause_of(match.tokens[0])
        if not subject or not clause or clause.role == "condition" or not _is_fact(sentence):
            continue
        start, claim = _what_fails(tokens, subject)
        # Tests that fail on the base may also be old ones that were broken there.
        if claim and (claim.age == "new" or not _FAILS_ON_BASE.match(tokens, match.start)):
            yield claim._replace(kind="pin", command=_command_near(tokens, start, match.end)), tokens[start : match.end]


def _is_fact(sentence: Sentence) -> bool:
    """A bare "Add a test that fails..." is how a list of changes speaks."""
    return all(
        clause.force == "asserted"
        or (clause.is_order and clause.force == "required" and clause.action in RUNS["ADD"] and not clause.helpers)
        for clause in sentence.clauses
    )


def _what_fails(tokens: Tokens, subject: Match) -> tuple[int, RunClaim | None]:
    named = tuple(name.text for name in subject.part("name"))
    if subject.part("count"):
        return subject.start + 2, RunClaim("pin", count_in(subject.part("count")), age="new")
    if not subject.part("noun"):
        return subject.start, RunClaim("pin", names=named) if "test" in named[0].lower() else None
    start, claim = read_subject(tokens, subject)
    if not claim:
        return start, None
    is_added = any(token.key in RUNS["ADD"] for token in tokens[: subject.start])
    names = named or tuple(name for name in claim.names if name not in RUNS["ADD"])
    is_the_one = key_at(tokens, subject.start) == "test" and key_at(tokens, subject.start - 1) == "the"
    if is_added or claim.age in ("new", "changed") or is_the_one:
        return start, RunClaim("pin", claim.number, named, "new")
    return start, RunClaim("pin", claim.number, names, claim.age)
