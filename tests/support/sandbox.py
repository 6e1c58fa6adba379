"""A scratch home and git repository, in which the installed command runs as a user's would."""

import json
import os
import subprocess
import sys
from pathlib import Path

BIN = Path(sys.executable).parent
PROJECT = Path(__file__).parents[2]
GOOD = "Night tariffs now start at 22:00 instead of 23:00.\n\nAn AI assistant helped write this change.\n"
_GIT = {
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
    "GIT_CONFIG_NOSYSTEM": "1",
}


def scrubbed_environment(home):
    """No tokens, proxies, CI variables or agent CLIs. A test's own programs go in `home/bin`."""
    environment = {"HOME": str(home), "XDG_CONFIG_HOME": str(home / "config"), "LANG": "C.UTF-8", "PRGATE_DEBUG": "1"}
    environment["PATH"] = f"{home}/bin:{BIN}:/usr/bin:/bin"
    return environment | _GIT


class Sandbox:
    def __init__(self, home):
        self.home = home
        self.repo = home / "repo"
        self.repo.mkdir(parents=True)
        self.env = scrubbed_environment(home)

    def run(self, *argv, stdin=None, cwd=None, env=None, code=None):
        """Without `stdin` the program gets /dev/null. With `code`, any other exit code fails the test."""
        feed = {"stdin": subprocess.DEVNULL} if stdin is None else {"input": stdin}
        done = subprocess.run(
            [str(arg) for arg in argv],
            cwd=cwd or self.repo,
            env=self.env | (env or {}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            check=False,
            **feed,
        )
        assert code is None or done.returncode == code, f"exit {done.returncode}:\n{done.stdout}{done.stderr}"
        return done

    def prgate(self, *args, **options):
        done = self.run(BIN / "prgate", *args, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *args, **options):
        return json.loads(self.prgate(*args, "--json", **options).stdout)

    def git(self, *args, **options):
        return self.run("git", *args, code=0, **options).stdout.strip()

    def write(self, files, under=None):
        """Text is saved as UTF-8 with its line ends as given. Missing folders are made."""
        for relative, data in files.items():
            target = Path(under or self.repo, relative)
            os.makedirs(target.parent, exist_ok=True)
            with open(target, "wb") as stream:
                stream.write(data if isinstance(data, bytes) else data.encode())

    def user_config(self, text):
        self.write({"config/prgate/config.toml": text}, under=self.home)

    def commit(self, files, message="Move the night tariff"):
        self.write(files)
        self.git("add", "--", *files)
        self.git("commit", "-q", "-m", message)
        return self.git("rev-parse", "HEAD")

    def start_feature(self, base=None, change=None):
        """A clone of a bare `origin` whose `main` holds `base`, on a branch `feature` that commits `change`."""
        origin = self.home / "origin.git"
        self.git("init", "--bare", "--initial-branch=main", origin)
        self.git("init", "--initial-branch=main")
        self.commit({"src/tariff.py": "NIGHT_STARTS = 23\n"} | (base or {}), "Start")
        self.git("remote", "add", "origin", origin)
        self.git("push", "--set-upstream", "origin", "main")
        self.git("checkout", "-b", "feature")
        self.commit(change or {"src/tariff.py": "NIGHT_STARTS = 22\n"})
