"""For an issue, a wiki or a job summary. Nothing in it mentions anyone."""

from prgate.features.triage.formats.blocks import blocks_in_words
from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.groups import ORDER, groups_of
from prgate.features.triage.formats.outline import (
    ANSWER_NAMES,
    as_markdown,
    link_of,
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
from prgate.formats.plain import markdown_text


def render_one(triage: Triage, notes: tuple[str, ...]) -> str:
    parts = [
        f"## {_named(triage)}: {markdown_text(triage.heading.title)}",
        f"{triage.verdict} **{verdict_in_words(triage)}**",
        f"Turn: {triage.state.turn} ({', '.join(remarks(triage))})." if remarks(triage) else "",
        *map(as_markdown, notes),
    ]
    if triage.checklist:
        parts.append(_table([*ANSWER_NAMES.values(), "Lines"], [list(map(str, triage.checklist))]))
    points = [
        as_markdown(entry.fact) + (f" ({markdown_text(place_of(entry.citation))})" if entry.citation else "")
        for entry in (*triage.evidence, *blocks_in_words(triage))
    ]
    points += map(as_markdown, triage.suspect)
    points += [f"Not checked: {markdown_text(entry.check)}, {as_markdown(entry.reason)}." for entry in triage.skipped]
    parts += ["\n".join(f"- {point}" for point in points), "### Suggested comment", triage_comment(triage)]
    return "\n\n".join(filter(None, parts))


def render_queue(queue: Queue) -> str:
    groups = groups_of(queue)
    notice = partial_notice(queue)
    parts = [f"# Triage of {markdown_text(queue.name)}", notice and f"> **{as_markdown(notice)}**", summary(queue)]
    parts += map(as_markdown, (*queue.notes, ORDER))
    parts.append(_table(["Next step", "PRs"], [[group.title, f"{len(group.members):,}"] for group in groups]))
    with_change = tells_changes(queue)
    for group in groups:
        rows = [_row(triage, with_change) for triage in group.members]
        table = _table(["PR", "Title", "Author", "Lines", "Why"], rows)
        if group.key == "author":
            table = f"<details><summary>Show {len(rows):,}</summary>\n\n{table}\n\n</details>"
        parts += [f"## {group.title}", group.advice, table]
    return "\n\n".join(filter(None, parts)) + "\n"


def _row(triage: Triage, with_change: bool) -> list[str]:
    said = ", ".join(remarks(triage, with_change=with_change))
    why = [f"{said[0].upper()}{said[1:]}."] if said else []
    why += (
        reasons(triage)
        + related_in_words(triage)
        + ([f"Not checked: {not_checked(triage)}."] if triage.skipped else [])
    )
    lines = f"{triage.checklist.lines:,}" if triage.checklist else ""
    # A code span does not hide a bar from a table, so cells hold plain text only.
    texts = (triage.heading.title, triage.heading.author, lines, " ".join(why).replace("`", ""))
    return [f"{triage.verdict} {_named(triage)}", *map(markdown_text, texts)]


def _named(triage: Triage) -> str:
    name, link = markdown_text(name_of(triage)), link_of(triage)
    return f"[{name}]({link})" if link else name


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)) if rows else ""
