"""Where a command's input comes from, and where its output goes."""

from collections.abc import Callable, Sequence

from prgate.features.hooks.shell.expansion import Expansion
from prgate.features.hooks.shell.state import Effect, State, Surroundings
from prgate.features.hooks.shell.syntax import Redirect
from prgate.features.hooks.shell.unknown import unknown

_OWN_OUTPUT, _ELSEWHERE = "/dev/stdout", "/dev/null"
_DEVICES = {"/dev/stdout": "1", "/dev/fd/1": "1", "/dev/stderr": "2", "/dev/fd/2": "2", "/dev/null": "", "/dev/tty": ""}


def with_redirects(
    redirects: Sequence[Redirect], expansion: Expansion, surroundings: Surroundings, action: Callable[[State], Effect]
) -> Effect:
    if not redirects:
        return action(expansion.state)
    stdin: str | None = None
    streams = {"1": _OWN_OUTPUT}
    for redirect in redirects:
        target = expansion.text(redirect.target)
        if redirect.operator[0] != "<":
            destination = _opened(redirect, target, streams, expansion, surroundings)
            streams[redirect.stream] = destination
        elif redirect.stream == "0":
            stdin = _input(redirect.operator, target, expansion.state, surroundings)
        else:
            text = _input(redirect.operator, target, expansion.state, surroundings)
            expansion.state = expansion.state.writing(f"/dev/fd/{redirect.stream}", text)
    before, sink = expansion.state, streams["1"]
    opening, half_written = "", unknown(f"{sink}, which is still being written")
    if sink not in (_OWN_OUTPUT, _ELSEWHERE):
        opening, before = before.read(sink, surroundings), before.writing(sink, half_written)

    def closed(state: State) -> State:
        if sink not in (_OWN_OUTPUT, _ELSEWHERE):
            untouched = state.files[sink] == half_written
            state = state.writing(sink, opening + state.output if untouched else half_written)
        for stream, path in streams.items():
            if stream != "1" and path not in (_OWN_OUTPUT, _ELSEWHERE, sink):
                state = state.writing(path, unknown(f"what is written to stream {stream}"))
        return state._replace(
            stdin=state.stdin if stdin is None else before.stdin,
            output=before.output + (state.output if sink == _OWN_OUTPUT else ""),
        )

    return action(before._replace(stdin=before.stdin if stdin is None else stdin, output="")).each(closed)


def appendable(name: str, state: State, surroundings: Surroundings) -> State:
    """The state with the file made, if it was not there."""
    if state.existing(name, surroundings) is not None:
        return state
    return state.writing(name, unknown(f"{name}, which an earlier program may create") if state.unsettled else "")


def _input(operator: str, target: str, state: State, surroundings: Surroundings) -> str:
    if operator == "<&":
        return unknown(f"stream {target}")
    if operator.startswith("<<"):
        return target + "\n" * (operator == "<<<")
    return state.read(target, surroundings)


def _opened(
    redirect: Redirect, target: str, streams: dict[str, str], expansion: Expansion, surroundings: Surroundings
) -> str:
    """Where the stream now leads. A file is emptied before the command starts."""
    if redirect.operator == ">&" and (target.isdigit() or target == "-"):
        return streams.get(target, _ELSEWHERE)
    if target in _DEVICES:
        return streams.get(_DEVICES[target], _ELSEWHERE)
    state = expansion.state
    appending = redirect.operator.endswith(">>")
    expansion.state = appendable(target, state, surroundings) if appending else state.writing(target, "")
    return state.path(target)
