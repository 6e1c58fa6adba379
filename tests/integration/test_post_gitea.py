"""`prgate post` on a real Gitea. With PRGATE_SCREENSHOTS=FOLDER, a picture of the comment is saved there."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.integration.programs import INSTALL_ENVIRONMENT
from tests.support.contributions import GUIDE, SIGNED

POLICY = '[post.labels]\nready = "ready"\noff = "Needs/work"\n'


@pytest.fixture
def pull(box, gitea):
    """An outsider's pull request, unsigned and with a false claim. Gives its project's path in the API, and its URL."""
    box.start_feature({"CONTRIBUTING.md": GUIDE, "prgate.toml": POLICY})
    path = gitea.host_repository(box)
    gitea.api("POST", f"/repos/{path}/forks", {}, user="visitor")
    box.git("remote", "add", "fork", gitea.clone_url(path.replace("keeper", "visitor"), "visitor"))
    box.git("push", "-q", "fork", "feature")
    body = "Nights were billed late, as @keeper saw. Added unit tests."
    gitea.open_pull(path, "visitor:feature", title="Fix the night tariff for @keeper", body=body, user="visitor")
    return f"/repos/{path}", f"{gitea.server_url}/{path}"


def test_the_comment_and_the_label_follow_the_pull_request(box, gitea, pull, browser):
    root, url = pull
    for number in range(60):
        gitea.api("POST", f"{root}/labels", {"name": f"area {number}", "color": "#cccccc"})
    gitea.api("POST", f"{root}/labels", {"name": "needs/work", "color": "#cccccc"})
    gitea.api("POST", f"{root}/issues/1/labels", {"labels": ["area 7"]})

    def state():
        labels = sorted(label["name"] for label in gitea.api("GET", f"{root}/issues/1/labels"))
        return [comment["body"] for comment in gitea.api("GET", f"{root}/issues/1/comments")], labels

    assert "#1: would create the comment" in box.prgate("post", url, code=0).stdout
    assert state() == ([], ["area 7"])
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: box.prgate("post", url, "--send", code=0), range(2)))
    (text,), labels = state()
    assert labels == ["area 7", "needs/work"] and box.json("post", url, "--send")[0]["comment"] == "unchanged"

    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    page.goto(f"{url}/pulls/1")
    shown = page.locator(".comment .render-content", has_text="Thanks for your work")
    expect(shown.locator("ol > li")).to_have_count(2)
    expect(shown.locator("blockquote").first).to_contain_text("Signed-off-by")
    expect(shown.locator("a")).to_have_count(0)
    if folder := INSTALL_ENVIRONMENT.get("PRGATE_SCREENSHOTS"):
        page.locator(".timeline-item.comment", has=page.get_by_text("Thanks for your work")).screenshot(
            path=f"{folder}/post.png"
        )
    command = shown.locator("code", has_text="git rebase").inner_text()
    page.close()

    box.run("sh", "-c", command, code=0)
    head = box.commit({"tests/test_tariff.py": "def test_night():\n    assert NIGHT_STARTS == 22\n"}, f"Test{SIGNED}")
    box.git("push", "-qf", "fork", "feature")
    gitea.wait_for_head(root.removeprefix("/repos/"), 1, head)
    gitea.api("POST", f"{root}/issues/1/comments", {"body": text}, user="visitor")
    assert box.json("post", f"{url}/pulls/1", "--send", code=0)[0]["comment"] == "updated"
    (now, pasted), labels = state()
    assert "has been answered" in now and pasted == text and labels == ["area 7", "ready"]


def test_an_outsider_cannot_label(box, gitea, pull):
    refused = box.prgate("post", pull[1], "--send", env={"GITEA_TOKEN": gitea.tokens["visitor"]}, code=2)
    assert "HTTP 403" in refused.stderr and "an account that may push" in refused.stderr
