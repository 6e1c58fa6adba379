"""`prgate guidelines --review --whole`: the question about whole files, and the report that its answer gives."""

from collections.abc import Sequence

from prgate.core.errors import PrgateError
from prgate.core.policy import Policy, Profile
from prgate.core.report import Report
from prgate.features.guidelines.blind_review import criteria_in_force, one_a_line
from prgate.features.guidelines.library import Library
from prgate.features.guidelines.whole_review.facts import Facts, gather_facts
from prgate.features.guidelines.whole_review.prompt import whole_question
from prgate.features.guidelines.whole_review.reply import WholeReading, verified_report
from prgate.features.guidelines.whole_review.sources import Sources
from prgate.models.question import Question

# In characters. Past these a reader skims, whatever its context can take.
_MOST_INSTRUCTIONS = 150_000
_MOST_FACTS = 80_000
_LEAST_FACTS = 2_000


class WholeReview:
    def __init__(self, library: Library, paths: Sequence[str], policy: Policy, profile: Profile) -> None:
        self._files = [library.files[path] for path in paths]
        self._beside = {path: sorted(library.loadings.beside(path)) for path in paths}
        shown = dict.fromkeys([*paths, *(other for others in self._beside.values() for other in others)])
        self._instructions = {path: library.files[path].document for path in shown}
        if (size := sum(len(document.source) for document in self._instructions.values())) > _MOST_INSTRUCTIONS:
            raise PrgateError(
                f"these instructions have {size:,} characters, and one review takes {_MOST_INSTRUCTIONS:,}",
                "name a few files at a time",
            )
        self._criteria = criteria_in_force(policy, profile, "whole")
        self._sources = Sources(library.checkout, shown)
        self._facts = Facts("", ())

    def question(self, room: int | None = None) -> Question[WholeReading]:
        """`room` is the longest prompt that the reader takes. The facts give way to it, and the instructions never."""
        bare = whole_question(self._instructions, self._beside, self._criteria, Facts("", ()))
        for_facts = _MOST_FACTS if room is None else max(_LEAST_FACTS, min(_MOST_FACTS, room - len(bare.prompt)))
        self._facts = gather_facts(self._files, self._sources, for_facts)
        return whole_question(self._instructions, self._beside, self._criteria, self._facts)

    def conclude(self, reading: WholeReading, reader: str, lint: Report) -> tuple[Report, dict[str, object]]:
        """What the rules found with the verified defects added, and the details for JSON."""
        verified = verified_report(reading, self._instructions, self._sources)
        shown = [excerpt.path for excerpt in self._facts.excerpts]
        report = lint._replace(
            findings=one_a_line([*verified.findings, *lint.findings]), skipped=(*lint.skipped, *verified.skipped)
        )
        seen = f"{len(shown):,} of the repository's {len(self._sources.checkout.files):,} files"
        note = f"blind review of whole files, by {reader}, who was shown all or part of {seen}"
        return report.noting(note), {"by": reader, "files": list(self._beside), "sources": shown}
