"""Jest, through its JSON report."""

from prgate.features.prove.runners import javascript
from prgate.features.prove.runners.runner import Launch, Runner, Selection


def _launches(selection: Selection) -> list[Launch]:
    # `--ci` keeps Jest from writing a missing snapshot and calling that a pass.
    flags = ("--json", f"--outputFile={selection.report}", "--ci", "--bail=0", "--watchAll=false", "--watchman=false")
    files = ("--runTestsByPath", *(f"{selection.root}/{file}" for file in selection.files)) if selection.files else ()
    return [Launch((*selection.command, *flags, *files), selection.files)]


JEST = Runner(
    name="Jest",
    language="javascript",
    is_named_by=lambda words: "jest" in words or "jest.js" in words,
    usual_command=lambda codebase: ("npx", "jest") if javascript.uses(codebase, "jest") else (),
    settings=(*javascript.SETTINGS, "jest.*"),
    filters=("-t", "--testNamePattern", "--testPathPatterns", "--testPathPattern", "-o", "--onlyChanged", "--shard"),
    holds_tests=javascript.holds_tests,
    takes_paths=True,
    launches=_launches,
    read=javascript.read_jest_report,
    readable=None,
    split_tests=None,
)
