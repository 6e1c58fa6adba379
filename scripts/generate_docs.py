"""Rewrites the parts of the manual that come from the code. A test fails when they have drifted."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from prgate.core.policy import Policy
from prgate.core.user_settings import UserSettings
from prgate.features.setup.explain.report import as_markdown
from prgate.features.setup.schema.json_schema import policy_schema, table_schema
from prgate.rules.catalog import all_rules

DOCS = Path(__file__).parents[1] / "docs"
EXAMPLES = DOCS.parent / "examples"
_GENERATED = re.compile(r"(?s)(<!-- generated: (\S+) -->\n).*?(<!-- end -->)")


def key_table(table: Any) -> str:
    return "".join(["| Key | Default | Meaning |\n|---|---|---|\n", *_rows(table_schema(table), "")])


def _rows(schema: dict[str, Any], prefix: str) -> Iterator[str]:
    for key, entry in schema["properties"].items():
        nested = {"": entry, "[]": entry.get("items", {}), ".NAME": entry.get("additionalProperties") or {}}
        suffix = next((suffix for suffix, inner in nested.items() if "properties" in inner), None)
        default = f"`{json.dumps(entry['default'])}`" if entry.get("default", "") != "" else ""
        choices = f" One of {', '.join(f'`{choice}`' for choice in entry['enum'])}." if "enum" in entry else ""
        needed = "required" if key in schema.get("required", ()) else default
        name = f"`{prefix}{key}`" if suffix is None else f"**`{prefix}{key}`**"
        yield f"| {name} | {needed} | {entry['description']}{choices} |\n"
        if suffix is not None:
            yield from _rows(nested[suffix], f"{prefix}{key}{suffix}.")


def demo_reply() -> str:
    """The demo's saved reply, with the id of today's prompt."""
    files = (str(EXAMPLES / "second-draft.md"), "--diff", str(EXAMPLES / "change.diff"))
    asked = subprocess.check_output([sys.executable, "-m", "prgate", "audit", *files, "--prompt", "--json"])
    reply = (EXAMPLES / "reply.json").read_text("utf-8")
    return re.sub(r'"id": "\w*"', f'"id": "{json.loads(asked)["id"]}"', reply)


def pages() -> dict[Path, str]:
    parts = {
        "rules": as_markdown(list(all_rules()), Policy()),
        "policy-keys": key_table(Policy),
        "user-keys": key_table(UserSettings),
    }
    texts = {path: path.read_text("utf-8") for path in (DOCS / "rules.md", DOCS / "configuration.md")}
    filled = {path: _GENERATED.sub(lambda m: f"{m[1]}\n{parts[m[2]]}\n{m[3]}", text) for path, text in texts.items()}
    schema = json.dumps(policy_schema(), indent=2) + "\n"
    return filled | {DOCS / "prgate.schema.json": schema, EXAMPLES / "reply.json": demo_reply()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
