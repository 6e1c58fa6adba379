"""Follows a bash command, and lists the programs that it may start."""

from collections.abc import Sequence

from prgate.features.hooks.shell.commands import COMMANDS
from prgate.features.hooks.shell.expansion import Expansion, is_assignment
from prgate.features.hooks.shell.flow import Flow
from prgate.features.hooks.shell.grammar import read_script
from prgate.features.hooks.shell.programs import FORGE_PROGRAMS, program_name, run_program
from prgate.features.hooks.shell.redirects import with_redirects
from prgate.features.hooks.shell.state import Effect, Invocation, State, Surroundings
from prgate.features.hooks.shell.syntax import ShellWord, Simple, plain_text
from prgate.features.hooks.shell.unknown import CannotTell, is_known, unknown
from prgate.features.hooks.shell.wrappers import SHELLS, powershell_command, shell_call, unwrapped

_DECLARATIONS = frozenset({"export", "local", "declare", "typeset", "readonly"})
_JUMPS = frozenset({"exit", "return", "break", "continue"})
# The other wrappers are programs, so `timeout 5 cd notes` cannot move the shell.
_BUILTIN_WRAPPERS = ("command", "builtin")


def invocations(command: str, start: State, surroundings: Surroundings) -> list[Invocation]:
    """The programs that a command may start. Raises CannotTell when the command cannot be followed at all."""
    shell = _Shell(surroundings)
    try:
        shell.in_subshell(lambda: shell.run(read_script(command.replace("\0", "")), start), start)
    except RecursionError:
        raise CannotTell("it is nested too deeply to follow") from None
    return shell.started


class _Shell(Flow):
    def __init__(self, surroundings: Surroundings) -> None:
        super().__init__(surroundings)
        self.started: list[Invocation] = []
        self._locals: list[set[str]] = []

    def simple(self, node: Simple, state: State) -> Effect:
        count = next((at for at, word in enumerate(node.words) if not is_assignment(word)), len(node.words))
        assignments, rest = node.words[:count], node.words[count:]
        expansion = self.expansion(state)
        if rest and plain_text(rest[0]) in _DECLARATIONS:
            return self._declare(plain_text(rest[0]), rest[1:], expansion)
        is_conditional = bool(rest) and plain_text(rest[0]) == "[["
        words = [expansion.text(word) for word in rest] if is_conditional else expansion.fields(rest)
        self.spend(sum(map(len, words)))
        if not words:
            return self._assign_only(node, assignments, expansion)

        def start(redirected: State) -> Effect:
            for_command = self.expansion(redirected)
            names = {for_command.assign(word) for word in assignments}
            outcome = self._start(words, for_command.state._replace(exported=redirected.exported | names))
            return outcome.each(lambda after: _restored(after, redirected, names)) if names else outcome

        return with_redirects(node.redirects, expansion, self.surroundings, start)

    def _assign_only(self, node: Simple, assignments: Sequence[ShellWord], expansion: Expansion) -> Effect:
        for word in assignments:
            expansion.assign(word)
        reads_file = not node.words and [redirect.operator for redirect in node.redirects] == ["<"]

        def finish(state: State) -> Effect:
            if reads_file:  # `$(< file)`
                return Effect(state.printing(state.stdin))
            return self.last_captured.each(lambda _: state) if expansion.substituted and assignments else Effect(state)

        return with_redirects(node.redirects, expansion, self.surroundings, finish)

    def _declare(self, keyword: str, words: Sequence[ShellWord], expansion: Expansion) -> Effect:
        flags = "".join(text[1:] for word in words if (text := plain_text(word)).startswith("-"))
        is_local = bool(self._locals) and keyword not in ("export", "readonly") and "g" not in flags
        names = []
        for word in words:
            if is_assignment(word):
                names.append(expansion.assign(word))
            elif not (text := expansion.text(word)).startswith("-"):
                name, equals, value = text.partition("=")
                names.append(name)
                if equals or is_local:
                    expansion.state = expansion.state.setting(name, *([value] if equals else []))
        state = expansion.state
        for name in names if flags.strip("agrx") else ():
            state = state.setting(name, unknown(f"`{keyword} -{flags}`"))
        if is_local:
            self._locals[-1].update(names)
        return Effect(
            state._replace(exported=state.exported.union(names if keyword == "export" or "x" in flags else ()))
        )

    def _start(self, words: Sequence[str], state: State, *, functions: bool = True) -> Effect:
        name, arguments = program_name(words[0]), words[1:]
        if functions and words[0] in state.functions:
            return self._call(words, state)
        if name in _JUMPS:
            return self._leave(name, "".join(arguments[:1]), state)
        if name in COMMANDS and (outcome := COMMANDS[name](arguments, state, self.surroundings)):
            return outcome
        if inner := unwrapped(words, state):
            return self._start_wrapped(name, *inner, outer=state)
        if name == "eval":
            return self._script(" ".join(arguments), state)
        if name in ("source", ".") and arguments and (script := state.files.get(state.path(arguments[0]))):
            return self._script(script, state)
        if child := _child_script(words, state):
            return self.in_subshell(lambda: self._script(*child), state)
        if (script := powershell_command(words)) and is_known(script):
            from prgate.features.hooks.shell import powershell

            self.spend(len(script) * 100)
            self.started += powershell.invocations(script, state, self.surroundings)
        self.started.append(Invocation(tuple(words), state))
        return run_program(words, state, self.surroundings, self.work)

    def _start_wrapped(self, wrapper: str, words: Sequence[str], state: State, outer: State) -> Effect:
        if not words:
            # What follows `exec > file` goes to that file, whatever it is.
            return Effect(state.printing(unknown(f"the output of `{wrapper}`")))
        if wrapper in _BUILTIN_WRAPPERS:
            return self._start(words, state, functions=False)
        return self.in_subshell(lambda: self._start(words, state, functions=False), outer)

    def _call(self, words: Sequence[str], state: State) -> Effect:
        self._locals.append({"@"})
        with self.landing("return") as returned:
            outcome = self.run(state.functions[words[0]], state.setting("@", *words[1:]))
        names = self._locals.pop()
        return outcome.either(returned.outcome).each(lambda after: _restored(after, state, names))

    def _leave(self, kind: str, argument: str, state: State) -> Effect:
        if kind in ("break", "continue"):
            return self.jump(kind, Effect(state), max(1, int(argument[:3])) if argument.isdecimal() else 1)
        if argument.isdecimal():
            return self.jump(kind, Effect(mishap=state) if argument.strip("0") else Effect(state))
        return self.jump(kind, Effect(state, mishap=state))

    def _script(self, text: str, state: State) -> Effect:
        self.spend(len(text) * 100)
        try:
            script = read_script(text)
        except CannotTell:
            if any(f"{program} " in text for program in FORGE_PROGRAMS):
                raise
            return run_program(["sh", text], state, self.surroundings, self.work)
        return self.run(script, state)


def _child_script(words: Sequence[str], state: State) -> tuple[str, State] | None:
    """The script that a new shell runs, if this command supplies it, and the state that it starts in."""
    name = program_name(words[0])
    way, operands = shell_call(words) if name in SHELLS else ("file" if "/" in words[0] else "", words)
    script = {
        "-c": "".join(operands[:1]),
        "stdin": state.stdin,
        "file": state.files.get(state.path("".join(operands[:1]))),
    }.get(way)
    if not script or (name not in SHELLS and not _is_shell_script(script)) or not is_known(script[:1]):
        return None
    variables = {key: value for key, value in state.variables.items() if key in state.exported}
    variables |= {"0": (name,), "@": tuple(operands[{"-c": 2, "file": 1, "stdin": 0}[way] :])}
    if way == "-c" and len(operands) > 1:
        variables["0"] = (operands[1],)
    return script, state._replace(variables=variables, functions={}, stdin="" if way == "stdin" else state.stdin)


def _is_shell_script(text: str) -> bool:
    first_line = text.partition("\n")[0]
    return not first_line.startswith("#!") or not SHELLS.isdisjoint(map(program_name, first_line.split()))


def _restored(state: State, before: State, names: set[str]) -> State:
    """The state with some variables put back, after a command's own assignments or a function's locals."""
    variables = {name: value for name, value in state.variables.items() if name not in names}
    variables |= {name: before.variables[name] for name in names & before.variables.keys()}
    return state._replace(variables=variables, exported=(state.exported - names) | (before.exported & names))
