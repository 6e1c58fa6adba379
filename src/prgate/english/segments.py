"""Cuts a sentence where its clauses begin and end."""

from typing import Literal

from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.tokens import Token, Tokens, key_at, keys_of
from prgate.english.verbs import find_verb, form_as_verb, form_of, is_adverb, opens_object, past_adverbs

Role = Literal["main", "condition", "reason", "purpose", "relative", "time", "aside"]

_LONGEST_INLINE_ASIDE = 6
_LONGEST_LIST = 16
_LONGEST_ASIDE = 60
_LONGEST_NEXT_SUBJECT = 6
_SUBORDINATORS: tuple[tuple[str, Role], ...] = (("IF", "condition"), ("BECAUSE", "reason"), ("WHICH", "relative"))
# The last word of "as we" or "once it" is a subject.
_KEPT_IN_CLAUSE = ("this", "these", "the", "it", "we", "you", "they")


class Segment:
    """The tokens of one clause, without the word or sign that opens it, which is `link`.

    `host` is the main clause that a subordinate one depends on, or that one opened by "and" goes on from.
    """

    def __init__(self, role: Role = "main", link: str = "", host: "Segment | None" = None) -> None:
        self.role = role
        self.link = link
        self.host = host
        self.tokens: list[Token] = []


def split_clauses(tokens: Tokens) -> list[Segment]:
    main = current = Segment()
    found = [main]
    at = 0
    while at < len(tokens):
        key, step = tokens[at].key, 1
        if key == "(" and (end := _end_of_aside(tokens, at)):
            found.append(_aside(tokens[at + 1 : end], main))
            step = end + 1 - at
        elif key in GRAMMAR["BREAK"] or (key in GRAMMAR["BUT"] and main.tokens and not _means_only(tokens, at)):
            found.append(main := (current := Segment(link=key)))
        elif opened := _subordinate(tokens, at, current):
            role, step = opened
            found.append(current := Segment(role, " ".join(token.key for token in tokens[at : at + step]), main))
        elif current is not main and _resumes(tokens, at, current, main):
            current, step = main, int(key in (",", "then"))
        elif key in GRAMMAR["JOINER"] and (after := _next_clause(tokens, at, current, main)):
            found.append(main := (current := Segment(link=tokens[after - 1].key, host=main)))
            step = after - at
        elif key not in (".", "!", "?") or key_at(tokens, at + 1)[:1].isdigit():
            current.tokens.append(tokens[at])
        at += step
    for segment in found:
        while key_at(segment.tokens, len(segment.tokens) - 1) in (",", "and"):
            segment.tokens.pop()
    return found


def _means_only(tokens: Tokens, at: int) -> bool:
    return key_at(tokens, at - 1) in ("nothing", "anything")


def _end_of_aside(tokens: Tokens, at: int) -> int:
    """Where a parenthesis closes, if it holds a clause. One that holds only a few words stays in its phrase."""
    end = next((end for end in range(at, min(at + _LONGEST_ASIDE, len(tokens))) if tokens[end].key == ")"), 0)
    inner = tokens[at + 1 : end]
    shaping = (GRAMMAR[name] for name in ("FINITE", "NEGATION", "IF", "WHICH", "BECAUSE", "BREAK", "IF_APT"))
    return end if end and (len(inner) > _LONGEST_INLINE_ASIDE or any(kind.occurs_in(inner) for kind in shaping)) else 0


def _aside(tokens: Tokens, host: Segment) -> Segment:
    opens = GRAMMAR["IF"].length_at(tokens) or int(_opens_if_apt(tokens, 0))
    aside = Segment("condition" if opens else "aside", tokens[0].key if opens else "(", host)
    aside.tokens += tokens[opens:]
    return aside


def _opens_if_apt(tokens: Tokens, at: int) -> bool:
    return key_at(tokens, at) in ("as", "where") and key_at(tokens, at + 1) in GRAMMAR["IF_APT"]


def _subordinate(tokens: Tokens, at: int, current: Segment) -> tuple[Role, int] | None:
    """The role of the clause that opens here, and how many tokens open it."""
    key, before = tokens[at].key, key_at(tokens, at - 1)
    if _opens_if_apt(tokens, at):
        return "condition", 1
    if key in ("before", "until") and key_at(tokens, at + 1) in ("you", "we"):
        return "time", 1
    if key == "to":
        verb = key_at(tokens, past_adverbs(tokens, at + 1))
        is_infinitive = (
            form_of(verb) == "base" or verb in ("be", "have") or key_at(tokens, at + 2) in ("a", "an", "the")
        )
        is_held = before in GRAMMAR["TAKES_INFINITIVE"] or _ends_with_opener(current.tokens, tokens[at])
        return ("purpose", 1) if is_infinitive and verb.isalpha() and not is_held else None
    if key == "that" and (
        not current.tokens or before in GRAMMAR["PREPOSITION"] or _ends_with_opener(current.tokens, tokens[at])
    ):
        return None
    if key == "so" and key_at(tokens, at + 1) in ("", ".", ",", "far", "in"):
        return None  # "say so"
    for name, role in _SUBORDINATORS:
        if length := GRAMMAR[name].length_at(tokens, at):
            return role, length - (length > 1 and tokens[at + length - 1].key in _KEPT_IN_CLAUSE)
    return None


def _ends_with_opener(said: Tokens, token: Token) -> bool:
    """In "make sure that" and "we ask you to", what follows is the main clause."""
    last = [*said[-5:], token]
    openers = [GRAMMAR[name] for name in ("MAKE_SURE", "WE_ADVISE", "FEEL_FREE", "NO_NEED", "NOTE_THAT")]
    ends = (at + length for at in range(len(last)) for kind in openers if (length := kind.length_at(last, at)))
    return any(end >= len(last) - 1 for end in ends)


def _resumes(tokens: Tokens, at: int, current: Segment, main: Segment) -> bool:
    """Whether a clause that stands before the main verb ends here: "If it fails, run", "PRs that fail are closed"."""
    key, before = tokens[at].key, key_at(tokens, at - 1)
    if not current.tokens or not (key in (",", "then", "i", "we", "please") or key in GRAMMAR["FINITE"]):
        return False
    if find_verb(main.tokens, past_adverbs(main.tokens, 0)):
        return False
    if key in (",", "then", "please"):
        return key != "," or not _is_inside_list(tokens, at)
    in_group = before in GRAMMAR["AUXILIARY"] or before in GRAMMAR["NOT"] or before in ("to", "and", "or")
    return (
        not in_group
        and bool(main.tokens) == (key in GRAMMAR["FINITE"])
        and find_verb(current.tokens, past_adverbs(current.tokens, 0)) is not None
    )


def _is_inside_list(tokens: Tokens, at: int) -> bool:
    """The first commas of "If you add flags, options, or modes, please ask"."""
    ahead = tokens[at + 1 : at + _LONGEST_LIST]
    if key_at(ahead, 0) == "or":
        return True
    end = next((n for n, token in enumerate(ahead) if token.key == "please" and key_at(ahead, n - 1) == ","), 0)
    return end > 0 and not find_verb(ahead[:end], past_adverbs(ahead, 0))


def _next_clause(tokens: Tokens, at: int, current: Segment, main: Segment) -> int:
    """Where a clause starts after this "and" or comma, or 0 if it only joins words."""
    start = at + 1 + (key_at(tokens, at + 1) in ("and", "or", "plus"))
    first = past_adverbs(tokens, start)
    key = key_at(tokens, first)
    if key_at(main.tokens, 0) == "no" and tokens[at].key == "," and key in ("this", "it", "i", "we"):
        return start  # "No API change, this is internal"
    group = find_verb(main.tokens, past_adverbs(main.tokens, 0)) if key else None
    if not group or (current is main and group.main == len(main.tokens) - 1 and form_of(key)):
        return 0  # "added or updated tests" is one clause
    if key in ("i", "we", "you"):
        return start
    form = form_of(key)
    if form and form == form_as_verb(main.tokens[group.main].key) and _reads_as_verb(tokens, first):
        return start
    if current is not main:
        return 0
    if form == "past" and key_at(main.tokens, 0) in ("i", "we") and _takes_object(tokens, first):
        return start  # "I am new here and used a tool"
    if key in GRAMMAR["FINITE"] or key in GRAMMAR["NOT"]:
        return start
    subject = tokens[first : first + _LONGEST_NEXT_SUBJECT]
    if key_at(tokens, at) == "," and start > at + 1 and "," not in keys_of(main.tokens) and _has_past_verb(subject):
        return start  # with no earlier comma, ", and" ends no list
    end = next((n for n, token in enumerate(subject) if not _may_be_in_subject(token.key)), len(subject))
    return (
        start if 0 < end < len(subject) and (subject[end].key in GRAMMAR["FINITE"] or subject[end].key == "now") else 0
    )


def _takes_object(tokens: Tokens, at: int) -> bool:
    return opens_object(key_at(tokens, at + 1)) or (at + 1 < len(tokens) and tokens[at + 1].text[0].isupper())


def _has_past_verb(tokens: Tokens) -> bool:
    group = find_verb(tokens)
    return bool(group and group.start and form_of(tokens[group.main].key) == "past")


def _reads_as_verb(tokens: Tokens, at: int) -> bool:
    """Not "tests" in "adds docs and tests for it"."""
    following = key_at(tokens, at + 1)
    has_object = following and following not in GRAMMAR["SIGN"] and following not in GRAMMAR["JOINER"]
    is_noun = form_of(tokens[at].key) != "past" and (
        following in GRAMMAR["PREPOSITION"] or following in GRAMMAR["WHICH"]
    )
    return bool(has_object) and not is_noun and not (form_of(following) == "gerund" or is_adverb(following))


def _may_be_in_subject(key: str) -> bool:
    closed = ("FINITE", "JOINER", "SIGN", "WHICH", "IF", "BECAUSE", "BUT")
    return key not in ("now", "to") and not any(key in GRAMMAR[name] for name in closed)
