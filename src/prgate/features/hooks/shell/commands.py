"""The builtins and small tools whose effect can be worked out. Each gives None for a use that it does not know."""

import posixpath
from collections.abc import Callable, Sequence

from prgate.features.hooks.shell.redirects import appendable
from prgate.features.hooks.shell.state import Effect, State, Surroundings, unknown_part
from prgate.features.hooks.shell.unknown import is_known, unknown

Arguments = Sequence[str]
Builtin = Callable[[Arguments, State, Surroundings], Effect | None]
_STACK = "pushd stack"  # no variable can have this name


def _flags(arguments: Arguments) -> tuple[str, list[str]]:
    """The letters of the leading flags, and the rest."""
    count = next((at for at, word in enumerate(arguments) if word[:1] != "-" or word in ("-", "--")), len(arguments))
    rest = list(arguments[count:])
    return "".join(word[1:] for word in arguments[:count]), rest[1:] if rest[:1] == ["--"] else rest


def _may_fail(state: State) -> Effect:
    return Effect(state, mishap=state)


def _echo(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    from prgate.features.hooks.shell.escapes import echo

    return Effect(state.printing(echo(arguments, escapes=state.values("0") in (("sh",), ("dash",), ("zsh",)))))


def _printf(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    from prgate.features.hooks.shell.escapes import printf

    name, rest = (arguments[1], arguments[2:]) if len(arguments) > 2 and arguments[0] == "-v" else ("", arguments)
    if rest and rest[0] == "--":
        rest = rest[1:]
    elif rest and rest[0][:1] == "-" != rest[0]:
        rest = []  # bash takes `printf "- item"` for a bad flag, and prints nothing
    if not rest:
        return Effect(failed=state)
    text = printf(rest[0], rest[1:])
    return Effect(state.setting(name, text) if name else state.printing(text))


def _cat(arguments: Arguments, state: State, surroundings: Surroundings) -> Effect | None:
    flags, names = _flags(arguments)
    if flags:
        return None
    for name in names or ["-"]:
        state = state.printing(state.stdin if name == "-" else state.read(name, surroundings))
        if name == "-" and is_known(state.stdin):
            state = state._replace(stdin="")
    return Effect(state, mishap=None if is_known(state.output) else state)


def _tee(arguments: Arguments, state: State, surroundings: Surroundings) -> Effect | None:
    flags, names = _flags(arguments)
    if flags not in ("", "a", "-append") or any(name.startswith("-") for name in names):
        return None
    for name in names:
        before = appendable(name, state, surroundings).read(name, surroundings) if flags else ""
        state = state.writing(name, before + state.stdin)
    return _may_fail(state.printing(state.stdin))


def _copy(arguments: Arguments, state: State, surroundings: Surroundings, *, moving: bool = False) -> Effect | None:
    flags, names = _flags(arguments)
    if flags.strip("fp") or len(names) != 2 or (text := state.existing(names[0], surroundings)) is None:
        return None
    source, target = names
    if target.endswith("/") or (is_known(target) and surroundings.is_folder(state.path(target))):
        target = posixpath.join(target, posixpath.basename(source))
    return _may_fail((state.writing(source, None) if moving else state).writing(target, text))


def _remove(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    for name in _flags(arguments)[1]:
        state = state.writing(name, None)
    return _may_fail(state)


def _touch(arguments: Arguments, state: State, surroundings: Surroundings) -> Effect:
    for name in _flags(arguments)[1]:
        state = appendable(name, state, surroundings)
    return _may_fail(state)


def _mktemp(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    name = unknown("a temporary file", len(state.files))
    return Effect(state.writing(name, "").printing(name + "\n"))


def _realpath(arguments: Arguments, state: State, _: Surroundings) -> Effect | None:
    """`realpath`, without resolving links: the name leads to the same file either way."""
    flags, names = _flags(arguments)
    return None if flags or len(names) != 1 else Effect(state.printing(state.path(names[0]) + "\n"))


def change_folder(arguments: Arguments, state: State, surroundings: Surroundings) -> Effect:
    names = _flags(arguments)[1]
    name = "".join(state.values("HOME") if not names else state.values("OLDPWD") if names[0] == "-" else names[:1])
    folder = state.path(name)
    moved = state.setting("OLDPWD", state.folder)._replace(folder=folder)
    if names == ["-"]:
        moved = moved.printing(folder + "\n")
    if is_known(folder) and surroundings.is_folder(folder):
        return Effect(moved)
    return Effect(moved, mishap=state) if state.unsettled or not is_known(folder) else Effect(failed=state)


def _pushd(arguments: Arguments, state: State, surroundings: Surroundings) -> Effect:
    outcome = change_folder(arguments or [unknown("`pushd`")], state, surroundings)
    stack = (*state.variables.get(_STACK, ()), state.folder)
    return outcome._replace(ok=outcome.ok and outcome.ok.setting(_STACK, *stack).printing(unknown("`pushd`")))


def _popd(_: Arguments, state: State, __: Surroundings) -> Effect:
    *stack, folder = state.variables.get(_STACK) or (unknown("`popd`"),)
    return Effect(state.setting(_STACK, *stack)._replace(folder=folder).printing(unknown("`popd`")))


def _read(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    """The `read` builtin. `read -r -d '' NAME <<EOF` is a usual way to put many lines in a variable."""
    flags, names = _flags(arguments)
    delimiter = "\n"
    if flags.endswith("d") and names:
        delimiter, (more, names) = names[0][:1], _flags(names[1:])
        flags += more
    line, found, rest = state.stdin.partition(delimiter) if delimiter else (state.stdin, "", "")
    blanks = "".join(state.variables.get("IFS", (" \t\n",)))
    simple = not flags.strip("rd") and len(names) == 1 and not blanks.strip() and ("r" in flags or "\\" not in line)
    if simple and is_known(state.stdin):
        state = state.setting(names[0], line.strip(blanks))._replace(stdin=rest)
        return Effect(state) if found else Effect(failed=state)
    value = unknown("what `read` gets") if is_known(state.stdin) else unknown_part(state.stdin)
    for name in names or ["REPLY"]:
        state = state.setting(name, value)
    state = state._replace(stdin=value)
    return Effect(state, state)


def _mapfile(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    return Effect(state.setting(arguments[-1] if arguments else "MAPFILE", unknown("what `mapfile` gets")))


def _unset(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    flags, names = _flags(arguments)
    if "f" in flags:
        return Effect(state._replace(functions={k: body for k, body in state.functions.items() if k not in names}))
    for name in names:
        state = state.setting(name)
    return Effect(state._replace(exported=state.exported.difference(names)))


def _set(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    return Effect(state.setting("@", *arguments[arguments.index("--") + 1 :]) if "--" in arguments else state)


def _shift(arguments: Arguments, state: State, _: Surroundings) -> Effect:
    values, count = state.values("@"), "".join(arguments) or "1"
    if not count.isdecimal() or not all(map(is_known, values[: int(count[:9])])):
        return Effect(state.setting("@", unknown("the arguments after `shift`")))
    return (
        Effect(state.setting("@", *values[int(count[:9]) :])) if int(count[:9]) <= len(values) else Effect(failed=state)
    )


def _test(arguments: Arguments, state: State, surroundings: Surroundings) -> Effect:
    holds = _holds([word for word in arguments if word != "]"], state, surroundings)
    return Effect(None if holds is False else state, None if holds else state)


def _holds(words: list[str], state: State, surroundings: Surroundings) -> bool | None:
    if len(words) > 2 and words[0] == "!" and words[1] != "!":
        holds = _holds(words[1:], state, surroundings)
        return None if holds is None else not holds
    if len(words) == 2 and words[0] in ("-f", "-s", "-e", "-r", "-d"):
        path = state.path(words[1])
        if is_known(path) and surroundings.is_folder(path):
            return words[0] != "-f"
        text = state.existing(path, surroundings)
        if text is None or not is_known(text):
            return None if text or state.unsettled else False
        return words[0] != "-d" and (words[0] != "-s" or bool(text))
    if not all(map(is_known, words)):
        return None
    if len(words) == 2 and words[0] in ("-n", "-z"):
        return bool(words[1]) == (words[0] == "-n")
    if len(words) == 3 and words[1] in ("=", "==", "!=") and not {*"*?["} & {*words[2]}:
        return (words[0] == words[2]) == (words[1] != "!=")
    return None


COMMANDS: dict[str, Builtin] = {
    **dict.fromkeys((":", "true", "trap", "wait", "shopt", "umask"), lambda _, state, __: Effect(state)),
    **dict.fromkeys(("[", "[[", "test"), _test),
    **dict.fromkeys(("mapfile", "readarray"), _mapfile),
    "false": lambda _, state, __: Effect(failed=state),
    "pwd": lambda _, state, __: Effect(state.printing(state.folder + "\n")),
    "echo": _echo,
    "printf": _printf,
    "cat": _cat,
    "tee": _tee,
    "cp": _copy,
    "mv": lambda arguments, state, surroundings: _copy(arguments, state, surroundings, moving=True),
    "rm": _remove,
    "touch": _touch,
    "mktemp": _mktemp,
    "realpath": _realpath,
    "cd": change_folder,
    "pushd": _pushd,
    "popd": _popd,
    "read": _read,
    "unset": _unset,
    "set": _set,
    "shift": _shift,
}
