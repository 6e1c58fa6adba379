"""The words that name something in code: a file, a symbol or a package."""

from prgate.changes.file_names import BARE_NAMES, PRODUCTS
from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, words
from prgate.core.record import Record
from prgate.core.regex import Regex
from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.claims import CLAIMS
from prgate.english.tokens import CODE, Token, Tokens
from prgate.features.check.rules.claims.sections import is_commit_id

_FILE_EXTENSIONS = (
    CODE_EXTENSIONS | PROSE_EXTENSIONS | words("json yml yaml toml xml ini cfg txt html lock mod gradle csproj pkl")
) - words("1 5 7 8 org")
_ATTRIBUTE_OWNERS = ("self.", "this.", "response.", "res.", "req.", "request.")
_VALUES = words("none null nil true false undefined nan self this")
_PATH = Regex(r"[\w@.+-]++(?:/[\w@.+\[\]()-]++)*+")
_SYMBOL = Regex(r"(?:--?|[@$#.:])?(?:[A-Za-z_][\w-]*+(?:\.|::|#|->))*+(?P<name>[A-Za-z_][\w-]*+)[!?]?(?:\(.*\)|<.*>)?")
_DECLARATION = Regex(r"(--[A-Za-z][\w-]*+)[= ][<\[A-Z]\S*+|([A-Za-z_]\w{2,}+)\??: [A-Za-z].*")
_FILE_TYPE = Regex(r"\.[a-z]{2,10}(?:\.[a-z]{2,10})?")  # `.env`, `.csproj`
_SO_MANY_LINES = Regex(r"(?:\d{1,3}|single|one|two|three)-line")
_LONGEST_NAME = 200
_SHORTEST_SYMBOL = 3
_SHORTEST_CAMEL_CASE = 7  # shorter ones are products: macOS, iPhone
_MOST_NOUNS_AFTER_NAME = 3


def is_name(token: Token) -> bool:
    """Code, or plain text that can only be a name."""
    return token.key == CODE or is_spelt_as_name(token)


def is_spelt_as_name(token: Token) -> bool:
    text = token.text
    if text.isalpha():
        is_camel_case = text[0].islower() and not text[2:].islower() and len(text) >= _SHORTEST_CAMEL_CASE
        return is_camel_case or text.lower() in BARE_NAMES
    return text.startswith("--") or text.endswith("()") or "_" in text or file_in(token) is not None


def file_in(token: Token) -> str | None:
    """The path that a token spells, if it could be a file of the repository."""
    path = token.text.removeprefix("./").partition(":")[0]
    name = path.rpartition("/")[2].lower()
    is_pin = name.startswith(".") and name.endswith(("-version", "-versions"))
    if not (is_pin or name in BARE_NAMES or extension_of(name) in _FILE_EXTENSIONS or name.startswith("dockerfile.")):
        return None
    if not _PATH.fullmatch(path) or ".." in path or name in PRODUCTS:
        return None
    return None if name.startswith(_ATTRIBUTE_OWNERS) and "/" not in path else path


def symbol_in(token: Token) -> str | None:
    """The name as written, if it is one identifier, flag or call, or a declaration such as `limit: int`."""
    text = token.text[:_LONGEST_NAME]
    if any(sign in text for sign in ":= ") and (declared := _DECLARATION.fullmatch(text)):
        return declared[1] or declared[2]
    found = _SYMBOL.fullmatch(text)
    is_symbol = found and len(found["name"]) >= _SHORTEST_SYMBOL and text.lower() not in _VALUES
    return text[: found.end("name")] if found and is_symbol else None


WORDS = Lexicon(
    {
        "NAME": is_name,
        "PATH": file_in,
        "FILE_OR_TYPE": lambda token: file_in(token) or (token.key == CODE and _FILE_TYPE.fullmatch(token.text)),
        "WHERE": "in, into, inside, within, to, of, on, from, across, around, about",
        "SO_MANY_LINES": lambda token: _SO_MANY_LINES.fullmatch(token.key),
        "ARROW": "to, →, ->, =>, as, into",
        "OTHER_WORK": lambda token: (token.key[0] == "#" and token.key[1:].isdigit()) or is_commit_id(token.key),
        "YEAR": lambda token: len(token.key) == len("2020") and token.key.startswith("20") and token.key.isdigit(),
    },
    extends=CLAIMS,
)
"""The lexicon of claims, with the classes that depend on how a word is spelt."""


class Named(Record):
    """A name with the noun that says what it is: "the `--force` flag" has the noun "flag"."""

    token: Token
    noun: str


def named_in(phrase: Tokens) -> Named | None:
    """The name that a noun phrase is about. In "`None` check" the head is "check", and nothing is named."""
    places = [at for at, token in enumerate(phrase) if is_name(token)]
    if not places or WORDS["NOT_OURS"].occurs_in(phrase):
        return None
    name, after = phrase[places[0]], phrase[places[0] + 1 :]
    if after:
        is_apposed = after[-1].key in WORDS["THING"] and len(after) <= _MOST_NOUNS_AFTER_NAME and len(places) == 1
        return Named(name, after[-1].key) if is_apposed else None
    before = [token for token in phrase[: places[0]] if token.key not in ("called", "named", ",")]
    if before and before[-1].key in WORDS["THING"]:
        return Named(name, before[-1].key)
    return Named(name, "") if all(map(is_modifier, before)) else None


def is_modifier(token: Token) -> bool:
    return bool(WORDS["MODIFIER"].length_at([token])) or token.key.endswith(("ed", "al", "ary"))
