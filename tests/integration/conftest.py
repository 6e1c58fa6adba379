import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.integration.gitea import running_gitea
from tests.integration.programs import INSTALL_ENVIRONMENT

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def gitea():
    """One real Gitea for the whole run. Each test makes its own repository with `gitea.host_repository(box)`."""
    with running_gitea() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium", path=INSTALL_ENVIRONMENT["PATH"])
    assert chromium, "chromium is not on PATH: run `make integration`"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, "--no-first-run", "--disable-gpu"])
