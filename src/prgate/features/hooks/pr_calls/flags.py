"""Command lines as Cobra reads them, which is how both gh and glab do. tea differs in one point."""

from collections.abc import Mapping, Sequence

from prgate.core.record import Record
from prgate.features.hooks.shell.unknown import is_all_unknown

_BEFORE_SUBCOMMAND = (
    "-R", "--repo", "--config", "--format", "--base", "--head", "--reason", "--author-family", "-r", "-l", "--login",
    "--remote",
)  # fmt: skip
_FALSE = ("0", "f", "false")


class Flags(Record):
    """A parsed command line.

    `given` holds every flag by its long name, in order. A flag that takes no value has "true".
    """

    given: list[tuple[str, str]]
    operands: list[str]

    def value(self, *names: str) -> str | None:
        """A flag's value. Of several, the last wins."""
        return next((value for name, value in reversed(self.given) if name in names), None)

    def text(self, name: str) -> str:
        return self.value(name) or ""

    def on(self, *names: str) -> bool:
        return any((self.value(name) or "false").lower() not in _FALSE for name in names)

    def hidden(self) -> str | None:
        """An argument such as `$FLAGS`, which could be any flag."""
        return next(filter(is_all_unknown, self.operands), None)


def spelled(names: str) -> dict[str, str]:
    """Maps each spelling of a flag to its long name, from a table such as `"t/title recover"`."""
    pairs = [name.rpartition("/") for name in names.split()]
    return {spelling: long for short, _, long in pairs for spelling in (short, long) if spelling}


def subcommand(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The first two words that are no flags, and all the others."""
    path: list[str] = []
    others: list[str] = []
    is_value = False
    for word in arguments:
        is_name = len(path) < 2 and not is_value and not word.startswith("-")
        (path if is_name else others).append(word)
        is_value = not is_value and word in _BEFORE_SUBCOMMAND
    return path, others


def read_flags(
    arguments: Sequence[str], valued: Mapping[str, str], switches: Mapping[str, str], *, joins_letters: bool = True
) -> Flags:
    """Parses arguments. A flag that is in neither table is taken as a switch, since gh and glab often gain flags.

    Without `joins_letters`, `-title` is `--title` and not `-t itle`.
    """
    flags = Flags([], [])
    words = iter(arguments)
    for word in words:
        if word == "--":
            flags.operands.extend(words)
        elif word.startswith("--") or (word.startswith("-") and not joins_letters):
            name, equals, value = word.lstrip("-").partition("=")
            name = valued.get(name) or switches.get(name, name)
            flags.given.append((name, value if equals else next(words, "") if name in valued else "true"))
        elif word.startswith("-") and word != "-":
            for at, letter in enumerate(word[1:64], 2):
                has_equals = word[at : at + 1] == "=" and len(word) > at + 1
                if letter in valued or has_equals:
                    value = word[at + has_equals :] or next(words, "")
                    flags.given.append((valued.get(letter) or switches.get(letter, letter), value))
                    break
                flags.given.append((switches.get(letter, letter), "true"))
        else:
            flags.operands.append(word)
    return flags
