"""The page's filters by shortfall: each has a name in the menu, and the words that people type for it."""

from prgate.features.triage.formats.blocks import steps_for
from prgate.features.triage.result import Queue, Triage

_FILTERS = {
    "on_topic": ("Topic in doubt", "off-topic scope"),
    "follows_process": ("Missed any step", "process"),
    "issue": ("No linked issue", "discussion"),
    "size": ("Too large", "size big"),
    "title": ("Title format", ""),
    "commit-format": ("Commit format", "commit-format commits message"),
    "sign-off": ("No sign-off", "signoff sign off signed-off-by unsigned dco"),
    "ai-disclosure": ("AI not disclosed", "ai-disclosure llm"),
    "ai-ban": ("AI not accepted", "ai-ban llm"),
    "ai-co-author": ("AI as co-author", "ai-co-author coauthor co-authored-by llm"),
    "focused": ("Several changes", "unfocused split"),
    "deps": ("New dependency", "deps dependencies"),
    "tests": ("No tests", "untested"),
    "has_description": ("No description", "undescribed"),
    "blocks": ("Blocked by prgate check", "blocks"),
    "suspect": ("Suspect", "spam"),
    "related": ("Duplicate or rival", "duplicates related"),
    "changed": ("New or updated", ""),
}


def keys_of(triage: Triage) -> list[str]:
    """The filters that show this pull request."""
    steps = steps_for(triage)
    missed = ("has_description" if one.step == "description" else one.step for one in steps if one.check != "blocks")
    marks = {"suspect": triage.suspect, "related": triage.related, "changed": triage.change in ("new", "updated")}
    keys = (*(one.check for one in steps), *missed, *(key for key, holds in marks.items() if holds))
    return list(dict.fromkeys(filter(None, keys)))


def offered(queue: Queue) -> list[tuple[str, str]]:
    """Each filter that would show something, with its name. A team's own requirement goes by its id."""
    found = dict.fromkeys(key for triage in queue.triaged for key in keys_of(triage))
    return [(key, _FILTERS.get(key, (key,))[0]) for key in dict.fromkeys((*_FILTERS, *found)) if key in found]


def words_for(keys: list[str]) -> str:
    return " ".join(" ".join(_FILTERS.get(key, (key,))) for key in keys if key != "changed")
