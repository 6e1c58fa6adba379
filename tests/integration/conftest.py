import pytest

from tests.integration.gitea import running_gitea


@pytest.fixture(scope="session")
def gitea():
    """One real Gitea for the whole run. Each test makes its own repository with `gitea.host_repository(box)`."""
    with running_gitea() as server:
        yield server
