"""Keeps users' text as text on a terminal, in a workflow log and in Markdown."""

_STYLES = {"red": "1;31", "yellow": "1;33", "green": "1;32", "blue": "1;34", "bold": "1", "dim": "2"}
_JOINERS = "\u200c\u200d"  # part of emoji and of ordinary words in some scripts
_MARKDOWN = {ord(char): f"\\{char}" for char in "\\`*_[]|~#!$"} | {
    ord("<"): "&lt;",
    ord(">"): "&gt;",
    ord("&"): "&amp;",
    ord("@"): "@&#8203;",  # a zero-width space, so that nobody is mentioned
}


def printable(text: str) -> str:
    """One line of the same length, with no control sequence, direction override or workflow command in it."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() or char in _JOINERS else _stand_in(char) for char in text)
    if text.lstrip().startswith("::"):
        text = text.replace("::", "∶:", 1)
    return text.replace("##[", "#＃[").replace("##vso[", "#＃vso[")


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def markdown_text(text: str) -> str:
    """One line that renders as it reads, also inside a table cell."""
    return printable(text).translate(_MARKDOWN).replace("://", ":&#8203;//").replace("www.", "www&#8203;.")


def markdown_code(text: str) -> str:
    """A code span that the text cannot close."""
    text = printable(text).strip()
    fence = "`"
    while fence in text:
        fence *= 2
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def width(text: str) -> int:
    """How many terminal cells the text takes."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(
        0 if category(char) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(char) in ("W", "F")) for char in text
    )


def _stand_in(char: str) -> str:
    return " " if char.isspace() else "\ufffd"
