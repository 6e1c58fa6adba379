"""A loopback model that streams in each agent's wire format, and takes one step of a script for each tool result."""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Call(NamedTuple):
    """A tool call. Text in place of a table of arguments is a script for Codex's tool `exec`."""

    tool: str
    arguments: dict | str


class Refusal(NamedTuple):
    code: int
    message: str


class Wire(NamedTuple):
    """How one API carries tool results, and streams a step, which is a Call or the text of an answer."""

    results: Callable
    events: Callable


def _text(content):
    if isinstance(content, list):
        return "\n".join(part.get("text", "") for part in content)
    return content or ""


def _anthropic_results(body):
    blocks = [block for turn in body["messages"] if isinstance(turn["content"], list) for block in turn["content"]]
    return [_text(block.get("content")) for block in blocks if block["type"] == "tool_result"]


def _anthropic_events(step, call_id):
    usage = {"input_tokens": 90, "output_tokens": 8}
    message = {"id": f"msg_{call_id}", "type": "message", "role": "assistant", "model": "m", "content": []}
    if isinstance(step, Call):
        block, stop = {"type": "tool_use", "id": call_id, "name": step.tool, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
    else:
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}, "end_turn"
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


def _responses_results(body):
    return [_text(item["output"]) for item in body["input"] if item.get("type", "").endswith("call_output")]


def _responses_events(step, call_id):
    if not isinstance(step, Call):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step}]}
    elif isinstance(step.arguments, str):
        item = {"type": "custom_tool_call", "call_id": call_id, "name": step.tool, "input": step.arguments}
    else:
        item = {"type": "function_call", "call_id": call_id, "name": step.tool, "arguments": json.dumps(step.arguments)}
    usage = {"input_tokens": 90, "output_tokens": 8, "total_tokens": 98}
    yield {"type": "response.created", "response": {"id": call_id}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": call_id, "usage": usage}}


def _gemini_results(body):
    parts = [part for turn in body["contents"] for part in turn["parts"] if "functionResponse" in part]
    return ["\n".join(map(str, part["functionResponse"]["response"].values())) for part in parts]


def _gemini_events(step, call_id):
    part = {"functionCall": {"name": step.tool, "args": step.arguments}} if isinstance(step, Call) else {"text": step}
    yield {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 90, "candidatesTokenCount": 8, "totalTokenCount": 98},
    }


def _chat_results(body):
    return [_text(turn["content"]) for turn in body["messages"] if turn["role"] == "tool"]


def _chat_events(step, call_id):
    if isinstance(step, Call):
        function = {"name": step.tool, "arguments": json.dumps(step.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": call_id, "type": "function", "function": function}]}
    else:
        delta = {"content": step}
    chunk = {"id": call_id, "object": "chat.completion.chunk", "created": 0, "model": "m"}
    stop = "tool_calls" if isinstance(step, Call) else "stop"
    yield chunk | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": stop}]}


_WIRES = {
    "/messages": Wire(_anthropic_results, _anthropic_events),
    "/responses": Wire(_responses_results, _responses_events),
    ":streamGenerateContent": Wire(_gemini_results, _gemini_events),
    "/chat/completions": Wire(_chat_results, _chat_events),
}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data = self.rfile.read(int(self.headers.get("content-length", 0)))
        wire = next((wire for end, wire in _WIRES.items() if self.path.partition("?")[0].endswith(end)), None)
        if not wire:
            return self._send(404, "application/json", "{}")
        model, body = self.server, json.loads(data)
        model.requests.append(body)
        model.headers = self.headers
        results = wire.results(body)
        model.results = max(model.results, results, key=len)
        step = model.script[len(results)] if len(results) < len(model.script) else "Done."
        step = step(results) if callable(step) else step
        if isinstance(step, Refusal):
            error = {"type": "invalid_request_error", "code": step.code, "message": step.message}
            return self._send(step.code, "application/json", json.dumps({"type": "error", "error": error}))
        events = [
            (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
            for event in wire.events(step, f"call_{len(results)}")
        ]
        end = "data: [DONE]\n\n" if wire.events is _chat_events else ""
        return self._send(200, "text/event-stream", "".join(events) + end)

    def do_GET(self):
        self._send(404, "application/json", "{}")

    def _send(self, code, kind, text):
        with suppress(OSError):
            self.send_response(code)
            self.send_header("content-type", kind)
            self.send_header("content-length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@contextmanager
def scripted_model():
    """Set `script` to its steps: a Call, a Refusal, text, or a function from the results so far to one of those.

    `results` is what the agent said of each call, and `requests` is all that it sent. `headers` are its last.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as model:
        model.script, model.requests, model.results = [], [], []
        model.url = f"http://127.0.0.1:{model.server_port}"
        threading.Thread(target=model.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield model
        finally:
            model.shutdown()
