"""Runs the rules over a pull request. Every door comes through here, so no two can disagree."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from prgate.core.diff import Diff
from prgate.core.document import Document
from prgate.core.history import History
from prgate.core.policy import Policy, Profile
from prgate.core.pull_request import Particulars, PullRequest
from prgate.core.record import Record
from prgate.core.regex import Regex
from prgate.core.report import Coverage, Report, Skipped
from prgate.core.rule import Rule
from prgate.core.text import normalise
from prgate.descriptions.reader import read_description
from prgate.english.language import is_other_language
from prgate.features.check.coverage import Settled, coverage_of
from prgate.rules.catalog import family, find_rule
from prgate.rules.findings import Sighting, report_on

if TYPE_CHECKING:
    from prgate.core.proof import KnownRuns

_MOST_FIX_PASSES = 10
_OVERSIZED = Skipped("all other rules", "the description is over the size limit")
_read_description = lru_cache(maxsize=1)(read_description)  # a check and the notes on it read the same text

# Cues for a claim about tests. They follow `english/lexicon/runs.py`, and its reader's examples are tested on them.
_TICKS = ("✅", "✔", "✓", "☑")
_RESULTS = ("pass", "fail", "green", "succeed")
_TESTS = ("test", "spec", "suite", "jest", "phpunit", "mocha")
_RESULT = Regex(r"\b(?:pass(?:es|ed|ing)?|green|succeed\w*|fail\w* (?:as|without|before|on|against|when|if|with))\b")
_COUNT = Regex(r": [\d,]+ passed")  # the sentence of `prove`, whose command may have any name
_FARTHEST = 200  # characters from the word for the tests to their result


class Submission(Record):
    """A pull request as it arrives. `diff` is None when it is not known, and `why_no_diff` then says why.

    With `blocks_only`, rules that would only warn are not run, and nothing is counted for coverage.
    """

    body: str
    title: str = ""
    diff: Diff | None = None
    templates: Sequence[str] = ()
    why_no_diff: str = "no diff"
    history: History | None = None
    blocks_only: bool = False
    runs: "KnownRuns | None" = None
    particulars: Particulars = Particulars()


def read_pull_request(submission: Submission) -> PullRequest:
    description, template = _read_description(submission.body, tuple(submission.templates))
    diff = submission.diff and submission.diff.abridged
    return PullRequest(description, submission.title, diff, template, submission.history, submission.runs)


def claims_run(submission: Submission, policy: Policy) -> bool:
    """Whether the description says how tests came out, so that runs are worth looking for."""
    return len(normalise(submission.body)) <= policy.max_chars and _claims_run(read_pull_request(submission))


def _weighs_runs(pr: PullRequest) -> bool:
    """With neither a diff nor runs, claims about tests go unread like all others, which spares loading their reader."""
    return (pr.diff is not None or pr.runs is not None) and _claims_run(pr)


def _claims_run(pr: PullRequest) -> bool:
    if not may_claim_run(pr.description):
        return False
    from prgate.features.check.rules.runs.reading import read_run_claims

    return bool(read_run_claims(pr.description))


@lru_cache(maxsize=1)
def may_claim_run(description: Document) -> bool:
    """A quick look, which spares most descriptions the loading of the reader."""
    own = (block for block in description.blocks if block.kind != "code" and block.origin in ("author", "template"))
    return any(_has_cue(block.text.lower()) for block in own if not (block.bullet and block.bullet.ticked is False))


def _has_cue(text: str) -> bool:
    if not _names_tests(text):
        return " passed" in text and bool(_COUNT.search(text))
    if text.startswith(_TICKS):
        return True
    results = _RESULT.finditer(text) if any(word in text for word in _RESULTS) else ()
    return any(_names_tests(text[max(found.start() - _FARTHEST, 0) : found.start()]) for found in results)


def _names_tests(text: str) -> bool:
    return any(word in text.replace("specif", "") for word in _TESTS)


def check_submission(submission: Submission, policy: Policy, profile: Profile) -> Report:
    document, sightings, skipped = _examine(submission, policy, profile)
    report = report_on(
        document, sightings, suppressible=profile != "strict", title=submission.title, final=policy.no_ignore
    )
    coverage = (
        _coverage(read_pull_request(submission), policy)
        if document.blocks and not submission.blocks_only
        else Coverage()
    )
    report = report._replace(skipped=skipped, chars=len(document.source), profile=profile, coverage=coverage)
    if policy.require and _OVERSIZED not in skipped:
        return report.merged(check_required(submission, policy))
    return report


def check_required(submission: Submission, policy: Policy, only: str = "") -> Report:
    """The policy's `[[require]]` records alone; with `only`, those of one kind."""
    from prgate.features.check.breaches import check_requirements

    return check_requirements(read_pull_request(submission), submission.particulars, policy, only)


def would_block(submission: Submission, policy: Policy, report: Report, profile: Profile) -> list[str]:
    """The rules that would block under another profile. Only those that the report's own profile left off are run."""
    found = [*report.findings, *(entry.finding for entry in report.suppressed if profile == "strict")]
    fired = {(finding.rule, finding.severity) for finding in found}
    pr = read_pull_request(submission)
    rules = [rule for rule in _rules_for(pr, policy) if rule.level(policy, profile) == "block"]
    own: Profile = "strict" if report.profile == "strict" else "standard"
    # A finding below its rule's own level is one that only ever warns.
    return [
        rule.id
        for rule in rules
        if (rule.id, level := rule.level(policy, own)) in fired
        or (level == "off" and any(_sightings([rule], pr, policy, profile)))
    ]


def fix_submission(submission: Submission, policy: Policy, profile: Profile) -> str:
    """The body with every safe edit made. One edit can uncover another, so this runs until none is left."""
    from prgate.core.edits import apply_edits

    for _ in range(_MOST_FIX_PASSES):
        document, sightings, _ = _examine(submission, policy, profile)
        waived = report_on(document, sightings, suppressible=profile != "strict", final=policy.no_ignore).suppressed
        kept = {(entry.finding.rule, entry.finding.line) for entry in waived}
        edits = [
            hit.edit
            for rule, _, hit in sightings
            if hit.edit and (rule.id, document.position(hit.span.start)[0] if hit.span else 1) not in kept
        ]
        fixed = apply_edits(submission.body, edits)
        if fixed == submission.body:
            break
        submission = submission._replace(body=fixed)
    return submission.body


def _examine(
    submission: Submission, policy: Policy, profile: Profile
) -> tuple[Document, list[Sighting], tuple[Skipped, ...]]:
    source = normalise(submission.body)
    if len(source) > policy.max_chars:
        unread = PullRequest(Document(source))
        if guard := list(_sightings([find_rule("oversized-input")], unread, policy, profile)):
            return unread.description, guard, (_OVERSIZED,)
    pr = read_pull_request(submission)
    rules = (
        rule for rule in _rules_for(pr, policy) if not submission.blocks_only or rule.level(policy, profile) == "block"
    )
    sightings = list(_sightings(rules, pr, policy, profile))
    return pr.description, sightings, tuple(_skipped(submission, pr, policy))


def _coverage(pr: PullRequest, policy: Policy) -> Coverage:
    settled: list[Settled] = []
    if pr.diff is not None:
        from prgate.features.check.rules.claims.unsupported import settled_claims

        settled += settled_claims(pr, policy)
    if _weighs_runs(pr):
        from prgate.features.check.rules.runs import settled_run_claims

        settled += settled_run_claims(pr)
    return coverage_of(pr, settled)


def _rules_for(pr: PullRequest, policy: Policy) -> Iterator[Rule[PullRequest]]:
    yield from family("description")
    if pr.diff is not None:
        yield from family("claims")
        yield from family("omissions")
    if policy.deliverables or (pr.diff is not None and pr.description.boxes):
        yield from family("checklist")
    if _weighs_runs(pr):
        yield from family("runs")
    if policy.patterns:
        from prgate.rules.team_patterns import team_rules

        yield from team_rules(policy)


def _sightings(
    rules: Iterable[Rule[PullRequest]], pr: PullRequest, policy: Policy, profile: Profile
) -> Iterator[Sighting]:
    for rule in rules:
        level = rule.level(policy, profile)
        if level != "off" and not (rule.style and pr.description.prose_length < policy.min_prose):
            for hit in rule.check(pr, rule.options_under(policy)):
                yield rule, "warn" if hit.only_warns else level, hit


def _skipped(submission: Submission, pr: PullRequest, policy: Policy) -> Iterator[Skipped]:
    if is_other_language(" ".join(block.prose for block in pr.description.prose)):
        yield Skipped("wording and claims", "the description is not in English; `prgate audit` reads any language")
    if pr.diff is None:
        yield Skipped("claims", submission.why_no_diff)
        if any(box.bullet.ticked for box in pr.description.boxes):
            yield Skipped("ticked boxes", submission.why_no_diff)
    elif not pr.diff.complete:
        yield Skipped("claims and ticked boxes", "the diff is incomplete, so nothing is concluded from what it lacks")
    elif unread := sum(not file.has_patch and not file.binary for file in pr.diff.files):
        huge = "" if pr.diff is submission.diff else ", or one too large to read"
        yield Skipped("claims about files' contents", f"no patch for {unread} of {len(pr.diff.files)} files{huge}")
    if _weighs_runs(pr):
        from prgate.features.check.rules.runs import unchecked_run_claims

        yield from unchecked_run_claims(pr)
    if not pr.title:
        yield from (Skipped(team.id, "no title") for team in policy.patterns if team.scope == "title")
