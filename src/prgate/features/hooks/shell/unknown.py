"""Text with holes in it.

No shell word can hold NUL, so a pair of them marks a stretch that cannot be known, with its cause between. A hole
survives joining, splitting and quoting like any other text, and two equal holes stand for the same text. That is
why `f=$(mktemp); echo x > "$f"; cat "$f"` is known although the name is not.
"""

from prgate.core.regex import Regex

_MARK = "\0"
_HOLE = Regex("\0[0-9a-f_]*\0")


class CannotTell(Exception):
    """The command as a whole cannot be followed."""


def unknown(cause: str, serial: int = 0) -> str:
    """A hole: a marker for text that cannot be known.

    `cause` completes "it depends on ...". `serial` keeps apart holes that have one cause.
    """
    return f"{_MARK}{shown(cause)[:200].encode(errors='replace').hex()}_{serial}{_MARK}"


def is_known(text: str) -> bool:
    return _MARK not in text


def is_all_unknown(text: str) -> bool:
    return text.startswith(_MARK) and _HOLE.fullmatch(text) is not None


def cause_of(text: str) -> str:
    """The cause of the first hole."""
    try:
        return bytes.fromhex(text.split(_MARK, 2)[1].partition("_")[0]).decode()
    except ValueError:
        return "text that was cut apart"


def shown(text: str) -> str:
    return text if is_known(text) else _HOLE.sub("...", text).replace(_MARK, "")
