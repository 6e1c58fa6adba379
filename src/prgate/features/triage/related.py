"""Open pull requests that make the same change, or that say they close the same issue."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Literal, NamedTuple

from prgate.core.diff import Diff

Why = Literal["same-diff", "same-issue"]
_MOST_RELATED = 20  # or a flood of copies would make a report grow with its square


class Related(NamedTuple):
    number: int
    why: Why


def diff_id_of(diff: Diff) -> str:
    """What two equal changes share. "" when part of the diff is hidden, since that part may differ."""
    is_known = all(bool(file.new_blob) if file.binary else file.has_patch for file in diff.files)
    return diff.content_id if diff.files and diff.complete and is_known else ""


def related_pulls(diffs: Mapping[int, str], closes: Mapping[int, Iterable[Hashable]]) -> dict[int, tuple[Related, ...]]:
    """By number, the oldest others that share a PR's diff or one of its issues. With both, the diff is named."""
    marks: dict[int, list[tuple[Why, Hashable]]] = {number: [] for number in sorted({*diffs, *closes})}
    sharing: dict[tuple[Why, Hashable], list[int]] = {}
    for number, own in marks.items():
        own.extend([("same-diff", diffs[number])] if diffs.get(number) else [])
        own.extend(("same-issue", issue) for issue in closes.get(number, ()))
        for mark in own:
            sharing.setdefault(mark, []).append(number)
    related = {}
    for number, own in marks.items():
        others = {other: mark[0] for mark in reversed(own) for other in sharing[mark][: _MOST_RELATED + 1]}
        others.pop(number, None)
        related[number] = tuple(Related(*pair) for pair in sorted(others.items())[:_MOST_RELATED])
    return related
