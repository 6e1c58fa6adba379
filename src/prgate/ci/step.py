"""The files through which an Actions step reports: its summary and its outputs."""

import os

from prgate.core.errors import PrgateError

# GitHub drops the whole summary of a step above 1 MiB, and the step may hold another program's too.
_SUMMARY_BYTES = 900_000
_CUT = b"\n\nThe rest is in the step's log.\n"


def add_summary(markdown: str) -> None:
    data = markdown.encode(errors="replace")
    if len(data) > _SUMMARY_BYTES:
        data = data[:_SUMMARY_BYTES].rpartition(b"\n")[0] + _CUT
    _append("GITHUB_STEP_SUMMARY", data + b"\n")


def set_output(name: str, word: str) -> None:
    _append("GITHUB_OUTPUT", f"{name}={word}\n".encode())


def _append(variable: str, data: bytes) -> None:
    if path := os.environ.get(variable):
        try:
            with open(path, "ab") as stream:
                stream.write(data)
        except OSError as fault:
            raise PrgateError(f"cannot write {path}: {fault.strerror}", f"check {variable}") from None
