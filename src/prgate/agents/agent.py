"""The record that describes a coding agent, and the parts that several agents share."""

from collections.abc import Callable, Mapping

from prgate.core.record import Record

HOOK_SECONDS = 30
# Each matcher anchors this, since `create_pull_request_review` and `update_pull_request_branch` write no description.
MCP_TOOLS = "(create|update|merge)_pull_request(_body|_draft_state)?"
SHARED_SKILLS = ".agents/skills"


class JsonHooks(Record):
    """prgate's part of a JSON settings file: an entry for each event, and the keys required beside `hooks`."""

    entries: Mapping[str, Mapping[str, object]]
    required: Mapping[str, object]


class Agent(Record):
    """All that prgate knows of one coding agent. No field has a default, so that none can be forgotten."""

    name: str  # as in `prgate install NAME`; also the name of the record's file
    title: str
    known_by: tuple[str, ...]  # for `init`: how a path at the root or in .github starts
    settings: str  # the file that `install` puts the hook in
    hooks: JsonHooks
    protected: tuple[str, ...]  # globs of other files that can run a hook or switch one off
    skills: str  # the folder that it reads skills from
    skill_extras: tuple[str, ...]  # files in a skill's folder that only this agent reads
    left_to_do: str  # what the user must do after `install`
    denial: Callable[[str], object]  # its JSON for refusing a call, given the reason
    powershell_on_windows: bool  # whether its one shell tool is PowerShell there
    tells_folder: bool  # whether a payload always says where the command will run
    borrows: Mapping[str, str]  # agents whose hooks it also runs, each with a key that only its own payloads have


def hook_command(name: str) -> str:
    """A bare command, since the file is shared by a team and some agents run it in PowerShell."""
    return f"prgate hook {name}"


def matcher_entry(matcher: str, agent: str, **handler: object) -> Mapping[str, object]:
    """A settings entry in Claude Code's shape, which other agents have adopted."""
    return {"matcher": matcher, "hooks": [{"type": "command", "command": hook_command(agent), **handler}]}


def pre_tool_use_denial(reason: str) -> object:
    """A denial in Claude Code's shape. It has no other agent's keys: Codex discards an answer with an unknown one."""
    answer = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": answer}
