"""The comment to a pull request's author, written for someone who has never contributed before."""

from prgate.features.triage.formats.blocks import steps_for
from prgate.features.triage.formats.outline import as_markdown, link_of, place_of
from prgate.features.triage.result import Shortfall, Triage
from prgate.features.triage.steps.catalog import kind_behind
from prgate.formats.plain import markdown_text, printable

_LONGEST_TITLE = 120
_LONGEST_QUOTE = 280
_HAND_OVER = "If you work with a coding agent, you can hand it this"
_BE_CAREFUL = "Change nothing else, and show me the result before you push or post anything."
_CLAIMED_TEST_FIX = "If you have written a test, commit and push it. If not, please add one, or correct what you wrote."
# An agent cannot agree an approach with a maintainer, or vouch for its user, so these steps are put to it differently.
_FOR_THE_AGENT = {
    "on_topic": "Unless I have already, help me to say how this change fits the project. Do not change the code.",
    "deps": "If the description does not yet say why that is needed, help me to add a line. Do not change the code.",
}


def triage_comment(triage: Triage) -> str:
    """Markdown: thanks, a step for each shortfall, and a prompt for a coding agent. "" for a PR that was not read."""
    if triage.error:
        return ""
    steps = _each_once(triage)
    if steps:
        tasks = [f"{number}. {_task(entry)}" for number, entry in enumerate(steps, 1)]
        prompt = _prompt(f"{_read_first(triage)} help me with these points on my pull request:", *tasks, _BE_CAREFUL)
        return "\n\n".join([_asks(triage, steps), f"{_HAND_OVER}:", prompt])
    if triage.state.turn == "merge":
        return f"{_thanks(triage)} It is approved, and nothing more is needed from you.\n"
    if triage.quality == "lgtm" and not triage.suspect:
        return f"{_thanks(triage)} It looks ready for review.\n"
    prompt = _prompt(
        f"{_read_first(triage)} look over my pull request and tell me if anything is missing. Do not change it."
    )
    opening = f"{_thanks(triage)} Nothing more is needed from you for now; a maintainer will take it from here."
    return "\n\n".join([opening, "If you would like a coding agent to look it over meanwhile:", prompt])


def comment_on_forge(triage: Triage) -> str:
    """The comment as it stands on the PR, or "" with nothing to ask. An agent can read it there, so it is said once."""
    steps = _each_once(triage)
    if not steps:
        return ""
    cautions = filter(None, (_FOR_THE_AGENT.get(entry.step or entry.check) for entry in steps))
    task = (
        f"{_read_first(triage)} help me with each point in prgate's comment on {link_of(triage) or 'my pull request'}"
    )
    prompt = _prompt(task, *dict.fromkeys(cautions), _BE_CAREFUL)
    return f"{_asks(triage, steps)}\n\n<details><summary>{_HAND_OVER}</summary>\n\n{prompt}\n</details>"


def _each_once(triage: Triage) -> list[Shortfall]:
    """A test that is claimed and a test that is missing are one thing to mend."""
    steps = steps_for(triage)
    missing = next((entry for entry in steps if entry.check == "tests"), None)
    claimed = next((entry for entry in steps if entry.check == "blocks" and "changes no test" in entry.fact), None)
    if not (missing and claimed):
        return steps
    both = claimed._replace(fix=_CLAIMED_TEST_FIX, citation=missing.citation)
    return [both if entry is claimed else entry for entry in steps if entry is not missing]


def _thanks(triage: Triage) -> str:
    title = _shortened(triage.heading.title, _LONGEST_TITLE)
    return f"Thanks for your work on “{markdown_text(title)}”!" if title else "Thanks for this pull request!"


def _asks(triage: Triage, steps: list[Shortfall]) -> str:
    opening = f"{'One thing' if len(steps) == 1 else 'A few things'} would help it along:"
    if triage.is_refused:
        opening = "Before you spend more time on it, please have a look at this:"
    listed = "\n".join(_step(f"{number}. " if len(steps) > 1 else "- ", entry) for number, entry in enumerate(steps, 1))
    return f"{_thanks(triage)} {opening}\n\n{listed}"


def _step(marker: str, entry: Shortfall) -> str:
    text = f"{marker}{as_markdown(f'{entry.fact} {entry.fix}'.strip())}"
    if not entry.citation:
        return text
    quote = markdown_text(_shortened(entry.citation.text, _LONGEST_QUOTE))
    return f"{text}\n{' ' * len(marker)}> “{quote}” ({markdown_text(entry.citation.path)})"


def _read_first(triage: Triage) -> str:
    return f"Read {triage.guide}, then" if triage.guide else "Please"


def _prompt(*lines: str) -> str:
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
