import pytest

from prgate.forges import client
from prgate.workspace import Workspace
from prgate.workspace.forge import locate, open_forge


@pytest.fixture
def connect(box):
    """Opens a loopback server's project the way a command does, in this process."""

    def open_project(server, url=None, **options):
        box.user_config(server.config)
        workspace = Workspace()
        return open_forge(workspace, locate(workspace, url or server.url).project, **options)

    return open_project


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the client asks for, without the waiting."""
    asked = []
    monkeypatch.setattr(client, "sleep", asked.append)
    return asked
