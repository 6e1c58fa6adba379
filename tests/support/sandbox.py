"""A scratch home and git repository, in which the installed command runs as a user's would."""

import json
import os
import subprocess
import sys
from pathlib import Path

BIN = Path(sys.executable).parent
PROJECT = Path(__file__).parents[2]
GOOD = "Night tariffs now start at 22:00 instead of 23:00.\n\nAn AI assistant helped write this change.\n"


def scrubbed_environment(home):
    """No tokens, proxies, CI variables or agent CLIs. A test's own programs go in `home/bin`."""
    return {
        "PATH": os.pathsep.join([str(home / "bin"), str(BIN), "/usr/bin", "/bin"]),
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / "config"),
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
        "PRGATE_DEBUG": "1",
        **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
        **{f"GIT_{who}_EMAIL": "test@example.invalid" for who in ("AUTHOR", "COMMITTER")},
    }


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
        for name, content in files.items():
            path = (under or self.repo) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def user_config(self, text):
        self.write({"config/prgate/config.toml": text}, under=self.home)

    def commit(self, files, message="Move the night tariff"):
        self.write(files)
        self.git("add", "--", *files)
        self.git("commit", "-q", "-m", message)
        return self.git("rev-parse", "HEAD")

    def start_feature(self, base=None, change=None):
        """Leave the branch `feature` one commit ahead of a `main` that is pushed to a bare `origin`."""
        self.git("init", "-q", "-b", "main")
        self.git("init", "-q", "--bare", "-b", "main", self.home / "origin.git")
        self.git("remote", "add", "origin", self.home / "origin.git")
        self.commit({"src/tariff.py": "NIGHT_STARTS = 23\n", **(base or {})}, "Start")
        self.git("push", "-q", "-u", "origin", "main")
        self.git("switch", "-q", "-c", "feature")
        self.commit(change or {"src/tariff.py": "NIGHT_STARTS = 22\n"})
