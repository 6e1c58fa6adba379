"""The edits that a clause reports: each is an action, and a noun phrase that it is done to."""

from collections.abc import Iterator

from prgate.core.record import Record
from prgate.english.clauses import Clause
from prgate.english.patterns import Pattern
from prgate.english.tokens import Token, Tokens, key_at, keys_of
from prgate.features.check.rules.claims.claim import Action
from prgate.features.check.rules.claims.names import WORDS
from prgate.features.check.rules.claims.noun_phrases import objects_in

ACTIONS: dict[str, Action] = {
    "ADD": "add", "IMPLEMENT": "add", "INCLUDE": "add", "REMOVE": "remove", "REPLACE": "remove", "RENAME": "rename",
    "MOVE": "rename", "BUMP": "bump", "CHANGE": "change", "FIX": "change", "DOCUMENT": "change",
}  # fmt: skip
"""By the verb's class in the lexicon."""

_PLACE_LINKS = {
    "ADD": ("to", "in", "into"), "CHANGE": ("in",), "REMOVE": ("from", "in"), "REPLACE": ("in",), "BUMP": ("in",),
    "RENAME": ("in",), "MOVE": ("in", "into", "to"), "FIX": ("in", "to"), "DOCUMENT": ("in",),
}  # fmt: skip
_MOST_PLACES = 3
_NEW = Pattern(WORDS, "^ a|an|NUMBER|several|some? new", "Two new tests")
# Ways to report an edit without a verb of change, each with the class of verb that it stands for.
_WITHOUT_VERB = (
    ("ADD", Pattern(WORDS, "^ there BE ADVERB? a|an|NUMBER? it:new", "There is a new flag")),
    ("INCLUDE", Pattern(WORDS, "BACKED by|with a|an|NUMBER? it:new", "It is covered by a new test")),
    ("INCLUDE", Pattern(WORDS, "COMMA|along|complete with it:_ _? _? $", "Loans renew, with tests")),
    ("ADD", Pattern(WORDS, "in|into|to a|the it:new FILE? COMMA? PATH", "It lives in a new file, `due.py`")),
    ("ADD", Pattern(WORDS, "^ it:PATH ( new )", "`due.py` (new)")),
    ("RENAME", Pattern(WORDS, "^ it:NAME →|-> NAME ( renamed", "`a.py` → `b.py` (renamed)")),
)
_NEWS_OF = (
    Pattern(WORDS, "^ it:.. now NOW_SAYS", "The README now mentions it"),
    Pattern(WORDS, "^ it:.. gets|gains|gained a|an|NUMBER", "The README gets a new section"),
    Pattern(WORDS, "^ it:.. updates|changes|improvements|additions for|to|(|COMMA", "Documentation updates for it"),
    Pattern(WORDS, "^ it:.. updates|improvements|additions $", "README updates"),
)


class ReportedEdit(Record):
    """`verb` is a class of the lexicon, such as ADD. `tail` is what follows `thing` and the things listed with it.

    `words` runs from the verb to the thing. An edit that `is_place` is made somewhere in the thing: "added an entry to
    the changelog". `placed` then holds what was put there.
    """

    verb: str
    thing: Tokens
    tail: Tokens
    words: Tokens
    clause: Clause
    is_place: bool = False
    placed: Tokens = ()

    @property
    def action(self) -> Action:
        return "change" if self.is_place else ACTIONS[self.verb]

    @property
    def link(self) -> str:
        """The word after the thing, such as "to"."""
        return key_at(self.tail, 0)


def verb_class(tokens: Tokens) -> tuple[str, int] | None:
    """The class of the verb of change that opens these tokens, and its length. "Added/updated" says only "updated"."""
    if tokens and "/" in tokens[0].key and all(part in WORDS["EDIT"] for part in tokens[0].key.split("/")):
        return "CHANGE", 1
    length, name = max((WORDS[name].length_at(tokens), name) for name in ACTIONS)
    return (name, length) if length else None


def edits_by_verb(clause: Clause, listed: Tokens = ()) -> Iterator[ReportedEdit]:
    """`listed` holds the names that follow the clause's colon: "Adds two options: `a` and `b`"."""
    assert clause.verb
    found = verb_class([clause.verb, *clause.rest[:2]])
    if not found:
        return
    verb, rest = found[0], [*clause.rest[found[1] - 1 :], *listed]
    if WORDS["EDIT"].occurs_in(clause.helpers) and verb in ("ADD", "REMOVE"):
        verb = "CHANGE"  # "updated or added"
    if clause.is_passive or clause.verb.key.startswith("accompan"):
        things, tail = objects_in(clause.subject)
        edits = [ReportedEdit(verb, thing, [*tail, *rest], [*thing, clause.verb], clause) for thing in things]
        tail = rest
    else:
        things, tail = objects_in(rest)
        edits = [ReportedEdit(verb, thing, tail, [clause.verb, *thing], clause) for thing in things]
    yield from edits
    last = things[-1] if things else ()
    for place in objects_in(_place(verb, last, tail)).phrases[:_MOST_PLACES]:
        yield ReportedEdit(verb, place, (), [clause.verb, *place], clause, is_place=True, placed=last)


def _place(verb: str, thing: Tokens, tail: Tokens) -> Tokens:
    """The words from the place of an edit on, or none."""
    links, link, head = _PLACE_LINKS.get(verb, ()), key_at(tail, 0), key_at(thing, len(thing) - 1)
    if verb == "DOCUMENT" or (head in WORDS["TEXT_PART"] and link in ("on", "about", "under", "for")):
        return tail[next((at + 1 for at, token in enumerate(tail) if token.key in links), len(tail)) :]
    if verb == "FIX" and not (WORDS["MISTAKE"].occurs_in(thing) or head in WORDS["EDITS"]):
        return ()  # a bug that shows in one file may be mended in another; a typo may not
    if (link in ("to", "from") and head in WORDS["POINTER"]) or (
        verb in ("REMOVE", "REPLACE") and head in WORDS["SYMPTOM"]
    ):
        return ()
    is_described = head.endswith("ed") and len(thing) > 1  # "the check described in the docs"
    skip = int(link in ("out", "up"))
    return tail[skip + 1 :] if thing and key_at(tail, skip) in links and not is_described else ()


def edits_without_verb(clause: Clause, listed: Tokens = ()) -> Iterator[ReportedEdit]:
    tokens = [*clause.tokens, *listed]
    # "New tests cover it" tells of new tests, and "new tests run first" of any.
    does_its_job = not clause.verb or clause.verb.key in WORDS["DOES_ITS_JOB"] or key_at(clause.subject, 0) == "a"
    if _NEW.match(clause.subject) and does_its_job and not clause.is_passive:
        yield from _edits_of("ADD", [*clause.subject, *(() if clause.verb else listed)], clause)
    for verb, pattern in _WITHOUT_VERB:
        if found := pattern.search(tokens):
            yield from _edits_of(verb, tokens[tokens.index(found.part("it")[0]) :], clause)
    if clause.force == "asserted" and not any(key in WORDS["BE"] for key in keys_of(tokens)):
        for found in filter(None, (pattern.match(tokens) for pattern in _NEWS_OF)):
            if subject := found.part("it"):
                yield ReportedEdit("DOCUMENT", subject, (), found.tokens, clause, is_place=True)


def _edits_of(verb: str, tokens: list[Token], clause: Clause) -> Iterator[ReportedEdit]:
    things, tail = objects_in(tokens)
    for thing in things[:1] + [thing for thing in things[1:] if len(thing) == 1]:
        yield ReportedEdit(verb, thing, tail, thing, clause)
    if things and key_at(things[0], 0) == "new" and key_at(tail, 0) == "in":
        for place in objects_in(tail[1:]).phrases[:1]:
            yield ReportedEdit(verb, place, (), [*things[0], *place], clause, is_place=True, placed=things[0])
