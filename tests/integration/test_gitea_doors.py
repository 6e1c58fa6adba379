"""The push hook, `--pr` and CI mode against a real Gitea."""

import json

from prgate.workspace import Workspace
from prgate.workspace.forge import locate, open_forge
from tests.support.doors import CHANGELOG, MISSING, POLICY, TICKED, blocks_in


def findings_as_text(done):
    return done.stdout[: done.stdout.index("\n\n")]


def actions_run(box, gitea, path, number):
    """What Gitea's runner gives a job: a fresh clone at the PR's head, the event, and a token."""
    checkout = box.home / f"run-{len(list(box.home.glob('run-*')))}"
    box.git("clone", "-q", gitea.clone_url(path), checkout)
    box.git("fetch", "-q", "origin", f"refs/pull/{number}/head", cwd=checkout)
    box.git("switch", "-q", "--detach", "FETCH_HEAD", cwd=checkout)
    event = {"action": "opened", "pull_request": gitea.api("GET", f"/repos/{path}/pulls/{number}")}
    box.write({"event.json": json.dumps(event)}, under=box.home)
    environment = {
        "GITHUB_ACTIONS": "true",
        "GITEA_ACTIONS": "true",
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_EVENT_PATH": str(box.home / "event.json"),
        "GITHUB_REPOSITORY": path,
        "GITHUB_SERVER_URL": gitea.server_url,
        "GITHUB_API_URL": gitea.api_url,
        "GITHUB_TOKEN": gitea.tokens["keeper"],
        "GITEA_TOKEN": "",
        "XDG_CONFIG_HOME": str(box.home / "no-config"),
    }
    return {"cwd": checkout, "env": environment}


def test_a_push_is_stopped_and_mended_and_every_door_agrees(box, gitea):
    box.start_feature({"prgate.toml": POLICY})
    path = gitea.host_repository(box, private=True)
    box.prgate("install", "git", code=0)
    assert "no open pull request" in box.run("git", "push", "-u", "origin", "feature", code=0).stderr
    number = gitea.open_pull(path, body=TICKED)
    url = f"{gitea.server_url}/{path}/pulls/{number}"

    def other_doors(code):
        gitea.wait_for_head(path, number, box.git("rev-parse", "origin/feature"))
        return [
            box.prgate("check", "--pr", number, code=code),
            box.prgate("check", "--pr", url, cwd=box.home, code=code),
            box.prgate("check", code=code, **actions_run(box, gitea, path, number)),
        ]

    box.commit({"src/tariff.py": "NIGHT_STARTS = 22  # local time\n"})
    stopped = box.run("git", "push", code=1)
    assert blocks_in(stopped) == MISSING
    assert box.git("rev-parse", "origin/feature") != box.git("rev-parse", "HEAD")
    for door in other_doors(1):
        assert (blocks_in(door), findings_as_text(door)) == (MISSING, findings_as_text(stopped))
        assert "not checked:" not in door.stdout and "no token" not in door.stdout

    box.commit(CHANGELOG)
    passed = box.run("git", "push", "-q", code=0)
    covered = "3 statements: 1 supported, 2 not checked"
    assert passed.stdout == f"pass: no findings in {path}#{number} against main (standard profile); {covered}\n"
    assert [door.stdout for door in other_doors(0)] == [passed.stdout] * 3


def test_a_forks_pull_request_cannot_judge_or_excuse_itself(box, gitea):
    box.start_feature({"prgate.toml": POLICY}, {"prgate.toml": '[exempt]\nauthors = ["visitor"]\n'})
    path = gitea.host_repository(box)
    fork = gitea.api("POST", f"/repos/{path}/forks", {}, user="visitor")["full_name"]
    box.git("remote", "rename", "origin", "upstream")
    box.git("remote", "add", "origin", gitea.clone_url(fork, "visitor"))
    box.git("push", "-q", "-u", "origin", "feature")
    number = gitea.open_pull(path, "visitor:feature", title="[release] 2", body=TICKED, user="visitor")
    gitea.wait_for_head(path, number, box.git("rev-parse", "HEAD"))
    box.env["GITEA_TOKEN"] = ""
    assert blocks_in(box.prgate("check", "--pr", f"{gitea.server_url}/{path}/pulls/1", cwd=box.home, code=1)) == MISSING
    assert blocks_in(box.prgate("check", code=1, **actions_run(box, gitea, path, number))) == MISSING
    box.prgate("install", "git", code=0)
    box.commit({"src/tariff.py": "NIGHT_STARTS = 22\n"})
    assert blocks_in(box.run("git", "push", code=1)) == MISSING


def test_the_whole_interface(box, gitea, monkeypatch):
    box.start_feature({"docs/a b#é.md": "Grüße\n", "old.py": "x = 1\n" * 9, "gone.txt": "bye\n"})
    path = gitea.host_repository(box)
    base = box.git("rev-parse", "main")
    box.git("mv", "old.py", "new.py")
    box.git("rm", "-q", "gone.txt")
    head = box.commit({"logo.png": b"\x89PNG\0\1"}, "Second")
    box.git("push", "-q", "origin", "feature")
    issue = gitea.api("POST", f"/repos/{path}/issues", {"title": "Late"})["number"]
    number = gitea.open_pull(path, title="WIP: tariffs")
    gitea.wait_for_head(path, number, head)
    gitea.api("PATCH", f"/repos/{path}", {"name": path.partition("/")[2] + "-renamed"})
    renamed = f"/repos/{path}-renamed"
    monkeypatch.setenv("GITEA_TOKEN", gitea.tokens["keeper"])
    workspace = Workspace(str(box.repo))
    forge = open_forge(workspace, locate(workspace).project)

    (pull,) = forge.open_pulls()
    assert (pull.number, pull.body, pull.draft, pull.by_maintainer, pull.from_fork) == (number, "", True, True, False)
    assert (forge.open_pull_of("feature", path).number, forge.open_pull_of("main", path)) == (number, None)
    assert (forge.tip(), forge.tip("feature"), forge.merge_base(pull)) == (base, head, base)
    assert forge.commit_messages(pull) == ["Move the night tariff\n", "Second\n"]

    def essence(diff):
        return [(file.path, file.old_path, file.status, file.binary, file.hunks) for file in diff.files]

    assert essence(forge.diff(pull)) == essence(workspace.repository.diff(base, head))
    tree, local = forge.tree(base), workspace.repository.tree(base)
    assert tree.entries(["", "docs", "missing"]) == local.entries(["", "docs", "missing"])
    assert [tree.read(name) for name in ("docs/a b#é.md", "missing", "docs")] == ["Grüße\n".encode(), None, None]
    assert (forge.issue(issue).is_pull, forge.issue(number).is_pull, forge.issue(99)) == (False, True, None)

    assert forge.ci_state(pull).outcome == "none"
    for state, outcome in (("pending", "running"), ("failure", "failed"), ("warning", "passed")):
        gitea.api("POST", f"{renamed}/statuses/{head}", {"context": "test", "state": state})
        assert forge.ci_state(pull).outcome == outcome

    gitea.api(
        "PATCH",
        f"{renamed}/pulls/{number}",
        {"title": "Tariffs", "body": "Added a logo, renamed `old.py` to `new.py` and removed `gone.txt`."},
    )
    gitea.wait_until(lambda: gitea.api("POST", f"{renamed}/pulls/{number}/merge", {"Do": "merge"}) is None)
    assert [(merged.number, merged.state) for merged in forge.merged_pulls()] == [(number, "merged")]
    assert box.json("check", "--pr", number, code=0)["findings"] == []


def test_a_long_list_is_paged(box, gitea):
    box.start_feature()
    path = gitea.host_repository(box)
    for count in range(51):
        box.git("commit", "-q", "--allow-empty", "-m", f"Step {count}")
    box.git("push", "-q", "origin", "feature")
    number = gitea.open_pull(path)
    workspace = Workspace(str(box.repo))
    forge = open_forge(workspace, locate(workspace).project)
    assert forge.commit_messages(forge.pull(number))[1:] == [f"Step {count}\n" for count in range(51)]
    assert forge.requests == 3
