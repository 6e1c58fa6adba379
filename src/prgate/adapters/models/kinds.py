"""The table of model kinds."""

from typing import NamedTuple

from prgate.adapters.models import anthropic_api, openai_api, programs
from prgate.adapters.models.call import Complete


class Kind(NamedTuple):
    """`needs` is the setting that it cannot do without, `sdk` the package and `program` the command that it runs."""

    complete: Complete
    family: str = ""
    needs: str = ""
    sdk: str = ""
    program: str = ""


KINDS = {
    "openai": Kind(openai_api.complete, "openai", needs="model", sdk="openai"),
    "anthropic": Kind(anthropic_api.complete, "anthropic", needs="model", sdk="anthropic"),
    "command": Kind(programs.command, needs="command"),
    "claude": Kind(programs.claude, "anthropic", program="claude"),
    "codex": Kind(programs.codex, "openai", program="codex"),
    "gemini": Kind(programs.gemini, "google", program="gemini"),
}
