"""The user's own file. Only it, or `--config`, may say what to run and where to send a key."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from prgate.core.platform_names import ForgeKind
from prgate.core.settings import About

ModelKind = Literal["openai", "anthropic", "command", "claude", "codex", "gemini"]


class ModelSettings(NamedTuple):
    kind: Annotated[ModelKind, About("How the model is reached.")]
    model: Annotated[str, About("The model's name at its provider.")] = ""
    base_url: Annotated[str, About("The server, for `openai` and `anthropic`.")] = ""
    api_key_env: Annotated[str, About("The environment variable that holds the key.")] = ""
    command: Annotated[tuple[str, ...], About("The program and its arguments; for an agent CLI, its path.")] = ()
    family: Annotated[str, About("Who made the model, for `require-cross-model`.")] = ""
    tier: Annotated[str, About("A label of your own, for `tiers`.")] = ""
    timeout: Annotated[float, About("Seconds that one answer may take.", minimum=0.1)] = 300
    context: Annotated[int | None, About("Characters of prompt that the model can take.", minimum=1)] = None
    fallback: Annotated[tuple[str, ...], About("Models to try, in order, when this one fails.")] = ()


class ForgeSettings(NamedTuple):
    kind: Annotated[ForgeKind, About("Which forge runs on this host.")]
    api_url: Annotated[str, About("The API's base URL, where it is not the usual one for the host.")] = ""
    token_env: Annotated[str, About("The environment variable that holds this host's token.")] = ""


class UserSettings(NamedTuple):
    models: Annotated[Mapping[str, ModelSettings], About("Models, by the name that policy uses.")] = {}
    forges: Annotated[Mapping[str, ForgeSettings], About("Self-hosted forges, by host (and port).")] = {}
    state_dir: Annotated[str, About("Where receipts and the ledger are kept, in place of the git folder.")] = ""
