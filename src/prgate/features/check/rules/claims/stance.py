"""Step 2: whether a sentence is asserted of this PR, rather than asked, planned, taken back or told of other work."""

from prgate.changes.kinds import words
from prgate.core.regex import Regex
from prgate.features.check.rules.claims.verbs import verb_of
from prgate.features.check.rules.claims.wording import (
    CROSSES,
    REFUSALS,
    STOPS,
    Words,
    has_any,
    key_at,
    keys_of,
    phrases,
    spelt,
)

_OTHER_WORK = phrases(
    "follow-up pr, a follow-up, a followup, a follow up, follow-ups, separately, separate pr*, separate change, "
    "separate commit, separate repo*, another pr, other pr, another repo*, other repo*, another branch, next pr, "
    "previous pr, earlier pr, later pr, future pr, parent pr, base pr, base branch, companion, sibling pr, "
    "last pr, first pr, "
    "last week, last month, last year, last release, last sprint, yesterday, ago, tomorrow, after merg*, "
    "before merg*, once this, todo, tbd, not yet, not part of, not included, not in this, not committed, "
    "not commit, didn't commit, uncommitted, not pushed, out of scope, n/a, na, not applicable, not needed, "
    "not required, not necessary, none needed, none required, and saw, to force, ?"
)
# These turn a claim only in its main clause: "added a test that previously failed" is still one.
_NOT_HERE_AND_NOW = phrases(
    "upstream, elsewhere, previously, originally, initially, at first, already, earlier, recently, back in, on main, "
    "on master, in main, later, after this, locally, temporar*, by hand, manually, the wiki, confluence, notion, "
    "repo, repository, your, you, yourself, please, maybe, perhaps, on my, usually, always, typically, normally, "
    "i first, we first, original pr, original commit"
)
_ENDS_MAIN_CLAUSE = words("that which so because since covering ensure verify sure prevent confirm prove catch")
_TAKEN_BACK = phrases(
    "reverted, reverting, backed out, backed it, rolled back, undid, undone, taken out, took it, took them, "
    "took that, dropped it, dropped them, dropped that, removed it, removed them, deleted it, deleted them, "
    "it back, them back, decided against, abandoned, discarded, scrapped, restored"
)
_CONDITIONS = tuple(
    f" {opener} {need} "
    for opener in ("if", "where", "as", "when")
    for need in ("applicable", "needed", "necessary", "required", "relevant", "appropriate", "possible", "any")
)
# A template's box has to fit every PR, so it hedges in more ways than a sentence of the author's would.
_BOX_CONDITIONS = words(
    "when where wherever whenever unless necessary appropriate applicable relevant any needed required optional "
    "skipped none no not"
)
_WAYS_OUT = phrases("or this, or no, or explained, or it, or i, or not, ( for, only ), doesn't, n.a")
_KINDS_OF_TEST = words("unit integration e2e end-to-end functional regression new")
_SIGNS_OF_REFERENCE = ("<link>", " in commit ")
_REFERENCE = Regex(
    r" (?:in|by|via|since|under|with|at|see|\() (?:(?:the )?(?:pr|mr|commit|pull request) )?"
    r"(?:(?:[\w./-]{1,80} )?(?:#|! )\d|<link>|(?=[a-f]*\d)[0-9a-f]{7,40} )"
    r"| : <link>| (?:in|since) (?:(?:version |release |[\w.-]{1,40} )?(?:v\d|\d+\.\d)|(?:commit|pr|20\d\d) )"
)


def is_asserted(sentence: Words, following: Words) -> bool:
    """`following` is the next sentence, which may take this one back."""
    text = spelt(sentence)
    if has_any(text, _OTHER_WORK) or has_any(text, _CONDITIONS) or has_any(text + spelt(following), _TAKEN_BACK):
        return False
    if sentence[0].key in CROSSES:
        return False
    may_refer = has_any(text, _SIGNS_OF_REFERENCE) or any(map(str.isdigit, text))
    return not (may_refer and _REFERENCE.search(text))


def is_refusal(answer: Words) -> bool:
    """What stands before a bare "No" was a form's question: "Tests added: no"."""
    return key_at(answer, 0) in REFUSALS and (len(answer) == 1 or answer[1].key in STOPS)


def is_here_and_now(clause: Words) -> bool:
    end = next((at for at, word in enumerate(clause) if at > 1 and word.key in _ENDS_MAIN_CLAUSE), len(clause))
    return not has_any(spelt(clause[:end]), _NOT_HERE_AND_NOW)


def is_hedged(sentence: Words) -> bool:
    """Whether a box's text has a condition or another way out. What follows "that" only describes the thing."""
    keys = keys_of(sentence)
    if "if" in keys or has_any(spelt(sentence), _WAYS_OUT):
        return True
    head = keys[: keys.index("that")] if "that" in keys else keys
    is_promise = head[:1] == ["no"] or "dependencies" in head  # in "no new dependencies", the negation is the claim
    said = [key for key in head if not (is_promise and key in ("no", "not", "any"))]
    ways_out = (at for at, key in enumerate(head) if key in ("or", "and/or"))
    return not _BOX_CONDITIONS.isdisjoint(said) or not all(_is_same_claim(sentence, at) for at in ways_out)


def _is_same_claim(sentence: Words, at: int) -> bool:
    """ "Added or updated" and "unit or integration tests" claim a change either way."""
    sides = (key_at(sentence, at - 1), key_at(sentence, at + 1))
    return all(map(verb_of, sides)) or _KINDS_OF_TEST.issuperset(sides)
