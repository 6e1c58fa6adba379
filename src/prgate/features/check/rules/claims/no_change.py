"""Reads a description's word that the pull request changes nothing."""

from prgate.core.pull_request import PullRequest
from prgate.english.clauses import Clause
from prgate.english.lexicon.omissions import OMISSIONS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_block, read_sentence

# "No API changes" and "no changes to the schema" are about one part, and leave room for work on the rest.
_NO_CHANGE = (
    Pattern(OMISSIONS, "nothing|anything|need to CALLED_FOR SIGN|here? $", "There is nothing to fix"),
    Pattern(OMISSIONS, "nothing CALLED_FOR|HAVE|DO", "Nothing had to change"),
    Pattern(OMISSIONS, "CALLED_FOR nothing|anything !else|to|about", "I changed nothing"),
    Pattern(OMISSIONS, "no|any|zero OF_ANY_SORT? ANY_EDIT !ANY_EDIT", "No code changes were needed"),
)
_IN_PART = Pattern(OMISSIONS, "to|in|for|from|by|on|outside !BE|CALLED_FOR|this", "to the schema")
_EMPTY = (
    Pattern(OMISSIONS, "empty THIS_PR", "An empty commit"),
    Pattern(OMISSIONS, "THIS_PR BE ON_PURPOSE? empty", "This PR is empty"),
    Pattern(OMISSIONS, "ON_PURPOSE left? empty", "Intentionally empty"),
    Pattern(OMISSIONS, "empty ON_PURPOSE", "Empty on purpose"),
)


def says_nothing_changes(pr: PullRequest) -> bool:
    """Whether the author says that the PR is empty, or that no change was made or needed."""
    blocks = (block for block in pr.description.prose if not block.bullet or block.bullet.ticked is not False)
    sentences = (read_sentence(pr.title), *(sentence for block in blocks for sentence in read_block(block)))
    clauses = (clause for sentence in sentences for clause in sentence.clauses if clause.role != "condition")
    return any(_calls_it_empty(clause) or _denies_all_change(clause) for clause in clauses)


def _calls_it_empty(clause: Clause) -> bool:
    is_stated = not clause.is_negated and clause.force != "asked"
    return is_stated and any(pattern.search(clause.tokens) for pattern in _EMPTY)


def _denies_all_change(clause: Clause) -> bool:
    if clause.force not in ("denied", "waived") or clause.condition:
        return False
    if clause.verb and clause.verb.key not in OMISSIONS["CALLED_FOR"]:
        return False
    found = next(filter(None, (pattern.search(clause.tokens) for pattern in _NO_CHANGE)), None)
    return found is not None and not _IN_PART.search(clause.tokens[found.end :])
