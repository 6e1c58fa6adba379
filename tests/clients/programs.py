"""The pinned copies that `make clients` installs. No copy that is found on PATH is ever run."""

import os
from pathlib import Path

import pytest

_PREFIX = Path(os.environ.get("PRGATE_TEST_CLIENTS", "/tmp/prgate-test-programs-clients"))
WHEELS = _PREFIX / "wheels"
_CHOSEN = os.environ.get("CLIENTS", "").split()
_PINS = [line.split() for line in Path(__file__).with_name("pins.txt").read_text().splitlines() if line[:1].isalpha()]
VERSIONS = {name: version for name, _, _, version in _PINS}


def client_folder(name):
    """An npm prefix or a conda environment. The test is skipped if `make clients CLIENTS=...` left the client out."""
    if _CHOSEN and name not in _CHOSEN:
        pytest.skip(f"{name} is not among CLIENTS")
    folder = _PREFIX / f"{name}-{VERSIONS[name]}"
    assert (folder / "installed").exists(), f"{folder} is missing: run `make clients`"
    return folder


def client(name, *places):
    """The client's program: at the first of the globs in `places` that finds one, or where its registry puts it."""
    folder = client_folder(name)
    places = places or (f"bin/{name}", f"node_modules/.bin/{name}")
    found = [path for place in places for path in sorted(folder.glob(place))]
    assert found, f"{folder} holds none of {places}"
    return found[0]
