"""A loopback server that speaks OpenAI's and Anthropic's wire formats, and misbehaves on request."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG, TRICKLE, DROP = "hang", "trickle", "drop"
_ENDINGS = {"done": ("stop", "end_turn"), "cut": ("length", "max_tokens"), "refused": ("content_filter", "refusal")}


class Says(NamedTuple):
    """A completion in the caller's format. By default the whole prompt is counted, at four characters a token."""

    text: str
    ending: str = "done"
    prompt_tokens: int | None = None


class Status(NamedTuple):
    code: int
    body: object = {"error": {"message": "try later"}}
    headers: dict = {"retry-after-ms": "1"}  # noqa: RUF012


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        server = self.server
        server.requests.append(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        step = server.script[min(len(server.requests), len(server.script)) - 1]
        if step == HANG:
            server.closing.wait()
        elif step == TRICKLE:
            self._head(200, 10**6, {})
            with suppress(OSError):
                while not server.closing.wait(0.05):
                    self.wfile.write(b" ")
        elif step != DROP:
            step = Status(200, self._completion(step, body), {}) if isinstance(step, Says) else step
            data = step.body if isinstance(step.body, bytes) else json.dumps(step.body).encode()
            self._head(step.code, len(data), step.headers)
            with suppress(OSError):
                self.wfile.write(data)

    def _completion(self, says, request):
        read = len(request["messages"][0]["content"]) // 4 if says.prompt_tokens is None else says.prompt_tokens
        openai, anthropic = _ENDINGS.get(says.ending, (says.ending,) * 2)
        if self.path.endswith("/messages"):
            blocks = [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": says.text}]
            counts = {"input_tokens": min(read, 3), "cache_read_input_tokens": max(0, read - 3), "output_tokens": 7}
            return {
                "type": "message",
                "role": "assistant",
                "content": blocks,
                "stop_reason": anthropic,
                "usage": counts,
            }
        choice = {"finish_reason": openai, "message": {"role": "assistant", "content": says.text, "refusal": None}}
        return {"choices": [choice], "usage": {"prompt_tokens": read, "completion_tokens": 7}}

    def _head(self, code, length, headers):
        self.send_response(code)
        for name, value in {"content-type": "application/json", "content-length": length, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def model_server():
    """Set `script` to its answers in turn; the last one repeats. `requests` is what it was sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests, server.closing = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
