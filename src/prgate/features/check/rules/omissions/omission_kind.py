"""A kind of omission: what in a diff is notable, which words mention it, and the line to add."""

from collections.abc import Callable, Iterable, Sequence

from prgate.changes.facts import DiffFacts
from prgate.core.listing import listed
from prgate.core.record import Record
from prgate.features.check.rules.omissions.told import Told


class Notable(Record):
    """A change that one mention covers. `names` are its own words, such as a package or a version."""

    paths: tuple[str, ...]
    names: tuple[str, ...] = ()
    number: int = 0


Finder = Callable[[DiffFacts, Told], Iterable[Notable]]
MentionTest = Callable[[Notable, Told, DiffFacts], bool]


class OmissionKind(Record):
    """`does` completes "the diff ..." and may use `{paths}`, `{names}` and `{count}`, a number of `unit`s.

    The line to add is `does` and then `why`. A kind with a `remedy` is more often a slip than a thing to own up to.
    A `general` kind leaves out the files that another has reported.
    """

    find: Finder
    is_mentioned: MentionTest
    does: str
    why: str
    unit: str = ""
    remedy: str = ""
    general: bool = False

    def said(self, found: Sequence[Notable]) -> str:
        number = sum(one.number for one in found)
        return self.does.format(
            paths=_quoted(path for one in found for path in one.paths),
            names=_quoted(name for one in found for name in one.names),
            count={0: f"the {self.unit}s", 1: f"{'an' if self.unit[:1] == 'a' else 'a'} {self.unit}"}.get(
                number, f"{number:,} {self.unit}s"
            ),
        )


def _quoted(names: Iterable[str]) -> str:
    return listed(f"`{name}`" for name in dict.fromkeys(names))


def omission_kind(
    *, find: Finder, does: str, why: str = "to <purpose>", unit: str = "", remedy: str = "", general: bool = False
) -> Callable[[MentionTest], OmissionKind]:
    """Declare a kind on the function that tells whether it is mentioned. The docstring's examples run as tests.

    `Diff:` gives a file as `path: old => new`, with nothing for a side on which the file is absent. The change is
    mentioned by each `Says:`, and by no `Does not:`.
    """
    return lambda is_mentioned: OmissionKind(find, is_mentioned, does, why, unit, remedy, general)


def together(paths: Iterable[str], number: int = 0) -> list[Notable]:
    """The files as one change, if there are any."""
    every = tuple(paths)
    return [Notable(every, number=number)] if every else []
