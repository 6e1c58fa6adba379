"""The push hook under the real pre-commit, lefthook and husky."""

import shutil
import subprocess

import pytest

from tests.integration.programs import INSTALL_ENVIRONMENT, program
from tests.support.doors import CHANGELOG, MISSING, blocks_in, open_ticked_pull
from tests.support.github import FakeGitHub
from tests.support.sandbox import BIN, PROJECT


def with_pre_commit(box):
    """The shipped hook, installed by pre-commit from a repository as a user's would be."""
    source = box.home / "prgate"
    shutil.copytree(PROJECT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, source)
    for args in (["init", "-q"], ["add", "."], ["commit", "-q", "-m", "All"]):
        box.git(*args, cwd=source)
    revision = box.git("rev-parse", "HEAD", cwd=source)
    box.commit(
        {".pre-commit-config.yaml": f"repos:\n- repo: {source}\n  rev: '{revision}'\n  hooks:\n  - id: prgate\n"}
    )
    cache = {"PRE_COMMIT_HOME": str(box.home / "pre-commit")}
    install = [BIN / "pre-commit", "install", "--hook-type", "pre-push", "--install-hooks"]
    subprocess.run(install, cwd=box.repo, env=INSTALL_ENVIRONMENT | cache, check=True)
    box.env |= cache | {"PATH": "/usr/bin:/bin"}


def with_lefthook(box):
    job = "    prgate:\n      run: prgate hook pre-push {1} {2}\n      use_stdin: true\n"
    box.commit({"lefthook.yml": f"pre-push:\n  commands:\n{job}"})
    box.env |= {"LEFTHOOK_BIN": str(program("lefthook")), "NO_COLOR": "1"}
    box.run(program("lefthook"), "install", code=0)


def with_husky(box):
    install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", box.home / "npm", "husky@9.1.7"]
    subprocess.run(install, env=INSTALL_ENVIRONMENT, check=True)
    node = shutil.which("node", path=INSTALL_ENVIRONMENT["PATH"])
    box.run(node, box.home / "npm/node_modules/husky/bin.js", code=0)
    box.commit({".husky/pre-push": 'prgate hook pre-push "$@"\n'})


@pytest.mark.parametrize("set_up", [with_pre_commit, with_lefthook, with_husky])
def test_a_block_stops_the_push_until_it_is_mended(box, set_up):
    with FakeGitHub() as github:
        open_ticked_pull(box, github)
        box.git("push", "-q", "-u", "origin", "feature")
        set_up(box)
        assert blocks_in(box.run("git", "push", code=1)) == MISSING
        box.commit(CHANGELOG)
        done = box.run("git", "push", code=0)
        assert "pass: no findings in org/app#7" in done.stdout + done.stderr


def test_pre_commit_accepts_the_manifest(box):
    box.run(BIN / "pre-commit", "validate-manifest", PROJECT / ".pre-commit-hooks.yaml", code=0)
