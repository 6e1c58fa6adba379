"""Descriptions that say more than their diff does."""

from collections.abc import Iterator

from prgate.changes.facts import facts_of
from prgate.core.document import Span
from prgate.core.pull_request import PullRequest
from prgate.core.rule import BLOCK, Hit, Options, rule
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.nouns import has_checkable_sentence
from prgate.features.check.rules.description.emptiness import is_empty

_DONE = {"add": "added", "change": "updated", "remove": "removed", "rename": "renamed", "bump": "bumped"}
_SAID = {
    "tests": "tests are {done}",
    "docs": "documentation is {done}",
    "readme": "the README is {done}",
    "changelog": "the changelog is updated",
    "migration": "a migration is {done}",
    "ci": "CI is updated",
    "file": "{name} is {done}",
    "symbol": "`{name}` is {done}",
    "dependency": "the dependency `{name}` is {done}",
    "only": "only {topics} change",
    "no-code": "no code changes",
    "no-new-dependency": "no dependency is added",
    "same-dependencies": "no dependency changes",
}
_OF_THE_WHOLE = ("only", "no-code", "no-new-dependency", "same-dependencies")
_EMPTY_ON_PURPOSE = (
    "empty commit", "empty pr", "empty pull request", "empty diff", "intentionally empty", "deliberately empty",
    "empty on purpose", "no file changes", "no files change", "no files are changed", "changes no files",
)  # fmt: skip
_MOST_NAMED = 3
_RELAYING_TITLES = ("bump", "upgrad", "updat", "release", "version")


def contradicted(pr: PullRequest, options: Options, *, ticked: bool) -> Iterator[tuple[Claim, Span, str]]:
    """The false claims in ticked boxes, or those outside them, each with a message.

    Each step is imported only if the one before leaves it something to do.
    """
    if pr.diff is None or pr.diff.is_empty or not has_checkable_sentence(pr.description):
        return
    from prgate.features.check.rules.claims.reading import read_claims

    claims = [claimed for claimed in read_claims(pr.description) if claimed.ticked == ticked]
    if not claims:
        return
    from prgate.features.check.rules.claims.evidence import evidence_of

    evidence = evidence_of(facts_of(pr.diff, options.policy.paths))
    # "Bump arrow", then "Adds `shift_weeks`": the names are those of the new version.
    relays = evidence.changes_only_versions and any(word in pr.title.lower() for word in _RELAYING_TITLES)
    by_line: dict[int, list[tuple[Claim, Span, str]]] = {}
    for claim, span, _ in claims:
        if not (relays and claim.about == "symbol") and (held := evidence.against(claim)):
            by_line.setdefault(pr.description.position(span.start)[0], []).append((claim, span, held))
    # A line gets one finding, which names its other false claims too, so that one edit mends them all.
    for (claim, span, held), *others in by_line.values():
        more = [said for said in dict.fromkeys(_said(other) for other, _, _ in others) if said != _said(claim)]
        also = f"; nor does it show that {', or that '.join(more[:_MOST_NAMED])}" if more else ""
        yield claim, span, f"says that {_said(claim)}, but the diff {held}{also}"


def _said(claim: Claim) -> str:
    return _SAID[claim.about].format(done=_DONE[claim.action], name=claim.name, topics=claim.name.replace(" ", " and "))


@rule("unsupported-claim", standard=BLOCK, strict=BLOCK)
def unsupported_claim(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description reports a change of this PR that the diff refutes.

    Reviewers skip what they are told is done. A description is often written from the plan, or before the last
    commit, and then it reports tests, docs, files, names or dependencies that never reached the branch.

    Mentions, history, plans, questions, negations, steps for the reader and what the program does at run time are not
    claims. Nothing is concluded from a file whose patch is not at hand.

    Diff:
        library/loans.py

    Bad:
        Loans renew by themselves when nobody is waiting. Added tests for the waiting list.

    Good:
        Loans renew by themselves when nobody is waiting. Tests for the waiting list will follow.
    """
    for claim, span, message in contradicted(pr, options, ticked=False):
        if claim.about in _OF_THE_WHOLE:
            fix = "say what else changes, or take that change out of the PR"
        else:
            fix = "if the change is made, commit it, since only commits count; otherwise correct or delete the claim"
        yield Hit(span, f"the description {message}", fix)


@rule("empty-diff", standard=BLOCK, strict=BLOCK)
def empty_diff(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """The description tells of work, but the branch changes nothing.

    The work was never committed or pushed, or the base already has it. A description which says that the PR is empty
    on purpose is let through.

    Diff:

    Bad:
        Loans renew by themselves when nobody is waiting.

    Good:
        An empty commit, to run the release job again.
    """
    if pr.diff is None or not pr.diff.is_empty or is_empty(pr):
        return
    text = " ".join(block.text for block in pr.description.prose).lower()
    if not any(phrase in text for phrase in _EMPTY_ON_PURPOSE):
        fix = "commit and push the work, and check that the base is the right branch"
        yield Hit(None, "the description tells of work, but the diff is empty", fix)
