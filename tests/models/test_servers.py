"""Both SDKs against a loopback server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from prgate.core.user_settings import ModelSettings
from prgate.features.evaluation.run.judge import judge_questions
from prgate.models.call import Reply, Usage
from prgate.models.keys import key_variable
from prgate.models.servers import unless_cut
from prgate.system.deadline import Deadline
from tests.models.asking import GREEN, QUESTION, asked
from tests.support.model_server import DROP, HANG, TRICKLE, Says, Status, model_server
from tests.support.models import Models
from tests.support.processes import eventually
from tests.support.sandbox import GOOD

KEY = "not-a-real-key-0123456789"


@pytest.fixture(params=["openai", "anthropic"])
def kind(request):
    return request.param


@pytest.fixture
def serve(box, kind):
    with model_server() as server:

        def define(*script, **settings):
            server.script = script
            Models(box).add("m", kind=kind, model="small", base_url=server.url + "/v1" * (kind == "openai"), **settings)
            return server

        yield define


def test_a_request_carries_the_prompt_the_schema_and_the_key(serve, kind, monkeypatch):
    monkeypatch.setenv("MINE", KEY)
    server = serve(Says(GREEN), api_key_env="MINE")
    answer = asked()
    assert (answer.value, answer.family, answer.usage) == ("green", "", (1, len(QUESTION.prompt) // 4, 7))
    ((path, headers, body),) = server.requests
    assert headers["authorization"] == f"Bearer {KEY}"
    assert (body["model"], body["messages"]) == ("small", [{"role": "user", "content": QUESTION.prompt}])
    assert "temperature" not in body
    if kind == "openai":
        assert (path, body["response_format"]["json_schema"]["schema"]) == ("/v1/chat/completions", QUESTION.schema)
    else:
        assert (path, body["output_config"]["format"]["schema"]) == ("/v1/messages", QUESTION.schema)
        assert headers["anthropic-version"]


def test_nothing_from_the_environment_reaches_a_base_url(serve, kind, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{kind.upper()}_{name}", KEY)
    monkeypatch.setenv(f"{kind.upper()}_CUSTOM_HEADERS", f"X-Gateway: {KEY}")
    server = serve(Says(GREEN))
    monkeypatch.setenv(f"{kind.upper()}_BASE_URL", f"{server.url}/elsewhere")
    assert asked().value == "green"
    assert KEY not in str(server.requests) and server.requests[0].path.startswith("/v1")
    assert key_variable(ModelSettings(kind)) == f"{kind.upper()}_API_KEY"


@pytest.mark.parametrize("variable", ["MINE", KEY])
def test_a_missing_key_makes_no_request(serve, variable):
    server = serve(Says(GREEN), api_key_env=variable)
    reason = asked().reason
    assert "is not set" in reason and KEY not in reason and not server.requests


@pytest.mark.parametrize("hiccup", [Status(429), Status(529), Status(503), DROP])
def test_a_passing_fault_is_retried(serve, hiccup):
    serve(hiccup, Says(GREEN))
    assert asked().value == "green"


@pytest.mark.parametrize(
    ("step", "reason", "requests"),
    [
        (Status(429), "answered 429: try later", 3),
        (Status(529, {"type": "error", "error": {"message": "Overloaded"}}), "answered 529: Overloaded", 3),
        (Status(400, {"error": {"message": "exceeds the context"}}), "400: exceeds the context", 1),
        (Status(307, headers={"location": "/moved"}), "answered 307", 1),
        (Status(200, b"<html>Sign in</html>"), "not what this kind of API gives", 1),
        (Status(200, {"error": "busy"}), "not what this kind of API gives", 1),
        (Status(200, b" " * (17 << 20)), "more than 16 MiB", 1),
        (Says(GREEN, "refused"), "it refused", 1),
        (Says(GREEN, "cut"), "cut off", 1),
        (Says(GREEN, "schema_enforcement_failed"), "stopped early (schema_enforcement_failed)", 1),
        (Says(""), "malformed twice: it is empty", 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_never_an_answer(serve, step, reason, requests):
    server = serve(step)
    assert reason in asked().reason
    assert len(server.requests) == requests


@pytest.mark.parametrize("kind", ["openai"])
def test_a_refusal_beside_a_normal_ending_is_a_refusal(serve):
    serve(Status(200, {"choices": [{"finish_reason": "stop", "message": {"content": GREEN, "refusal": "No."}}]}))
    assert asked().reason == "m: it refused: No."


@pytest.mark.parametrize("step", [HANG, TRICKLE, Status(429, headers={"retry-after": "50"})], ids=str)
def test_the_timeout_bounds_the_whole_call(serve, step):
    serve(step, timeout=0.5)
    assert asked().reason == "m: it timed out after 0.5 s"


def test_another_thread_can_cancel(serve):
    server, deadline = serve(HANG), Deadline()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(asked, deadline=deadline)
        eventually(lambda: server.requests)
        deadline.cancel()
        assert outcome.result().reason == "m: it was cancelled"


@pytest.mark.parametrize("status", [400, 422])
def test_a_server_without_schemas_is_asked_without_one(serve, status):
    server = serve(Status(status, {"error": {"message": "json_schema is not supported"}}), Says(GREEN))
    assert asked().value == "green"
    assert ["schema" in json.dumps(request.body) for request in server.requests] == [True, False]


def test_a_silently_cut_prompt_is_no_answer(serve):
    long = QUESTION._replace(prompt="".join(question.prompt for question in list(judge_questions().values())[:3]))
    whole = len(long.prompt) // 4
    serve(Says(GREEN, prompt_tokens=whole // 2), Says(GREEN, prompt_tokens=whole), Says(GREEN, prompt_tokens=0))
    assert "it cut the prompt" in asked(question=long).reason
    assert asked(question=long).value == "green"
    assert asked(question=long).value == "green", "a server that does not count is taken at its word"


@pytest.mark.parametrize("word", ["internationalisation ", "हिन्दी ", "résumé ", "=" * 79 + "\n", " " * 40 + "x\n"])
def test_one_token_a_word_is_not_taken_for_a_cut(word):
    assert not unless_cut(Reply(usage=Usage(1, 1000)), word * 1000).failure


@pytest.mark.parametrize("kind", ["openai"])
def test_an_echoed_key_reaches_no_output_or_file(box, serve):
    box.start_feature({"prgate.toml": 'judge = "m"\n'})
    box.write({"body.md": GOOD})
    leak = {"verdict": "rewrite", "rewrites": [{"line": 1, "was": "", "now": f"Your key is {KEY}."}]}
    replies = [Says(json.dumps(leak)), Says('{"verdict": "pass", "rewrites": []}')]
    serve(Status(401, {"error": {"message": f"Wrong key: {KEY}"}}), *replies, api_key_env="MINE")
    runs = [
        box.prgate(*args, "body.md", env={"MINE": KEY}, code=code)
        for args, code in ((["judge"], 2), (["judge", "--apply"], 1), (["receipt", "write"], 0))
    ]
    assert "Wrong key: [key]" in runs[0].stderr and "Your key is [key]" in runs[1].stdout
    assert not any(KEY in run.stdout + run.stderr for run in runs)
    assert not [path for path in box.home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
