"""For a terminal."""

from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.outline import (
    ANSWER_NAMES,
    VERDICT_NAMES,
    blocks_in_words,
    group_key,
    groups_of,
    name_of,
    not_checked,
    partial_notice,
    place_of,
    reasons,
    summary,
)
from prgate.features.triage.result import Queue, Triage
from prgate.formats.plain import counted, paint, printable, printable_lines

_STYLES = {"ready": "green", "nearly": "green", "discuss": "yellow", "split": "yellow", "off": "red", "spam": "red"}


def render_one(triage: Triage, notes: tuple[str, ...], *, colour: bool = False) -> str:
    verdict = paint(
        f"{VERDICT_NAMES[triage.verdict]} ({triage.quality})", _STYLES.get(group_key(triage), "bold"), colour
    )
    lines = [printable(f"{name_of(triage)}: {triage.heading.title}"), f"{triage.verdict} {verdict}", ""]
    for key, answer in triage.checklist._asdict().items() if triage.checklist else ():
        lines.append(f"  {ANSWER_NAMES.get(key, 'Lines'):<11}{answer}")
        for entry in (entry for entry in triage.evidence if entry.check == key):
            lines.append(f"{'':13}{printable(entry.fact)}")
            if entry.citation:
                lines.append(
                    " " * 13 + paint(printable(f"{place_of(entry.citation)}: {entry.citation.text}"), "dim", colour)
                )
    if triage.blocks:
        lines.append(f"  {'Check':<11}{paint('blocked', 'red', colour)}")
        lines += [f"{'':13}{printable(entry.fact)}" for entry in blocks_in_words(triage)]
    lines += [f"  {'Warning':<11}{printable(entry.fact)}" for entry in triage.warnings]
    lines += ["", *(printable(f"not checked: {entry.check}: {entry.reason}") for entry in triage.skipped)]
    lines += [paint(printable(f"note: {note}"), "dim", colour) for note in notes]
    lines += ["", paint("Suggested comment", "bold", colour), "", printable_lines(triage_comment(triage))]
    return "\n".join(lines)


def render_queue(queue: Queue, *, colour: bool = False) -> str:
    lines = [paint(printable(partial_notice(queue)), "red", colour)] if queue.stopped else []
    lines.append(paint(printable(f"{queue.name}: {summary(queue)}"), "bold", colour))
    lines += [paint(printable(f"note: {note}"), "dim", colour) for note in queue.notes]
    for group in groups_of(queue):
        title = paint(f"{group.title} ({len(group.members):,})", _STYLES.get(group.key, "bold"), colour)
        lines += ["", f"{group.members[0].verdict} {title}  {paint(group.advice, 'dim', colour)}"]
        for triage in group.members:
            size = counted(triage.checklist.lines, "line") if triage.checklist else ""
            about = paint(printable(f"({', '.join(filter(None, (triage.heading.author, size)))})"), "dim", colour)
            lines.append(f"  {name_of(triage):<7} {printable(triage.heading.title)} {about}")
            why = reasons(triage) + ([f"not checked: {not_checked(triage)}"] if triage.skipped else [])
            lines += [f"{'':10}{printable(reason)}" for reason in why]
    return "\n".join(lines) + "\n"
