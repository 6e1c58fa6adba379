"""API keys: which one a server gets, and keeping all of them out of what is shown or stored."""

import os
from collections.abc import Iterable

from prgate.core.user_settings import ModelSettings

_USUAL = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}
_OF_AGENTS = (
    "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "CODEX_API_KEY", "AZURE_OPENAI_API_KEY", "GEMINI_API_KEY",
    "GOOGLE_API_KEY", "COPILOT_GITHUB_TOKEN", "CURSOR_API_KEY", "CODERABBIT_API_KEY",
)  # fmt: skip
_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")
# Placeholders such as "none", and a test database's password such as "postgres", are also ordinary words in a reply.
_SHORTEST_SECRET = 8
_LONGEST_WORD = 12


def key_variable(settings: ModelSettings) -> str:
    """The variable that holds a model's key.

    The provider's usual variable is read only for the provider's own server, never for a `base-url`.
    """
    return settings.api_key_env or ("" if settings.base_url else _USUAL.get(settings.kind, ""))


def all_key_variables(models: Iterable[ModelSettings]) -> set[str]:
    """The variables that hold these models' keys, and those that the providers' and the agents' own tools read."""
    return {*_USUAL.values(), *_OF_AGENTS, *filter(None, map(key_variable, models))}


def key_of(settings: ModelSettings) -> str:
    return os.environ.get(key_variable(settings), "").strip()


def without_keys(text: str, variables: Iterable[str] = ()) -> str:
    """Text with every key masked, since servers and programs echo keys in their errors.

    `variables` names further secrets, beside those whose names show it.
    """
    declared = [os.environ.get(name, "").strip() for name in variables]
    guessed = [value.strip() for name, value in os.environ.items() if name.upper().endswith(_SECRET_ENDINGS)]
    for secret in sorted([*declared, *(value for value in guessed if not _is_a_word(value))], key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[key]")
    return text


def _is_a_word(value: str) -> bool:
    return value.isalpha() and value.islower() and len(value) <= _LONGEST_WORD
