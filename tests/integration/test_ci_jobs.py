"""The generated jobs and the Action: linted, and their steps run by a real shell."""

import shutil
import subprocess

import pytest
import yaml

from prgate.forges.catalog import CI_JOBS
from tests.integration.programs import INSTALL_ENVIRONMENT, program
from tests.support.doors import MISSING, blocks_in, open_ticked_pull
from tests.support.github import FakeGitHub
from tests.support.gitlab import FakeGitLab
from tests.support.sandbox import PROJECT

USES_THE_ACTION = """\
on: pull_request
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - id: gate
        uses: ./
        with: {profile: strict}
      - run: echo "${{ steps.gate.outputs.verdict }}"
"""


def test_actionlint_accepts_the_workflow_and_the_action(box):
    box.start_feature()
    box.prgate("install", "github", "--post", code=0)
    box.write({".github/workflows/action.yml": USES_THE_ACTION})
    shutil.copy(PROJECT / "action.yml", box.repo)
    assert "ready_for_review" in (box.repo / CI_JOBS["github"].path).read_text()
    box.run(program("actionlint"), code=0)
    box.prgate("install", "gitea", "--post", code=0)
    box.run(program("actionlint"), ".gitea/workflows/prgate.yml", ".gitea/workflows/prgate-post.yml", code=0)
    box.write({".github/workflows/action.yml": USES_THE_ACTION.replace("profile", "profil")})
    assert 'input "profil" is not defined' in box.run(program("actionlint"), code=1).stdout


@pytest.mark.parametrize("job", ["action", "workflow"])
def test_the_steps_install_prgate_and_fail_the_run(box, job):
    if job == "action":
        install, check = yaml.safe_load((PROJECT / "action.yml").read_text())["runs"]["steps"]
    else:
        _, install, check = yaml.safe_load(CI_JOBS["github"].text(str(PROJECT)))["jobs"]["prgate"]["steps"]
    assert install["working-directory"] == "${{ runner.temp }}"
    temp, added = box.home / "temp", box.home / "path"
    box.write({"temp/.keep": "", "path": ""}, under=box.home)
    runner = {"RUNNER_TEMP": str(temp), "GITHUB_ACTION_PATH": str(PROJECT), "GITHUB_PATH": str(added)}
    shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c"]
    variables = {name: "" if "${{" in value else value for name, value in install["env"].items()}
    environment = INSTALL_ENVIRONMENT | runner | variables | {"PWD": str(temp)}
    subprocess.run([*shell, install["run"]], cwd=temp, env=environment, check=True)

    values = {"${{ inputs.token }}": "t", "${{ github.token }}": "t", "${{ inputs.profile }}": "standard"}
    runner |= {name: values.get(value, "") for name, value in check["env"].items()}
    runner["PATH"] = ":".join([*added.read_text().split(), "/usr/bin", "/bin"])
    with FakeGitHub() as github:
        open_ticked_pull(box, github)
        github.token = "t"
        done = box.run(*shell, check["run"], env=github.actions_environment(box.home, 7) | runner, code=1)
    assert (blocks_in(done), "not checked:" in done.stdout, len(github.requests)) == (MISSING, False, 1)
    assert (box.home / "outputs").read_text() == "verdict=fail\n"


def test_the_gitlab_job_writes_the_report_that_it_declares(box):
    job = yaml.safe_load(CI_JOBS["gitlab"].text())["prgate"]
    with FakeGitLab() as gitlab:
        open_ticked_pull(box, gitlab)
        done = box.run("sh", "-c", job["script"][-1], env=gitlab.pipeline_environment(7), code=1)
    assert blocks_in(done) == MISSING
    assert "deliverable-not-in-diff" in (box.repo / job["artifacts"]["reports"]["codequality"]).read_text()
