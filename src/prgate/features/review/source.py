"""The files of one commit, as the pure parts of a review read them."""

from collections.abc import Callable, Collection
from functools import cache, cached_property

from prgate.features.review.outline import Outline, language_of, outline_of


class Source:
    """`text` gives None for what is absent, binary, too large or no plain file.

    `is_whole` is False in a partial clone, where reading a file may mean fetching it.
    """

    def __init__(
        self, paths: Callable[[], Collection[str]], text: Callable[[str], str | None], *, is_whole: bool = True
    ) -> None:
        self._paths = paths
        self.text = text
        self.is_whole = is_whole
        self.lines = cache(self._lines)
        self.outline = cache(self._outline)

    @cached_property
    def paths(self) -> Collection[str]:
        return self._paths()

    def _lines(self, path: str) -> list[str] | None:
        text = self.text(path)
        return None if text is None else text.removesuffix("\n").split("\n")

    def _outline(self, path: str) -> Outline:
        lines, language = self.lines(path) or [], language_of(path)
        return outline_of("\n".join(lines), language) if language else Outline(lines, [])
