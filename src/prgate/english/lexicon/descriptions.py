"""The words with which a description narrates, rates itself, instructs its reviewer or holds a place."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.grammar import GRAMMAR

DESCRIPTION_WORDS = Lexicon(
    {
        "WORD": lambda token: token.key[0].isalnum(),
        "IN_LY": lambda token: token.key.endswith("ly"),
        "IN_ED": lambda token: token.key.endswith("ed"),
        "IN_ING": lambda token: token.key.endswith("ing"),
        "MANNER": "ADVERB, IN_LY, all, both",
        # Narration
        "CHECKED": "tested, verified, checked, confirmed, validated, re-verified, reverified, re-tested, retested",
        "VERIFIED": "verified, re-verified, reverified",
        "RAN": "ran, reran, re-ran",
        "DEED": "RAN, built, rebuilt, added, updated, tested, checked",
        "RUNNING": "running, rerunning, re-running",
        "WORK": "this, that, it, change(s), fix, patch, pr, behavior, behaviour, result(s), output, build, everything, "
        "path, case(s)",
        "THE_WRONG": "the old, an old, the wrong, a wrong, the stale, a stale",
        "BACK_THEN": "previously, formerly, originally, before, until",
        # Ratings
        "DEGREE": "very, fairly, pretty, relatively, quite, really, just, only, completely, perfectly, totally, "
        "entirely",
        "LOW_RISK": "low-risk, low risk",
        "SLIGHT": "LOW_RISK, simple, minor, trivial",
        "CHANGE": "change(s), fix(s), patch, pr, update(s), refactor, refactoring, cleanup, tweak(s)",
        "IS": "is, are, was, should be",
        "LITTLE": "no, zero, little, minimal, negligible, little or no, little to no",
        "IMPROVE": "improve+",
        "MAKE": "make+",
        "UPKEEP": "maintainability, code readability",
        "CLEANER": "cleaner, more readable, more maintainable, easier to read, easier to maintain",
        "SOMEWHAT": "much, a bit, a lot, a little",
        "SAFE_FOR_THE_PRODUCT": "from, against, to call, for concurrent",
        "NO_LONGER": "no longer",
        # Holding text
        "BEGIN": "start+, begin+, working",
        "FILL_IN": "update, fill, replace, keep, write, add, post",
        "TO_COME": "to follow, to come, coming, pending, will follow, will be updated, will be added",
        "THIS_IN": "this in",
        # What makes a label specific
        "GIVES_A_REASON": "BECAUSE, which, where, when, while, now, without, instead, for, :, ;",
    },
    extends=GRAMMAR,
)
