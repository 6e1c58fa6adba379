"""Notes where the project's modules came from, as each Python process of a run ends.

A .pth file calls `watch`, so this also reaches a process that a test starts with an empty environment.
"""

from __future__ import annotations

import atexit
import sys


def watch(names: list[str], log: str) -> None:
    """`names` are the project's top-level modules. Each line of `log` is a module, a tab, and its file."""
    opened = open  # a test may replace the built-in

    def note() -> None:
        lines = []
        for name, module in list(sys.modules.items()):
            try:
                # `getattr` would make a lazy module load.
                file = name.partition(".")[0] in names and object.__getattribute__(module, "__dict__")["__file__"]
            except (AttributeError, KeyError):
                continue
            lines += [f"{name}\t{file}\n"] if file else []
        try:
            with opened(log, "ab", buffering=0) as written:
                written.write("".join(lines).encode("utf-8", "surrogateescape"))
        except OSError:
            return  # the process outlived the run, or gave up its rights

    atexit.register(note)
