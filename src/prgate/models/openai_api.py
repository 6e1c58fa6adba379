"""OpenAI's chat completions, which Ollama, llama.cpp and vLLM also serve.

No temperature or token limit is sent: servers disagree on their names, and reasoning models reject them.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from prgate.core.user_settings import ModelSettings
from prgate.models.call import Reply, Usage
from prgate.models.servers import Send, call_server, unless_cut
from prgate.system.deadline import Deadline

_OWN_SERVER = "https://api.openai.com/v1"
_ENDINGS = {"stop": "", "length": "its reply was cut off", "content_filter": "it refused: a content filter stopped it"}


class _ChatMessage(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _ChatMessage
    finish_reason: str | None = None


class _ChatUsage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _ChatUsage | None = None


def complete(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    def connect(sdk: Any, options: dict[str, Any]) -> Send:
        client = sdk.OpenAI(base_url=settings.base_url or _OWN_SERVER, **options)
        send: Send = client.chat.completions.with_streaming_response.create
        return send

    request = {"model": settings.model, "messages": [{"role": "user", "content": prompt}]}
    form = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
    return unless_cut(call_server(settings, deadline, connect, request, {"response_format": form}, _read), prompt)


def _read(body: bytes) -> Reply:
    completion = msgspec.json.decode(body, type=_Completion)
    counts = completion.usage or _ChatUsage()
    usage = Usage(1, counts.prompt_tokens or 0, counts.completion_tokens or 0)
    if not completion.choices:
        return Reply(failure="the server sent no reply", usage=usage)
    message, ending = completion.choices[0].message, completion.choices[0].finish_reason or "no reason"
    if message.refusal:
        return Reply(failure=f"it refused: {message.refusal}", usage=usage)
    return Reply(message.content or "", _ENDINGS.get(ending, f"it stopped early ({ending})"), usage)
