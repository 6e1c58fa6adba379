"""Where the services, or what stands in front of them, differ from the plain case."""

import socket
import threading
from contextlib import suppress

import pytest

from prgate.core.forge import ForgeError, Pull
from prgate.forges.gitea import Gitea
from prgate.forges.interface import Patience
from tests.support.forge_server import Reply

REFUSED = Reply(403, {"message": "Resource not accessible by personal access token"})


def ci_of(forge):
    return forge.ci_state(forge.pull(7))


def run(number, conclusion, **more):
    return {"id": number, "name": "build", "status": "completed", "conclusion": conclusion} | more


def test_a_304_that_was_not_asked_for_is_no_empty_file(gitlab, connect):
    commit = gitlab.set_files({"prgate.toml": "[review]\n"})
    gitlab.faults["/raw$"] = [Reply(304)]
    forge = connect(gitlab)
    with pytest.raises(ForgeError, match="304"):
        forge.tree(commit).read("prgate.toml")
    assert forge.tree(commit).read("prgate.toml") == b"[review]\n"


def test_headers_that_drip_are_given_up_on(github, connect):
    done = threading.Event()

    def drip():
        with listener.accept()[0] as peer, suppress(OSError):
            peer.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not done.wait(0.05):
                peer.sendall(b"x")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        github.faults["pulls/7$"] = [Reply(302, headers={"Location": f"http://127.0.0.1:{listener.getsockname()[1]}"})]
        with pytest.raises(ForgeError, match="did not answer in time"):
            connect(github, patience=Patience(1, 0, 0)).pull(7)
        done.set()


@pytest.mark.parametrize("status", [502, 503, 504])
def test_the_list_of_files_stands_in_for_a_whole_diff_that_fails(github, connect, waits, status):
    github.add_pull(7)
    forge = connect(github)
    pull = forge.pull(7)
    github.faults["pulls/7$"] = [Reply(status)] * 3
    assert forge.diff(pull).files[0].added() == ["NIGHT_STARTS = 22"]


@pytest.mark.parametrize(("workflows", "outcome"), [((5, 5), "passed"), ((5, 6), "failed"), (None, "passed")])
def test_a_later_run_replaces_an_earlier_one_of_its_own_workflow(github, connect, workflows, outcome):
    github.add_pull(7)
    runs = [run(2, "success", check_suite={"id": 20}), run(1, "failure", check_suite={"id": 10})]
    github.faults["check-runs$"] = [Reply(200, {"check_runs": runs})]
    if workflows:
        listed = [run(n, "", workflow_id=id, check_suite_id=n * 10) for n, id in enumerate(workflows, 1)]
        github.faults["actions/runs$"] = [Reply(200, {"workflow_runs": listed})]
    assert ci_of(connect(github)).outcome == outcome


def test_a_token_that_may_not_read_check_runs_reads_workflow_runs(github, connect):
    github.add_pull(7)
    listed = [run(3, "failure", workflow_id=5), run(2, "success", workflow_id=6), run(1, "failure", workflow_id=6)]
    github.faults = {"check-runs$": [REFUSED] * 2, "actions/runs$": [Reply(200, {"workflow_runs": listed}), REFUSED]}
    assert ci_of(connect(github)) == (("build",), (), ("build",))
    with pytest.raises(ForgeError, match="read access to Actions"):
        ci_of(connect(github))


def test_giteas_statuses_are_paged_without_a_link(github, connect):
    pages = [[{"context": "a", "status": "success"}], [{"context": "b", "status": "failure"}], None]
    github.faults["/status$"] = [Reply(200, {"statuses": page}) for page in pages]
    assert Gitea(connect(github).client, "org/app").ci_state(Pull(7, head_commit="c")).failed == ("b",)
    assert [request.param("page") for request in github.requests] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("ref", "parent", "outcome"),
    [("feature", "head", "running"), ("refs/m/7/merge", "head", "passed"), ("refs/m/7/merge", "earlier", "running")],
)
def test_gitlabs_pipeline_counts_only_for_the_commit_that_it_tested(gitlab, connect, ref, parent, outcome):
    gitlab.add_pull(7, head_commit="head", raw={"head_pipeline": {"status": "success", "sha": "other", "ref": ref}})
    gitlab.faults["commits/other$"] = [Reply(200, {"parent_ids": ["base", parent]})]
    assert ci_of(connect(gitlab)).outcome == outcome


def test_gitlab_is_asked_for_no_more_diffs_than_every_server_gives(gitlab, connect):
    gitlab.add_pull(7, files={f"f{n}.txt": "x\n" for n in range(40)})
    forge = connect(gitlab)
    assert len(forge.diff(forge.pull(7)).files) == 40
    assert [request.param("per_page") for request in gitlab.requests if request.path.endswith("/diffs")] == ["30"] * 2
