"""Git's pre-push hook: where it goes, the script, and the hook managers that want a line of their own."""

import os
import re
import shlex
from typing import NamedTuple

from prgate.git import Repository

KEPT_SUFFIX = ".before-prgate"
CALL = "prgate hook pre-push"
_SIGNATURE = "# Written by `prgate install git`; `prgate uninstall git` puts back what was here."
_READ_REFS = "refs=$(cat; echo .)\n"
_RUN_KEPT = """\
if [ -x "$0{suffix}" ]; then
  printf %s "${{refs%.}}" | {kept} "$@" || exit
fi
"""
_RUN_PRGATE = """\
for program in {programs}; do
  if command -v "$program" >/dev/null 2>&1; then
    printf %s "${{refs%.}}" | "$program" hook pre-push "$@"
    exit
  fi
done
echo "prgate is not on PATH, so this push was not checked." >&2
"""
_SCRIPT = "#!/bin/sh\n{signature}\n" + _READ_REFS + _RUN_KEPT + _RUN_PRGATE


class Manager(NamedTuple):
    """A tool that owns the hooks folder. `signs` show that it is in use, and `files` may hold prgate's line."""

    name: str
    signs: tuple[str, ...]
    files: tuple[str, ...]
    line: str
    then: str = ""


_LEFTHOOK_FILES = tuple(
    f"{stem}.{kind}"
    for stem in ("lefthook", ".lefthook", ".config/lefthook", "lefthook-local")
    for kind in ("yml", "yaml", "toml", "json")
)
_PRE_COMMIT_FILES = (".pre-commit-config.yaml",)
_MANAGERS = (
    Manager("husky", (".husky",), (".husky/pre-push",), f'{CALL} "$@"'),
    Manager(
        "lefthook",
        _LEFTHOOK_FILES,
        _LEFTHOOK_FILES,
        f"pre-push:\n  commands:\n    prgate:\n      run: {CALL} {{1}} {{2}}\n      use_stdin: true",
        "lefthook install",
    ),
    Manager(
        "pre-commit",
        _PRE_COMMIT_FILES,
        _PRE_COMMIT_FILES,
        f"- repo: local\n  hooks:\n    - id: prgate\n      name: prgate\n      entry: {CALL}\n      language: system\n"
        "      stages: [pre-push]\n      always_run: true\n      pass_filenames: false\n      verbose: true",
        "pre-commit install --hook-type pre-push",
    ),
)


def hook_path(repository: Repository) -> str:
    """Where the pre-push hook goes. It follows `core.hooksPath`, and a linked worktree shares the main one's."""
    folder = repository.text("rev-parse", "--git-path", "hooks")
    return os.path.normpath(os.path.join(repository.root, folder, "pre-push"))


def hook_manager(repository: Repository) -> Manager | None:
    for manager in _MANAGERS:
        if any(os.path.exists(os.path.join(repository.root, sign)) for sign in manager.signs):
            return manager
    return None


def is_prgate_hook(data: bytes | None) -> bool:
    return data is not None and _SIGNATURE.encode() in data


def hook_script(kept: bytes | None, fallback: str | None) -> bytes:
    """The text of prgate's pre-push hook.

    `kept` is the hook that was there. `fallback` is prgate's full path, for editors that push with a bare PATH.
    """
    programs = shlex.join(["prgate", *([fallback] if fallback else [])])
    return _SCRIPT.format(signature=_SIGNATURE, suffix=KEPT_SUFFIX, kept=_launch(kept), programs=programs).encode()


def is_unedited(hook: bytes) -> bool:
    return re.fullmatch(_pattern(_SCRIPT), hook.replace(b"\r\n", b"\n")) is not None


def without_prgate(hook: bytes, *, has_kept: bool) -> bytes | None:
    """An edited hook with only its owner's lines and those that they need, or None if prgate's own were edited."""
    rest, found = re.subn(_pattern(_RUN_PRGATE), b"", hook)
    if not found:
        return None
    rest = rest.replace(f"{_SIGNATURE}\n".encode(), b"")
    rest = rest if has_kept else re.sub(_pattern(_RUN_KEPT), b"", rest)
    return rest if re.search(rb"\$\{?refs", rest) else rest.replace(_READ_REFS.encode(), b"")


def _pattern(template: str) -> bytes:
    """Matches a part of the script in each form that `hook_script` gives it."""
    text = re.escape(template.format(signature=_SIGNATURE, suffix=KEPT_SUFFIX, kept="KEPT", programs="PROGRAMS"))
    launch = re.escape(f'"$0{KEPT_SUFFIX}"')
    kept = rf"""(?:{launch}|[^\n;|&]* -c '\. {launch}' "\$0")"""
    return text.replace("KEPT", kept).replace("PROGRAMS", r"prgate(?: [^\s;]+| '[^\n]+')?").encode()


def _launch(kept: bytes | None) -> str:
    """The shell code that runs the hook that was there before.

    One script often serves several hooks and picks its work by its own name, so it must keep that name.
    """
    text = (kept or b"").decode(errors="replace")
    shebang = text.partition("\n")[0].strip()
    is_shell = shebang.startswith("#!") and any(word.endswith(("/sh", "bash")) for word in shebang.split())
    if is_shell and ("basename" in text or "${0##" in text) and "BASH_SOURCE" not in text:
        return f'{shlex.join(shebang[2:].split())} -c \'. "$0{KEPT_SUFFIX}"\' "$0"'
    return f'"$0{KEPT_SUFFIX}"'
