"""`extends` from another repository of a real Gitea, which is then shut down."""

import base64
import shutil

from tests.hooks.asking import denial
from tests.integration.gitea import running_gitea
from tests.integration.test_gitea_doors import actions_run
from tests.support.doors import blocks_in
from tests.support.sandbox import GOOD

SHARED = '[exempt]\nlabels = ["waived"]\n[[require]]\nkind = "title"\nformat = "conventional"\n'
OPEN = "gh pr create -t 'Move the night tariff' -F body.md"
BREACH = [("require.title", 1)]


def test_a_shared_policy_holds_at_every_door_and_outlasts_its_forge(box):
    by_hand = ("check", "body.md", "--title", "Move the night tariff")
    with running_gitea() as gitea:  # not the run's own, since this one is shut down
        gitea.api("POST", "/user/repos", {"name": "policy", "private": True, "auto_init": True})
        file = "/repos/keeper/policy/contents/teams/base.toml"
        made = gitea.api("POST", file, {"content": base64.b64encode(SHARED.encode()).decode()})
        # The branch moves on, and the pinned commit does not.
        gitea.api("PUT", file, {"content": base64.b64encode(b"# none\n").decode(), "sha": made["content"]["sha"]})
        box.start_feature({"prgate.toml": f'extends = "keeper/policy:teams/base.toml@{made["commit"]["sha"]}"\n'})
        path = gitea.host_repository(box)
        box.write({"body.md": GOOD})
        box.git("push", "-q", "origin", "feature")
        number = gitea.open_pull(path, body=GOOD)
        gitea.wait_for_head(path, number, box.git("rev-parse", "HEAD"))

        assert "run `prgate fetch" in denial(box, OPEN)
        outsider = box.prgate(*by_hand, env={"GITEA_TOKEN": gitea.tokens["visitor"]}, code=2)
        assert "the token may read that repository" in outsider.stderr

        run = actions_run(box, gitea, path, number)
        run["env"]["XDG_CACHE_HOME"] = str(box.home / "runner-cache")
        assert blocks_in(box.prgate("check", code=1, **run)) == BREACH
        cold = {"XDG_CACHE_HOME": str(box.home / "triage-cache")}
        assert box.json("triage", f"{path}#{number}", env=cold, code=0)["verdict"] == "🔴"
        label = gitea.api("POST", f"/repos/{path}/labels", {"name": "waived", "color": "#00aa00"})
        gitea.api("POST", f"/repos/{path}/issues/{number}/labels", {"labels": [label["id"]]})
        assert box.json("check", code=0, **run)["verdict"] == "skipped"
        box.prgate("fetch", code=0)

    assert blocks_in(box.prgate(*by_hand, code=1)) == BREACH
    assert "require.title" in denial(box, OPEN)
    shutil.rmtree(box.home / ".cache")
    assert "cannot be fetched" in box.prgate(*by_hand, code=2).stderr
    assert "run `prgate fetch" in denial(box, OPEN)
