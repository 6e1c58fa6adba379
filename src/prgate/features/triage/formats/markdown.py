"""For an issue, a wiki or a job summary. Nothing in it mentions anyone."""

from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.outline import (
    ANSWER_NAMES,
    VERDICT_NAMES,
    as_markdown,
    blocks_in_words,
    groups_of,
    link_of,
    name_of,
    not_checked,
    partial_notice,
    place_of,
    reasons,
    summary,
)
from prgate.features.triage.result import Queue, Triage
from prgate.formats.plain import markdown_text


def render_one(triage: Triage, notes: tuple[str, ...]) -> str:
    parts = [
        f"## {_named(triage)}: {markdown_text(triage.heading.title)}",
        f"{triage.verdict} **{VERDICT_NAMES[triage.verdict]}** ({triage.quality})",
        *map(as_markdown, notes),
    ]
    if triage.checklist:
        parts.append(_table([*ANSWER_NAMES.values(), "Lines"], [list(map(str, triage.checklist))]))
    points = [
        as_markdown(entry.fact) + (f" ({markdown_text(place_of(entry.citation))})" if entry.citation else "")
        for entry in (*triage.evidence, *blocks_in_words(triage))
    ]
    points += [f"Not checked: {markdown_text(entry.check)}, {as_markdown(entry.reason)}." for entry in triage.skipped]
    parts += ["\n".join(f"- {point}" for point in points), "### Suggested comment", triage_comment(triage)]
    return "\n\n".join(filter(None, parts))


def render_queue(queue: Queue) -> str:
    groups = groups_of(queue)
    notice = partial_notice(queue)
    parts = [f"# Triage of {markdown_text(queue.name)}", notice and f"> **{as_markdown(notice)}**", summary(queue)]
    parts += map(as_markdown, queue.notes)
    parts.append(_table(["Next step", "PRs"], [[group.title, f"{len(group.members):,}"] for group in groups]))
    for group in groups:
        rows = [_row(triage) for triage in group.members]
        parts += [f"## {group.title}", group.advice, _table(["PR", "Title", "Author", "Lines", "Why"], rows)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _row(triage: Triage) -> list[str]:
    why = reasons(triage) + ([f"Not checked: {not_checked(triage)}."] if triage.skipped else [])
    lines = f"{triage.checklist.lines:,}" if triage.checklist else ""
    # A code span does not hide a bar from a table, so cells hold plain text only.
    texts = (triage.heading.title, triage.heading.author, lines, " ".join(why).replace("`", ""))
    return [f"{triage.verdict} {_named(triage)}", *map(markdown_text, texts)]


def _named(triage: Triage) -> str:
    name, link = markdown_text(name_of(triage)), link_of(triage)
    return f"[{name}]({link})" if link else name


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)) if rows else ""
