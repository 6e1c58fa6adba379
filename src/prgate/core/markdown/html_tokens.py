"""Splits raw HTML inside Markdown into comments, tags and text, with exact offsets and in linear time."""

from collections.abc import Iterator
from typing import Literal

from prgate.core.record import Record
from prgate.core.regex import Regex

_TOKEN = Regex(
    r"(?s)(?P<comment><!--(?:-?>|.*?(?:-->|\Z)))"
    r"""|(?P<tag></?(?P<name>[A-Za-z][\w-]*+)(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+>|<[!?][^<>]*+>)"""
    r"|(?P<code>`[^`\n<]++`)|(?P<entity>&#?\w{1,32};)|(?P<newline>\n)|(?P<text>.[^<`&\n]*)"
)


class HtmlToken(Record):
    """A comment, a tag or a run of text.

    `text` is a comment's inside, a tag's lower-case name (after `/` when it closes), or what is shown.
    """

    kind: Literal["comment", "tag", "code", "newline", "text"]
    start: int
    end: int
    text: str


def html_tokens(source: str, start: int, end: int) -> Iterator[HtmlToken]:
    for found in _TOKEN.compiled.finditer(source, start, end):
        raw = found[0]
        if found["comment"]:
            yield HtmlToken("comment", *found.span(), raw[4:].removesuffix("-->").strip())
        elif found["tag"]:
            yield HtmlToken("tag", *found.span(), "/" * raw.startswith("</") + (found["name"] or "").lower())
        elif found["code"]:
            # Markdown is not rendered here, but the author plainly meant code.
            yield HtmlToken("code", *found.span(), raw[1:-1])
        elif found["entity"]:
            from html import unescape

            yield HtmlToken("text", *found.span(), unescape(raw))
        else:
            yield HtmlToken("newline" if found["newline"] else "text", *found.span(), raw)
