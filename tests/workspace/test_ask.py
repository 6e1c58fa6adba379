import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from prgate.core.errors import PrgateError
from prgate.system.deadline import Deadline
from prgate.workspace.ask import Failure
from tests.models.asking import GREEN, QUESTION, asked
from tests.support.models import CRASH, HANG, Act, Models
from tests.support.processes import eventually, has_ended
from tests.support.sandbox import BIN, GOOD


@pytest.fixture
def models(box):
    return Models(box)


def test_a_command_gets_the_prompt_and_gives_the_answer(models):
    model = models.define("m", GREEN, family="acme")
    answer = asked()
    assert (answer.value, answer.model, answer.family, answer.usage.calls) == ("green", "m", "acme", 1)
    assert model.prompts == [QUESTION.prompt]


def test_a_malformed_reply_gets_one_retry_with_the_error(models):
    model = models.define("m", '{"colour": "blue"}', GREEN)
    assert asked().value == "green"
    assert model.prompts[1].startswith(QUESTION.prompt) and "'blue'" in model.prompts[1]
    models.define("m", "Green.", "Green!", GREEN)
    assert "malformed twice" in asked().reason
    assert len(model.prompts) == 4


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (CRASH, "m: it exited with code 3: out of credit"),
        (Act(f"echo '{GREEN}'; exit 1"), "exited with code 1"),
        (Act(f"echo '{GREEN}'; kill -s KILL $$"), "exited with code -9"),
        (Act("yes"), "more than 16 MiB"),
    ],
)
def test_a_failed_run_is_no_answer_and_is_not_retried(models, act, reason):
    model = models.define("m", act)
    assert reason in asked().reason
    assert len(model.prompts) == 1


def test_fallbacks_answer_in_order_under_their_own_family(models):
    models.define("m", CRASH, fallback=["absent", "second", "m"], family="first")
    models.define("second", "no", fallback=["third", "m"])
    models.define("third", GREEN, family="acme")
    answer = asked()
    assert (answer.model, answer.family, answer.usage.calls) == ("third", "acme", 4)
    assert [reason.split(":")[0] for reason in answer.passed_over] == ["m", "absent", "second"]
    assert isinstance(asked(fallback=False), Failure)


def test_a_prompt_over_the_context_is_not_sent(models):
    small = models.define("m", GREEN, context=10, fallback=["large"])
    large = models.define("large", "no", GREEN, context=len(QUESTION.prompt) + 5)
    assert "over its context of 10" in asked().passed_over[0]
    assert not small.prompts
    assert max(map(len, large.prompts)) <= len(QUESTION.prompt) + 5


def test_a_timeout_ends_the_program_and_its_children(models):
    detach = "import os, sys, time; os.setsid(); print(os.getpid(), flush=True); time.sleep(600)"
    model = models.define("m", Act(f'python -c "{detach}" > "$folder/child" & wait'), timeout=2)
    assert asked().reason == "m: it timed out after 2 s"
    assert model.child
    eventually(lambda: has_ended(model.child))


def test_a_child_left_behind_neither_delays_the_answer_nor_lives_on(models):
    model = models.define("m", Act(f"sleep 600 & echo $! > \"$folder/child\"; echo '{GREEN}'"))
    assert asked().value == "green"
    eventually(lambda: has_ended(model.child))


def test_another_thread_can_cancel_and_no_fallback_starts(models):
    model, spare = models.define("m", HANG, fallback=["spare"]), models.define("spare", GREEN)
    deadline = Deadline()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(asked, deadline=deadline)
        child = eventually(lambda: model.child)
        deadline.cancel()
        assert outcome.result().reason == "m: it was cancelled"
    eventually(lambda: has_ended(child))
    assert not spare.prompts


def test_killing_prgate_ends_its_model(box, models):
    model = models.define("m", HANG)
    box.write({"body.md": GOOD})
    with subprocess.Popen([BIN / "prgate", "judge", "body.md", "--model", "m"], cwd=box.repo, env=box.env) as prgate:
        child = eventually(lambda: model.child)
        assert not has_ended(child)
        prgate.kill()
    eventually(lambda: has_ended(child))


def test_a_program_that_never_reads_a_large_prompt_still_answers(models):
    models.add("m", kind="command", command=["echo", GREEN])
    assert asked(question=QUESTION._replace(prompt="é" * 2_000_000)).value == "green"


def test_a_command_runs_in_an_empty_folder_outside_any_repository(models, monkeypatch):
    monkeypatch.setenv("GIT_DIR", "/somewhere/.git")
    models.define("m", Act(f"[ -z \"$(ls -A)$GIT_DIR\" ] && echo '{GREEN}'"))
    assert asked().value == "green"


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"kind": "command"}, "has no 'command'"),
        ({"kind": "command", "command": ["no-such-critic"]}, "no-such-critic was not found"),
        ({"kind": "command", "command": ["./critic"]}, "give its full path"),
        ({"kind": "openai", "base_url": "http://127.0.0.1:1"}, "has no 'model'"),
    ],
)
def test_a_definition_that_cannot_work_says_why(box, models, settings, reason):
    box.write({"critic": f"#!/bin/sh\necho '{GREEN}'\n"}, under=box.home)
    (box.home / "critic").chmod(0o755)
    models.add("m", **settings)
    assert reason in asked().reason


def test_an_unknown_model_is_an_error_that_offers_the_nearest(models):
    models.define("voice", GREEN)
    with pytest.raises(PrgateError, match="nearest valid name is 'voice'"):
        asked("vioce")


def test_a_key_that_a_program_prints_is_withheld(models, monkeypatch):
    monkeypatch.setenv("ACME_TOKEN", "not-a-real-token-1234")
    models.define("m", Act('echo "bad token $ACME_TOKEN" >&2; exit 1'))
    assert asked().reason.endswith("bad token [key]")
