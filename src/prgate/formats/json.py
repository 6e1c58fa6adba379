"""JSON, in ASCII so that no terminal or locale can spoil it."""

import json

from prgate.core.report import Report


def render(report: Report) -> str:
    return dump(report.to_json())


def dump(value: object, *, one_line: bool = False) -> str:
    # A CI runner acts on `##[` anywhere in its log. In a JSON string the escape reads back as the same text.
    return json.dumps(value, indent=None if one_line else 2).replace("##[", "#\\u0023[") + "\n"
