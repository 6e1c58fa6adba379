"""Which pull requests the gates leave alone."""

from prgate.core.forge import Pull
from prgate.core.policy import Exempt


def why_exempt(pull: Pull, exempt: Exempt) -> str:
    """The reason, or "" for a PR that is checked. Anyone can pick a fork's title and branch, so they excuse nothing."""
    if pull.author and pull.author.lower() in (author.lower() for author in exempt.authors):
        return f"policy exempts its author, {pull.author}"
    if pull.from_fork:
        return ""
    for what, text, patterns in (("title", pull.title, exempt.titles), ("branch", pull.head_branch, exempt.branches)):
        for pattern in patterns:
            if _matches(text, pattern):
                return f"policy exempts its {what}, which matches '{pattern}'"
    return ""


def _matches(text: str, pattern: str) -> bool:
    """Only `*` is special, since titles are full of brackets and question marks."""
    from fnmatch import fnmatchcase

    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))
