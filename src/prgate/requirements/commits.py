"""Commit messages: which ones git wrote, and how a report names them."""

from collections.abc import Iterable, Iterator

from prgate.core.regex import Regex
from prgate.descriptions.disclosure import discloses_ai

_MERGE = Regex(r"Merge (?:(?:remote-tracking )?branch|pull request|tag |commit |[0-9a-f]{7,}\b|\S+ into |\S+$)")
_LONGEST_SUBJECT = 120


def is_merge(message: str) -> bool:
    """By git's own wording, which "Merge duplicate stops" is not."""
    return bool(_MERGE.match(subject_of(message)))


def is_made_by_git(message: str) -> bool:
    return is_merge(message) or message.startswith(("Revert ", 'Reapply "', "fixup! ", "squash! ", "amend! "))


def subject_of(message: str) -> str:
    return message.strip().partition("\n")[0].replace("`", "'")[:_LONGEST_SUBJECT]


def some_commits(messages: list[str]) -> str:
    return f"the commit `{subject_of(messages[0])}`" + (f" and {len(messages) - 1} more" if messages[1:] else "")


def signs_of_ai(messages: Iterable[str]) -> Iterator[str]:
    """The lines that show that AI helped, without their addresses."""
    lines = (line.strip() for message in messages for line in message.split("\n"))
    return (subject_of(line.partition(" <")[0]) for line in lines if discloses_ai(line))
