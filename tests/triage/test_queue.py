import json
import signal
import subprocess
import time

import pytest

from prgate.cli.main import run
from tests.support.contributions import FEATURE, FIX, GUIDE, SIGNED, WELCOME, fill_queue, fill_showcase, lines
from tests.support.forge_server import Reply
from tests.support.github import FakeGitHub
from tests.support.gitlab import FakeGitLab
from tests.support.models import CRASH, HANG, Models
from tests.support.sandbox import BIN

FINE = {"on_topic": "yes", "follows_process": "yes", "focused": "yes"}


@pytest.fixture
def hub(box):
    with FakeGitHub() as hub:
        box.user_config(hub.config)
        yield hub


@pytest.fixture
def triage(capsys):
    """Runs the command in this process, and gives its JSON."""

    def triage(*args, code=0):
        status = run(["triage", *map(str, args), "--json"])
        out = capsys.readouterr().out
        assert status == code, out
        return json.loads(out)

    return triage


def as_seen_before(results):
    return [result | {"change": "unchanged"} for result in results]


def groups(results):
    return {result["number"]: result["group"] for result in results}


def test_300_pull_requests_fit_the_quota_and_an_unchanged_run_is_nearly_free(hub, triage):
    fill_queue(hub, 300)
    first = triage(hub.url)
    assert list(groups(first).values()) == ["ready"] * 300
    assert len(hub.requests) <= 1000
    hub.requests.clear()
    assert triage(hub.url) == as_seen_before(first)
    assert len(hub.requests) <= 10


def test_an_unchanged_pull_request_costs_no_model_call(box, hub, triage):
    fill_queue(hub, 3)
    model = Models(box, hub.config).define("reader", FINE)
    assert {result["answered_by"] for result in triage(hub.url)} == {"rules"}
    for _ in range(2):
        assert {result["answered_by"] for result in triage(hub.url, "--model", "reader")} == {"reader"}
    assert len(model.prompts) == 3
    assert "Night tariffs start late" in model.prompts[0]


def test_manifests_in_doubt_do_not_break_the_quota(hub, triage):
    fill_queue(hub, 60)
    pins = "".join(f'    "pin-{n}": "1.0.0",\n' for n in range(8))
    old = f'{{\n  "dependencies": {{\n{pins}    "z": "1.0.0"\n  }}\n}}\n'
    hub.set_files({"CONTRIBUTING.md": GUIDE, "package.json": old})
    for number, pull in list(hub.pulls.items()):
        files = {"package.json": (old, old.replace('    "z"', f'    "new-{number}": "^2.0.0",\n    "z"'))}
        hub.add_pull(number, body=pull.body, title=pull.title, commits=pull.commits, files=files)
    assert {result["deps"] for result in triage(hub.url)} == {"yes"}
    assert 3 * 60 + 20 < len(hub.requests) <= 3 * 60 + 70


def test_groups_are_by_next_step_then_by_merit_before_size(hub, triage):
    fill_showcase(hub)
    assert list(groups(triage(hub.url)).items()) == [
        (198, "ready"), (214, "ready"), (209, "ready"), (211, "nearly"), (212, "nearly"), (205, "discuss"),
        (202, "split"), (207, "off"), (193, "off"), (216, "spam"),
    ]  # fmt: skip


def test_only_what_changed_is_read_again(hub, triage):
    fill_queue(hub, 4)
    triage(hub.url)
    hub.pulls[2].body = "Exports a route."
    hub.pulls[3].updated_at = "2026-02-02T00:00:00Z"
    hub.pulls[4].state = "closed"
    hub.requests.clear()
    assert groups(triage(hub.url)) == {1: "ready", 3: "ready", 2: "discuss"}
    assert {request.path.split("/")[7] for request in hub.requests if "/pulls/" in request.path} == {"2"}
    hub.set_files({"CONTRIBUTING.md": WELCOME})
    assert set(groups(triage(hub.url)).values()) == {"ready"}


def test_skipped_pull_requests_are_counted_and_flags_bring_them_back(hub, triage, capsys):
    hub.set_files({"CONTRIBUTING.md": WELCOME, "prgate.toml": '[triage]\nskip-labels = ["On hold"]\n'})
    hub.add_pull(1, association="MEMBER")
    hub.add_pull(2, draft=True)
    hub.add_pull(3, author="renovate[bot]")
    hub.add_pull(4, labels=("on hold",))
    assert run(["triage", hub.url]) == 0
    assert "Skipped: 1 with a skipped label, 1 by bots, 1 in draft, 1 by maintainers." in capsys.readouterr().out
    for number, flag in enumerate(("maintainers", "drafts", "bots", "labelled"), 1):
        assert list(groups(triage(hub.url, f"--include-{flag}"))) == [number]


def test_an_unreadable_pull_request_is_not_its_authors_fault_and_is_tried_again(hub, triage):
    fill_queue(hub, 3)
    hub.faults[r"/pulls/2$"] = [Reply(403, {"message": "Forbidden"})]
    *read, unread = triage(hub.url, code=2)
    assert groups(read) == {1: "ready", 3: "ready"}
    assert (unread["verdict"], unread["quality"], unread["comment"], unread["evidence"]) == ("❓", "error", "", [])
    assert "HTTP 403" in unread["error"]
    assert set(groups(triage(hub.url)).values()) == {"ready"}


def test_a_failed_model_is_an_error_and_never_a_pass(box, hub, triage):
    fill_queue(hub, 1)
    Models(box, hub.config).define("reader", CRASH)
    (result,) = triage(hub.url, "--model", "reader", code=2)
    assert result["quality"] == "error"
    assert "out of credit" in result["error"]


def test_a_fallback_with_less_room_gets_a_prompt_that_fits(box, hub, triage):
    hub.set_files({"CONTRIBUTING.md": WELCOME})
    hub.add_pull(1, files={"src/stops.py": lines(2000)})
    models = Models(box, hub.config)
    models.define("small", FINE, context=6000)
    models.define("reader", CRASH, fallback=["small"])
    result = triage(hub.pull_url(1), "--model", "reader")
    assert (result["answered_by"], result["skipped"][0]["check"]) == ("small", "diff")


def test_a_rate_limit_gives_a_partial_report_and_the_next_run_resumes(hub, triage, capsys):
    fill_queue(hub, 10)
    hub.quota = 20
    partial = triage(hub.url, code=2)
    waiting = [result for result in partial if result["group"] == "waiting"]
    assert len(partial) == 10
    assert 0 < len(waiting) < 10
    assert all(result["partial"] for result in partial)
    assert "rate limit" in waiting[0]["error"]
    for format in ("text", "markdown", "html"):
        hub.quota = 2
        assert run(["triage", hub.url, "--format", format]) == 2
        assert "Partial report: the rate limit" in capsys.readouterr().out
    hub.quota = None
    hub.requests.clear()
    assert {(result["group"], result["partial"]) for result in triage(hub.url)} == {("ready", False)}
    assert len(hub.requests) == 2 + 3 * len(waiting)  # the tip and the list come first


def test_ctrl_c_gives_a_partial_report_and_the_next_run_resumes(box, hub, triage):
    fill_queue(hub, 5)
    models = Models(box, hub.config)
    model = models.define("reader", FINE, FINE, HANG, FINE)
    argv = [BIN / "prgate", "triage", hub.url, "--model", "reader", "--json"]
    options = {"stdout": subprocess.PIPE, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(argv, env=box.env, cwd=box.repo, **options) as process:
        while not model.child and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        results = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == 2
    assert list(groups(results).values()) == ["ready"] * 2 + ["waiting"] * 3
    assert set(groups(triage(hub.url, "--model", "reader")).values()) == {"ready"}
    assert len(model.prompts) == 6


def test_the_cache_file(box, hub, triage):
    fill_queue(hub, 1)
    cache = box.home / "ci" / "triage.json"
    whole = triage(hub.url, "--cache", cache)
    assert cache.stat().st_mode & 0o077 == 0
    cache.write_bytes(cache.read_bytes()[:99])
    assert triage(hub.url, "--cache", cache) == whole
    cache.write_text("my notes")
    assert "not a triage cache" in triage(hub.url, "--cache", cache, code=2)["error"]
    assert cache.read_text() == "my notes"
    assert triage(hub.url, "--cache", cache / "inside") == whole


def test_a_reference_to_no_issue_links_nothing(hub, triage):
    hub.set_files({"CONTRIBUTING.md": GUIDE})
    hub.add_pull(1, **FEATURE | {"body": "Exports a route. Closes #999"}, commits=(f"Export{SIGNED}",))
    result = triage(hub.pull_url(1))
    assert (result["verdict"], result["evidence"][0]["guide"]["line"]) == ("🟡", 5)
    assert "#999" in result["evidence"][0]["fact"]


def test_a_pull_requests_number_is_no_linked_issue(hub, triage):
    hub.set_files({"CONTRIBUTING.md": GUIDE})
    hub.add_pull(1, **FIX)
    hub.add_issue(2)
    for number, body in {3: "Closes #1", 4: "Closes #2", 5: "Follows #1. Closes #999"}.items():
        hub.add_pull(number, **FEATURE | {"body": f"Exports a route. {body}"}, commits=(f"Export{SIGNED}",))
    assert [triage(hub.pull_url(number))["verdict"] for number in (3, 4, 5)] == ["🟡", "🟢", "🟡"]


def test_a_numbered_discussion_is_not_looked_up_as_an_issue(hub, triage):
    hub.set_files({"CONTRIBUTING.md": GUIDE})
    hub.add_pull(1, **FEATURE | {"body": "Exports a route, as agreed in discussion #9."}, commits=(f"Export{SIGNED}",))
    assert triage(hub.pull_url(1))["follows_process"] == "yes"


def test_the_guide_is_the_bases_then_the_owners_with_its_ai_policy(hub, triage):
    by_agent = ("Fix\n\nCo-authored-by: Claude <noreply@example.invalid>",)
    hub.add_pull(1, **FIX | {"files": FIX["files"] | {"CONTRIBUTING.md": WELCOME}}, commits=by_agent)
    assert triage(hub.pull_url(1))["quality"] == "no-guidelines"
    hub.set_files({"CONTRIBUTING.md": WELCOME}, project="org/.github")
    assert triage(hub.pull_url(1))["quality"] == "lgtm"
    hub.set_files({"docs/Contributing.rst": "See `our policy <../AI.md>`_.\n", "AI.md": "Disclose any use of AI.\n"})
    result = triage(hub.pull_url(1))
    assert (result["verdict"], result["evidence"][-1]["guide"]["path"]) == ("🔴", "AI.md")


def test_gitlab(box, triage):
    with FakeGitLab() as lab:
        box.user_config(lab.config)
        fill_queue(lab, 2)
        lab.add_pull(3, **FIX)
        assert groups(triage(lab.url)) == {1: "ready", 2: "ready", 3: "off"}
        assert triage(lab.pull_url(3))["evidence"][0]["step"] == "sign-off"


def test_blocks_cost_no_request_and_follow_policy_through_the_cache(hub, triage):
    fill_queue(hub, 2)
    assert groups(triage(hub.url)) == {1: "ready", 2: "ready"}
    spent = sum("/pulls/" in request.path for request in hub.requests)
    policy = '[exempt]\nauthors = ["trusted"]\n\n[[deliverables]]\nlabel = "Rollout plan"\n'
    hub.set_files({"CONTRIBUTING.md": GUIDE, "prgate.toml": policy})
    hub.pulls[2].author = "trusted"
    hub.requests.clear()
    exempt, blocked = results = triage(hub.url)
    assert groups(results) == {1: "nearly", 2: "ready"}
    assert (blocked["blocks"][0]["rule"], exempt["skipped"][0]["check"]) == ("deliverable-missing", "prgate check")
    assert triage(hub.url) == as_seen_before(results)
    assert sum("/pulls/" in request.path for request in hub.requests) == spent
