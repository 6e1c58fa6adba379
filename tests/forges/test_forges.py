"""Each forge's answers, and its quirks, as the same values."""

import pytest

from prgate.core.errors import PrgateError
from prgate.core.forge import CiState, ForgeError, NotFoundError
from prgate.workspace.forge_change import change_on_forge
from tests.support.forge_server import Reply


def test_a_pull_request(server, connect):
    made = server.add_pull(7, body=None, draft=True, labels=["bug"], author="renovate[bot]", fork="visitor/app")
    pull = connect(server, server.pull_url(7)).pull(7)
    assert (pull.number, pull.body, pull.draft, pull.labels, pull.state) == (7, "", True, ("bug",), "open")
    assert (pull.by_bot, pull.from_fork, pull.changed_files, pull.url) == (True, True, 1, server.pull_url(7))
    assert (pull.head_commit, pull.base_commit) == (made.head_commit, made.base_commit)


def test_a_deleted_fork_and_a_deleted_author(github, gitlab, connect):
    github.add_pull(7, raw={"user": None, "head": {"ref": "fix", "sha": "b" * 40, "repo": None}})
    gitlab.add_pull(7, raw={"author": None, "source_project_id": None})
    for server in (github, gitlab):
        pull = connect(server).pull(7)
        assert (pull.author, pull.from_fork) == ("", True)


def test_merged_pull_requests_leave_out_the_abandoned(server, connect):
    for number, state in enumerate(["merged", "closed", "open", "merged"], 1):
        server.add_pull(number, state=state, updated_at=f"2026-01-0{9 - number}T00:00:00Z")
    assert [(pull.number, pull.state) for pull in connect(server).merged_pulls()] == [(1, "merged"), (4, "merged")]


def test_a_queue_tells_maintainers(server, connect):
    server.add_pull(1, author="visitor", association="CONTRIBUTOR")
    server.add_pull(2, author="keeper", association="COLLABORATOR")
    assert {pull.author: pull.by_maintainer for pull in connect(server).open_pulls()} == {
        "visitor": False,
        "keeper": True,
    }


def test_a_branchs_pull_request_is_not_that_of_a_namesake_in_a_fork(server, connect):
    server.add_pull(1, branch="fix/a&b#1")
    server.add_pull(2, branch="fix/a&b#1", fork="visitor/app")
    server.add_pull(3, branch="done", state="merged")
    forge = connect(server)
    own = forge.open_pull_of("fix/a&b#1", server.path)
    assert (own.number, own.base_commit) == (1, server.pulls[1].base_commit)
    assert forge.open_pull_of("fix/a&b#1", "visitor/app").number == 2
    assert forge.open_pull_of("fix/a&b#1", "bea/app") is None
    assert forge.open_pull_of("done", server.path) is None


def test_a_diff(server, connect):
    server.add_pull(7, files={"new.py": "a\n", "old.py": ("b\n", None), "same.py": ("c\n", "d\n")})
    forge = connect(server)
    diff = forge.diff(forge.pull(7))
    assert diff.complete
    assert [(file.path, file.status, file.removed(), file.added(), file.has_patch) for file in diff.files] == [
        ("new.py", "added", [], ["a"], True),
        ("old.py", "deleted", ["b"], [], True),
        ("same.py", "modified", ["c"], ["d"], True),
    ]


def test_a_patch_that_the_forge_leaves_out_is_unknown_not_empty(server, connect):
    server.add_pull(7, files={"big.txt": "x\n" * 20_001, "gone.py": ("a\n", None)}, without_patch=["big.txt"])
    forge = connect(server)
    diff = forge.diff(forge.pull(7))
    assert diff.complete
    assert [(file.status, file.has_patch) for file in diff.files] == [("added", False), ("deleted", True)]


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(("extra", "complete"), [(-1, True), (1, False)])
def test_a_file_list_that_is_cut_off_is_known_to_be(server, connect, listed, extra, complete):
    most = {"github": 3000, "gitlab": 1000}[server.kind]
    server.add_pull(7, files={f"f{n}": "" for n in range(most + extra)})
    forge = connect(server)
    diff = forge.diff(next(forge.open_pulls()) if listed else forge.pull(7))
    assert (len(diff.files), diff.complete) == (min(most, most + extra), complete)


def test_githubs_renames_and_short_patches(github, connect):
    github.add_pull(7, raw={"changed_files": 301})
    renamed = {"filename": "b.py", "previous_filename": "a.py", "status": "renamed", "sha": None}
    short = {"filename": "c.py", "status": "changed", "additions": 9, "deletions": 1, "patch": "@@ -1 +1 @@\n-x\n+y"}
    github.faults["files$"] = [Reply(200, [renamed, short])]
    forge = connect(github)
    assert [(f.path, f.old_path, f.status, f.has_patch) for f in forge.diff(forge.pull(7)).files] == [
        ("b.py", "a.py", "renamed", False),
        ("c.py", None, "modified", False),
    ]


@pytest.mark.parametrize("body", [b'{"number": 7}', b"Please sign in\n", b""])
def test_another_answer_is_not_taken_for_a_diff(github, connect, body):
    github.add_pull(7)
    forge = connect(github)
    pull = forge.pull(7)
    github.faults[""] = [Reply(200, body)]
    assert [file.path for file in forge.diff(pull).files] == ["src/tariff.py"]
    github.faults[""] = [Reply(200, body)] * 2
    with pytest.raises(ForgeError, match="did not answer as github does"):
        forge.diff(pull)


def test_a_merge_request_that_gitlab_has_yet_to_diff_is_not_empty(gitlab, connect):
    gitlab.add_pull(7, files={}, raw={"changes_count": None, "diff_refs": None})
    forge = connect(gitlab)
    assert not forge.diff(forge.pull(7)).is_empty


def test_an_older_gitlab_leaves_out_a_diff_without_saying_so(gitlab, connect):
    gitlab.add_pull(7)
    silent = {"old_path": "a", "new_path": "b", "renamed_file": True, "diff": ""}
    binary = {"old_path": "c.png", "new_path": "c.png", "diff": "Binary files a/c.png and b/c.png differ\n"}
    gitlab.faults["diffs$"] = [Reply(200, [silent, binary])]
    forge = connect(gitlab)
    assert [(f.old_path, f.has_patch, f.binary) for f in forge.diff(forge.pull(7)).files] == [
        ("a", False, False),
        (None, False, True),
    ]


def test_an_edited_manifest_comes_whole(server, connect):
    old, new = '{"dependencies": {}}\n', '{"dependencies": {"left": "1"}}\n'
    server.set_files({"package.json": old})
    server.add_pull(7, files={"package.json": (old, new)})
    forge = connect(server)
    (file,) = change_on_forge(forge, next(forge.open_pulls())).diff.files
    assert (file.before, file.after) == (old, new)


def test_commit_messages_are_oldest_first_without_merges(server, connect):
    server.add_pull(7, commits=["One", "Merge main", "Two"])
    forge = connect(server)
    assert forge.commit_messages(forge.pull(7)) == ["One", "Two"]


def test_files_at_a_ref(server, connect):
    large = "x" * (1 << 20) + "\n"
    server.set_files({"docs/a b#é.md": "Grüße\n", "large.md": large, "huge.md": large * 4}, branch="release/1")
    tree = connect(server).tree("release/1")
    assert tree.entries(["", "docs", "missing"]) == ["docs/", "docs/a b#é.md", "huge.md", "large.md"]
    assert (tree.read("docs/a b#é.md"), tree.read("large.md")) == ("Grüße\n".encode(), large.encode())
    assert (tree.read("missing.md"), tree.read("docs")) == (None, None)
    with pytest.raises(PrgateError, match="4 MiB"):
        tree.read("huge.md")


def test_a_folder_of_over_1000_entries_is_listed_whole(server, connect):
    server.set_files({f"{folder}{n:04}": "" for n in range(1001) for folder in ("", "docs/")})
    tree = connect(server).tree("main")
    assert (len(tree.entries([""])), len(tree.entries(["docs"]))) == (1002, 1001)


def test_a_root_that_cannot_be_read_is_not_an_empty_one(server, connect):
    with pytest.raises(NotFoundError):
        connect(server).tree("f" * 40).entries([""])


def test_issues(server, connect):
    server.add_issue(1, title="Late", body=None, state="closed", labels=["accepted"])
    forge = connect(server)
    issue = forge.issue(1)
    assert (issue.title, issue.body, issue.state, issue.labels, issue.is_pull) == (
        "Late",
        "",
        "closed",
        ("accepted",),
        False,
    )
    server.faults["issues/3"] = [Reply(410, {"message": "This issue was deleted"})]
    assert (forge.issue(2), forge.issue(3)) == (None, None)


def test_githubs_issues_include_pull_requests(github, connect):
    github.add_pull(7)
    assert connect(github).issue(7).is_pull


@pytest.mark.parametrize(
    ("checks", "outcome"),
    [
        ({}, "none"),
        ({"test": "success", "docs": "skipped"}, "passed"),
        ({"test": "success", "slow": None}, "running"),
        ({"test": "failure", "slow": None}, "failed"),
        ({"test": "a state of the future"}, "failed"),
    ],
)
def test_ci_state(server, connect, checks, outcome):
    server.add_pull(7, checks=checks)
    forge = connect(server)
    assert forge.ci_state(forge.pull(7)).outcome == outcome


def test_githubs_statuses_count_beside_every_page_of_check_runs(github, connect):
    made = github.add_pull(7, checks={f"job {n}": "success" for n in range(100)} | {"last": "timed_out"})
    github.statuses[made.head_commit] = {"coverage": "pending"}
    forge = connect(github)
    assert forge.ci_state(forge.pull(7))._replace(passed=()) == CiState((), ("coverage",), ("last",))
