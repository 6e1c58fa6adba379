"""`--jsonl`: one input object a line, one result a line. A bad row spoils only its own result."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from prgate.core.diff import Diff
from prgate.core.errors import PrgateError
from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.core.pull_request import Particulars
from prgate.core.text import decode
from prgate.core.toml import read_toml
from prgate.rules.policy import Layer
from prgate.system.files import DIFF_LIMIT, TEXT_LIMIT, Limit, read_lines
from prgate.workspace import HouseRules, Workspace

Json = dict[str, Any]
Value = TypeVar("Value")
_NAMES: dict[type, str] = {str: "a string", int: "a number", list: "a list", dict: "an object", bool: "true or false"}


class Row:
    """One input object. An absent key and a null mean the same."""

    def __init__(self, data: Mapping[str, Any], workspace: Workspace) -> None:
        self.data = data
        self.workspace = workspace

    def get(self, key: str, kind: type[Value]) -> Value | None:
        value = self.data.get(key)
        if value is not None and not isinstance(value, kind):
            raise PrgateError(f"'{key}' is not {_NAMES[kind]}", f"give {_NAMES[kind]} or null")
        return value

    def text(self, key: str, limit: Limit | None = None) -> str:
        text = self.get(key, str) or ""
        if limit:
            limit.enforce(len(text), f"'{key}'")
        return text

    def body(self) -> str:
        if "body" not in self.data:
            raise PrgateError("the row has no 'body'", "give the description under that key")
        return self.text("body")

    def texts(self, key: str) -> list[str] | None:
        values = self.get(key, list)
        if values and not all(isinstance(value, str) for value in values):
            raise PrgateError(f"'{key}' is not a list of strings", "give strings only")
        return values

    def diff(self) -> Diff | None:
        return None if self.data.get("diff") is None else read_diff(self.text("diff", DIFF_LIMIT), "'diff'")

    def particulars(self) -> Particulars:
        commits, labels = (
            None if (texts := self.texts(key)) is None else tuple(texts) for key in ("commits", "labels")
        )
        return Particulars(commits, labels, self.text("base"))

    def rules(self) -> HouseRules:
        template = self.text("template", TEXT_LIMIT)
        return HouseRules(policy_with(self.workspace, self.text("config")), (template,) if template else ())


@lru_cache(maxsize=16)
def policy_with(workspace: Workspace, config: str) -> Policy:
    """`--config`, under policy given as TOML text."""
    return workspace.policy(over=[Layer("config", read_toml(config, "config"))] if config else [])


def rows(path: str, workspace: Workspace) -> Iterator[tuple[int, Callable[[], Row]]]:
    """Each line's number, with a function that reads its row or raises PrgateError."""
    workspace.policy()  # a broken --config is the run's fault, not every row's
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            yield number, partial(_read_row, line, workspace)


def results(path: str, workspace: Workspace, examine: Callable[[Row], Json]) -> Iterator[Json]:
    """Each row's result with its `id`, in order and as soon as it is known."""
    for number, read_row in rows(path, workspace):
        result: Json = {"id": None}
        try:
            row = read_row()
            result["id"] = row.data.get("id")
            result |= examine(row)
        except PrgateError as fault:
            result |= {"verdict": "error", "error": f"line {number}: {fault}"}
        yield result


def _read_row(line: bytes, workspace: Workspace) -> Row:
    try:
        data = json.loads(decode(line, "the row"), parse_constant=str, parse_float=_finite)
    except (ValueError, RecursionError) as fault:
        raise PrgateError(f"the row is not JSON: {fault}", "write one object on each line") from None
    if not isinstance(data, dict):
        raise PrgateError("the row is not a JSON object", "write one object on each line")
    return Row(data, workspace)


def _finite(number: str) -> float | str:
    """A number too large for a float stays as it was written, since JSON has no way to write infinity."""
    return float(number) if math.isfinite(float(number)) else number
