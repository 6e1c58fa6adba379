"""A repository with review configured, and the command run inside the test's own process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

from prgate.cli.main import run
from prgate.features.review.run.marker import note_push
from prgate.workspace import Workspace
from tests.support.models import Models

CLEAN = {"findings": []}


def finding(severity="critical", file="src/tariff.py", line=1, issue="Wrong hour."):
    return {"severity": severity, "file": file, "line": line, "issue": issue}


BLOCKER = {"findings": [finding()]}


class Desk:
    def __init__(self, box):
        self.box = box
        self.models = Models(box)

    def start(self, policy="", *, base=None, change=None, **replies):
        """Push a feature branch. Each keyword is a listed critic with its reply; None leaves it undefined."""
        table = f"[review]\ncritics = {json.dumps(list(replies))}\n{policy}\n"
        self.box.start_feature({"prgate.toml": table, **(base or {})}, change)
        critics = [self.define(name, reply) for name, reply in replies.items() if reply is not None]
        self.push()
        return critics

    def define(self, name, *replies, **settings):
        return self.models.define(name, *replies, **({"family": name[0]} | settings))

    def push(self):
        branch = self.box.git("branch", "--show-current")
        return note_push(Workspace(str(self.box.repo)), branch, self.box.git("rev-parse", "HEAD"))

    def text(self, *args, code=None):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            got = run(["--repo", str(self.box.repo), "review", *map(str, args)])
        assert code in (None, got), f"exit {got}:\n{out.getvalue()}{err.getvalue()}"
        self.stderr = err.getvalue()
        return out.getvalue()

    def json(self, *args, code=None):
        return json.loads(self.text(*args, "--json", code=code))

    def marker(self, *args):
        return self.json("status", *args, code=0)["marker"]

    def rows(self, kind):
        return [row for row in map(json.loads, self.text("ledger", code=0).splitlines()) if row["kind"] == kind]

    @property
    def state_file(self):
        return self.box.repo / ".git/prgate/state.sqlite3"
