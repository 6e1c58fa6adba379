import json

import pytest

from prgate.cli.main import run
from tests.support.contributions import WELCOME
from tests.support.github import FakeGitHub
from tests.support.gitlab import FakeGitLab


@pytest.fixture(params=[FakeGitHub, FakeGitLab])
def forge(request, box, monkeypatch):
    """Each loopback forge in turn, with a token and a guide that asks for nothing."""
    with request.param() as forge:
        box.user_config(forge.config)
        forge.set_files({"CONTRIBUTING.md": WELCOME})
        forge.token = box.env["FORGE_TOKEN"] = "secret"
        monkeypatch.setenv("FORGE_TOKEN", "secret")
        yield forge


@pytest.fixture
def by_number(capsys):
    """Runs a command in this process, and gives the rows of its JSON by number."""

    def by_number(*args, code=0):
        status = run([*map(str, args), "--json"])
        out = capsys.readouterr().out
        assert status == code, out
        return {row["number"]: row for row in json.loads(out)}

    return by_number
