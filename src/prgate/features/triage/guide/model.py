"""What a contributing guide asks of a pull request."""

from typing import Literal, NamedTuple

Step = Literal[
    "issue", "size", "title", "commit-format", "sign-off", "ai-disclosure", "ai-ban", "ai-co-author", "description"
]  # fmt: skip
"""The steps of a guide's process. Skipping one makes `follows_process` a no."""

RequirementKind = (
    Step | Literal["accepts", "accepts-only", "refuses", "one-change", "dependencies", "tests", "changelog", "other"]
)
"""An "other" is a firm demand that rules see and cannot check."""

ChangeKind = Literal[
    "any", "fix", "feature", "docs", "typo", "tests", "refactor", "style", "performance", "security", "translation",
    "new-dependency", "bump", "ci", "breaking",
]  # fmt: skip
Size = Literal["", "small", "non-trivial", "large"]
Form = Literal[
    "", "conventional", "prefix", "bracket", "area", "ticket", "like-commits", "unknown", "length", "lines", "files"
]  # fmt: skip
"""An "area" is a "prefix" or a "bracket". An "unknown" form is one that the guide asks for and rules cannot read."""


class Page(NamedTuple):
    """One file of a guide."""

    path: str
    text: str


class Citation(NamedTuple):
    """A sentence of the guide, and the line that it starts on."""

    path: str
    line: int
    text: str


class Topic(NamedTuple):
    """A class of changes, such as "large features" or "new themes". `words` are the stems that `kind` leaves over."""

    name: str
    kind: ChangeKind = "any"
    words: tuple[str, ...] = ()
    size: Size = ""
    new: bool = False
    over_lines: int = 0


class Requirement(NamedTuple):
    """One thing that a guide asks, accepts or refuses.

    It covers changes of the `topics` (every change, when there are none) but not the `exempt` ones. One that is not
    `firm` is advice, and one with a `condition` hangs on something that rules cannot see: neither counts against a PR.
    `form` and `limit` say what a title or a size must be. `terms` are the kinds of file that a size leaves out, or
    "commit" where a disclosure may stand in a commit message.
    """

    kind: RequirementKind
    citation: Citation
    firm: bool = True
    topics: tuple[Topic, ...] = ()
    exempt: tuple[Topic, ...] = ()
    condition: str = ""
    form: Form = ""
    limit: int = 0
    terms: tuple[str, ...] = ()


class Guide(NamedTuple):
    """`squashes` is whether it says that a PR's commits are squashed, so that single commits do not last."""

    pages: tuple[Page, ...]
    requirements: tuple[Requirement, ...] = ()
    squashes: bool = False

    def asking(self, *kinds: RequirementKind) -> list[Requirement]:
        """The firm requirements of these kinds."""
        return [found for found in self.requirements if found.kind in kinds and found.firm]

    @property
    def names_focus_areas(self) -> bool:
        return bool(self.asking("accepts", "accepts-only"))

    @property
    def asks_ai_disclosure(self) -> bool:
        return bool(self.asking("ai-disclosure"))
