"""Anthropic's Messages API."""

from collections.abc import Mapping
from typing import Any

import msgspec

from prgate.core.user_settings import ModelSettings
from prgate.models.call import Reply, Usage
from prgate.models.servers import Send, call_server, unless_cut
from prgate.system.deadline import Deadline

_OWN_SERVER = "https://api.anthropic.com"
# The API needs a limit, and thinking counts toward it.
_MOST_TOKENS = 16_000
_ENDINGS = {
    "end_turn": "",
    "max_tokens": "its reply was cut off",
    "model_context_window_exceeded": "its reply was cut off",
    "refusal": "it refused",
}


class _ContentBlock(msgspec.Struct):
    type: str
    text: str = ""


class _MessageUsage(msgspec.Struct):
    input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    output_tokens: int | None = None


class _AnthropicMessage(msgspec.Struct):
    content: list[_ContentBlock]
    stop_reason: str | None = None
    usage: object = None


def complete(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    def connect(sdk: Any, options: dict[str, Any]) -> Send:
        client = sdk.Anthropic(base_url=settings.base_url or _OWN_SERVER, **options)
        send: Send = client.messages.with_streaming_response.create
        return send

    request = {"model": settings.model, "max_tokens": _MOST_TOKENS, "messages": [{"role": "user", "content": prompt}]}
    form = {"format": {"type": "json_schema", "schema": schema}}
    return unless_cut(call_server(settings, deadline, connect, request, {"output_config": form}, _read), prompt)


def usage_of(counts: object) -> Usage:
    """Token counts in Anthropic's form, which Claude Code uses too.

    Cached tokens are counted apart from the rest of the prompt.
    """
    try:
        read = msgspec.convert(counts, _MessageUsage)
    except msgspec.ValidationError:
        read = _MessageUsage()
    parts = (read.input_tokens, read.cache_read_input_tokens, read.cache_creation_input_tokens)
    return Usage(1, sum(part or 0 for part in parts), read.output_tokens or 0)


def _read(body: bytes) -> Reply:
    message = msgspec.json.decode(body, type=_AnthropicMessage)
    text = "".join(block.text for block in message.content if block.type == "text")
    ending = message.stop_reason or "no reason"
    return Reply(text, _ENDINGS.get(ending, f"it stopped early ({ending})"), usage_of(message.usage))
