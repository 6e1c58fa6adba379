"""The judge's rewrites on a terminal, each as a small diff, then the rules' findings and the outcome."""

from prgate.features.judge.judgement import Judgement, fault_of
from prgate.features.judge.verdict import Rewrite
from prgate.formats.plain import counted, paint, printable
from prgate.formats.text import coverage_in_words, summary
from prgate.formats.text import render as render_report


def render(judgement: Judgement, *, apply: str = "", for_receipt: bool = False, colour: bool = False) -> str:
    """`apply` is the command that would write the rewrites into the file, if there is a file."""
    source = judgement.report.source
    rewrites = "".join(_rewrite(rewrite, source, colour) for rewrite in judgement.rewrites)
    # The report's last line is the rules' own outcome, which gives way to the whole one.
    findings = render_report(judgement.report, colour=colour).splitlines(keepends=True)[:-1]
    verdict = paint(f"{judgement.verdict}:", "green" if judgement.verdict == "pass" else "red", colour)
    return f"{rewrites}{''.join(findings)}{verdict} {printable(_outcome(judgement, apply, for_receipt))}\n"


def _rewrite(rewrite: Rewrite, source: str, colour: bool) -> str:
    heading = paint(f"rewrite[{rewrite.fault}]" if rewrite.fault else "rewrite", "red", colour)
    place = f"{source}:{max(1, rewrite.line)}"
    where = "" if rewrite.was else " (after this line)" if rewrite.line else " (before this line)"
    removed = [rewrite.was] if rewrite.was else []
    added = rewrite.now.split("\n") if rewrite.now or not rewrite.was else []
    lines = [
        f"{heading}: {paint(fault_of(rewrite), 'bold', colour)}",
        f"{paint(' -->', 'blue', colour)} {printable(place)}{where}",
        *(paint(printable(f"  - {line}"), "red", colour) for line in removed),
        *(paint(printable(f"  + {line}"), "green", colour) for line in added),
    ]
    return "\n".join(lines) + "\n\n"


def _outcome(judgement: Judgement, apply: str, for_receipt: bool) -> str:
    report = judgement.report
    judge = "the calling agent" if judgement.judge == "agent" else judgement.judge
    rewrites = counted(len(judgement.rewrites), "rewrite")
    if judgement.applied:
        return f"applied {rewrites} from {judge}, so judge the new text again; the rules: {summary(report)}"
    if report.blocks:
        return f"{summary(report)}; {f'{rewrites} from {judge}; ' if judgement.rewrites else ''}no receipt"
    if judgement.rewrites:
        refused = ", so no receipt was written" if for_receipt else ""
        edit = f"make the edits or run `{apply}`" if apply else "make the edits"
        return f"{rewrites} from {judge}{refused}; {edit}, then judge the new text"
    if judgement.receipt:
        *first, last = ["the rules", *(["the audit"] if judgement.auditor else []), *([judge] if judge else [])]
        passed = f"{', '.join(first)} and {last}" if first else last
        against = f" against {report.base}" if report.base else ""
        checked = f"; {coverage_in_words(report.coverage)}" if report.coverage and report.coverage.statements else ""
        return f"{report.source} passed {passed}{against}, and has a receipt{checked}"
    return f"{judge} found nothing to rewrite in {report.source}"
