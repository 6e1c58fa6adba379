"""Asks the hook as an agent would."""

import json

from prgate.agents.catalog import AGENTS
from prgate.features.hooks.agent.run import denial_for

BAD = "Night tariffs now start at 22:00 — they used to start at 23:00.\n\nAn AI assistant helped write this change.\n"
# True of no diff in these tests, so it is denied exactly when the diff is known.
FALSE_CLAIM = "Night tariffs now start at 22:00. This PR also adds unit tests.\n\nAn AI assistant helped write this.\n"
OPEN = "gh pr create -t Tariff -F body.md"


def payload(command, folder, **more):
    return {
        "cwd": str(folder),
        "hook_event_name": "PreToolUse",
        "tool_name": "Bash",
        "tool_input": {"command": command},
    } | more


def denial(box, command, folder=None, agent="claude", **more):
    """The reason, or "" when the hook stays neutral."""
    found = denial_for(AGENTS[agent], json.dumps(payload(command, folder or box.repo, **more)).encode())
    return found.reason if found else ""


def tool_denial(box, tool, **arguments):
    return denial(box, "", tool_name=tool, tool_input={"owner": "org", "repo": "app", **arguments})
