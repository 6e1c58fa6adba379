"""What rules read from a guide, as `[[require]]` records."""

from collections.abc import Iterator

from prgate.core.requirement import ChangeType, Condition, Requirement, Source
from prgate.features.triage.guide.model import Citation, Guide, Provision
from prgate.features.triage.steps.catalog import STEPS, record_of
from prgate.requirements.change_types import ChangeClass, ChangeKind
from prgate.requirements.sources import quote_at

_TYPES: dict[ChangeKind, ChangeType] = {
    "fix": "fix", "feature": "feature", "docs": "docs", "typo": "typo", "tests": "test", "refactor": "refactor",
    "style": "style", "translation": "translation", "new-dependency": "new-dependency", "bump": "dependency",
    "ci": "chore", "breaking": "breaking",
}  # fmt: skip
# A record needs a number where a guide says "large". These err toward asking less.
_LINES_OVER = {"": 0, "non-trivial": 100, "large": 300}


def as_records(guide: Guide) -> tuple[list[Requirement], list[Citation]]:
    """The records, and the sentences that rules read as firm but cannot put as one."""
    texts = {page.path: page.text for page in guide.pages}
    records, left_out = dict[Requirement, Requirement](), list[Citation]()
    for found in guide.asking(*STEPS, "refuses", "accepts-only"):
        path, line, text = found.citation
        made = list(_records(found))
        left_out += [] if made else [found.citation]
        for record in made:
            records.setdefault(record, record._replace(source=Source(path, quote_at(text, line, texts[path]))))
    return list(records.values()), list(dict.fromkeys(left_out))


def _records(found: Provision) -> Iterator[Requirement]:
    if found.condition or found.form == "unknown" or found.kind == "accepts-only":
        return
    # An exemption may be wider than the guide's and harm nobody, but must never be narrower.
    if any(one.kind not in _TYPES for one in found.exempt if one.size != "small"):
        return
    exempt = tuple(dict.fromkeys(_TYPES[one.kind] for one in found.exempt if one.kind in _TYPES))
    least = max((_LINES_OVER["non-trivial"] for one in found.exempt if one.kind not in _TYPES), default=0)
    record = Requirement("refused") if found.kind == "refuses" else record_of(found)
    record = record._replace(unless=Condition(types=exempt) if exempt else None)
    by_size: dict[int, list[ChangeClass]] = {}
    for topic in found.topics or (ChangeClass("any"),):
        if not topic.words and topic.size != "small" and topic.kind in (*_TYPES, "any"):
            by_size.setdefault(max(least, topic.over_lines or _LINES_OVER[topic.size]), []).append(topic)
    for lines, topics in by_size.items():
        is_any = any(topic.kind == "any" for topic in topics)
        types = () if is_any else tuple(dict.fromkeys(_TYPES[topic.kind] for topic in topics))
        yield record._replace(when=Condition(types=types, lines_over=lines or None) if types or lines else None)
