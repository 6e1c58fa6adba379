"""Ways to watch other processes."""

import subprocess
import sys
import time


def eventually(condition):
    give_up = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


def has_ended(pid):
    """A zombie has ended too: a container's first process may never collect it."""
    if sys.platform == "linux":
        try:
            with open(f"/proc/{pid}/stat") as stat:
                return stat.read().rpartition(") ")[2].startswith("Z")
        except OSError:
            return True
    return subprocess.run(["ps", "-p", str(pid)], capture_output=True, check=False).returncode != 0
