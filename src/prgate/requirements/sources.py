"""A record's place in the guide, and whether the guide still says what it said."""

from collections.abc import Mapping
from hashlib import sha256

from prgate.core.policy import Policy
from prgate.core.text import normalise

RECOMPILE = "run `prgate guide` again, with --model NAME or your coding agent"
_DIGEST_LENGTH = 12


def line_of(quote: str, text: str) -> int:
    """The line on which a page has these very words, blank space aside; 0 when it does not."""
    wanted, lines = "".join(quote.split()), ["".join(line.split()) for line in normalise(text).split("\n")]
    at = "".join(lines).find(wanted) if wanted else -1
    for number, line in enumerate(lines, 1) if at >= 0 else ():
        if at < len(line):
            return number
        at -= len(line)
    return 0


def quote_at(sentence: str, line: int, text: str) -> str:
    """A sentence that was read without its markup, in words that the page does have: itself, else its first line."""
    return sentence if line_of(sentence, text) else normalise(text).split("\n")[line - 1].strip()


def digest_of(text: str) -> str:
    """Wrapping and line ends are no change."""
    return sha256("".join(normalise(text).split()).encode()).hexdigest()[:_DIGEST_LENGTH]


def is_compiled(policy: Policy) -> bool:
    """Whether records stand for the guide's steps and refusals."""
    return bool(policy.compiled_from) or any(record.source for record in policy.require)


def source_pages(policy: Policy) -> list[str]:
    """This repository's pages that records came from. Another repository's are named `owner/repo:path`."""
    paths = [*policy.compiled_from, *(record.source.path for record in policy.require if record.source)]
    return [path for path in dict.fromkeys(paths) if ":" not in path]


def out_of_date(policy: Policy, pages: Mapping[str, str | None]) -> list[str]:
    """What has happened to each page since. `pages` holds the text of `source_pages`, or None for one that is gone."""
    faults = []
    for path, text in pages.items():
        quotes = [record.source.quote for record in policy.require if record.source and record.source.path == path]
        if text is None:
            faults.append(f"{path}, which requirements were compiled from, is gone")
        elif lost := [quote for quote in quotes if not line_of(quote, text)]:
            faults.append(f"{path} no longer says “{' '.join(lost[0].split())}”, which a requirement quotes")
        elif policy.compiled_from.get(path, digest_of(text)) != digest_of(text):
            faults.append(f"{path} has changed since requirements were compiled from it")
    return faults
