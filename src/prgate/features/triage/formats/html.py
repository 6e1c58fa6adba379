"""One self-contained page. Its policy lets only its own script run, and loads nothing."""

from base64 import b64encode
from datetime import datetime
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from prgate.features.triage.formats import blocks, filters, outline
from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.groups import ORDER, groups_of
from prgate.features.triage.result import Queue, Triage
from prgate.formats.plain import printable_lines


def render_one(triage: Triage, notes: tuple[str, ...], made_at: datetime | None = None) -> str:
    return render_queue(Queue(outline.name_of(triage), (triage,), notes, made_at=made_at))


def render_queue(queue: Queue) -> str:
    script = _resource("page.js")
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable_lines(value) if type(value) is str else value,
    )
    groups = groups_of(queue)
    return environment.from_string(_resource("page.html")).render(
        queue=queue,
        groups=groups,
        total=sum(len(group.members) for group in groups),
        listed={triage.heading.number for group in groups for triage in group.members},
        order=ORDER,
        outline=outline,
        blocks=blocks,
        filters=filters,
        comment_of=triage_comment,
        style=_resource("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _resource(name: str) -> str:
    return (files("prgate.features.triage.formats") / "page" / name).read_text("utf-8")
