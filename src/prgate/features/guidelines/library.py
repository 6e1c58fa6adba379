"""A repository's instruction files, read once for all the rules."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from prgate.core.document import Document, Span
from prgate.core.markdown import read_markdown
from prgate.english.sentences import Sentence
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.copies import Copies
from prgate.features.guidelines.loading import Loadings
from prgate.features.guidelines.passages import Passage, is_about_wording, read_passages
from prgate.features.guidelines.references.content_lookup import ContentLookup
from prgate.features.guidelines.references.task_lookup import TaskLookup
from prgate.features.guidelines.references.version_lookup import VersionLookup


class Revision(NamedTuple):
    """What a change did to one file: the numbers of the lines that it added, and the text of those that it removed."""

    added: frozenset[int] = frozenset()
    removed: tuple[str, ...] = ()
    is_new: bool = False


class Library:
    """`paths` are the instruction files. Unless `is_listed`, the checkout holds only some of the repository's files.

    For a change, `revisions` has an entry for each file that it touched, and `before` gives the checkout without it.
    """

    def __init__(
        self,
        checkout: Checkout,
        paths: Iterable[str],
        *,
        is_listed: bool = True,
        revisions: Mapping[str, Revision] | None = None,
        before: Callable[[], Checkout] | None = None,
    ) -> None:
        self.checkout = checkout
        self.is_listed = is_listed
        self.revisions = revisions
        self.tasks = TaskLookup(checkout)
        self.contents = ContentLookup(checkout)
        self.versions = VersionLookup(checkout)
        self.files = {path: InstructionFile(path, self) for path in paths}
        self._before = before

    @cached_property
    def before(self) -> "Library | None":
        return Library(self._before(), ()) if self._before else None

    @cached_property
    def loadings(self) -> Loadings:
        return Loadings(self.checkout, self.files)

    @cached_property
    def copies(self) -> Copies:
        return Copies(((file.path, file.document, file.adds) for file in self.files.values()), self.loadings)


class InstructionFile:
    """`revision` is None when the whole file is checked, and not a change to it."""

    def __init__(self, path: str, library: Library) -> None:
        self.path = path
        self.library = library
        self.revision = None if library.revisions is None else library.revisions.get(path, Revision())

    @cached_property
    def document(self) -> Document:
        return read_markdown(self.library.checkout.text(self.path) or "", front_matter=True)

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        return tuple(read_passages(self.document))

    @cached_property
    def sentences(self) -> tuple[tuple[Passage, Sentence], ...]:
        """Those in which the author speaks for themselves."""
        every = ((passage, sentence) for passage in self.passages for sentence in passage.sentences)
        return tuple((passage, sentence) for passage, sentence in every if not is_about_wording(sentence))

    def lines(self, span: Span) -> range:
        return range(
            self.document.position(span.start)[0], self.document.position(max(span.start, span.end - 1))[0] + 1
        )

    def adds(self, span: Span) -> bool:
        """Whether a change wrote any line of the span."""
        return self.revision is not None and not self.revision.added.isdisjoint(self.lines(span))
