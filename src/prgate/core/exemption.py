"""Which pull requests the policy exempts from checking."""

from prgate.core.forge import Pull
from prgate.core.policy import Exempt


def why_exempt(pull: Pull, exempt: Exempt) -> str:
    """Why a PR is not checked, or "" if it is.

    A fork's title and branch exempt nothing, since anyone can choose them.
    """
    if pull.author and any(fits(pull.author.lower(), author.lower()) for author in exempt.authors):
        return f"policy exempts its author, {pull.author}"
    for label in pull.labels:
        if any(fits(label.lower(), waiver.lower()) for waiver in exempt.labels):
            return f"policy exempts its label, {label}"
    if pull.from_fork:
        return ""
    for what, text, patterns in (("title", pull.title, exempt.titles), ("branch", pull.head_branch, exempt.branches)):
        for pattern in patterns:
            if fits(text, pattern):
                return f"policy exempts its {what}, which matches '{pattern}'"
    return ""


def fits(text: str, pattern: str) -> bool:
    """Whether text fits a pattern in which only `*` is special: titles are full of brackets and question marks."""
    from fnmatch import fnmatchcase

    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))
