import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.github import FakeGitHub
from tests.support.gitlab import FakeGitLab
from tests.support.sandbox import Sandbox, scrubbed_environment

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    """Code that runs inside the test's own process sees the same bare environment as the command does."""
    home = tmp_path.resolve() / "home"
    home.mkdir()
    for name in list(os.environ):
        if not name.startswith("PYTEST_"):
            monkeypatch.delenv(name)
    for name, value in scrubbed_environment(home).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(home)
    return home


@pytest.fixture
def box(scratch_home):
    return Sandbox(scratch_home)


@pytest.fixture
def github():
    with FakeGitHub() as server:
        yield server


@pytest.fixture
def gitlab():
    with FakeGitLab("group/sub/app") as server:
        yield server


@pytest.fixture(params=["github", "gitlab"])
def server(request):
    """Each of the loopback forges in turn."""
    return request.getfixturevalue(request.param)
