"""`prgate check --pr`, and plain `prgate check` on a branch with an open PR."""

import json

import pytest

from prgate.core.exemption import why_exempt
from prgate.core.forge import Pull
from prgate.core.policy import Exempt
from tests.support.doors import CHANGELOG, MISSING, POLICY, TICKED, blocks_in, open_ticked_pull
from tests.support.forge_server import Reply
from tests.support.sandbox import GOOD


def test_without_a_clone_the_base_judges_a_pull_request_that_drops_the_policy(box, server):
    box.user_config(server.config)
    server.add_pull(7, body=TICKED, files={"prgate.toml": (POLICY, None)})
    server.set_files({"prgate.toml": POLICY})  # the PR's `base.sha` now lags its branch
    box.write({"prgate.toml": '[rules]\ndeliverable-not-in-diff = "off"\n'})
    done = box.prgate("check", "--pr", server.pull_url(7), code=1)
    assert blocks_in(done) == MISSING
    assert "not checked: instruction files that name a deleted" in done.stdout


def test_a_merged_pull_request_is_judged_as_it_was(box, server):
    pull = open_ticked_pull(box, server, state="merged")
    server.set_files({}, commit=pull.head_commit)
    assert blocks_in(box.prgate("check", "--pr", "7", code=1)) == MISSING


def test_a_clone_that_has_the_commits_gives_the_diff_and_is_left_alone(box, github):
    open_ticked_pull(box, github, CHANGELOG)
    before = sorted(box.repo.rglob("*"))
    report = box.json("check", "--pr", "org/app#7", code=0)
    assert (report["source"], report["base"], report["skipped"], len(github.requests)) == ("org/app#7", "main", [], 2)
    assert sorted(box.repo.rglob("*")) == before


def test_nothing_is_concluded_from_a_diff_that_is_cut_off(box, gitlab):
    box.user_config(gitlab.config)
    gitlab.set_files({"prgate.toml": POLICY})
    gitlab.add_pull(7, body=TICKED, raw={"changes_count": "1000+"})
    assert "incomplete" in str(box.json("check", "--pr", gitlab.pull_url(7), code=0)["skipped"])


@pytest.mark.parametrize("details", [{"draft": True}, {"author": "dependabot[bot]"}])
def test_drafts_and_exempt_pull_requests_are_skipped_unless_asked_for(box, github, details):
    open_ticked_pull(box, github, **details)
    assert box.json("check", "--pr", "7", code=0)["verdict"] == "skipped"
    assert blocks_in(box.prgate("check", "--pr", "7", "--no-skip", code=1)) == MISSING


@pytest.mark.parametrize(
    ("details", "exempt"),
    [
        ({"title": "[release] 1.2"}, True),
        ({"title": "r 1.2"}, False),
        ({"title": "[release] 1.2", "from_fork": True}, False),
        ({"head_branch": "bump/a/b"}, True),
        ({"head_branch": "bump/a", "from_fork": True}, False),
        ({"author": "renovate[bot]", "from_fork": True}, True),
        ({"author": "renovateb"}, False),
    ],
)
def test_a_forks_title_and_branch_excuse_nothing(details, exempt):
    assert bool(why_exempt(Pull(7, **details), Exempt(("Renovate[bot]",), ("[release] *",), ("bump/*",)))) == exempt


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--pr", "8"], "does not exist or is private"),
        (["--pr", "org/app"], "names a repository"),
        (["--pr", ""], "names no pull request"),
        (["--pr", "7", "--fix"], "never edits a pull request"),
        (["--pr", "7", "body.md"], "do not go together"),
        (["--pr", "7", "--no-diff", "--judge"], "names no judge"),
    ],
)
def test_what_cannot_be_checked_is_an_error(box, github, args, cause):
    open_ticked_pull(box, github)
    assert cause in box.json("check", *args, code=2)["error"]


def test_plain_check_takes_the_branchs_pull_request_with_the_local_commits(box, server):
    open_ticked_pull(box, server, draft=True)
    assert blocks_in(box.prgate("check", code=1)) == MISSING
    box.commit(CHANGELOG)
    assert box.json("check", code=0)["source"][:-2] == server.path


def test_plain_check_diffs_against_the_pull_requests_own_base(box, github):
    pull = open_ticked_pull(box, github, CHANGELOG)
    box.git("push", "-q", "origin", "feature:release")
    box.commit({"src/tariff.py": "NIGHT_STARTS = 22\n"})
    pull.base = "release"
    done = box.prgate("check", "--json", code=1)
    assert (json.loads(done.stdout)["base"], blocks_in(done)) == ("origin/release", MISSING)


def test_a_forks_branch_finds_its_pull_request_upstream(box, server):
    open_ticked_pull(box, server, fork="visitor/app")
    box.git("remote", "set-url", "origin", f"{server.server_url}/visitor/app.git")
    box.git("remote", "add", "upstream", server.url)
    assert blocks_in(box.prgate("check", code=1)) == MISSING


def test_a_branch_that_was_cut_from_another_does_not_take_its_pull_request(box, github):
    open_ticked_pull(box, github)
    box.git("push", "-q", "origin", "feature")
    box.git("switch", "-q", "-c", "follow-up", "--track", "origin/feature")
    box.commit(CHANGELOG)
    assert box.json("check")["source"] == "the branch's commit messages"


def test_plain_check_does_not_pass_other_text_when_the_forge_fails(box, github):
    open_ticked_pull(box, github)
    github.faults[""] = [Reply(401, {"message": "Bad credentials"})]
    assert "cannot look for the open pull request" in box.json("check", code=2)["error"]


def test_checking_a_file_loads_no_forge_code_even_in_ci(box, github):
    open_ticked_pull(box, github)
    box.write({"body.md": TICKED})
    environment = github.actions_environment(box.home, 7) | {"PYTHONPROFILEIMPORTTIME": "1"}
    imported = box.prgate("check", "body.md", env=environment, code=1).stderr
    assert "prgate.features.check.run.by_hand" in imported
    assert [word for word in ("httpx", "forge", "prgate.ci", "judge") if word in imported] == []
    assert github.requests == []


def test_the_judge_is_asked_about_a_pull_request_and_a_file_once_the_rules_pass(box, github):
    first = TICKED.splitlines()[0]
    reply = {"verdict": "rewrite", "rewrites": [{"line": 1, "was": first, "now": "Night tariffs start at 22:00."}]}
    pull = open_ticked_pull(box, github)
    box.write({"reply.json": json.dumps(reply), "body.md": TICKED})
    box.user_config(f'{github.config}[models.mine]\nkind = "command"\ncommand = ["cat", "{box.repo}/reply.json"]\n')
    assert "the judge" in str(box.json("check", "--pr", "7", "--model", "mine", code=1)["skipped"])
    pull.head_commit = box.commit(CHANGELOG)
    for source in (["--pr", "7"], ["body.md"]):
        (finding,) = box.json("check", *source, "--model", "mine", code=1)["findings"]
        assert "Night tariffs start at 22:00." in finding["fix"]


def test_an_edited_instruction_file_gets_the_same_block_with_and_without_a_clone(box, server):
    old = "".join(f"- Keep module {number} small.\n" for number in range(20))
    new = old + "\nWe went with Option B (adopted 2024-05-02): retry an upload three times.\n"
    box.start_feature({"AGENTS.md": old}, {"AGENTS.md": new})
    server.host_repository(box)
    server.add_pull(7, body=GOOD, files={"AGENTS.md": (old, new)}, head_commit=box.git("rev-parse", "HEAD"))
    for folder in (box.repo, box.home):
        done = box.prgate("check", "--pr", server.pull_url(7), "--profile", "strict", cwd=folder, code=1)
        assert blocks_in(done) == [("gdl.no-deliberation-narrative", 22)]


def test_commit_messages_stand_in_also_when_the_diff_is_not_gits(box):
    box.start_feature()
    box.commit(CHANGELOG, "Note the new hour")
    assert box.json("check", "--no-diff")["source"] == "the branch's commit messages"


def test_an_empty_file_name_is_not_a_wish_for_another_description(box):
    box.start_feature()
    box.commit(CHANGELOG, "Note the new hour")
    assert "empty" in box.json("check", "", code=2)["error"]


def test_another_base_keeps_the_pull_requests_own_head(box, github):
    open_ticked_pull(box, github, CHANGELOG)
    box.git("switch", "-q", "main")
    box.git("switch", "-q", "-c", "unrelated")
    assert box.json("check", "--pr", "7", "--base", "main", code=0)["findings"] == []
