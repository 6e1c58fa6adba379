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


class Hearing:
    """The check of one payload. It keeps what it has read so far, for an answer when time runs out."""

    def __init__(self, agent: Agent, data: bytes) -> None:
        self._agent = agent
        self._what, self._data = "hook's payload", data
        self._calls: list[PrCall] = []

    def denial(self, config_path: str | None = None) -> Denial | None:
        """The denial, or None to leave the call to the agent's own permissions."""
        try:
            tool_call = self._read()
        except Exception as fault:  # most agents let a call through when its hook crashes
            is_expected = isinstance(fault, ValueError | CannotTell)
            return self._unreadable(str(fault) if is_expected else f"unexpected {type(fault).__name__}")
        if not self._calls:
            return None
        from prgate.features.hooks.agent.run.call import why_denied

        reasons = (why_denied(call, tool_call.folder, config_path) for call in self._calls)
        reason = next(filter(None, reasons), None)
        if reason and any(joiner in (tool_call.command or "") for joiner in ("&&", ";", "<<")):
            reason += f"\n{denials.NOTHING_RAN}"
        return Denial(self._agent, reason) if reason else None

    def out_of_time(self, seconds: float) -> Denial | None:
        if not self._calls:
            return self._unreadable(f"it takes over {seconds:g} s to follow")
        return Denial(self._agent, denials.too_slow(self._calls[0], seconds))

    def _read(self) -> ToolCall:
        if len(self._data) > PAYLOAD_LIMIT.size:
            raise ValueError(f"it is over the {PAYLOAD_LIMIT.mebibytes} MiB limit")
        payload: dict[str, Any] = read_payload(self._data)
        self._agent = sender(self._agent, payload)
        tool_call = read_tool_call(self._agent, payload)
        self._what, self._data = "command", (tool_call.command or tool_call.tool).encode(errors="replace")
        self._calls = pr_calls(tool_call)
        return tool_call

    def _unreadable(self, why: str) -> Denial | None:
        mentioned = denials.mentions_pr_command(self._data.replace(b"\0", b"").decode(errors="replace"))
        return Denial(self._agent, denials.unreadable(self._what, why)) if mentioned else None


def denial_for(agent: Agent, data: bytes, config_path: str | None = None) -> Denial | None:
    return Hearing(agent, data).denial(config_path)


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
    start = starting_state(tool_call.folder)
    calls = dict.fromkeys(call for one in invocations(tool_call.command, start, disk) for call in calls_in(one, disk))
    if len(calls) > _MOST_CALLS:
        raise CannotTell(f"it makes more than {_MOST_CALLS} pull request calls")
    return list(calls)
