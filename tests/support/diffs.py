"""Unified diffs for tests, made from files' texts."""

import difflib


def diff_of(files):
    """`files` maps a path to its new text (an added file), or to a pair of old and new text, with None for absent."""
    return "".join(_patch(path, *((None, v) if isinstance(v, str) else v)) for path, v in files.items())


def _patch(path, old, new):
    mode = "new file mode 100644\n" if old is None else "deleted file mode 100644\n" if new is None else ""
    names = ("/dev/null" if old is None else f"a/{path}", "/dev/null" if new is None else f"b/{path}")
    lines = difflib.unified_diff((old or "").splitlines(), (new or "").splitlines(), *names, lineterm="")
    return f"diff --git a/{path} b/{path}\n{mode}" + "".join(f"{line}\n" for line in lines)
