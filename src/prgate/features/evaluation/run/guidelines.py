"""Scores a reader of whole instruction files on small repositories, some with planted faults."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files

import msgspec

from prgate.core.policy import Policy
from prgate.core.report import Finding, Report
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.library import Library
from prgate.features.guidelines.run.whole_review import WholeReview
from prgate.features.guidelines.whole_review.reply import WholeReading
from prgate.models.question import Question


class Place(msgspec.Struct, frozen=True):
    path: str
    line: int


class Fault(msgspec.Struct):
    """A contradiction has two `places`, and may be reported at either."""

    criterion: str
    places: list[Place]

    def is_found_by(self, finding: Finding) -> bool:
        return finding.rule == self.criterion and any(
            (finding.path, finding.line) == (place.path, place.line) for place in self.places
        )


class GuidelinesCase(msgspec.Struct):
    id: str
    files: dict[str, str]
    faults: list[Fault]

    def review(self) -> WholeReview:
        checkout, policy = Checkout(self.files, self.files.get), Policy()
        paths = checkout.instruction_files(policy.guidelines)
        return WholeReview(Library(checkout, paths), paths, policy, policy.profile)


def guidelines_cases() -> dict[str, GuidelinesCase]:
    """The cases by their prompts' ids, so that neither a name nor the order gives a label away."""
    data = files("prgate.features.evaluation").joinpath("cases/guidelines.jsonl").read_bytes()
    cases = msgspec.json.Decoder(GuidelinesCase).decode_lines(data)
    return dict(sorted((case.review().question().id, case) for case in cases))


def guidelines_questions(cases: Mapping[str, GuidelinesCase], room: int | None) -> dict[str, Question[WholeReading]]:
    return {name: case.review().question(room) for name, case in cases.items()}


def score_guidelines(
    cases: Mapping[str, GuidelinesCase], answers: Mapping[str, WholeReading | None]
) -> dict[str, object]:
    """Only a finding whose citations hold counts. A case with no answer finds nothing, and does not pass."""
    counts = Counter[str]()
    details = []
    for name, case in cases.items():
        reading = answers.get(name)
        report = case.review().conclude(reading, "", Report())[0] if reading else Report()
        for fault in case.faults:
            found = [finding for finding in report.findings if fault.is_found_by(finding)]
            counts.update(planted=1, found=int(bool(found)), blocked=min(1, _blocks(found)))
        others = [one for one in report.findings if not any(fault.is_found_by(one) for fault in case.faults)]
        counts.update(
            clean=int(not case.faults),
            passed=int(bool(reading) and not case.faults and not _blocks(others)),
            other_blocks=_blocks(others),
            other_warnings=len(others) - _blocks(others),
            citations_that_failed=len(report.skipped),
        )
        details.append({"id": name, "name": case.id, "findings": [one.to_json() for one in report.findings]})
    keys = ("planted", "found", "blocked", "clean", "passed", "other_blocks", "other_warnings", "citations_that_failed")
    return {**{key: counts[key] for key in keys}, "cases": details}


def _blocks(findings: Sequence[Finding]) -> int:
    return sum(finding.severity == "block" for finding in findings)
