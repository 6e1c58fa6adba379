"""What a description can claim."""

from typing import Literal, NamedTuple

Action = Literal["add", "change", "remove", "rename", "bump"]
Topic = Literal["tests", "docs", "readme", "changelog", "migration", "ci"]
About = Topic | Literal["file", "symbol", "dependency", "only", "no-code", "no-new-dependency", "same-dependencies"]


class Claim(NamedTuple):
    """`name` is the file, symbol or dependency, or for "only" the topics with spaces between them.

    `to` is the new name or version. A `loose` claim is worded so that it may also be about something less direct,
    such as what the code does, and any trace of it in the diff bears it out.
    """

    about: About
    action: Action = "change"
    name: str = ""
    to: str = ""
    loose: bool = False

    @property
    def is_named(self) -> bool:
        return self.about in ("file", "symbol", "dependency")
