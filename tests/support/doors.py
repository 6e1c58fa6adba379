"""One story for every door: a pull request ticks a deliverable whose file is missing."""

import json
import re

POLICY = """\
[[deliverables]]
label = "Changelog entry"
paths = ["CHANGELOG.md"]

[exempt]
authors = ["Dependabot[bot]"]
titles = ["[release] *"]
branches = ["bump/*"]
"""
TICKED = "Night tariffs now start at 22:00 instead of 23:00.\r\n\r\n- [x] Changelog entry\r\n"
CHANGELOG = {"CHANGELOG.md": "- Night tariffs start at 22:00.\n"}
MISSING = [("deliverable-not-in-diff", 3)]


def blocks_in(done):
    """The rule and line of each block, from JSON or from a log."""
    if done.stdout.startswith("{"):
        return [(f["rule"], f["line"]) for f in json.loads(done.stdout)["findings"] if f["severity"] == "block"]
    found = re.findall(r"(?m)^block\[(\S+)\].*\n *--> .*:(\d+):\d+$", done.stdout + done.stderr)
    return [(rule, int(line)) for rule, line in found]


def open_ticked_pull(box, server, change=None, **details):
    """A clone with the branch `feature`, and its PR, number 7, on a loopback forge."""
    box.start_feature({"prgate.toml": POLICY}, change)
    server.host_repository(box)
    return server.add_pull(7, **{"body": TICKED, "head_commit": box.git("rev-parse", "HEAD")} | details)
