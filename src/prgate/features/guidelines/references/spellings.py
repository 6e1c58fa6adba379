"""What one written name holds: a path or several in braces, and a place in the file."""

from itertools import islice, product
from urllib.parse import unquote

from prgate.core.regex import Regex

_MOST_EXPANSIONS = 32
_PATH = Regex(r"(?!-)[\w./+-]+")
_PLACE_IN_FILE = Regex(r"[:#].*")
_BRACES = Regex(r"(?<!\$)\{([\w./+-]*+(?:, ?[\w./+-]*+)++)\}")
_LINES = Regex(r"[^:#]+(?::L?|#L)(\d{1,7})(?:[:C]\d+)?(?:[-–,]L?(\d{1,7}))?")
# In `main.py:app`, one colon and a plain word name an entry point, as a rule in the reader's own project.
_SYMBOL = Regex(r"[^:#]+(?:::|:(?![a-z]+$)|#)(?!L\d)([A-Za-z_][\w.:]*+)(?:\(\)|\[.*\])?")


def path_in(text: str) -> str:
    """The path in `src/a.py:12` or `tests/a.py::test_b`, or "" for what is no relative path. Braces stay."""
    if "://" in text:
        return ""
    path = _PLACE_IN_FILE.sub("", text)
    if "." in path.rpartition("\\")[2]:  # a registry key has backslashes too, but no extension
        path = path.replace("\\", "/")
    plain = _BRACES.sub("_", path)
    return path if _PATH.fullmatch(plain) and not path.startswith("/") and path.strip("./") else ""


def path_in_link(target: str) -> str:
    """`mdc:` is how Cursor's rules link from the root. Any other scheme leads out of the repository."""
    path = target.removeprefix("mdc:").partition("#")[0].partition("?")[0]
    return "" if ":" in path or path.startswith(("//", "~", "www.")) else unquote(path).replace("\\", "/")


def lines_in(text: str) -> tuple[int, ...]:
    """The first and last line of `a.py:12-20` or `a.py#L12-L20`."""
    found = _LINES.fullmatch(text)
    return tuple(int(number) for number in found.groups() if number) if found else ()


def symbols_in(text: str) -> tuple[str, ...]:
    """The name in `a.py::test_b` or `a.ts#parse`."""
    found = _SYMBOL.fullmatch(text)
    return (found[1],) if found else ()


def expansions(path: str) -> list[tuple[str, ...]]:
    """The paths that braces stand for, in groups of which one must exist.

    `src/{a,b}.py` promises both. `main.{js,ts}` may mean either, and two pairs of braces seldom mean every pairing.
    """
    parts = _BRACES.split(path)
    choices = [part.replace(" ", "").split(",") if at % 2 else [part] for at, part in enumerate(parts)]
    paths = tuple(islice(map("".join, product(*choices)), _MOST_EXPANSIONS + 1))
    if len(paths) > _MOST_EXPANSIONS or "..." in path:
        return []
    before, *rest = parts
    is_either = len(rest) > 2 or (bool(rest) and (before.endswith(".") or rest[0].startswith(".")) and not rest[1])
    return [paths] if is_either else [(one,) for one in paths]
