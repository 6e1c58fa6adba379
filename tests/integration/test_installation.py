"""prgate as users get it: in an environment of its own, away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.integration.programs import INSTALL_ENVIRONMENT
from tests.support.sandbox import BIN, GOOD, PROJECT


def pip(python, *args):
    subprocess.run([python, "-m", "pip", "--quiet", *map(str, args)], env=INSTALL_ENVIRONMENT, check=True)


def wheel(box):
    box.run(sys.executable, "-m", "build", "--no-isolation", "--outdir", box.home / "dist", PROJECT, code=0)
    return next((box.home / "dist").glob("*.whl"))


def git_url(box):
    source = box.home / "source"
    shutil.copytree(PROJECT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    for args in (["init", "-q"], ["add", "."], ["commit", "-q", "-m", "All"]):
        box.git(*args, cwd=source)
    return f"git+file://{source}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_runs_outside_the_checkout(box, source):
    environment = box.home / "environment"
    box.run(sys.executable, "-m", "venv", "--without-pip", environment, code=0)
    pip(BIN / "python", "--python", environment / "bin/python", "install", source(box))
    box.start_feature()

    def prgate(*args, **options):
        return box.run(environment / "bin/prgate", *args, **options).stdout

    assert "unsupported-claim" in prgate("check", "-", stdin=GOOD + "\nAdded unit tests for the new hour.\n", code=1)
    assert "rewrites" in prgate("judge", "-", "--prompt", stdin=GOOD, code=0)
    prgate("install", "claude", code=0)
    assert len(list(box.repo.glob(".claude/skills/*/SKILL.md"))) == 4
    script = "import prgate; print(prgate.check('wip').verdict, prgate.__file__)"
    assert box.run(environment / "bin/python", "-c", script, code=0).stdout.startswith(f"fail {environment}")
    assert list(environment.glob("lib/*/site-packages/prgate/py.typed"))
