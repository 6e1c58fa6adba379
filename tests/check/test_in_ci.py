"""Plain `prgate check` in GitHub Actions and GitLab CI."""

import json

import pytest

from tests.support.doors import CHANGELOG, MISSING, POLICY, TICKED, blocks_in, open_ticked_pull
from tests.support.forge_server import Reply

TOKEN = {"GITHUB_TOKEN": "read-only"}
REFUSED = Reply(403, {"message": "Forbidden"})


def test_the_payload_and_the_clone_are_enough(box, github):
    open_ticked_pull(box, github, fork="visitor/app")
    box.git("switch", "-q", "--detach")
    done = box.prgate("check", env=github.actions_environment(box.home, 7), stdin="", code=1)
    assert (blocks_in(done), github.requests) == (MISSING, [])
    assert "\n::error title=deliverable-not-in-diff::" in done.stdout
    assert "deliverable-not-in-diff" in (box.home / "summary.md").read_text()
    assert (box.home / "outputs").read_text() == "verdict=fail\n"


def test_a_pull_request_that_edits_its_policy_and_template_is_judged_by_the_bases(box, github):
    open_ticked_pull(
        box, github, {"prgate.toml": '[exempt]\nauthors = ["visitor"]\n', "pull_request_template.md": TICKED}
    )
    assert blocks_in(box.prgate("check", env=github.actions_environment(box.home, 7), code=1)) == MISSING


def test_a_first_policy_does_not_judge_the_pull_request_that_adds_it(box, github):
    box.start_feature(change={"prgate.toml": '[rules]\nempty-body = "off"\n'})
    github.host_repository(box)
    github.add_pull(7, body=None, head_commit=box.git("rev-parse", "HEAD"))
    assert blocks_in(box.prgate("check", env=github.actions_environment(box.home, 7), code=1)) == [("empty-body", 1)]


def test_a_rerun_reads_the_live_description(box, github):
    pull = open_ticked_pull(box, github, CHANGELOG, body="Fix bug", draft=True)
    github.token = TOKEN["GITHUB_TOKEN"]
    replayed = github.actions_environment(box.home, 7)
    pull.body, pull.draft = TICKED, False
    assert box.json("check", env=replayed | TOKEN, code=0)["verdict"] == "pass"
    assert len(github.requests) == 1


def test_a_rerun_after_the_merge_does_not_find_an_empty_diff(box, github):
    open_ticked_pull(box, github, CHANGELOG)
    box.git("push", "-q", "origin", "feature:main")
    assert box.json("check", env=github.actions_environment(box.home, 7), code=0)["findings"] == []


def test_the_fetched_base_beats_a_payload_that_lags(box, github):
    pull = open_ticked_pull(box, github)
    box.git("switch", "-q", "main")
    box.commit(CHANGELOG)
    box.git("push", "-q", "origin", "main")
    box.git("switch", "-q", "feature")
    box.git("merge", "-q", "--no-edit", "main")
    pull.head_commit = box.git("rev-parse", "HEAD")
    assert blocks_in(box.prgate("check", env=github.actions_environment(box.home, 7), code=1)) == MISSING


def test_a_forge_failure_is_loud_when_the_payload_will_do(box, github):
    open_ticked_pull(box, github, CHANGELOG)
    github.faults[""] = [REFUSED]
    log = box.prgate("check", env=github.actions_environment(box.home, 7) | TOKEN, code=0).stdout
    assert "::warning title=Not checked::the live description: " in log
    assert "HTTP 403" in (box.home / "summary.md").read_text()


def test_a_shallow_clone_needs_the_forge_and_fails_without_it(box, github):
    open_ticked_pull(box, github)
    box.git("clone", "-q", "--depth=1", f"file://{box.repo}", box.home / "shallow")
    options = {"cwd": box.home / "shallow", "env": github.actions_environment(box.home, 7)}
    assert "fetch-depth: 0" in box.prgate("check", code=2, **options).stderr
    options["env"] |= TOKEN
    assert blocks_in(box.prgate("check", code=1, **options)) == MISSING
    for failing in ("pulls", "contents$", "prgate.toml"):
        github.faults = {failing: [REFUSED]}
        box.prgate("check", code=2, **options)


def test_a_failure_to_read_the_live_description_is_named_when_the_clone_will_not_do(box, github):
    github.add_pull(7)
    github.faults[""] = [REFUSED]
    assert "HTTP 403" in box.json("check", env=github.actions_environment(box.home, 7) | TOKEN, code=2)["error"]


def test_a_merge_queue_and_a_draft_are_skipped(box, github):
    github.add_pull(7, draft=True)
    assert box.json("check", env=github.actions_environment(box.home, 7), code=0)["verdict"] == "skipped"
    queued = github.actions_environment(box.home, 7, "merge_group", {"merge_group": {"head_sha": "a" * 40}})
    assert "::notice title=Skipped::" in box.prgate("check", env=queued, code=0).stdout


def test_a_payload_without_the_pull_request_is_made_up_for_or_is_an_error(box, github):
    open_ticked_pull(box, github)
    environment = github.actions_environment(box.home, 7, payload={})
    assert blocks_in(box.prgate("check", env=environment, code=1)) == MISSING
    github.faults[""] = [REFUSED]
    assert "does not hold the pull request" in box.json("check", env=environment, code=2)["error"]
    box.write({"event.json": '{"pull_request": {"num'}, under=box.home)
    assert "cannot be read" in box.json("check", env=environment, code=2)["error"]


def test_a_run_about_no_pull_request_says_so(box, github):
    environment = github.actions_environment(box.home, 7, "push", {}) | {"GITHUB_REF": "refs/heads/main"}
    assert "not about a pull request" in box.prgate("check", env=environment, stdin="", code=2).stderr


def test_commands_in_a_description_stay_text(box, github):
    body = "::error::Night tariffs move — an hour earlier.\n\n  ::stop-commands::x — in ##[error]all %0A::error::zones"
    open_ticked_pull(box, github, body=body)
    done = box.prgate("check", "--profile", "strict", env=github.actions_environment(box.home, 7), code=1)
    log = done.stdout + done.stderr
    assert "stop-commands" in log and "##[" not in log
    *commands, advice = [line for line in log.splitlines() if line.lstrip().startswith("::")]
    assert "%250A::error::zones" in commands[-1] and advice.startswith("::notice title=What to do::To change")
    assert len(commands) >= 2 and all(line.startswith(("::error title=", "::warning title=")) for line in commands)


def test_a_pipeline_gives_code_quality_and_a_log_with_a_job_token_alone(box, gitlab):
    pull = open_ticked_pull(box, gitlab, body="Fix bug")
    gitlab.token = "a personal token"
    started = gitlab.pipeline_environment(7)
    pull.body = TICKED
    done = box.prgate("check", env=started, code=1)
    assert [entry["check_name"] for entry in json.loads(done.stdout)] == ["deliverable-not-in-diff"]
    assert blocks_in(done) == MISSING
    assert [request.headers["job-token"] for request in gitlab.requests] == [gitlab.job_token]


def test_gitlabs_variables_will_do_unless_the_description_is_cut(box, gitlab):
    pull = open_ticked_pull(box, gitlab)
    gitlab.faults[""] = [REFUSED] * 2
    assert blocks_in(box.prgate("check", env=gitlab.pipeline_environment(7), code=1)) == MISSING
    pull.body = "Night tariffs move. " * 150 + TICKED
    assert "2,700" in box.json("check", env=gitlab.pipeline_environment(7), code=2)["error"]
    assert blocks_in(box.prgate("check", env=gitlab.pipeline_environment(7), code=1)) == MISSING


def test_a_forks_pipeline_does_not_take_policy_from_the_forks_main(box, gitlab):
    open_ticked_pull(box, gitlab, fork="visitor/app")
    box.git("switch", "-q", "main")
    box.commit({"prgate.toml": POLICY.replace("Dependabot[bot]", "visitor")})
    box.git("push", "-q", "origin", "main")
    assert blocks_in(box.prgate("check", env=gitlab.pipeline_environment(7), code=1)) == MISSING


@pytest.mark.parametrize(
    "variable", [{"CI_MERGE_REQUEST_TITLE": "Draft: x"}, {"CI_MERGE_REQUEST_EVENT_TYPE": "merge_train"}]
)
def test_gitlabs_drafts_and_merge_trains_are_skipped(box, gitlab, variable):
    gitlab.add_pull(7)
    environment = gitlab.pipeline_environment(7) | variable | {"CI_JOB_TOKEN": ""}
    assert box.json("check", env=environment, code=0)["verdict"] == "skipped"


def test_a_forks_pipeline_that_cannot_get_the_newest_base_says_which_policy_it_used(box, gitlab):
    pull = open_ticked_pull(box, gitlab, fork="visitor/app")
    pull.raw = {"diff_refs": {"base_sha": pull.base_commit, "start_sha": gitlab.set_files({"prgate.toml": POLICY})}}
    done = box.prgate("check", env=gitlab.pipeline_environment(7), code=1)
    assert blocks_in(done) == MISSING
    assert "not checked: the newest policy on main" in done.stderr


def test_a_number_means_the_runs_own_project_with_no_checkout(box, github):
    github.set_files({"prgate.toml": POLICY})
    github.add_pull(7, body=TICKED)
    environment = github.actions_environment(box.home, 7, "workflow_dispatch", {}) | TOKEN
    del environment["GITHUB_SERVER_URL"]
    github.token = TOKEN["GITHUB_TOKEN"]
    assert blocks_in(box.prgate("check", "--pr", "7", env=environment, code=1)) == MISSING


def test_a_checkout_that_git_refuses_is_done_without(box, github):
    open_ticked_pull(box, github)
    refused = github.actions_environment(box.home, 7) | {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    done = box.prgate("check", env=refused | TOKEN, code=1)
    assert (blocks_in(done), "dubious ownership" in done.stdout) == (MISSING, True)
    assert blocks_in(box.prgate("check", "--pr", github.pull_url(7), env=refused, code=1)) == MISSING
    assert "safe.directory" in box.prgate("check", env=refused, code=2).stderr


@pytest.mark.parametrize(("author", "verdict"), [("visitor", "fail"), ("dependabot[bot]", "skipped")])
def test_drafts_can_be_checked_while_exemptions_hold(box, github, author, verdict):
    open_ticked_pull(box, github, draft=True, author=author)
    assert box.json("check", "--drafts", env=github.actions_environment(box.home, 7))["verdict"] == verdict
