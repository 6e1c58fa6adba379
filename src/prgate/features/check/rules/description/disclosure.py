"""The statement that AI helped."""

from collections.abc import Iterator

from prgate.core.document import Document, Span
from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, OFF, Edit, Hit, Options, rule
from prgate.core.settings import About, Option
from prgate.descriptions.reader import has_disclosure, read_description


@rule(
    "ai-disclosure-missing",
    standard=OFF,
    strict=BLOCK,
    options=[Option("text", "", About("Your team's disclosure line. It always counts, and `--fix` adds it."))],
)
def ai_disclosure_missing(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """Nothing tells the reader that AI had a hand in the code or the description.

    Reviewers read generated work differently, and many projects require the statement. No set phrase is needed: a
    commit trailer, an agent's footer, a quotation or a ticked box will do. Writing about an AI feature is no
    disclosure, and neither is saying that none was used or leaving the box empty.

    Bad:
        Parking permits expire at local midnight.

    Good:
        Parking permits expire at local midnight.

        An AI assistant helped write this change.
    """
    text = options.values["text"].strip()
    if has_disclosure(pr.description) or (text and _shows(pr.description, text)):
        return
    line = text or "An AI assistant helped write this change."
    edit = _appending(pr.description, text) if text and pr.description.prose else None
    yield Hit(None, "nothing says that AI helped with this change", f"if it did, add a line such as: {line}", edit)


def _shows(document: Document, markdown: str) -> bool:
    wanted = " ".join(block.text for block in read_description(markdown)[0].blocks).casefold()
    shown = [b.text for b in document.blocks if b.kind != "code" and not (b.bullet and b.bullet.ticked is False)]
    return bool(wanted) and wanted in " ".join(shown).casefold()


def _appending(document: Document, text: str) -> Edit | None:
    """None when the line would be swallowed, as by a code fence or a comment that is never closed."""
    source = document.source
    addition = "\n" * (2 - min(2, len(source) - len(source.rstrip("\n")))) + text + "\n"
    if not _shows(read_description(source + addition)[0], text):
        return None
    return Edit(Span(len(source), len(source)), addition)
