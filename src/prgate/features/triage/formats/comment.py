"""The comment for a maintainer to post. prgate never posts it."""

from prgate.features.triage.formats.outline import as_markdown, place_of, steps_for
from prgate.features.triage.result import Shortfall, Triage
from prgate.features.triage.steps.catalog import kind_behind
from prgate.formats.plain import markdown_text, printable

_LONGEST_TITLE = 120
_LONGEST_QUOTE = 280
# An agent cannot agree an approach with a maintainer, or vouch for its user, so these steps are put to it differently.
_FOR_THE_AGENT = {
    "on_topic": "Unless I have already, help me to say how this change fits the project. Do not change the code.",
    "deps": "If the description does not yet say why that is needed, help me to add a line. Do not change the code.",
}


def triage_comment(triage: Triage) -> str:
    """Markdown: thanks, a step for each shortfall, and a prompt for a coding agent. "" for a PR that was not read."""
    if triage.error:
        return ""
    title = _shortened(triage.heading.title, _LONGEST_TITLE)
    thanks = f"Thanks for your work on “{markdown_text(title)}”!" if title else "Thanks for this pull request!"
    steps, ready = steps_for(triage), triage.quality == "lgtm"
    if ready and not steps:
        return f"{thanks} It looks ready for review.\n"
    if not steps:
        parts = [f"{thanks} Nothing more is needed from you for now; a maintainer will take it from here."]
        return "\n\n".join(
            [*parts, "If you would like a coding agent to look it over meanwhile:", _prompt(triage.guide, steps)]
        )
    opening = "One thing would" if len(steps) == 1 else "A few things would"
    if ready:
        opening = f"{thanks} It looks ready for review, apart from {'this' if len(steps) == 1 else 'these points'}:"
    elif triage.is_refused:
        opening = f"{thanks} Before you spend more time on it, please have a look at this:"
    else:
        opening = f"{thanks} {opening} help it along:"
    listed = "\n".join(_step(f"{number}. " if len(steps) > 1 else "- ", entry) for number, entry in enumerate(steps, 1))
    return "\n\n".join(
        [opening, listed, "If you work with a coding agent, you can hand it this:", _prompt(triage.guide, steps)]
    )


def _step(marker: str, entry: Shortfall) -> str:
    text = f"{marker}{as_markdown(f'{entry.fact} {entry.fix}'.strip())}"
    if not entry.citation:
        return text
    quote = markdown_text(_shortened(entry.citation.text, _LONGEST_QUOTE))
    source = f"{markdown_text(entry.citation.path)}, line {entry.citation.line}"
    return f"{text}\n{' ' * len(marker)}> “{quote}” ({source})"


def _prompt(guide: str, steps: list[Shortfall]) -> str:
    read = f"Read {guide}, then" if guide else "Please"
    if steps:
        lines = [f"{read} help me with these points on my pull request:"]
        lines += [f"{number}. {_task(entry)}" for number, entry in enumerate(steps, 1)]
        lines.append("Change nothing else, and show me the result before you push or post anything.")
    else:
        lines = [f"{read} look over my pull request and tell me if anything is missing. Do not change it."]
    # A code block takes no entity, and a terminal shows no zero-width space, so a look-alike stands in for the sign.
    text = "\n".join(map(printable, lines)).replace("@", "\N{FULLWIDTH COMMERCIAL AT}")
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}prompt\n{text}\n{fence}\n"


def _task(entry: Shortfall) -> str:
    source = f" (See {place_of(entry.citation)}.)" if entry.citation else ""
    kind = kind_behind(entry.step)
    return f"{entry.fact} {(kind and kind.for_agent) or _FOR_THE_AGENT.get(entry.check, entry.fix)}{source}"


def _shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
