"""The jobs that `install` writes, under act, gitlab-ci-local and zizmor."""

import json
import shutil

import pytest

from tests.clients.programs import WHEELS, client
from tests.support.doors import CHANGELOG, open_ticked_pull
from tests.support.github import FakeGitHub
from tests.support.gitlab import FakeGitLab
from tests.support.sandbox import PROJECT

OFFLINE_PIP = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(WHEELS)}
TRUE_AND_FALSE = pytest.mark.parametrize(("change", "code"), [(None, 1), (CHANGELOG, 0)])


def install(box, forge, *flags):
    box.prgate("install", forge, "--source", next(WHEELS.glob("prgate-*.whl")), *flags, code=0)


def run_act(box, hub, event, payload=None):
    hub.token = "secret"
    run = hub.actions_environment(box.home, 7, event, payload)
    variables = OFFLINE_PIP | {name: run[name] for name in ("GITHUB_SERVER_URL", "GITHUB_API_URL", "GITHUB_REPOSITORY")}
    flags = "-P ubuntu-latest=-self-hosted --no-cache-server --action-offline-mode --container-daemon-socket -"
    return box.run(
        *(client("act"), event, "-e", run["GITHUB_EVENT_PATH"], *flags.split()),
        *("--github-instance", hub.host, "-s", "GITHUB_TOKEN=secret"),
        *(f"--env={name}={value}" for name, value in variables.items()),
        env={"ACT_DISABLE_VERSION_CHECK": "1"},
    )


@TRUE_AND_FALSE
def test_the_github_workflow(box, change, code):
    client("act")
    with FakeGitHub() as hub:
        open_ticked_pull(box, hub, change)
        install(box, "github")
        done = run_act(box, hub, "pull_request")
    assert (done.returncode, "deliverable-not-in-diff" in done.stdout) == (code, bool(code)), done.stdout + done.stderr


def test_the_github_workflow_that_posts(box):
    client("act")
    with FakeGitHub() as hub:
        hub.takes_writes, hub.is_job, hub.account = True, True, "github-actions[bot]"
        pull = open_ticked_pull(box, hub, fork="visitor/app")
        install(box, "github", "--post")
        done = run_act(box, hub, "workflow_run", {"workflow_run": {"head_sha": pull.head_commit}})
    assert done.returncode == 0 and "CHANGELOG.md" in pull.comments[0]["body"], done.stdout + done.stderr


@TRUE_AND_FALSE
def test_the_gitlab_job_checks_a_draft_too(box, change, code):
    runner = client("gitlab-ci-local")
    (box.home / "bin").mkdir(exist_ok=True)
    for helper in ("node", "rsync"):
        (box.home / "bin" / helper).symlink_to(client(helper))
    box.run("python3", "-m", "venv", box.home / "job", code=0)
    with FakeGitLab() as lab:
        open_ticked_pull(box, lab, change, draft=True)
        install(box, "gitlab", "--post")
        box.git("add", "-A")
        variables = lab.pipeline_environment(7) | OFFLINE_PIP | {"CI_PIPELINE_SOURCE": "merge_request_event"}
        flags = [part for name, value in variables.items() if value for part in ("--variable", f"{name}={value}")]
        path = f"{box.home}/job/bin:{box.env['PATH']}"
        done = box.run(runner, "--force-shell-executor", *flags, env={"PATH": path})
    assert done.returncode == code and "prgate-post" not in done.stdout, done.stdout + done.stderr
    (report, *_) = box.repo.rglob("gl-code-quality-report.json")
    assert [entry["check_name"] for entry in json.loads(report.read_text())] == ["deliverable-not-in-diff"] * code


def test_zizmor_finds_nothing(box):
    box.start_feature()
    box.prgate("install", "github", "--post", code=0)
    shutil.copy(PROJECT / "action.yml", box.repo)
    assert "No findings" in box.run(client("zizmor"), "--offline", ".", code=0).stdout
