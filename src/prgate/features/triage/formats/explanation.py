"""`--explain`: what was read from a guide."""

from prgate.features.triage.formats.outline import place_of
from prgate.features.triage.guide.acceptance import RULINGS
from prgate.features.triage.guide.model import Guide, Provision
from prgate.features.triage.side_demands import SIDE_DEMANDS
from prgate.features.triage.steps.catalog import STEPS
from prgate.formats.json import dump
from prgate.formats.plain import paint, printable
from prgate.requirements.change_types import ChangeClass

_MEANINGS = {
    **RULINGS,
    **{step.name: step.meaning for step in STEPS.values()},
    **{side.name: side.meaning for side in SIDE_DEMANDS},
}
_FORMS = {
    "conventional": "Conventional Commits",
    "prefix": "area: summary",
    "bracket": "[area] summary",
    "area": "starts with the area",
    "ticket": "has a ticket key",
    "unknown": "one that rules cannot read",
    "length": "characters",
}


def render_text(guide: Guide, *, colour: bool = False) -> str:
    lines = [paint(printable(f"Read from {', '.join(page.path for page in guide.pages)}"), "bold", colour)]
    alike: dict[str, list[Provision]] = {}
    for requirement in _ordered(guide):
        alike.setdefault(_meaning(requirement), []).append(requirement)
    for meaning, said in alike.items():
        lines += ["", paint(printable(meaning), "blue" if said[0].firm else "dim", colour)]
        lines += [f"  {printable(f'{place_of(found.citation)}: {found.citation.text}')}" for found in said]
    if not guide.provisions:
        lines += ["", "Rules found no requirement in it. They read English only; a model can read more (--model)."]
    if not guide.names_focus_areas:
        lines += ["", "It names no focus areas, so `on_topic` is unclear unless a change is one that it refuses."]
    return "\n".join(lines) + "\n"


def render_json(guide: Guide) -> str:
    requirements = [
        {
            "kind": found.kind,
            "firm": found.firm,
            "scope": [topic.name for topic in found.topics],
            "exempt": [topic.name for topic in found.exempt],
            "condition": found.condition or None,
            "form": found.form or None,
            "limit": found.limit or None,
            **found.citation._asdict(),
        }
        for found in _ordered(guide)
    ]
    paths = [page.path for page in guide.pages]
    return dump({"files": paths, "names_focus_areas": guide.names_focus_areas, "requirements": requirements})


def _ordered(guide: Guide) -> list[Provision]:
    order = list(_MEANINGS)
    return sorted(guide.provisions, key=lambda requirement: order.index(requirement.kind))


def _meaning(found: Provision) -> str:
    text = _MEANINGS[found.kind]
    if found.form:
        form = "starts with an emoji" if "emoji" in found.terms else _FORMS.get(found.form, found.form)
        text += f": at most {found.limit:,} {form}" if found.limit else f": {form}"
    if found.kind == "size" and found.terms:
        text += f", not counting {' or '.join(found.terms)} files"
    if found.topics:
        text += f"{':' if found.kind in RULINGS else ', for'} {_names(found.topics)}"
    if found.exempt:
        text += f"; not for {_names(found.exempt)}"
    if found.condition:
        text += f"; rules cannot tell when it applies ({found.condition})"
    return text if found.firm else f"{text}; advice only"


def _names(topics: tuple[ChangeClass, ...]) -> str:
    return ", ".join(dict.fromkeys(topic.name for topic in topics))
