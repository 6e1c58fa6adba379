"""Chooses what a reader needs from the repository to hold instruction files against it, within a size."""

from collections import Counter
from collections.abc import Sequence, Set
from math import log
from typing import NamedTuple

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, kinds_of, manifest_format
from prgate.changes.numbered import shown_path
from prgate.core.regex import Regex
from prgate.english.stems import stems
from prgate.features.guidelines.checkout import Checkout, folders_above
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.references.path_lookup import files_meant
from prgate.features.guidelines.references.reader import read_references
from prgate.features.guidelines.whole_review.sources import Sources, is_setting

_LISTING_SHARE = 8  # the listing takes at most one part in this many
_LONGEST_EXCERPT = 5_000
_FAIR_EXCERPT = 2_000
_SHORTEST_EXCERPT = 400
_LONGEST_LINE = 240
_MARGIN = 9  # for a line's number, and its share of the marks for gaps
_FRAME = 100  # for the fence and the heading of an excerpt
_LINES_ABOVE, _LINES_BELOW = 3, 14
_FILES_FOR_A_STATEMENT = 2
_COMMON_SHARE = 0.2  # a word in more of the files than this tells none of them apart
_FEW_FILES = 5
_HUMP = Regex(r"(?<=[a-z0-9])(?=[A-Z])")
_WORD = Regex(r"[A-Za-z]{3,}")


class Excerpt(NamedTuple):
    """Some lines of a file, each with its number. `length` is how many the file has."""

    path: str
    lines: tuple[tuple[int, str], ...]
    length: int


class Facts(NamedTuple):
    listing: str
    excerpts: tuple[Excerpt, ...]


def gather_facts(files: Sequence[InstructionFile], sources: Sources, room: int) -> Facts:
    """Files are taken in order of need until `room` characters are used, so a small repository is shown whole."""
    listing = _listing(sources.checkout, room // _LISTING_SHARE)
    room -= len(listing)
    statements = [_words(passage.block.text) for file in files for passage in file.passages]
    index = _Index(sources, frozenset().union(*statements))
    excerpts = []
    needed, others = _by_need(files, sources, index, statements)
    # Where many files are needed, each gives way, or the end of the instructions would be left without evidence.
    longest = min(_LONGEST_EXCERPT, max(_FAIR_EXCERPT, room // max(1, len(set(needed)))))
    for path in dict.fromkeys([*needed, *others]):
        if room < _SHORTEST_EXCERPT:
            break
        if sources.texts.get(path, "").strip():
            room -= len(path) + _FRAME
            excerpts.append(_excerpt(path, sources.texts[path], index.weights, min(room, longest)))
            room -= sum(len(line) + _MARGIN for _, line in excerpts[-1].lines)
    return Facts(listing, tuple(excerpts))


class _Index:
    """Which code and settings hold each word of the instructions. A word's weight is its rarity."""

    def __init__(self, sources: Sources, wanted: frozenset[str]) -> None:
        holders: dict[str, list[str]] = {}
        paths = [path for path in sources.texts if is_setting(path) or extension_of(path) in CODE_EXTENSIONS]
        for path in paths:
            for word in _words(f"{path} {sources.texts[path]}") & wanted:
                holders.setdefault(word, []).append(path)
        most = max(_FEW_FILES, len(paths) * _COMMON_SHARE)
        self._holders = {word: found for word, found in holders.items() if len(found) <= most}
        self.weights = {word: log(1 + len(paths) / len(found)) for word, found in self._holders.items()}
        # A long file holds many words by chance, and a test only echoes the code.
        self._handicap = {
            path: log(_LONGEST_EXCERPT + len(sources.texts[path])) * (2 if "test" in kinds_of(path) else 1)
            for path in paths
        }
        self._named = {path: _words(path) for path in paths}

    def best_for(self, words: Set[str]) -> list[tuple[float, str]]:
        scores: dict[str, float] = {}
        for word in sorted(words & self._holders.keys()):
            for path in self._holders[word]:
                scores[path] = scores.get(path, 0) + self.weights[word] * (2 if word in self._named[path] else 1)
        ranked = sorted((-score / self._handicap[path], path) for path, score in scores.items())
        return ranked[:_FILES_FOR_A_STATEMENT]


def _by_need(
    files: Sequence[InstructionFile], sources: Sources, index: _Index, statements: Sequence[Set[str]]
) -> tuple[list[str], list[str]]:
    """Manifests, the code that the text names and each statement's likeliest file. Then other settings and the rest."""
    above = {folder for file in files for folder in folders_above(file.path)}
    settings = [path for path in sources.texts if is_setting(path) and path.rpartition("/")[0] in above]
    meant = [
        list(files_meant(reference, file.path, sources.checkout))
        for file in files
        for reference in read_references(file.passages)
    ]
    best = [index.best_for(words) for words in statements]
    first, second = ([path for _, path in sorted(found[rank] for found in best if found[rank:])] for rank in (0, 1))
    needed = [
        *(path for path in settings if manifest_format(path) or not extension_of(path)),
        *(paths[0] for paths in meant if len(paths) == 1 and "docs" not in kinds_of(paths[0])),
        *first,
    ]
    ci = (path for path in sources.texts if "ci" in kinds_of(path))
    return needed, [*settings, *ci, *second, *(path for paths in meant for path in paths), *sources.texts]


def _words(text: str) -> frozenset[str]:
    """`maxRetries`, `MAX_RETRIES` and "max retry" have the same."""
    return frozenset(stems(_HUMP.sub(" ", " ".join(set(_WORD.findall(text))))))


def _excerpt(path: str, text: str, weights: dict[str, float], room: int) -> Excerpt:
    """All of a short file. Of a long one, its top and the stretches that share most words with the instructions."""
    lines = [line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in text.removesuffix("\n").split("\n")]
    scores = [sum(weights.get(word, 0) for word in sorted(_words(line))) for line in lines]
    kept: set[int] = set()
    for centre in (0, *sorted(range(len(lines)), key=lambda at: -scores[at])):
        stretch = set(range(max(0, centre - _LINES_ABOVE), min(len(lines), centre + _LINES_BELOW))) - kept
        if (size := sum(len(lines[at]) + _MARGIN for at in stretch)) <= room:
            kept |= stretch
            room -= size
    return Excerpt(path, tuple((at + 1, lines[at]) for at in sorted(kept)), len(lines))


def _listing(checkout: Checkout, room: int) -> str:
    """Every path. Where that is too long, what lies below some depth is only counted."""
    rows = sorted(checkout.files)
    depth = max((path.count("/") for path in rows), default=0)
    while depth > 0 and sum(len(row) + 1 for row in rows) > room:
        folded = Counter(_folded(path, depth) for path in checkout.files)
        rows = sorted(f"{path} ({count} files)" if path.endswith("/") else path for path, count in folded.items())
        depth -= 1
    text = "\n".join(map(shown_path, rows))
    return text if len(text) <= room else text[:room].rpartition("\n")[0] + "\n(and more)"


def _folded(path: str, depth: int) -> str:
    names = path.split("/")
    return path if len(names) <= depth else "/".join(names[:depth]) + "/"
