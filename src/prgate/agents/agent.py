"""The record that describes a coding agent, and the parts that several agents share."""

from collections.abc import Callable, Mapping

from prgate.core.record import Record

HOOK_SECONDS = 30
# Each matcher anchors this, since `create_pull_request_review` and `update_pull_request_branch` write no description.
MCP_TOOLS = "(create|update|merge)_pull_request(_body|_draft_state)?"
SHARED_SKILLS = ".agents/skills"
PR_CALL = "(gh|glab|tea) (pr|mr) (create|new|edit|update|ready|merge)|_pull_request"
NOT_ON_PATH = "prgate is not on PATH, so this call cannot be checked. Ask the user to install it."
# For an agent that lets a call through when its hook is missing. It stops pull requests and nothing else.
PATH_GUARD = f"command -v prgate >/dev/null || ! grep -Eq '{PR_CALL}' || {{ echo '{NOT_ON_PATH}' >&2; exit 2; }}"


class JsonHooks(Record):
    """prgate's part of a JSON settings file: an entry for each event, and the keys required beside `hooks`."""

    entries: Mapping[str, Mapping[str, object]]
    required: Mapping[str, object]


class Plugin(Record):
    """A script that is wholly prgate's, for an agent that runs no command as a hook."""

    text: str


class AgentHome(Record):
    """The user's own folder for an agent, whose hook runs in every repository."""

    variable: str  # moves the folder, or ""
    folder: str  # may start with `~` or `$XDG_CONFIG_HOME`
    settings: str  # in that folder
    skills: str  # likewise, or from `~`


class TrustFacts(Record):
    """What decides whether an agent runs its hook here. `main_root` differs from `root` in a linked worktree."""

    root: str
    main_root: str
    own_hook: str  # the file, if it is the hook in the user's own settings that is asked about, else ""
    is_under: Callable[[str], bool]  # whether `root` is this folder, or in it
    read_home: Callable[[str], str]  # a file of the agent's home, or "" if there is none
    environ: Mapping[str, str]


class Agent(Record):
    """All that prgate knows of one coding agent. No field has a default, so that none can be forgotten."""

    name: str  # as in `prgate install NAME`; also the name of the record's file
    title: str
    known_by: tuple[str, ...]  # for `init`: how a path at the root or in .github starts
    settings: str  # the file that `install` puts the hook in
    hooks: JsonHooks | Plugin
    home: AgentHome
    gates_subfolders: bool  # whether a session that starts below the root runs the root's hook
    why_skipped: Callable[[TrustFacts], str] | None  # why it will not run the hook here, or ""
    protected: tuple[str, ...]  # globs of other files that can run a hook or switch one off
    skills: str  # the folder that it reads skills from
    skill_extras: tuple[str, ...]  # files in a skill's folder that only this agent reads
    left_to_do: str  # what the user must do after `install`
    denial: Callable[[str], object]  # its JSON for refusing a call, given the reason
    powershell_on_windows: bool  # whether its one shell tool is PowerShell there
    borrows: Mapping[str, str]  # agents whose hooks it also runs, each with a key that only its own payloads have


def hook_command(name: str) -> str:
    """A bare command, since the file is shared by a team and some agents run it in PowerShell."""
    return f"prgate hook {name}"


def matcher_entry(matcher: str, agent: str, *others: Mapping[str, object], **handler: object) -> Mapping[str, object]:
    """A settings entry in Claude Code's shape, which other agents have adopted. `others` are further handlers."""
    return {"matcher": matcher, "hooks": [{"type": "command", "command": hook_command(agent), **handler}, *others]}


def pre_tool_use_denial(reason: str) -> object:
    """A denial in Claude Code's shape. It has no other agent's keys: Codex discards an answer with an unknown one."""
    answer = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": answer}
