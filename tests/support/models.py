"""Scripted `command` models, defined in a sandbox's user config.

    models = Models(box)
    voice = models.define("voice", {"verdict": "pass", "rewrites": []}, family="acme")
    models.define("slow", HANG, timeout=0.5, fallback=["voice"])
    ...
    assert len(voice.prompts) == 1

Replies are given in turn and the last one repeats. Defining a name again changes its replies and keeps its prompts.
"""

import json
from typing import NamedTuple


class Act(NamedTuple):
    """A reply that is shell code. It finds the prompt in the file "$prompt"."""

    script: str


CRASH = Act("echo 'out of credit' >&2; exit 3")
HANG = Act('sleep 600 & echo $! > "$folder/child"; wait')

_SCRIPT = """\
folder=$1
set -C
n=$(ls "$folder" | grep -c '^prompt')
until true 2>/dev/null > "$folder/prompt$n"; do n=$((n + 1)); done
set +C
prompt="$folder/prompt$n"
cat > "$prompt"
turn=$((n - $2))
[ "$turn" -lt "$3" ] || turn=$(($3 - 1))
. "$folder/act$turn"
"""


class Model:
    def __init__(self, folder):
        self.folder = folder

    @property
    def prompts(self):
        """What it was sent, oldest first."""
        count = len(list(self.folder.glob("prompt*")))
        return [(self.folder / f"prompt{n}").read_text("utf-8") for n in range(count)]

    @property
    def child(self):
        """The process id of what HANG started, or None before it has."""
        path = self.folder / "child"
        return int(path.read_text() or 0) or None if path.exists() else None


class Models:
    def __init__(self, box, config=""):
        """`config` is the rest of the user's file."""
        self.box = box
        self.tables = {"": config}

    def define(self, name, *replies, **settings):
        """A reply is text, a value to give as JSON, or an Act. `settings` are the model's keys, such as `timeout`."""
        model = Model(self.box.home / "models" / name)
        files = {"model.sh": _SCRIPT}
        for turn, reply in enumerate(replies):
            files[f"act{turn}"] = reply.script if isinstance(reply, Act) else f'cat "$folder/reply{turn}"'
            files[f"reply{turn}"] = reply if isinstance(reply, str) else json.dumps(reply)
        self.box.write(files, under=model.folder)
        command = ["sh", model.folder / "model.sh", model.folder, len(model.prompts), len(replies)]
        self.add(name, kind="command", command=[str(word) for word in command], **settings)
        return model

    def add(self, name, **settings):
        """Define a model of any kind by its keys alone."""
        keys = "".join(f"{key.replace('_', '-')} = {json.dumps(value)}\n" for key, value in settings.items())
        self.tables[name] = f"[models.{json.dumps(name)}]\n{keys}"
        self.box.user_config("\n".join(self.tables.values()))
