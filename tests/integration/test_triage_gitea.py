"""A queue on the real Gitea."""

from tests.support.contributions import GUIDE, SAID, SIGNED


def test_a_queue_end_to_end(box, gitea):
    box.start_feature({".github/contributing.md": GUIDE})
    path = gitea.host_repository(box)
    box.git("push", "-q", "origin", "feature")
    gitea.open_pull(path, title="Fix the maintainer's own slip")
    issue = gitea.api("POST", f"/repos/{path}/issues", {"title": "Export routes"})["number"]
    fork = gitea.api("POST", f"/repos/{path}/forks", {}, user="visitor")["full_name"]

    def contribute(branch, title, body, message):
        box.git("switch", "-q", "-c", branch, "main")
        box.commit({f"src/{branch}.py": "A = 1\n", f"tests/test_{branch}.py": "assert A\n"}, message)
        box.git("push", "-q", gitea.clone_url(fork, "visitor"), branch)
        return gitea.open_pull(path, f"visitor:{branch}", title=title, body=body, user="visitor")

    agreed = contribute("ical", "Add an iCal export", f"Exports routes.\n\nCloses #{issue}", f"Export{SIGNED}")
    unagreed = contribute("map", "Add a map", "Draws routes.\n\nCloses #999", f"Draw{SIGNED}")
    unsigned = contribute("day", "Fix the day", SAID, "Fix")
    contribute("later", "WIP: Add tides", SAID, "Tides")

    url = f"{gitea.server_url}/{path}"
    results = box.json("triage", url, code=0)
    assert [(result["number"], result["verdict"]) for result in results] == [
        (agreed, "🟢"),
        (unagreed, "🟡"),
        (unsigned, "🔴"),
    ]
    assert results[2]["evidence"][0]["guide"]["path"] == ".github/contributing.md"
    assert box.json("triage", url, code=0) == [result | {"change": "unchanged"} for result in results]
    assert "Skipped: 1 in draft, 1 by maintainers." in box.prgate("triage", url, code=0).stdout
    assert box.json("triage", unsigned, code=0)["comment"] == results[2]["comment"]
    assert gitea.api("GET", f"/repos/{path}/issues/comments") == []
