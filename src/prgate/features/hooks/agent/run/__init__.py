"""The agent hook: a payload in, a reason to deny it out. The command is only read, never run."""

from typing import Any

from prgate.agents.agent import Agent
from prgate.agents.payloads import ToolCall, read_payload, read_tool_call, sender
from prgate.core.record import Record
from prgate.features.hooks.agent import denials
from prgate.features.hooks.pr_calls import calls_in
from prgate.features.hooks.pr_calls.call import PrCall
from prgate.features.hooks.shell.unknown import CannotTell
from prgate.system.files import Limit

PAYLOAD_LIMIT = Limit(16, "a hook payload")
_MOST_CALLS = 50


class Denial(Record):
    """A refusal, and the agent that it is to be worded for."""

    agent: Agent
    reason: str


def denial_for(agent: Agent, data: bytes, config_path: str | None = None) -> Denial | None:
    """The denial for a payload, or None to leave the call to the agent's own permissions."""
    what = "hook's payload"
    try:
        if len(data) > PAYLOAD_LIMIT.size:
            raise ValueError(f"it is over the {PAYLOAD_LIMIT.mebibytes} MiB limit")
        payload: dict[str, Any] = read_payload(data)
        agent = sender(agent, payload)
        tool_call = read_tool_call(agent, payload)
        what, data = "command", (tool_call.command or tool_call.tool).encode(errors="replace")
        calls = pr_calls(tool_call)
    except Exception as fault:  # most agents let a call through when its hook crashes
        why = str(fault) if isinstance(fault, ValueError | CannotTell) else f"unexpected {type(fault).__name__}"
        mentioned = denials.mentions_pr_command(data.replace(b"\0", b"").decode(errors="replace"))
        return Denial(agent, denials.unreadable(what, why)) if mentioned else None
    if not calls:
        return None
    from prgate.features.hooks.agent.run.call import why_denied

    reasons = (
        why_denied(call, tool_call.folder, config_path, folder_is_sure=tool_call.folder_is_sure) for call in calls
    )
    reason = next(filter(None, reasons), None)
    if reason and any(joiner in (tool_call.command or "") for joiner in ("&&", ";", "<<")):
        reason += f"\n{denials.NOTHING_RAN}"
    return Denial(agent, reason) if reason else None


def pr_calls(tool_call: ToolCall) -> list[PrCall]:
    """Each distinct call that the hook has a say in. Raises CannotTell."""
    if tool_call.command is None:
        from prgate.features.hooks.pr_calls.mcp import read_tool_call

        return [call._replace(folder=tool_call.folder) for call in read_tool_call(tool_call.tool, tool_call.arguments)]
    from prgate.features.hooks.agent.run.surroundings import Disk, starting_state

    if tool_call.powershell:
        from prgate.features.hooks.shell.powershell import invocations
    else:
        from prgate.features.hooks.shell.bash import invocations
    disk = Disk()
    start = starting_state(tool_call.folder)._replace(unsettled=not tool_call.folder_is_sure)
    calls = dict.fromkeys(call for one in invocations(tool_call.command, start, disk) for call in calls_in(one, disk))
    if len(calls) > _MOST_CALLS:
        raise CannotTell(f"it makes more than {_MOST_CALLS} pull request calls")
    return list(calls)
