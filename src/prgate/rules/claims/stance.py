"""Step 2: whether a sentence is asserted of this PR, rather than asked, planned, taken back or told of other work."""

from prgate.core.regex import Regex
from prgate.facts.kinds import words
from prgate.rules.claims.wording import Words, has_any, phrases, spelt

_OTHER_WORK = phrases(
    "follow-up pr, a follow-up, a followup, a follow up, follow-ups, separately, separate pr*, separate change, "
    "separate commit, separate repo*, another pr, other pr, another repo*, other repo*, another branch, next pr, "
    "previous pr, earlier pr, later pr, future pr, parent pr, base pr, companion, sibling pr, upstream, elsewhere, "
    "previously, originally, initially, at first, already, earlier, ago, last week, last month, last year, "
    "last release, last sprint, yesterday, recently, back in, on main, on master, in main, later, tomorrow, "
    "after merg*, before merg*, once this, after this, todo, tbd, not yet, locally, temporar*, by hand, manually, "
    "not part of, not included, not in this, not committed, out of scope, the wiki, confluence, notion, "
    "repo, your, you, yourself, please, maybe, perhaps, n/a, na, not applicable, not needed, not required, "
    "not necessary, none needed, none required, ? "
)
_TAKEN_BACK = phrases(
    "reverted, reverting, backed out, backed it, rolled back, undid, undone, taken out, took it, took them, "
    "took that, dropped it, dropped them, dropped that, removed it, removed them, deleted it, deleted them, "
    "it back, them back, decided against, abandoned, discarded, scrapped, restored"
)
_CONDITIONS = phrases(
    "if applicable, if needed, if necessary, if required, if relevant, if appropriate, if any, where applicable, "
    "where needed, where necessary, where appropriate, where relevant, where required, where possible, as needed, "
    "as necessary, as appropriate, as applicable, as required, when applicable, when needed, when necessary, "
    "when appropriate, when relevant, ( optional )"
)
# A template's box has to fit every PR, so it hedges in more ways than a sentence of the author's would.
_BOX_CONDITIONS = words(
    "if when where unless or and/or necessary appropriate applicable relevant any needed required optional skipped "
    "none no not"
)
_REFERENCE = Regex(
    r" (?:in|by|via|since|under|with|at|see|\() (?:(?:the )?(?:pr|mr|commit|pull request) )?"
    r"(?:(?:[\w./-]{1,80} )?#\d|! \d|<link>|(?=[a-f]*\d)[0-9a-f]{7,40} )| (?:in|since) (?:version |release |[\w.-]+ )?v?\d+\.\d"
    r"| in (?:commit|pr|20\d\d) "
)
_POINTS_AWAY = (" #", " ! ", "<link>", " in ", " by ", " since ")


def is_asserted(sentence: Words, following: Words, *, in_box: bool = False) -> bool:
    """`following` is the next sentence, which may take this one back."""
    text = spelt(sentence)
    if has_any(text, _OTHER_WORK) or has_any(text, _CONDITIONS) or has_any(text + spelt(following), _TAKEN_BACK):
        return False
    if in_box and is_hedged(sentence):
        return False
    return not (has_any(text, _POINTS_AWAY) and _REFERENCE.search(text))


def is_hedged(sentence: Words) -> bool:
    """What follows "that" describes the thing, as in "tests that prove my fix or my feature works"."""
    head, _, rest = spelt(sentence).partition(" that ")
    opens_with_no = head.startswith((" no ", " does not "))
    hedges = _BOX_CONDITIONS.intersection(head.split()[2 if opens_with_no else 0 :])
    if hedges == {"or"} and has_any(head, phrases("added or updated, updated or added, added or modified")):
        hedges = frozenset()
    return bool(hedges) or has_any(f" {rest}", phrases("( if, ( or, or this, or no, or explained, or it"))
