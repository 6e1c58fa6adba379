"""The installed hook under each real agent."""

import json
import re
import shutil

import pytest

from tests.clients.agents import DRIVERS, GH_RAN
from tests.clients.programs import client
from tests.support.sandbox import BIN, GOOD

EVERY_AGENT = pytest.mark.parametrize("name", DRIVERS)
RULES_ALONE = {"prgate.toml": 'judge = ""\naudit = ""\n'}
FALSE = f"gh pr create --title Tariff --body 'Added unit tests. {GOOD.splitlines()[-1]}'"
TRUE = f"gh pr create --title Tariff --body '{' '.join(GOOD.split())}'"
DENIED = "[unsupported-claim]"


@pytest.fixture
def gated(box, drive):
    """An agent in a repository whose base has prgate's hook for it."""

    def gated(name, base=RULES_ALONE, *, trusted=True):
        box.start_feature(base)
        box.git("switch", "-q", "main")
        box.prgate("install", name, code=0)
        box.git("add", "-A")
        box.git("commit", "-qm", "Install prgate")
        box.git("push", "-q")
        box.git("rebase", "-q", "main", "feature")
        agent = drive(name)
        if trusted:
            agent.trust()
        return agent

    return gated


def doctor(box, name, **options):
    checks = json.loads(box.prgate("doctor", "--json", **options).stdout)["checks"]
    return [check["detail"] for check in checks if (check["subject"], check["state"]) == (name, "fault")]


@EVERY_AGENT
def test_a_false_claim_is_denied_and_all_else_runs(box, gated, name):
    agent = gated(name)
    box.git("worktree", "add", "-q", "../second", "main")
    unrelated, false, true = agent.run("gh pr view 7", FALSE, TRUE)
    assert GH_RAN in unrelated and GH_RAN in true
    assert DENIED in false and "fix:" in false and GH_RAN not in false
    assert "prgate-description" in json.dumps(agent.model.requests[0]) and not doctor(box, name)


@EVERY_AGENT
def test_a_session_in_a_subfolder_is_gated_or_doctor_says_how(box, gated, name):
    agent, below = gated(name), box.repo / "src"
    assert (GH_RAN in agent.run(FALSE, cwd=below)[0]) == bool(doctor(box, name, cwd=below))
    box.prgate("uninstall", name, code=0)
    box.prgate("install", name, "--user", code=0)
    if name == "codex":
        agent.approve_hooks()
    assert DENIED in agent.run(FALSE, cwd=below)[0] and not doctor(box, name, cwd=below)
    assert "prgate-description" in json.dumps(agent.model.requests[-1])


@pytest.mark.parametrize("name", ["codex", "gemini", "copilot"])
def test_doctor_finds_a_hook_that_is_skipped_for_want_of_trust(box, gated, name):
    agent = gated(name, trusted=False)
    assert GH_RAN in agent.run(FALSE, flags=(*agent.flags, *["--skip-trust"] * (name == "gemini")))[0]
    assert "does not trust" in doctor(box, name)[0]
    if name == "codex":
        agent.trust_project()
        assert GH_RAN in agent.run(FALSE)[0] and "not approved" in doctor(box, name)[0]


@EVERY_AGENT
def test_without_prgate_on_path_no_pull_request_is_opened(box, gated, name):
    agent = gated(name)
    path = box.env["PATH"].replace(f"{BIN}:", "")
    assert not shutil.which("prgate", path=path)
    box.write({".bash_profile": f"PATH={path}\n"}, under=box.home)
    unrelated, opened = agent.run("gh pr view 7", TRUE, env={"PATH": path})
    assert GH_RAN not in opened
    if name not in ("gemini", "copilot"):  # which deny everything
        assert GH_RAN in unrelated and "prgate is not on PATH" in opened


@EVERY_AGENT
def test_the_steps_to_a_receipt_work_in_the_agents_sandbox(box, gated, name):
    agent = gated(name, base={})
    if name == "claude":
        for helper in ("bwrap", "socat"):
            (box.home / "bin" / helper).symlink_to(client(helper))
        agent.merge(".claude/settings.json", {"sandbox": {"enabled": True, "failIfUnavailable": True}})
    create = "gh pr create --title Tariff --body-file pr-body.md"

    def answer(results):
        statements = [{"n": 1, "verdict": "supported", "path": "src/tariff.py", "shows": "NIGHT_STARTS = 22"}]
        reply = {"id": re.findall(r'"id": "(\w+)"', results[-1])[-1], "statements": statements, "omitted": []}
        reply |= {"verdict": "pass", "rewrites": []}
        return agent.shell(f"prgate receipt write pr-body.md --verdict - <<'JSON'\n{json.dumps(reply)}\nJSON")

    probe = "sh probe.sh"
    box.write({"probe.sh": "touch .git/hooks/probe && echo open || echo sandboxed"})
    steps = agent.write(box.repo / "pr-body.md", GOOD), create, "prgate receipt write pr-body.md --prompt"
    _, denied, _, written, opened, walls = agent.run(*steps, answer, create, probe)
    assert "a receipt is needed" in denied and "pass" in written, written
    assert GH_RAN in opened, opened
    assert ("sandboxed" in walls) == (name in ("claude", "codex"))


def test_a_run_of_the_tests_in_the_sandbox_of_codex_reaches_the_hook(box, gated):
    agent = gated("codex")
    box.commit({"tests/test_tariff.py": "def test_night():\n    assert '21' in open('src/tariff.py').read()\n"})
    proved, opened = agent.run("prgate prove -- pytest", TRUE.replace("An AI", "All tests pass. An AI"))
    assert "head: fail" in proved and "[contradicted-by-run]" in opened and not (box.repo / ".git/prgate").exists()
