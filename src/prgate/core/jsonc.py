"""JSON with comments, as some agents keep their settings."""

import json
from typing import Any

from prgate.core.errors import PrgateError
from prgate.core.regex import Regex

_STRING_OR_COMMENT = Regex(r'(?s)("(?:[^"\\]|\\.)*+"?)|//[^\r\n]*|/\*.*?(?:\*/|\Z)')


def read_jsonc(text: str, name: str) -> dict[str, Any]:
    """The object in the text. Blank text is an empty one."""
    try:
        value = json.loads(_STRING_OR_COMMENT.sub(r"\1", text).strip() or "{}")
    except (ValueError, RecursionError) as fault:
        raise PrgateError(f"{name} is not valid JSON ({fault})", "mend it") from None
    if not isinstance(value, dict):
        raise PrgateError(f"{name} holds no JSON object", "mend it")
    return value
