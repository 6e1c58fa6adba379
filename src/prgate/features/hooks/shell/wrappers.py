"""Programs that start another program: `env`, `timeout`, `xargs`, `bash -c` and their kin."""

from collections.abc import Sequence

from prgate.core.record import Record
from prgate.features.hooks.shell.programs import program_name
from prgate.features.hooks.shell.state import State
from prgate.features.hooks.shell.unknown import unknown

SHELLS = frozenset({"bash", "sh", "dash", "zsh", "ksh"})


class _Wrapper(Record):
    """A wrapper's command line.

    `valued` are its flags that take a value, and `operands` counts its own words before the command.
    """

    valued: tuple[str, ...] = ()
    operands: int = 0


_PLAIN = _Wrapper()
_PYTHON_TOOL = _Wrapper(("--from", "--with", "--python", "-p", "--spec", "--project", "--extra", "--group"))
_WRAPPERS = {
    **dict.fromkeys(("builtin", "command", "nohup", "setsid", "unbuffer", "chronic", "winpty", "noglob"), _PLAIN),
    **dict.fromkeys(("proxychains", "proxychains4", "torsocks", "retry", "rtk"), _PLAIN),
    **dict.fromkeys(("timeout", "gtimeout"), _Wrapper(("-s", "-k", "--signal", "--kill-after"), 1)),
    **dict.fromkeys(("sudo", "doas"), _Wrapper(("-u", "-g", "-h", "-p", "-C", "--user", "--group"))),
    **dict.fromkeys(("uvx", "uv run", "pipx run", "poetry run"), _PYTHON_TOOL),
    **dict.fromkeys(("npx", "bunx", "pnpm exec", "pnpm dlx"), _Wrapper(("-p", "--package"))),
    "python -m": _PLAIN,
    "env": _Wrapper(("-u", "-C", "--unset", "--chdir")),
    "exec": _Wrapper(("-a",)),
    "time": _Wrapper(("-f", "-o")),
    "nice": _Wrapper(("-n", "--adjustment")),
    "ionice": _Wrapper(("-c", "-n")),
    "stdbuf": _Wrapper(("-i", "-o", "-e")),
    "caffeinate": _Wrapper(("-t", "-w")),
    "flock": _Wrapper(("-w", "-E"), 1),
    "xargs": _Wrapper(("-I", "-n", "-P", "-L", "-d", "-a", "-s", "-E")),
    "direnv exec": _Wrapper(operands=1),
}
# These have flags of all kinds, and the command after `--`.
_RUNNERS = frozenset({"op", "mise", "doppler", "dotenv", "aws-vault", "devbox"})


def unwrapped(words: Sequence[str], state: State) -> tuple[Sequence[str], State] | None:
    """The command that a wrapper starts, and the state it starts in. None when `words` is no wrapper."""
    name = program_name(words[0])
    name = "python" if name.rstrip("0123456789.") == "python" else name
    if name in _RUNNERS and "--" in words:
        return words[words.index("--") + 1 :], state
    if name == "find" and "-exec" in words:
        rest = words[words.index("-exec") + 1 :]
        end = next((at for at, word in enumerate(rest) if word in (";", "+")), len(rest))
        return [word.replace("{}", unknown("what `find` finds")) for word in rest[:end]], state
    at = 2 if f"{name} {''.join(words[1:2])}" in _WRAPPERS else 1
    wrapper = _WRAPPERS.get(" ".join([name, *words[1:at]]))
    if wrapper is None or (name == "command" and {"-v", "-V"} & {*words[1:2]}):
        return None
    flags = {}
    while at < len(words) and words[at].startswith("-"):
        flag, value = _flag(words, at, wrapper)
        flags[flag] = value
        at += 2 if words[at] in wrapper.valued else 1
    at += wrapper.operands
    while name in ("env", "sudo") and at < len(words) and "=" in words[at]:
        variable, _, value = words[at].partition("=")
        state = state.setting(variable, value)._replace(exported=state.exported | {variable})
        at += 1
    if name == "env" and (folder := flags.get("-C") or flags.get("--chdir")):
        state = state._replace(folder=state.path(folder))
    return (_fed_by_xargs(words[at:], flags.get("-I")) if name == "xargs" else words[at:]), state


def shell_call(words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """How a shell gets its script (`-c`, `file` or `stdin`), and its operands. With `-n` it runs none: ""."""
    at, letters = 1, ""
    while at < len(words) and words[at][:1] in ("-", "+"):
        short = "" if words[at].startswith("--") else words[at][1:]
        letters += short
        at += 2 if short.endswith(("o", "O")) else 1
    operands = words[at:]
    if "n" in letters or ("c" in letters and not operands):
        return "", operands
    return "-c" if "c" in letters else "file" if operands and "s" not in letters else "stdin", operands


def powershell_command(words: Sequence[str]) -> str:
    """The script in `pwsh -Command ...`, or ""."""
    if program_name(words[0]) not in ("pwsh", "powershell"):
        return ""
    at = next(
        (at for at, word in enumerate(words) if len(word) > 1 and "-command".startswith(word.lower())), len(words)
    )
    return " ".join(words[at + 1 :])


def _flag(words: Sequence[str], at: int, wrapper: _Wrapper) -> tuple[str, str]:
    word = words[at]
    if word in wrapper.valued:
        return word, "".join(words[at + 1 : at + 2])
    flag, _, value = word.partition("=") if word.startswith("--") else (word[:2], "", word[2:])
    return flag, value


def _fed_by_xargs(words: Sequence[str], placeholder: str | None) -> list[str]:
    fed = unknown("what `xargs` reads")
    return [word.replace(placeholder, fed) for word in words] if placeholder else [*(words or ["echo"]), fed]
