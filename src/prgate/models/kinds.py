"""The table of model kinds."""

from typing import NamedTuple

from prgate.models import anthropic_api, openai_api, programs
from prgate.models.call import Complete


class Backend(NamedTuple):
    """One kind of model.

    `needs` is the setting that it cannot do without, `sdk` the package and `program` the command that it runs.
    """

    complete: Complete
    family: str = ""
    needs: str = ""
    sdk: str = ""
    program: str = ""


KINDS = {
    "openai": Backend(openai_api.complete, "openai", needs="model", sdk="openai"),
    "anthropic": Backend(anthropic_api.complete, "anthropic", needs="model", sdk="anthropic"),
    "command": Backend(programs.command, needs="command"),
    "claude": Backend(programs.claude, "anthropic", program="claude"),
    "codex": Backend(programs.codex, "openai", program="codex"),
    "gemini": Backend(programs.gemini, "google", program="gemini"),
}
