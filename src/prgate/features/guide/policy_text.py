"""Records as TOML, and their marked place in a policy file. All else in the file stays byte for byte."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from prgate.core.errors import PrgateError
from prgate.core.regex import Regex
from prgate.core.requirement import Requirement
from prgate.core.text import line_ends

_START = "# prgate guide: start"
_END = "# prgate guide: end"
_MARKER = Regex(r"(?<![^\r\n])[ \t]*# prgate guide: (start|end)\b[^\r\n]*")


def as_data(value: Any) -> Any:
    """A record as the keys that were set, under their names in TOML and JSON."""
    if not hasattr(value, "_fields"):
        return list(value) if isinstance(value, tuple) else value
    given = {key: entry for key, entry in value._asdict().items() if entry != value._field_defaults.get(key)}
    last = sorted(given, key=lambda key: (key in ("when", "unless", "severity", "message")) + 2 * (key == "source"))
    return {key.replace("_", "-"): as_data(given[key]) for key in last}


def as_toml(records: Sequence[Requirement], digests: Mapping[str, str], prefix: str = "") -> str:
    """`prefix` is "tool.prgate." in pyproject.toml."""
    tables = [
        [f"[[{prefix}require]]", *(f"{key} = {_value(entry)}" for key, entry in as_data(record).items())]
        for record in records
    ]
    tables.append([f"[{prefix}compiled-from]", *(f"{_value(path)} = {_value(id)}" for path, id in digests.items())])
    opening = f"{_START}. The next run replaces all down to its end; move a record out to keep your edits."
    return "\n".join([opening, "\n\n".join(map("\n".join, tables)), _END])


def with_block(text: str, block: str, name: str) -> str:
    """The policy with the block in place of the one that it has, else at its end."""
    newline = next(iter(line_ends(text)), "\n")
    block = block.replace("\n", newline)
    markers = list(_MARKER.finditer(text))
    if [marker[1] for marker in markers] == ["start", "end"]:
        return text[: markers[0].start()] + block + text[markers[1].end() :]
    if markers:
        raise PrgateError(
            f"{name} does not have one `{_START}` line with one `{_END}` line after it",
            "put the missing line back, or delete both with the records between them",
        )
    gap = "" if not text else newline * (1 + (not text.endswith(("\n", "\r"))))
    return text + gap + block + newline


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(entry)}" for key, entry in value.items()) + " }"
    # TOML writes strings, lists and booleans as JSON does. What a terminal would not show is spelt out.
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)
