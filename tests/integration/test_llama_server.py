"""The two server kinds against a real llama-server. Its model is too small to judge: only the protocol is tested."""

import json
import socket
import subprocess
import sys
import time

import httpx
import pytest

from prgate.features.evaluation.run.judge import judge_questions
from prgate.models.call import Reply, Usage
from prgate.models.servers import unless_cut
from tests.integration.programs import INSTALL_ENVIRONMENT, PREFIX, program
from tests.models.asking import QUESTION, asked
from tests.support.models import Models
from tests.support.sandbox import GOOD, PROJECT

KEY = "not-a-real-key-0123456789"
CONTEXT = 2304
KINDS = {"openai": "/v1", "anthropic": ""}


@pytest.fixture(scope="module")
def weights():
    path = PREFIX / "share" / "prgate" / "smollm2-135m-instruct.gguf"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        convert = [sys.executable, "-m", "tests.integration.small_model", path]
        subprocess.run(convert, cwd=PROJECT, env=INSTALL_ENVIRONMENT, check=True)
    return path


@pytest.fixture(scope="module")
def url(weights, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} -c {CONTEXT} -n 60 -np 1 -t 1 --temp 0 --offline --no-ui --api-key {KEY}"
    log = tmp_path_factory.mktemp("llama") / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [program("llama-server"), "-m", weights, *flags.split()], stdout=output, stderr=output
        )
    with server:
        try:
            give_up = time.monotonic() + 180
            while not is_up(f"http://127.0.0.1:{port}"):
                assert server.poll() is None and time.monotonic() < give_up, log.read_text()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def is_up(url):
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.fixture
def define(box, url, monkeypatch):
    monkeypatch.setenv("LLAMA", KEY)

    def define(kind="openai", **settings):
        Models(box).add("m", kind=kind, model="smol", base_url=url + KINDS[kind], api_key_env="LLAMA", **settings)

    return define


def test_the_schema_holds_the_model_to_a_valid_answer(define):
    define()
    answer = asked()
    assert answer.value in ("red", "green")
    assert answer.usage.calls == 1 and answer.usage.input_tokens > 9 and answer.usage.output_tokens > 3


@pytest.mark.parametrize("kind", KINDS)
def test_the_model_reads_the_prompt(define, kind):
    define(kind)
    question = QUESTION._replace(prompt="What is the capital of France? Answer in one word.", schema={}, read=str)
    assert "Paris" in asked(question=question).value


@pytest.mark.parametrize("kind", KINDS)
def test_a_prompt_over_the_context_is_a_failure(define, kind):
    define(kind)
    reason = asked(question=QUESTION._replace(prompt="grass " * CONTEXT * 2)).reason
    assert "answered 400" in reason and "context" in reason


def test_a_reply_that_runs_out_of_tokens_is_cut_off(define):
    define()
    endless = {"type": "array", "items": {"type": "integer"}, "minItems": 100}
    assert asked(question=QUESTION._replace(schema=endless)).reason == "m: its reply was cut off"


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_key_is_a_failure(define, kind, monkeypatch):
    define(kind)
    monkeypatch.setenv("LLAMA", "another-key-altogether")
    assert "answered 401" in asked().reason


def test_the_guard_tells_a_whole_prompt_from_half_by_a_real_tokenizer(url):
    sources = [(PROJECT / name).read_text("utf-8") for name in ("LICENSE", "tests/conftest.py")]
    dense = (PROJECT / "pyproject.toml").read_text("utf-8")  # names of several tokens each, so more must be cut
    for prompt in [*(question.prompt for question in judge_questions().values()), *sources, dense]:
        counted = httpx.post(
            f"{url}/tokenize", json={"content": prompt}, headers={"Authorization": f"Bearer {KEY}"}, trust_env=False
        )
        tokens = len(counted.json()["tokens"])
        assert not unless_cut(Reply(usage=Usage(1, tokens)), prompt).failure
        assert unless_cut(Reply(usage=Usage(1, tokens // (3 if prompt is dense else 2))), prompt).failure


def test_a_receipt_needs_the_real_model_to_pass_the_text(box, define):
    define(timeout=280)
    box.start_feature({"prgate.toml": 'judge = "m"\n'})
    box.write({"body.md": GOOD})
    run = box.prgate("receipt", "write", "body.md", "--json", env={"LLAMA": KEY})
    result = json.loads(run.stdout)
    # What so small a model says is chance. It must have read the prompt, and only its pass may earn the receipt.
    assert result.get("judge") == "m" or "its reply was" in result["error"]
    assert box.json("receipt", "check", "body.md")["status"] == ("valid" if run.returncode == 0 else "never-scored")


def test_the_audit_runs_on_the_real_model_and_only_a_whole_verified_reply_counts(box, define):
    define(timeout=280)
    box.start_feature({"prgate.toml": 'audit = "m"\n'})
    # More statements than its 60 tokens can answer, so whatever it says is a bad reply.
    box.write({"body.md": GOOD + "\n" + "".join(f"- Zone {n} keeps its hour\n" for n in range(12))})
    result = box.json("receipt", "write", "body.md", env={"LLAMA": KEY}, code=2)
    assert "its reply was" in result["error"]
    assert box.json("receipt", "check", "body.md")["status"] == "never-scored"
    box.write({"body.md": GOOD})
    result = box.json("audit", "body.md", env={"LLAMA": KEY})
    # What it says of one statement is chance. It must have read the prompt, and been held to the reply's form.
    assert "its reply was" in result.get("error", "") or result["coverage"]["statements"] <= 1


def test_a_slow_answer_times_out(define):
    define(timeout=0.1)
    assert asked(question=QUESTION._replace(prompt="grass " * 2000)).reason == "m: it timed out after 0.1 s"
