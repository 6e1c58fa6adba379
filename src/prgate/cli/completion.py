"""`prgate completion`: a static script made from the parsers, so that pressing Tab starts no Python."""

import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Iterator
from typing import NamedTuple

from prgate.cli.commands import COMMANDS, command_parser
from prgate.rules.catalog import all_rules
from prgate.workspace import Workspace

_BASH = """\
_prgate() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words= once= flags= typed
  if [ "$COMP_CWORD" = 1 ]; then
    case $current in -*) words='--help --version' ;; *) words='{names}' ;; esac
    COMPREPLY=($(compgen -W "$words" -- "$current"))
    return
  fi
  case ${{COMP_WORDS[1]}} in
{commands}
  esac
  for typed in "${{COMP_WORDS[@]:2:$((COMP_CWORD - 2))}}"; do
    case " $once " in *" $typed "*) words= ;; esac
  done
  case "${{COMP_WORDS[1]}} $previous" in
{values}
  esac
  case $current in -*) words=$flags ;; esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _prgate prgate
"""
_ZSH = "autoload -Uz compinit bashcompinit\n(( $+functions[compdef] )) || compinit\nbashcompinit\n"
_FISH = """\
function __prgate_runs
    set -l typed (commandline -opc)
    test "$typed[2]" = $argv[1]
end
complete -c prgate -n __fish_use_subcommand -l help -l version
"""


class Vocabulary(NamedTuple):
    """What can follow a command: words, and flags with the values that they take from a fixed set."""

    words: list[str]
    once: list[str]
    """Those of the words after which no other of them can come."""
    flags: dict[str, list[str]]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))
    parser.epilog = (
        'Put `eval "$(prgate completion bash)"` in ~/.bashrc, the same with zsh in ~/.zshrc, '
        "or save the fish script as ~/.config/fish/completions/prgate.fish."
    )


def run(args: Namespace, workspace: Workspace) -> int:
    commands = {command: _vocabulary(command_parser(command)) for command in COMMANDS}
    commands["rules"].words.extend(rule.id for rule in all_rules())
    if args.shell == "fish":
        sys.stdout.write(_FISH)
        sys.stdout.writelines(f"complete -c prgate {line}\n" for line in _fish(commands))
    else:
        sys.stdout.write((_ZSH if args.shell == "zsh" else "") + _bash(commands))
    return 0


def _vocabulary(parser: ArgumentParser) -> Vocabulary:
    found = Vocabulary([], [], {})
    for action in parser._actions:
        choices = [str(choice) for choice in action.choices or ()]
        found.flags.update(dict.fromkeys((flag for flag in action.option_strings if flag[1] == "-"), choices))
        found.words.extend([] if action.option_strings else choices)
        found.once.extend([] if action.option_strings or action.nargs in ("+", "*") else choices)
        for subparser in action.choices.values() if isinstance(action, _SubParsersAction) else ():
            found.flags.update(_vocabulary(subparser).flags)
    return found


def _bash(commands: dict[str, Vocabulary]) -> str:
    cases = [
        f"    {name}) words='{' '.join(words)}' once='{' '.join(once)}' flags='{' '.join(flags)}' ;;"
        for name, (words, once, flags) in commands.items()
    ]
    values = [
        f"    '{name} {flag}') words='{' '.join(choices)}' ;;"
        for name, (_, _, flags) in commands.items()
        for flag, choices in flags.items()
        if choices
    ]
    return _BASH.format(commands="\n".join(cases), values="\n".join(values), names=" ".join(commands))


def _fish(commands: dict[str, Vocabulary]) -> Iterator[str]:
    for name, (words, once, flags) in commands.items():
        yield f'-f -n __fish_use_subcommand -a {name} -d "{COMMANDS[name].summary}"'
        if words:
            unless_typed = f"; and not __fish_seen_subcommand_from {' '.join(once)}" if once else ""
            yield f"-n '__prgate_runs {name}{unless_typed}' -f -a '{' '.join(words)}'"
        for flag, choices in flags.items():
            yield f"-n '__prgate_runs {name}' -l {flag[2:]}" + (f" -x -a '{' '.join(choices)}'" if choices else "")
