"""What `prgate post` prints for a person."""

from collections.abc import Iterator, Sequence

from prgate.features.triage.post.plan import MARKER, Posting
from prgate.formats.plain import counted, printable

_VERBS = {"created": "create", "updated": "update", "added": "add", "removed": "remove"}


def render(postings: Sequence[Posting], *, is_sent: bool) -> str:
    """A plan shows each comment in full, so that it can be read before it is sent."""
    lines: list[str] = []
    changed = [posting for posting in postings if posting.writes]
    for posting in changed:
        done = (f"{verb if is_sent else _VERBS[verb]} {what}" for verb, what in _steps(posting))
        lines.append(f"#{posting.number}: {'' if is_sent else 'would '}{', '.join(done)}")
        if not is_sent and posting.comment in _VERBS:
            text = posting.text.removeprefix(MARKER).strip()
            lines += ["", *(f"    {line}".rstrip() for line in text.split("\n")), ""]
    total = counted(len(postings), "pull request")
    if not changed:
        lines.append(f"Nothing to change in {total}.")
    elif is_sent:
        lines.append(f"Changed {len(changed):,} of {total}.")
    else:
        lines.append(f"Nothing was sent. With --send, {len(changed):,} of {total} would change.")
    return "".join(f"{printable(line)}\n" for line in lines)


def _steps(posting: Posting) -> Iterator[tuple[str, str]]:
    if posting.comment in _VERBS:
        yield posting.comment, "the comment"
    if posting.surplus:
        yield "removed", f"{counted(len(posting.surplus), 'repeat')} of the comment"
    yield from (("added", f"the label '{label}'") for label in posting.added)
    yield from (("removed", f"the label '{label}'") for label in posting.removed)
