"""What a contributing guide asks of a pull request."""

from typing import Literal, NamedTuple

from prgate.requirements.change_types import ChangeClass

RequiredForm = Literal[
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


class Provision(NamedTuple):
    """One thing that a guide asks, accepts or refuses.

    `kind` is the name of a step or a side demand, or "accepts", "accepts-only" or "refuses".
    It covers changes of the `topics` (every change, when there are none) but not the `exempt` ones. One that is not
    `firm` is advice, and one with a `condition` hangs on something that rules cannot see: neither counts against a PR.
    `form` and `limit` say what a title or a size must be. `terms` are a step's own details, such as the
    kinds of file that a size leaves out.
    """

    kind: str
    citation: Citation
    firm: bool = True
    topics: tuple[ChangeClass, ...] = ()
    exempt: tuple[ChangeClass, ...] = ()
    condition: str = ""
    form: RequiredForm = ""
    limit: int = 0
    terms: tuple[str, ...] = ()


class Guide(NamedTuple):
    pages: tuple[Page, ...]
    provisions: tuple[Provision, ...] = ()

    def asking(self, *kinds: str) -> list[Provision]:
        """The firm provisions of these kinds."""
        return [found for found in self.provisions if found.kind in kinds and found.firm]

    @property
    def names_focus_areas(self) -> bool:
        return bool(self.asking("accepts", "accepts-only"))

    @property
    def asks_ai_disclosure(self) -> bool:
        return bool(self.asking("ai-disclosure"))
