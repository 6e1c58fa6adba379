"""When two remarks are of one fault, and whether a repeat opens a finding that was closed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256

from prgate.changes.kinds import words
from prgate.core.regex import Regex
from prgate.features.review.evidence import Remark, ReviewFinding
from prgate.features.review.findings import is_open, state_of

NEAR = 3  # lines by which two citations of one fault may differ
_HASHED = 3 * NEAR  # lines on each side of a cited one, so that its neighbours are found again after it has moved
_SHARED_WORDS = 0.55  # twice the words in common, over the words of both
_STEM = 5
_NOTHING = "-"
_WORD = Regex(r"\w+")
_CODE_NAME = Regex(r"`(\w+)`|\b([a-z0-9]++(?:_|[A-Z])\w+)")
_FILLER = words(
    "a an the is are was were be been it its this that these those of to in on at by for from with as and or but so "
    "if when then than which will would can could may might does do has have here there because since s"
)


def line_hashes(lines: Sequence[str], line: int | None) -> str:
    """A record of the lines around a cited one. Where no real line is cited, it is of the whole file."""
    if not line or line > len(lines):
        return _hashed("\n".join(lines))
    numbers = range(line - _HASHED, line + _HASHED + 1)
    return " ".join(_hashed(lines[number - 1]) if 0 < number <= len(lines) else _NOTHING for number in numbers)


def repeated_by(remark: Remark, findings: Iterable[ReviewFinding], diff_id: str) -> ReviewFinding | None:
    """The finding that a remark repeats. Of several it is an open one, and then the one that is worded most alike."""
    placed = (each for each in findings if _is_same_place(each, remark, diff_id))
    alike = [(each, _likeness(each.remark.issue, remark.issue)) for each in placed]
    same = [(each, likeness) for each, likeness in alike if likeness >= _SHARED_WORDS]
    return max(same, key=lambda pair: (is_open(pair[0], diff_id), pair[1]))[0] if same else None


def reopens(finding: ReviewFinding, remark: Remark, diff_id: str) -> bool:
    """A repeat always undoes `fixed`. It undoes another verdict when it is more severe, or the lines have changed."""
    if is_open(finding, diff_id):
        return False
    if state_of(finding, diff_id) == "fixed" or remark.outranks(finding.remark):
        return True
    return diff_id != finding.latest_diff and not _has_same_lines(finding.remark, remark)


def _is_same_place(finding: ReviewFinding, remark: Remark, diff_id: str) -> bool:
    earlier = finding.remark
    if earlier.file != remark.file:
        return False
    if earlier.line is None or remark.line is None:
        return earlier.line == remark.line
    if abs(earlier.line - remark.line) <= NEAR:
        return True
    # An edit further up moves the lines.
    return diff_id != finding.latest_diff and " " in earlier.line_hashes and _has_same_lines(earlier, remark)


def _has_same_lines(earlier: Remark, later: Remark) -> bool:
    """Whether the cited line is still there, and none within three of it was edited or removed. Unknown is no."""
    before, after = earlier.line_hashes.split(), later.line_hashes.split()
    if len(before) <= 1 or len(after) <= 1:
        return bool(before) and before == after
    close = slice(_HASHED - NEAR, _HASHED + NEAR + 1)
    remaining = iter(after)
    return before[_HASHED] in after[close] and all(each in remaining for each in before[close] if each != _NOTHING)


def _likeness(one: str, other: str) -> float:
    """From 0 to 1. Two remarks that name different things in the code are two faults, however alike they sound."""
    (our_words, our_names), (their_words, their_names) = _wording(one), _wording(other)
    if our_names - their_words and their_names - our_words:
        return 0
    if not (our_words and their_words):
        return float(one == other)
    return 2 * len(our_words & their_words) / (len(our_words) + len(their_words))


@lru_cache(maxsize=4096)
def _wording(issue: str) -> tuple[frozenset[str], frozenset[str]]:
    """A remark's telling words, cut to their stems, and the names from the code among them, which are kept whole."""
    names = frozenset((found[1] or found[2]).lower() for found in _CODE_NAME.finditer(issue))
    told = (word for word in _WORD.findall(issue.lower()) if word not in _FILLER)
    return frozenset(word if word in names else word[:_STEM].removesuffix("s") for word in told), names


def _hashed(text: str) -> str:
    return sha256(text.rstrip().encode(errors="replace")).hexdigest()[:8]
