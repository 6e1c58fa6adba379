"""Whether a pull request met the policy's requirements, and the steps that rules read in its guide."""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.core.policy import Policy
from prgate.core.report import Severity, Skipped
from prgate.core.requirement import Requirement, Source
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Citation, Guide
from prgate.features.triage.result import FollowsProcess, Shortfall
from prgate.features.triage.steps.catalog import STEPS, record_of
from prgate.requirements import holding
from prgate.requirements.catalog import kind_named
from prgate.requirements.conditions import applies
from prgate.requirements.kind import Breach, Held, Unknown
from prgate.requirements.sources import is_compiled, line_of


class Process(NamedTuple):
    """`refusal` is the breach of a `refused` record, which makes a PR off topic."""

    answer: FollowsProcess
    evidence: tuple[Shortfall, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[Shortfall, ...] = ()
    refusal: Shortfall | None = None


def needs_commits(guide: Guide | None, policy: Policy) -> bool:
    steps = [step.name for step in STEPS.values() if kind_named(step.kind).needs_commits]
    return holding.needs_commits(policy) or bool(guide and not is_compiled(policy) and guide.asking(*steps))


def needs_issue(candidate: Candidate) -> bool:
    read = candidate.guide.asking("issue") if candidate.guide else []
    records = [record for record, _ in records_for(candidate) if record.kind == "issue"]
    return any(map(candidate.is_covered_by, read)) or any(applies(candidate, record) is True for record in records)


def records_for(candidate: Candidate) -> list[tuple[Requirement, Severity]]:
    """The policy's requirements, of which an exempt PR has none here as at any door."""
    return [] if candidate.pr.exempt else list(holding.in_force(candidate.policy))


def follows_process(candidate: Candidate) -> Process:
    """A step that a guide repeats, or that a record has too, gives one piece of evidence."""
    followed, refusal = False, None
    evidence, warnings, unknown = list[Shortfall](), list[Shortfall](), list[Skipped]()
    told = set[str]()
    for record, severity in records_for(candidate):
        held = holding.hold(candidate, record)
        if isinstance(held, Breach):
            missed = Shortfall("follows_process", *held, _citation(record.source, candidate.guide), record.kind)
            told.add(record.kind)
            if severity == "warn":
                warnings.append(missed)
            elif record.kind == "refused":
                refusal = refusal or missed._replace(check="on_topic")
            elif missed[:3] not in (entry[:3] for entry in evidence):
                evidence.append(missed)
        elif isinstance(held, Unknown):
            unknown.append(Skipped(holding.rule_id(record.kind), held.reason))
        else:
            followed |= held
    unread: dict[str, Skipped] = {}
    for step, citation, held in _steps_read(candidate):
        if isinstance(held, Breach) and STEPS[step].kind not in told:
            told.add(STEPS[step].kind)
            evidence.append(Shortfall("follows_process", *held, citation, step))
        elif isinstance(held, Unknown):
            unread.setdefault(step, Skipped(step, f"{citation.path} line {citation.line}: {held.reason}"))
        followed |= held is True
    skipped = (*dict.fromkeys(unknown), *(entry for step, entry in unread.items() if STEPS[step].kind not in told))
    return Process(
        "no" if evidence else "yes" if followed else "n/a", tuple(evidence), skipped, tuple(warnings), refusal
    )


def _steps_read(candidate: Candidate) -> Iterator[tuple[str, Citation, Held]]:
    outcomes: dict[Requirement, Held] = {}
    for asked in candidate.guide.asking(*STEPS) if candidate.guide else ():
        covered = candidate.is_covered_by(asked)
        if covered is False:
            continue
        if asked.form == "unknown":
            yield asked.kind, asked.citation, Unknown("rules do not know the format that it asks for")
            continue
        record = record_of(asked)
        held = outcomes[record] = outcomes[record] if record in outcomes else holding.hold(candidate, record)
        is_doubtful = covered is None and isinstance(held, Breach)
        yield (
            asked.kind,
            asked.citation,
            Unknown("rules cannot tell whether it covers this change") if is_doubtful else held,
        )


def _citation(source: Source | None, guide: Guide | None) -> Citation | None:
    """None where the guide at hand does not have the quote."""
    if not (source and guide):
        return None
    pages = sorted(guide.pages, key=lambda page: page.path != source.path)
    quote = " ".join(source.quote.split())
    return next((Citation(page.path, line, quote) for page in pages if (line := line_of(quote, page.text))), None)
