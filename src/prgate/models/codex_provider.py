"""The part of the user's Codex settings that says where a request goes. The rest can run programs, and is left out."""

import json
import os
from typing import Any

from prgate.core.toml import read_toml
from prgate.system.files import read_text

_KEPT = (
    "model", "model_provider", "model_reasoning_effort", "openai_base_url", "chatgpt_base_url",
    "cli_auth_credentials_store", "forced_login_method", "forced_chatgpt_workspace_id", "analytics",
)  # fmt: skip


def provider_flags() -> tuple[list[str], dict[str, str]]:
    """Flags for `codex`, and the variables that they name. Raises PrgateError if the settings cannot be read."""
    path = os.path.join(os.environ.get("CODEX_HOME") or os.path.expanduser("~/.codex"), "config.toml")
    config = read_toml(read_text(path), path) if os.path.exists(path) else {}
    config |= _entry(config, "profiles", "profile")
    kept = {key: config[key] for key in _KEPT if key in config}
    secrets: dict[str, str] = {}
    if provider := _entry(config, "model_providers", "model_provider"):
        kept["model_providers"] = {config["model_provider"]: _without_secrets(provider, secrets)}
    return [word for key, value in kept.items() for word in ("-c", f"{key}={_toml(value)}")], secrets


def _entry(config: dict[str, Any], table: str, chosen_by: str) -> dict[str, Any]:
    entries = config.get(table)
    entry = entries.get(str(config.get(chosen_by))) if isinstance(entries, dict) else None
    return dict(entry) if isinstance(entry, dict) else {}


def _without_secrets(provider: dict[str, Any], secrets: dict[str, str]) -> dict[str, Any]:
    """Moves a token and headers to variables, since other users of the machine can read a command line."""

    def variable(value: object) -> str:
        secrets[name := f"PRGATE_CODEX_{len(secrets)}_SECRET"] = str(value)
        return name

    if token := provider.pop("experimental_bearer_token", None):
        provider.setdefault("env_key", variable(token))
    headers, named = provider.get("http_headers"), provider.get("env_http_headers", {})
    if isinstance(headers, dict) and isinstance(named, dict):
        provider["env_http_headers"] = {name: variable(value) for name, value in headers.items()} | named
        del provider["http_headers"]
    return provider


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(entry)}" for key, entry in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)
