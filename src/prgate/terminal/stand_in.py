"""`--prompt` and `--verdict`: the calling agent answers in a model's place. `arguments.add_answerer` adds the flags."""

import sys
from collections.abc import Mapping
from typing import Any

from prgate.formats.plain import printable
from prgate.models.question import Question, Value, read_stand_in, stand_in_prompt
from prgate.system.files import display_name, read_text
from prgate.terminal.output import show_json


def show_prompt(question: Question[Any], format: str | None, more_keys: Mapping[str, object] = {}) -> int:
    """Print the prompt, and give the exit code. Only the JSON form is exact: text has no control characters."""
    prompt = stand_in_prompt(question)
    if format == "json":
        show_json({"id": question.id, "prompt": prompt, **more_keys})
    else:
        sys.stdout.write("\n".join("\t".join(map(printable, line.split("\t"))) for line in prompt.split("\n")))
    return 0


def read_verdict(question: Question[Value], path: str) -> Value:
    """The answer in a file (`-` is standard input). A malformed one, or one to another prompt, is an error."""
    return read_stand_in(question, read_text(path), display_name(path))
