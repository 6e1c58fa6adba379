"""Commits as dictionaries of files, for the pure parts of a review."""

from difflib import unified_diff

from prgate.core.patch import read_diff
from prgate.features.review.source import Source


def source_of(tree):
    return Source(tree.keys, tree.get)


def diff_of(old, new):
    patch = []
    for path in sorted(old.keys() | new.keys()):
        if old.get(path) == new.get(path):
            continue
        patch.append(f"diff --git a/{path} b/{path}\n")
        if path not in old or path not in new:
            patch.append(f"{'deleted' if path in old else 'new'} file mode 100644\n")
        sides = (old.get(path, "").splitlines(True), new.get(path, "").splitlines(True))
        names = (f"a/{path}" if path in old else "/dev/null", f"b/{path}" if path in new else "/dev/null")
        patch += unified_diff(*sides, *names)
    return read_diff("".join(patch))
