"""The reader's answer for a command, and real bash's, in one form: each description by its call's title."""

import os
import shutil
import subprocess

from prgate.agents.payloads import ToolCall
from prgate.features.hooks.agent.run import pr_calls
from prgate.features.hooks.shell.unknown import is_known

UNKNOWN = "<cannot tell>"
FILES = {"pr.md": "on disk\n", "notes/pr.md": "in notes\n", "my notes.md": "spaced\n\n"}
# Stands in for gh: it records the title and the description that it was given.
_GH = """\
#!/bin/sh
title= body= file= is_set=
[ "$1" = pr ] && [ "$2" != view ] || exit 0
while [ $# -gt 0 ]; do
  case $1 in
    -t|--title) title=$2; shift ;;
    -b|--body) body=$2; is_set=1; shift ;;
    -F|--body-file) file=$2; shift ;;
  esac
  [ $# -eq 0 ] || shift
done
if [ -n "$file" ]; then body=$(cat -- "$file" && echo .) || exit 1; body=${body%.}; fi
printf '%s\\0%s\\0' "$title" "$body" >> "$HOME/calls"
echo https://forge.invalid/pull/1
"""
_STUBS = {
    "gh": _GH,
    "works": "#!/bin/sh\necho some output\n",
    "fails": "#!/bin/sh\nexit 1\n",
    "edits": '#!/bin/sh\necho edited >> "$1"\n',
}


def calls_of(command, folder, powershell=False):
    return pr_calls(ToolCall("Bash", {}, command, powershell, str(folder)))


def read(command, folder, powershell=False):
    calls = [call for call in calls_of(command, folder, powershell) if call.body is not None]
    return [(call.title, call.body if is_known(call.body) else UNKNOWN) for call in calls]


def fresh_folder(home):
    folder = home / "work"
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def run_in_bash(command, folder, home):
    return run_with_stubs(["bash", "-c", command], folder, home, {})


def run_with_stubs(argv, folder, home, variables):
    if not (home / "bin").exists():
        (home / "bin").mkdir()
        for name, script in _STUBS.items():
            (home / "bin" / name).write_text(script)
            (home / "bin" / name).chmod(0o755)
    (home / "calls").write_bytes(b"")
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(argv, cwd=folder, env=os.environ | variables, timeout=60, check=False, **quiet)
    fields = (home / "calls").read_bytes().decode(errors="replace").split("\0")
    return list(dict.fromkeys(zip(fields[:-1:2], fields[1::2], strict=True)))
