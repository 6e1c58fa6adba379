"""Vitest, through its JSON report, which has the shape of Jest's."""

from prgate.core.proof import Case
from prgate.features.prove.runners import javascript
from prgate.features.prove.runners.runner import Launch, Runner, Selection, Transcript


def _launches(selection: Selection) -> list[Launch]:
    flags = ("--run", "--reporter=default", "--reporter=json", f"--outputFile.json={selection.report}", "--bail=0")
    return [Launch((*selection.command, *flags, *(f"{selection.root}/{f}" for f in selection.files)), selection.files)]


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    """A file argument is a substring filter, so `a.test.ts` also selects `a.test.tsx`."""
    cases = javascript.read_jest_report(transcript, selection)
    return [case for case in cases if not selection.files or case.file in selection.files]


VITEST = Runner(
    name="Vitest",
    language="javascript",
    is_named_by=lambda words: "vitest" in words or "vitest.mjs" in words,
    usual_command=lambda codebase: ("npx", "vitest", "run") if javascript.uses(codebase, "vitest") else (),
    settings=(*javascript.SETTINGS, "vitest.*", "vite.config.*"),
    filters=("-t", "--testNamePattern", "--changed", "--project", "--shard", "--exclude", "--dir"),
    holds_tests=javascript.holds_tests,
    takes_paths=True,
    launches=_launches,
    read=_read,
    readable=None,
    split_tests=None,
)
