"""For a terminal."""

from prgate.features.triage.formats.blocks import blocks_in_words
from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.groups import ORDER, group_key, groups_of
from prgate.features.triage.formats.outline import (
    ANSWER_NAMES,
    name_of,
    not_checked,
    partial_notice,
    place_of,
    reasons,
    related_in_words,
    remarks,
    summary,
    tells_changes,
    verdict_in_words,
)
from prgate.features.triage.result import Queue, Triage
from prgate.formats.plain import counted, paint, printable, printable_lines

_STYLES = {
    "merge": "green",
    "suspect": "yellow",
    "ready": "green",
    "nearly": "green",
    "discuss": "yellow",
    "split": "yellow",
    "off": "red",
    "spam": "red",
}


def render_one(triage: Triage, notes: tuple[str, ...], *, colour: bool = False) -> str:
    verdict = paint(verdict_in_words(triage), _STYLES.get(group_key(triage), "bold"), colour)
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
    lines += [f"  {'Suspect':<11}{printable(reason)}" for reason in triage.suspect]
    if said := remarks(triage):
        lines.append(f"  {'Turn':<11}{triage.state.turn}: {', '.join(said)}")
    lines += ["", *(printable(f"not checked: {entry.check}: {entry.reason}") for entry in triage.skipped)]
    lines += [paint(printable(f"note: {note}"), "dim", colour) for note in notes]
    lines += ["", paint("Suggested comment", "bold", colour), "", printable_lines(triage_comment(triage))]
    return "\n".join(lines)


def render_queue(queue: Queue, *, colour: bool = False) -> str:
    lines = [paint(printable(partial_notice(queue)), "red", colour)] if queue.stopped else []
    lines.append(paint(printable(f"{queue.name}: {summary(queue)}"), "bold", colour))
    lines += [paint(printable(f"note: {note}"), "dim", colour) for note in queue.notes]
    lines += [paint(ORDER, "dim", colour)] if len(queue.triaged) > 1 else []
    with_change = tells_changes(queue)
    for group in groups_of(queue):
        title = paint(f"{group.title} ({len(group.members):,})", _STYLES.get(group.key, "bold"), colour)
        lines += ["", f"{group.sign} {title}  {paint(group.advice, 'dim', colour)}"]
        if group.key == "author":
            lines += _folded(group.members)
        else:
            lines += [line for triage in group.members for line in _row(triage, with_change, colour)]
    return "\n".join(lines) + "\n"


def _row(triage: Triage, with_change: bool, colour: bool) -> list[str]:
    size = counted(triage.checklist.lines, "line") if triage.checklist else ""
    about = ", ".join(filter(None, (triage.heading.author, size, *remarks(triage, with_change=with_change))))
    why = [*reasons(triage), *related_in_words(triage)]
    why += [f"not checked: {not_checked(triage)}"] if triage.skipped else []
    head = f"  {name_of(triage):<7} {printable(triage.heading.title)} {paint(printable(f'({about})'), 'dim', colour)}"
    return [head, *(f"{'':10}{printable(reason)}" for reason in why)]


def _folded(members: tuple[Triage, ...]) -> list[str]:
    """Only the numbers, by what their authors are waited on for."""
    causes = {
        "changes requested": [one for one in members if one.state.awaits_changes],
        "CI fails": [one for one in members if one.state.ci == "failed"],
        "conflicts": [one for one in members if one.state.conflicts],
    }
    return [f"  {cause}: {', '.join(map(name_of, found))}" for cause, found in causes.items() if found]
