"""The checklist, and the two tables that turn it into a verdict and a quality. No model has a say here."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts
from prgate.core.report import Report, Skipped
from prgate.descriptions.own_words import names_a_change
from prgate.features.check.engine import Submission, check_submission
from prgate.features.triage.answers import Answers, line_on
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.related import diff_id_of
from prgate.features.triage.result import (
    ALIGNED,
    NEEDS_DISCUSSION,
    NEEDS_FOCUS,
    OFF_GUIDELINES,
    UNKNOWN,
    Checklist,
    Quality,
    Shortfall,
    Triage,
    TriageVerdict,
    YesNo,
)
from prgate.features.triage.steps.catalog import kind_behind
from prgate.features.triage.suspect import suspicions
from prgate.requirements.change_types import is_stylesheet
from prgate.requirements.kinds.description import UNDESCRIBED

_CUT_SHORT = Skipped("diff", "part of the diff is missing, so `lines`, `deps` and `tests` count only what was read")


def decide(candidate: Candidate, answers: Answers) -> Triage:
    facts = candidate.facts
    computed = (_yes_no(bool(facts.gained_dependencies)), _yes_no(facts.tests_changed), _yes_no(candidate.is_described))
    checklist = Checklist(answers.on_topic, answers.follows_process, answers.focused, *computed, facts.lines)
    steps = {entry.step for entry in answers.evidence if entry.check == "follows_process"}
    unclear_counts = candidate.policy.triage.unclear_needs_discussion
    # With no guide, only a breach of the policy's own requirements gives a verdict.
    can_tell = candidate.guide or steps or checklist.on_topic == "no"
    # A dependency that one member takes from the workspace's table has been agreed already.
    to_judge = checklist._replace(deps=_yes_no(bool(facts.new_dependencies)))
    verdict = verdict_of(to_judge, missed_steps=steps, unclear_counts=unclear_counts) if can_tell else UNKNOWN
    has_code = bool(_testable_paths(facts))
    quality = quality_of(verdict, checklist, names_a_change=names_a_change(candidate.title), changes_code=has_code)
    excused = checklist.on_topic == "unclear" and not unclear_counts
    judged = [entry for entry in answers.evidence if not (excused and entry.check == "on_topic")]
    evidence = (*judged, *_computed_evidence(candidate, has_code, described_already="description" in steps))
    checked = _check(candidate)
    skipped = answers.skipped + (() if facts.is_readable else (_CUT_SHORT,)) + checked.skipped
    # An empty body is already reported as `has_description`.
    blocks = tuple(finding for finding in checked.blocks if finding.rule != "empty-body")
    guide = candidate.guide.pages[0].path if candidate.guide else ""
    result = Triage(candidate.pr.heading, verdict, quality, checklist, evidence, skipped, answers.answered_by, guide)
    result = result._replace(
        suspect=suspicions(candidate), links_issue=candidate.links_issue, warnings=answers.warnings
    )
    return _without_needless_asks(result._replace(blocks=blocks, diff_id=diff_id_of(facts.diff)))


def _is_refused(triage: Triage) -> bool:
    off_topic = triage.checklist is not None and triage.checklist.on_topic == "no"
    return off_topic or any(_if_missed(entry.step) == "refused" for entry in triage.evidence)


def _if_missed(step: str) -> str:
    kind = kind_behind(step)
    return kind.if_missed if kind else "off-guidelines"


def verdict_of(checklist: Checklist, *, missed_steps: set[str], unclear_counts: bool) -> TriageVerdict:
    to_discuss = {step for step in missed_steps if _if_missed(step) == "needs-discussion"}
    if checklist.on_topic == "no" or missed_steps - to_discuss:
        return OFF_GUIDELINES
    if checklist.focused == "no":
        return NEEDS_FOCUS
    if checklist.deps == "yes" or (checklist.on_topic == "unclear" and unclear_counts) or missed_steps:
        return NEEDS_DISCUSSION
    return ALIGNED


def quality_of(verdict: TriageVerdict, checklist: Checklist, *, names_a_change: bool, changes_code: bool) -> Quality:
    described = checklist.has_description == "yes"
    if verdict == UNKNOWN:
        return "no-guidelines"
    if verdict == OFF_GUIDELINES and not described and not names_a_change:
        return "spam"
    if verdict == ALIGNED and described and (checklist.tests == "yes" or not changes_code):
        return "lgtm"
    return "needs-work"


def _testable_paths(facts: DiffFacts) -> list[str]:
    """Changed code that a test could cover, which a stylesheet is not."""
    return [file.path for file in facts.changed_code if not is_stylesheet(file.path)]


def _check(candidate: Candidate) -> Report:
    """What `prgate check` makes of the description, from what is already at hand."""
    pr = candidate.pr
    if pr.exempt:
        return Report(skipped=(Skipped("prgate check", pr.exempt),))
    policy = candidate.policy._replace(require=())  # those are in the verdict already
    return check_submission(Submission(pr.body, candidate.title, pr.diff, candidate.templates), policy, policy.profile)


def _without_needless_asks(triage: Triage) -> Triage:
    """It would be unkind to ask for tests on a change that is refused, and the refusal already asks for an issue."""
    if not _is_refused(triage):
        return triage
    needless = ("issue", "deps", "tests", "has_description")
    evidence = (
        entry._replace(fix="") if (entry.step or entry.check) in needless else entry for entry in triage.evidence
    )
    return triage._replace(evidence=tuple(evidence), is_refused=True)


def _computed_evidence(candidate: Candidate, has_code: bool, *, described_already: bool) -> Iterator[Shortfall]:
    facts = candidate.facts
    if facts.new_dependencies:
        names = list(dict.fromkeys(dependency.name for dependency in facts.new_dependencies))
        one = len(names) == 1
        fact = (
            f"It adds {'a dependency' if one else 'dependencies'} to `{facts.new_dependencies[0].path}`: "
            f"{_some(names)}."
        )
        fix = (
            f"That is for a maintainer to agree to. If the description does not yet say why "
            f"{'it is' if one else 'they are'} needed, a line on that will help."
        )
        yield Shortfall("deps", fact, fix, line_on(candidate, "dependencies"))
    if not candidate.is_described and not described_already:
        yield Shortfall("has_description", *UNDESCRIBED, line_on(candidate, "description"))
    if has_code and not facts.tests_changed:
        fact = f"No test comes with the change to {_some(_testable_paths(facts))}."
        # A test may be among the files that the forge left out.
        fix = "Add one that covers it." if facts.diff.complete else ""
        yield Shortfall("tests", fact, fix, line_on(candidate, "tests"))


def _some(names: list[str]) -> str:
    shown = ", ".join(f"`{name}`" for name in names[:3])
    return f"{shown} and {len(names) - 3:,} more" if len(names) > 3 else shown


def _yes_no(answer: bool) -> YesNo:
    return "yes" if answer else "no"
