"""Splits text into words and signs. Contractions are spelt out, and every name for a pull request becomes "pr"."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from prgate.core.document import GAP
from prgate.core.regex import Regex

CODE = "<code>"
LINK = "<link>"

_TOKEN = Regex(
    r"\0+|[nN]/[aA]\b|[eE]\.g\.|[iI]\.e\.|\d{1,3}(?:,\d{3})+\b|--?>|=>"
    r"|(?:--?|\./?|[@#^~]|[<>]=|\*\.?)?\w(?:[\w@./+*'-]*[\w+])?(?:\(\))?|(?P<sign>\S)"
)
_SIGNS = frozenset('.,;:!?()[]—–-→=|&+/"<>≤%❌✗✘✖❎🚫☐⬜')
_SAME_LENGTH = str.maketrans("’“”", '\'""')
_SPELT_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "prs": "pr", "mr": "pr", "mrs": "pr"}
_ENDINGS = {"n't": "not", "'re": "are", "'ll": "will", "'ve": "have", "'d": "would", "'m": "am", "'s": "'s"}
_IS_AFTER = ("it", "there", "that", "here", "what")
# "Docs-only" and "AI-generated" say the same as the two words would.
_SEPARABLE = ("only", "generated", "assisted", "written", "authored", "produced")
_REQUESTS = ("request", "requests")
_ONE_WORD = frozenset(f"{how}-{request}" for how in ("pull", "merge") for request in _REQUESTS)


class Token(NamedTuple):
    """`key` is the word in lower case, or `CODE` or `LINK`. `text` is as written, and the offsets are in its block."""

    key: str
    text: str
    start: int
    end: int


Tokens = Sequence[Token]


def tokenize(
    text: str, prose: str | None = None, start: int = 0, end: int | None = None, code_starts: Container[int] = ()
) -> list[Token]:
    """The tokens of `text[start:end]`. Decoration, such as an emoji, is left out.

    `prose` is the text with `GAP` for code and addresses. A gap is `CODE` if it opens at one of `code_starts`.
    """
    visible = (text if prose is None else prose)[start:end].translate(_SAME_LENGTH)
    tokens: list[Token] = []
    for found in _TOKEN.finditer(visible):
        if found["sign"] and found["sign"] not in _SIGNS:
            continue
        at, until, key = start + found.start(), start + found.end(), found[0].lower()
        if key[0] == GAP:
            tokens.append(Token(CODE if at in code_starts else LINK, text[at:until], at, until))
        elif key in _REQUESTS and tokens and tokens[-1].key in ("pull", "merge"):
            tokens[-1] = Token("pr", text[tokens[-1].start : until], tokens[-1].start, until)
        else:
            tokens += _words(Token(key, text[at:until], at, until))
    return tokens


def _words(token: Token) -> list[Token]:
    key = token.key
    if key in _SPELT_OUT or key in _ONE_WORD:
        return [token._replace(key=word) for word in _SPELT_OUT.get(key, "pr").split()]
    if "'" in key and (ending := next((ending for ending in _ENDINGS if key.endswith(ending)), "")):
        is_verb = ending == "'s" and key[:-2] in _IS_AFTER
        return _cut(token, len(ending), "is" if is_verb else _ENDINGS[ending])
    stem, hyphen, last = key.rpartition("-")
    if hyphen and last in _SEPARABLE and stem.isalpha() and stem != "co":
        return _cut(token, len(last) + 1, last)
    return [token]


def _cut(token: Token, length: int, last_key: str) -> list[Token]:
    at = token.end - length
    return [
        Token(token.key[:-length], token.text[:-length], token.start, at),
        Token(last_key, token.text[-length:], at, token.end),
    ]


def keys_of(tokens: Iterable[Token]) -> list[str]:
    return [token.key for token in tokens]


def key_at(tokens: Tokens, at: int) -> str:
    """The key of a token, or "" past either end."""
    return tokens[at].key if 0 <= at < len(tokens) else ""


def split_at(tokens: Tokens, separators: Container[str]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.key in separators:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]
