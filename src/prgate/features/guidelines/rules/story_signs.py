"""The turns of phrase that give a story away, as a table. Their rule blocks, so each needs more than one word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence, read_sentence
from prgate.english.tokens import Tokens, key_at, keys_of
from prgate.features.guidelines.passages import any_in, matches, pattern

ADOPTION_DATE = "the date on which the rule was adopted"
_DATED_STORY = "a dated story"
_PAST_FAILURE = "a past failure as the rule's reason"
_WORDS_BEFORE = 4  # as in "as done by the"
_WORDS_AFTER = 2  # as in "or later"


class StorySign(NamedTuple):
    """`asides` count only at the start of a sentence or after a sign, such as a bracket.

    `unless` shows an innocent use. It is looked for in the words that lead up to the match, and the next two.
    """

    what: str
    anywhere: tuple[Pattern, ...]
    asides: tuple[Pattern, ...] = ()
    unless: tuple[Pattern, ...] = ()


_DATED = (
    pattern("back? on|in|of|the|our when:WHEN", "On 2024-05-02 a deploy failed"),
    pattern("^ when:LAST_TIME", "Last week a deploy failed"),
)
_LIKENED = pattern("LIKE the|how|what? $", "modelled on the")
_A_MODEL = pattern("STYLE|DOES_SO", "does the same")
_AS = pattern("as|how|what|way the? $", "the way")
_DOES = pattern("WORD? DO", "itself does")
_AN_EXAMPLE = pattern("AS_AN_EXAMPLE", "such as")
_A_PROCEDURE = (
    pattern("^ IF", "When a job fails"),
    pattern("an|each|every|any incident|outage|bug|fix", "after each incident"),
    pattern("DIAGNOSIS|SCHEDULED", "find the root cause"),
    pattern("REMEDY to|that", "list the steps to"),
    pattern("what|how _? will|would", "say how you will"),
)
_SIGNS = (
    StorySign(
        "a count of how often the rule was repeated",
        (
            pattern("reinforcement|REPEATED count|counter|round? :|=|(? COUNTER", "reinforcement #4"),
            pattern(
                "reinforcement|reinforcements|reinforced count|counter|round? :|=? DIGITS|ROMAN|no !WORD",
                "Reinforcement 3",
            ),
            pattern("^ rule? reinforcement DIGITS !cm|mm|m|is", "Reinforcement 3 close the file"),
            pattern(
                "REPEATED :|(? NUMBER|several? twice|thrice|times !by|per|a|an",
                "reinforced twice",
            ),
            pattern("REPEATED for the _ time", "reinforced for the third time"),
            pattern("ORDINAL reinforcement !learning|layer|bar", "Third reinforcement"),
        ),
    ),
    StorySign(
        ADOPTION_DATE,
        (
            pattern("ADOPTED|IN_FORCE AS_OF? :|COMMA? (? DATE !to|through", "adopted on 2024-05-02"),
            pattern("THE_RULE WORD? WORD? ADOPTED WORD* WORD? WHEN", "The team adopted this in 2023"),
            pattern("THE_RULE was|is|became? STAMPED this? rule? AS_OF? :? DATE", "This took effect on 2024-05-02"),
            pattern("^ this? rule|policy was? added|since .. DATE", "Rule added after the review on 2024-05-02"),
            pattern("DATE :|COMMA? (? ADOPTED", "2024-05-02 adopted"),
            pattern("DATE :|COMMA? (? effective|added !WORD", "[2024-05-02 added]"),
            pattern("^ DATE BREAK we? PAST", "2024-05-02: switched to tabs"),
            pattern("^ AS_OF DATE COMMA? we", "Since 2024-05-02, we sign tags"),
            pattern("^ SINCE DATE COMMA? all|every|each .. must|NEED", "As of 2024-05-02, all tags must be signed"),
            pattern("( updated DATE", "(updated 2024-05-02)"),
        ),
        asides=(
            # "Introduced in 2021", with no word on what, dates a feature of some product.
            pattern("!INTRODUCED_IN ADOPTED WORD* WORD? WHEN", "(agreed with the team in 2023)"),
            pattern("STAMPED this? rule? AS_OF? :? DATE", "(effective 2024-05-02)"),
            pattern("since DATE )|.", "(since 2024-05-02)"),
        ),
        unless=(_AN_EXAMPLE, pattern("WHEN or|and later|newer|earlier", "2024-05-02 or later")),
    ),
    StorySign(
        _DATED_STORY,
        (
            pattern("the|a|an|our|that WORD* INCIDENT of|on|in|from|(? WHEN", "the outage of 2024-05-02"),
            pattern("WHEN WORD? WORD? INCIDENT !RECORD", "last year's incident"),
            pattern(
                "^ this|the THE_RULE was? added|introduced|written|exists AFTER .. INCIDENT",
                "This rule exists because of an outage",
            ),
        ),
        asides=(pattern("see|after? INCIDENT :? of|on|(? DATE", "(postmortem 2024-05-02)"),),
        unless=(_AN_EXAMPLE,),
    ),
    StorySign(
        _PAST_FAILURE,
        (
            pattern("PREVENT DETERMINER? future? RECURRENCE of !a|an|similar", "prevents a recurrence of the leak"),
            pattern("PREVENT a repeat|repetition of !a|an|THE_SAME", "to avoid a repeat of the leak"),
            pattern("NOT repeat the|that|last !same WORD+ incident|outage !WORD", "do not repeat the March outage"),
            pattern("RECURRENCE_GUARD !WORD", "Recurrence prevention: lock first"),
            # "The bug" and "the same mistake" are whichever one the reader meets next.
            pattern(
                "the|that|last !the|it|they|same|FAULT WORD+ DO|will|can? NOT|from ever? RECUR",
                "so the May leak never recurs",
            ),
            pattern(
                "the|that FAULT of|that|we|from WORD+ DO|will|can? NOT|from ever? RECUR",
                "so the bug we had cannot recur",
            ),
        ),
        unless=_A_PROCEDURE,
    ),
    # With no word on what would recur, it is mostly the last step of advice on debugging.
    StorySign(
        _PAST_FAILURE,
        (pattern("PREVENT DETERMINER? future? RECURRENCE !WORD", "This prevents a recurrence."),),
        unless=(
            *_A_PROCEDURE,
            pattern("^ after|once", "After a failure"),
            pattern("fix|cause|causes|lesson|lessons|failures", "Fix the cause"),
            pattern("PROPOSE ... to|that PREVENT", "Add a test to prevent"),
        ),
    ),
    StorySign(
        "a score from trying the rule out",
        (
            pattern("TRIAL RESULT? was|of|at|BREAK|COMMA|=? (? TALLY !split|days|cores", "benchmark result: 7/9"),
            pattern("TRIAL .. _? SCORED .. TALLY", "In the benchmark it won 7/9"),
            pattern("SCORED .. TALLY .. _? TRIAL", "scored 7/9 in the evaluation"),
            pattern("this rule|wording|phrasing|prompt .. SCORED TALLY", "This wording passed 7/9 runs"),
            pattern("TRIAL .. SCORED from DIGITS % to DIGITS %", "The eval score went from 62% to 81%"),
            pattern("TRIAL : DIGITS wins", "Benchmark: 7 wins"),
        ),
        asides=(
            pattern("TALLY WORD? WORD? TRIAL", "(7/9 benchmark runs)"),
            pattern("TALLY WORD* on|in|across WORD? WORD? TRIAL", "(7/9 on the external benchmark)"),
        ),
        unless=(
            pattern("THRESHOLD", "at least"),
            pattern("^ run the? TRIAL TALLY", "Run benchmark 1/2"),
            pattern("^ report|write|format|print .. _? as", "Report the score as"),
        ),
    ),
)


def story_signs(sentence: Sentence) -> Iterator[tuple[Tokens, str]]:
    """The words that show a story, and what they are."""
    tokens = sentence.tokens
    for sign in _SIGNS:
        asides = (
            found for found in matches(sign.asides, sentence) if not WORDS["WORD"].length_at(tokens, found.start - 1)
        )
        for found in (*matches(sign.anywhere, sentence), *asides):
            if not any_in(sign.unless, tokens[: found.end + _WORDS_AFTER]):
                yield found.tokens, sign.what
    yield from ((told, _DATED_STORY) for told in _dated_events(sentence))


def _dated_events(sentence: Sentence) -> Iterator[Tokens]:
    """Clauses in the past tense that open with their date, or date a mishap or a deed of "ours"."""
    for found in matches(_DATED, sentence):
        when = found.part("when")[0]
        clause = sentence.clause_of(when)
        if not clause or not clause.verb or clause.tense != "past" or clause.role not in ("main", "reason", "aside"):
            continue
        is_event = WORDS["HAPPENED"].length_at([clause.verb, *clause.rest]) or keys_of(clause.subject[-1:]) == ["we"]
        is_precise = when.start < clause.verb.start or WORDS["DATE"].length_at([when])
        opens = found.start == 0 and key_at(found.tokens, 0) != "the"
        if (opens or (is_event and is_precise)) and not _AN_EXAMPLE.search(sentence.tokens[: found.start]):
            yield clause.tokens


def precedents_in(sentence: Sentence, names: Sequence[str]) -> Iterator[Tokens]:
    """Likeness to an outside project that policy names."""
    tokens, keys = sentence.tokens, keys_of(sentence.tokens)
    for name in filter(None, (keys_of(read_sentence(name).tokens) for name in names)):
        for at in range(len(keys) - len(name) + 1):
            end = at + len(name)
            stem, _, ending = keys[end - 1].rpartition("-")
            if ending in WORDS["STYLE"] and [*keys[at : end - 1], stem] == name:
                yield tokens[at:end]
            elif keys[at:end] == name:
                before, after = tokens[max(0, at - _WORDS_BEFORE) : at], tokens[end:]
                if _LIKENED.search(before) or _A_MODEL.match(after) or (_AS.search(before) and _DOES.match(after)):
                    yield tokens[at:end]
