"""The forms that a title, or a commit's first line, can be held to."""

import re

from prgate.core.regex import Regex
from prgate.core.requirement import Requirement, SubjectFormat
from prgate.descriptions.title import has_ticket, without_draft_mark
from prgate.requirements.kind import Breach

SUBJECT_NEEDS = ("format", "types", "scopes", "pattern", "max_chars")
STARTS_WITH_EMOJI = Regex(r"[\u2190-\u2bff\U0001f000-\U0001faff]|:\w+:")

_CONVENTIONAL = Regex(r"(?P<type>[A-Za-z][\w-]*)(?:\((?P<scope>[^()]+)\))?!?: \S")
_SHAPES: dict[SubjectFormat, tuple[Regex, str]] = {
    "conventional": (_CONVENTIONAL, "the Conventional Commits form, `type(scope): summary`"),
    "prefix": (Regex(r"[^\s:]+(?:, ?[^\s:]+)*: \S"), "the form `area: summary`"),
    "emoji": (STARTS_WITH_EMOJI, "one that starts with an emoji"),
    "bracket": (Regex(r"\[[^\[\]]+\]"), "the form `[area] summary`"),
    "area": (Regex(r"\[[^\[\]]+\]|[^:]{1,40}: \S|\S+ [-–—] "), "one that starts with the area that it changes"),
}


def fault_in(text: str, record: Requirement) -> Breach | None:
    """The fact continues "The title", and the fix continues "Change it to". None when the text has the form."""
    subject = without_draft_mark(text)
    form = form_of(record)
    if form == "ticket":
        if not has_ticket(text):
            return Breach("has no ticket's key", "one with the ticket's key, such as `ABC-123`")
    elif form and not _SHAPES[form][0].match(subject):
        types = f", where the type is {_one_of(record.types)}" if record.types else ""
        return Breach("is not in the format that this project asks for", _SHAPES[form][1] + types)
    if parts := _CONVENTIONAL.match(subject):
        scopes = [scope.strip() for scope in (parts["scope"] or "").split(",") if scope.strip()]
        for what, used, allowed in (("type", [parts["type"]], record.types), ("scope", scopes, record.scopes)):
            if allowed and (wrong := [one for one in used if one.lower() not in map(str.lower, allowed)]):
                return Breach(
                    f"has the {what} `{wrong[0]}`, which is not allowed", f"have the {what} {_one_of(allowed)}"
                )
    if record.pattern and not (re.search(record.pattern, text) or re.search(record.pattern, subject)):
        return Breach("is not in the format that this project asks for", f"match `{record.pattern}`")
    if record.max_chars and len(text) > record.max_chars:
        return Breach(
            f"has {len(text)} characters, and the limit is {record.max_chars}",
            f"{record.max_chars} characters or fewer",
        )
    return None


def form_of(record: Requirement) -> SubjectFormat | None:
    return record.format or ("conventional" if record.types or record.scopes else None)


def _one_of(names: tuple[str, ...]) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} or {last}" if others else last
