"""What the two SDKs share: one request within a deadline, its errors in words, and the guard against a cut prompt."""

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from importlib import import_module
from threading import Lock, Thread
from typing import Any

from msgspec import DecodeError

from prgate.core.regex import Regex
from prgate.core.user_settings import ModelSettings
from prgate.models.call import Reply
from prgate.models.keys import key_of
from prgate.system.deadline import TICK, Deadline
from prgate.system.process import OUTPUT_LIMIT

Send = Callable[..., AbstractContextManager[Any]]

# The SDKs import their own parts on first use, which can deadlock when two threads do it at once.
_IMPORTING = Lock()
_PLAIN_HEADERS = ("host", "accept", "content-", "connection", "user-agent", "anthropic-version", "x-stainless-")
_SCHEMA_WORDS = ("response_format", "json_schema", "output_config", "structured output")
# Common tokenizers merge nothing across these pieces, so a prompt has about this many tokens at the least.
# All that is not ASCII counts as letters: vowel signs would otherwise split the words of Hindi or Thai.
_MARK = r"[!-/:-@\[-`{-~]"
_PIECE = Regex(rf"{_MARK}?(?:[A-Za-z]|[^\x00-\x7f\s]){{1,20}}|[0-9]{{1,3}}|{_MARK}{{1,80}}")
_LEAST_SHARE = 0.85


def load_sdk(name: str) -> Any:
    with _IMPORTING:
        return import_module(name)


def call_server(
    settings: ModelSettings,
    deadline: Deadline,
    connect: Callable[[Any, dict[str, Any]], Send],
    request: Mapping[str, Any],
    schema_part: Mapping[str, Any],
    read: Callable[[bytes], Reply],
) -> Reply:
    """One request to a model's server.

    `connect` makes the SDK's client from our options, and `read` reads the body of a successful response.

    `schema_part` is the part of the request that asks for a schema. A server that rejects it is asked once without.
    """
    sdk = load_sdk(settings.kind)
    http = sdk.DefaultHttpxClient(follow_redirects=False, event_hooks={"request": [_header_filter(settings)]})
    options = {"api_key": key_of(settings) or "none", "http_client": http, "timeout": min(settings.timeout, 1e6)}
    replies: list[Reply] = []

    def work() -> None:
        try:
            with _IMPORTING:
                send = connect(sdk, options)
            try:
                body = _body(send(**request, **schema_part))
            except (sdk.BadRequestError, sdk.UnprocessableEntityError) as fault:
                if not any(word in str(fault).lower() for word in _SCHEMA_WORDS):
                    raise
                body = _body(send(**request))
            replies.append(read(body))
        except Exception as fault:  # whatever an SDK or a server does, the model has failed and the next is tried
            replies.append(Reply(failure=_explain(sdk, fault)))

    # The SDK's timeout is for each read, so a server that trickles, or asks for a long wait, would outlast it.
    worker = Thread(target=work, daemon=True)
    with http:
        worker.start()
        while worker.is_alive() and not deadline.ended:
            worker.join(TICK)
        if not replies or (replies[0].failure and deadline.ended):
            return Reply(failure=deadline.ended)
    return replies[0]


def unless_cut(reply: Reply, prompt: str) -> Reply:
    """The reply, or a failure if its token count shows that the server cut the prompt, as Ollama does."""
    counted, least = reply.usage.input_tokens, sum(1 for _ in _PIECE.finditer(prompt))
    if reply.failure or not 0 < counted < least * _LEAST_SHARE:
        return reply
    return reply._replace(
        failure=f"the server read {counted:,} tokens of a prompt that has about {least:,} or more, so it cut the "
        "prompt: raise its context length (Ollama: OLLAMA_CONTEXT_LENGTH), or set the model's 'context' to fit it"
    )


def _header_filter(settings: ModelSettings) -> Callable[[Any], None]:
    """A request hook that removes the credentials which the SDKs add from the environment.

    A `base-url` gets its own key and nothing else.
    """

    def apply(request: Any) -> None:
        if settings.base_url:
            for name in [name for name in request.headers if not name.lower().startswith(_PLAIN_HEADERS)]:
                del request.headers[name]
            if key := key_of(settings):
                request.headers["Authorization"] = f"Bearer {key}"

    return apply


def _body(exchange: AbstractContextManager[Any]) -> bytes:
    body = bytearray()
    with exchange as response:
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > OUTPUT_LIMIT:
                raise OverflowError
    return bytes(body)


def _explain(sdk: Any, fault: Exception) -> str:
    if isinstance(fault, sdk.APIStatusError):
        return f"the server answered {fault.status_code}: {_message(fault.body) or 'no reason given'}"
    if isinstance(fault, sdk.APIConnectionError):
        return f"the server cannot be reached: {fault.__cause__ or fault}"
    if isinstance(fault, DecodeError):
        return f"the server's response is not what this kind of API gives ({fault}); check 'kind' and 'base-url'"
    if isinstance(fault, OverflowError):
        return f"the server sent more than {OUTPUT_LIMIT >> 20} MiB"
    return f"the call failed: {type(fault).__name__}: {fault}"


def _message(body: object) -> str:
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return body if isinstance(body, str) else json.dumps(body) if body else ""
