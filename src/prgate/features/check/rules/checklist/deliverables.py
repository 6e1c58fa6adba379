"""The items that policy requires every PR to answer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from prgate.core.diff import Diff
from prgate.core.document import Span
from prgate.core.globs import matches_any
from prgate.core.policy import Deliverable
from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, Edit, Hit, Options, rule
from prgate.features.check.rules.checklist.presets import opt_out_line
from prgate.features.check.rules.description.emptiness import is_empty

if TYPE_CHECKING:
    from prgate.features.check.rules.checklist.answers import ItemAnswer


@rule("deliverable-missing", standard=BLOCK, strict=BLOCK, final=True)
def deliverable_missing(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """An item under `[[deliverables]]` in policy is neither ticked nor opted out of.

    A required item that is passed over in silence looks the same as one that was forgotten. A ticked box must hold the
    whole label. An opt-out is the item's phrase with a reason, or an explained "N/A" beside the label.

    `--fix` gives an empty box to a list item that has the label and no box. It never ticks one.

    Policy:
        [[deliverables]]
        label = "Changelog entry"
        opt-out = "no changelog needed"

    Bad:
        Loans renew by themselves when nobody is waiting.

        - [ ] Changelog entry

    Good:
        Loans renew by themselves when nobody is waiting.

        - [ ] Changelog entry: no changelog needed, renewals are not released yet
    """
    used: set[int] = set()
    for answer in _answers(pr, options):
        if answer.tick or answer.waived:
            continue
        item, span = answer.item, answer.near.span if answer.near else None
        # A rule reports once a line, and every item must be reported.
        line = pr.description.position(span.start)[0] if span else 0
        message = f'the deliverable "{item.label}" is not answered' + (f": {answer.fault}" if answer.fault else "")
        fix = f'write "- [x] {item.label}" once it is done' + _or_waive(item)
        yield Hit(None if line in used else span, message, fix, _into_box(answer, pr.description.source))
        used.add(line)


@rule("deliverable-not-in-diff", standard=BLOCK, strict=BLOCK, final=True)
def deliverable_not_in_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A deliverable is ticked, and no file that matches its `paths` is added, changed or renamed into place.

    The tick is what lets the PR through, so it has to be true. A deletion does not count.

    Policy:
        [[deliverables]]
        label = "Changelog entry"
        paths = ["CHANGELOG.md"]
        opt-out = "no changelog needed"

    Diff:
        library/loans.py

    Bad:
        Loans renew by themselves when nobody is waiting.

        - [x] Changelog entry

    Good:
        Loans renew by themselves when nobody is waiting.

        - [ ] Changelog entry: no changelog needed, renewals are not released yet
    """
    if pr.diff is None or not pr.diff.complete:
        return
    for item, tick, *_ in _answers(pr, options):
        if tick and item.paths and (lack := _lack(pr.diff, item)):
            fix = f"commit a file that matches {' or '.join(item.paths)}" + _or_waive(item, "untick the box and ")
            yield Hit(tick, f'the deliverable "{item.label}" is ticked, but {lack}', fix)


def _answers(pr: PullRequest, options: Options) -> "list[ItemAnswer]":
    if not options.policy.deliverables or is_empty(pr):
        return []
    from prgate.features.check.rules.checklist.answers import answers

    return answers(pr, options.policy.deliverables)


def _lack(diff: Diff, item: Deliverable) -> str | None:
    matching = [file for file in diff.files if matches_any(file.path, item.paths)]
    if any(file.status != "deleted" for file in matching):
        return None
    return (
        f"the diff only deletes {matching[0].path}"
        if matching
        else f"no changed file matches {' or '.join(item.paths)}"
    )


def _or_waive(item: Deliverable, first: str = "") -> str:
    return f', or {first}write "- [ ] {item.label}: {opt_out_line(item)}"' if item.opt_out else ""


def _into_box(answer: "ItemAnswer", source: str) -> Edit | None:
    """An empty box for a list item that opens with the label and has none."""
    bullet = answer.near.block.bullet if answer.near else None
    if not answer.near or not bullet or bullet.ticked is not None or answer.near.block.kind != "paragraph":
        return None
    head = source[bullet.start : answer.near.span.start + 1]
    marker = head.split()[0]
    gap = len(head) - len(head.lstrip().removeprefix(marker).lstrip(" \t"))
    opening = "".join(filter(str.isalnum, answer.near.text.casefold()))
    if "\n" in head or not opening.startswith("".join(filter(str.isalnum, answer.item.label.casefold()))):
        return None
    return Edit(Span(bullet.start + gap, bullet.start + gap), "[ ] ")
