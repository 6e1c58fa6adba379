"""The words that give a sentence its shape and its force. Every other lexicon extends this one."""

from prgate.english.lexicon import Lexicon
from prgate.english.tokens import Token

VERBS = (
    "accept accompany adapt add address adjust allow amend append apply ask assert assume augment avoid backfill ban "
    "begin break bring broaden build bump cache call carry catch change check choose clarify clean click close come "
    "commit configure confirm consider contain contribute convert copy correct cover create credit cut declare "
    "decline define delete depend deprecate describe detect disable disclose discuss display document downgrade draft "
    "drop edit eliminate emit enable encourage enforce enhance ensure exceed execute exercise exist expand expect "
    "explain export expose extend extract fail fetch file fill find fix follow forbid forget format gain generate get "
    "give go guard handle help hide hold implement import improve include increase indicate insert insist install "
    "intend introduce invoke keep know land launch leave let limit link list live load log look make mark mean mention "
    "merge migrate modify move name navigate need note observe omit open overhaul parse pass patch permit pin plan "
    "polish prefer prefix prevent print produce prohibit propose prove provide publish pull push put raise reach read "
    "rebase rebuild recommend record reduce refactor refer reference reflect refrain refresh refuse regenerate "
    "register reject relocate rely remain remember remove rename render replace report reproduce require rerun resolve "
    "restart restore restructure retire return revert review revise reword rework rewrite run say see select send set "
    "ship show sign simplify skip split squash start state stay stop strengthen submit suggest supply support swap "
    "switch take talk tell test think throw tighten touch try tweak undo update upgrade use validate verify visit wait "
    "want welcome work wrap write"
)
"""Verbs by which a clause is found. One that is missing is still seen if it ends in -ed or has a plain subject."""

_NUMBER_WORDS = "one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"
NUMBER_VALUES = {word: value for value, word in enumerate(_NUMBER_WORDS.split(", "), 1)}


def is_version(token: Token) -> bool:
    """`1.2`, `v2`, `^1.2.3` or `name@1.2.3`, but not a plain number."""
    text = token.text.rpartition("@")[2]
    number = text.lstrip("v^~<>=")
    return number[:1].isdigit() and ("." in number or number != text)


GRAMMAR = Lexicon(
    {
        # Shapes
        "CODE": "<code>",
        "LINK": "<link>",
        "DIGITS": lambda token: token.key.replace(",", "").isdecimal(),
        "NUMBER": f"DIGITS, {_NUMBER_WORDS}",
        "VERSION": is_version,
        "COMMA": ",",
        "COLON": ":",
        "BREAK": ";, :, —, –, -, |",
        "SIGN": "COMMA, BREAK, ., !, ?, (, ), [, ], →, ->, =>, =",
        # Small words
        "DETERMINER": "a, an, the, some, this, these, those, its, their, our, my, your, both, all, several, another, "
        "any, each, every, such",
        "PRONOUN": "i, we, you, it, they, he, she, there",
        "PREPOSITION": "to, for, in, on, from, with, of, at, by, into, as, under, over, across, around, about, via, "
        "through, without, alongside, inside, within, against, per, like, after, before, until, instead, than, during, "
        "throughout, between, upon, outside, below, above",
        "JOINER": "and, or, nor, &, +, /, plus, COMMA, and/or",
        "ADVERB": "also, additionally, then, now, further, finally, lastly, just, therefore, simply, only, thus, "
        "still, already, always, first, even, here, too, ever, again, yet, therefore, however, please, very, almost",
        # More often nouns than verbs, unless an object follows.
        "PLURAL_NOUN": "tests, changes, updates, checks, notes, files, links, logs, names, fixes, edits, documents, "
        "reports, commits, builds, imports, lists, limits, calls, references, reviews, records, tweaks, patches",
        "NOUN_FIRST": "test, release, log, build, import, link",
        "SMALL_WORD": "DETERMINER, PREPOSITION, JOINER, SIGN, NEGATION, PRONOUN",
        # Words that open a clause
        "IF": "if, unless, when, whenever, wherever, provided that, as long as, in case, once this, once the, once it, "
        "once we, once you",
        "IF_APT": "applicable, needed, necessary, required, relevant, appropriate, possible, any, practical, feasible",
        "BECAUSE": "because, since, so that, so, otherwise, as it, as this, as these, as they, as we",
        "WHICH": "that, which, who, whose, where, whether, how, what, why",
        "BUT": "but, although, though, whereas, while",
        # The verb group
        "BE": "am, is, are, was, were, be, been, being",
        "HAVE": "has, have, had",
        "DO": "do, does, did",
        "MUST": "must, shall, should, ought",
        "MAY": "may, can",
        "WOULD": "would, could, might",
        "WILL": "will",
        "FINITE": "am, is, are, was, were, HAVE, DO, MUST, MAY, WOULD, WILL",
        "AUXILIARY": "FINITE, BE, got, get, gets",
        "NOT": "not, never, no longer",
        "NO": "no, none, nothing, neither, nobody, zero",
        "NEGATION": "NOT, NO, nor, WITHOUT",
        "WITHOUT": "without, lacking, lack, lacks, instead of, rather than",
        # A main verb or an adjective that sets the force
        "NEED": "need+, require+, expect+, insist+, enforce+, necessary, mandatory",
        "OPTIONAL": "optional",
        "BAN": "ban+, forbid+, prohibit+, reject+, decline+, refuse+, close+, unwelcome, unacceptable, disallowed, "
        "off limits, off-limits, sent back, turn+ down, turn+ away",
        "ACCEPT": "accept+, allow+, permit+, welcome+, acceptable, fine, okay, ok, free",
        "TAKE_IN": "merge+, review+, take+, want+, consider+",
        "ADVISE": "recommend+, suggest+, encourage+, prefer+, advise+, appreciate+, best, better, wise, helpful, nice, "
        "preferable, advisable, discouraged",
        "HEDGE": "generally, usually, typically, normally, ideally, preferably, probably, perhaps, maybe, possibly, "
        "mostly, often",
        "TRY": "try, consider, aim, strive",
        "INTEND": "plan+, intend+, going, hope+, want+, happy, glad",
        "FAIL_TO": "forget+, fail+, neglect+, refrain+, avoid+",
        "TAKES_INFINITIVE": "HAVE, BE, NEED, ACCEPT, ADVISE, TRY, INTEND, FAIL_TO, ought, sure, remember, able, asked, "
        "forbidden, prohibited",
        # What may stand before a whole clause and set its force
        "MAKE_SURE": "make sure, be sure, ensure, remember to, we ask that, we ask you to, we require that, "
        "we expect you to, we expect that, we request that, we request you to, we kindly request you to, "
        "we kindly ask that, we kindly ask you to, we require you to, we expect contributors to, "
        "we ask contributors to, we require contributors to",
        "WE_ADVISE": "we recommend that, we suggest that, we recommend you, we suggest you, we encourage you to",
        "NOTE_THAT": "note that",
        "FEEL_FREE": "feel free to",
        "NO_NEED": "no need to, there is no need to",
        "THE_PROJECT": "we, i, maintainer(s), project, team, repository, repo",
    }
)
