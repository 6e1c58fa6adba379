"""Where `make integration` installs the real programs. A missing one fails the test: nothing here is skipped."""

import os
from pathlib import Path

PREFIX = Path(os.environ.get("PRGATE_TEST_PROGRAMS", "/tmp/prgate-test-programs"))
# Taken before any test scrubs it, for fixtures that install a package or download a model.
INSTALL_ENVIRONMENT = dict(os.environ)


def program(name):
    path = PREFIX / "bin" / name
    assert path.exists(), f"{path} is missing: run `make integration`"
    return path
