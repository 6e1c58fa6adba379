"""Real clients run only where nothing but loopback can be reached. `make clients` starts pytest in such a namespace."""

import shutil
import subprocess

import pytest

from tests.clients.agents import DRIVERS
from tests.clients.scripted_model import scripted_model


@pytest.fixture(scope="session", autouse=True)
def loopback_only():
    ip = shutil.which("ip", path="/usr/sbin:/sbin:/usr/bin:/bin")
    links = ip and subprocess.run([ip, "-brief", "link", "show", "up"], capture_output=True, text=True, check=True)
    if not links or [line.split()[0] for line in links.stdout.splitlines()] != ["lo"]:
        pytest.skip("real clients run only in a network namespace with loopback alone: use `make clients`")


@pytest.fixture
def model():
    with scripted_model() as server:
        yield server


@pytest.fixture
def drive(box, model):
    """Sets the named agent up in the sandbox, and gives its driver."""
    return lambda name: DRIVERS[name](box, model)
