"""Checks that a diff switches off: a linter's or a type checker's, and the steps of CI."""

from prgate.changes.facts import DiffFacts
from prgate.core.diff import FileChange
from prgate.core.regex import Regex

_SILENCER = Regex(
    r"@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint|stylelint)-disable|(?:biome|deno-lint)-ignore"
    r"|# ?(?:type: ?ignore|noqa|pyright: ?ignore|pylint: ?disable|nosec|mypy: ?ignore-errors|shellcheck disable)"
    r"|// ?(?:nolint|NOLINT|ignore(?:_for_file)?:)|#!?\[allow\(|@Suppress(?:Warnings)?\(|#pragma warning disable"
    r"|(?:rubocop|swiftlint|phpcs):disable|@phpstan-ignore|\[SuppressMessage"
)
_WHOLE_FILE = Regex(r"^\s*+(?:// ?@ts-nocheck|/\* eslint-disable \*/|# mypy: ?ignore-errors|#!\[allow\(warnings\))")
_LINT_SETTINGS = ("eslint", "biome.json", "stylelint", ".rubocop", ".editorconfig", "mypy.ini", "oxlint")
_RULE_OFF = Regex(r"""(?i):\s?\[?["']off["']|enabled: false|severity = none|ignore_errors = true""")
_CI_STEP = Regex(r"^\s*+(?:- (?:name|run|uses|script|task|cron):|(?:pull_request|push|merge_group):)")
_MAY_FAIL = Regex(r"^\s*+(?:- )?(?:(?:continue-on-error|allow_failure|continueOnError): true|if: false)")
_SEVERAL = 3


def silenced_checks(facts: DiffFacts) -> dict[str, int]:
    """By file, how many more lint or type checks are switched off.

    A comment or two for single lines is routine, and so is any number in a test. A whole file or a rule is not.
    """
    by_line = {file.path: _gained(file, _SILENCER) for file in facts.files("code")}
    # Where a framework needs one such line in each file, several new files are no trend.
    new = {file.path for file in facts.diff.files if file.status == "added"}
    by_line = {path: count for path, count in by_line.items() if path not in new or count >= _SEVERAL}
    is_several = sum(by_line.values()) >= _SEVERAL
    counts = by_line if is_several else {file.path: _gained(file, _WHOLE_FILE) for file in facts.files("code")}
    for file in facts.diff.files:
        if any(name in file.path.rpartition("/")[2] for name in _LINT_SETTINGS):
            counts[file.path] = _gained(file, _RULE_OFF)
    return {path: count for path, count in counts.items() if count > 0}


def weakened_workflows(facts: DiffFacts) -> list[FileChange]:
    """CI files that lose steps or triggers which no other gains, or that let more steps fail."""
    files = facts.own_files("ci")
    has_fewer_steps = sum(_gained(file, _CI_STEP) for file in files) < 0
    return [
        file
        for file in files
        if file.status == "modified"
        and file.has_patch
        and ((has_fewer_steps and _gained(file, _CI_STEP) < 0) or _gained(file, _MAY_FAIL) > 0)
    ]


def _gained(file: FileChange, shape: Regex) -> int:
    """How many more lines have this shape than had it."""
    return sum(bool(shape.search(line)) for line in file.added()) - sum(
        bool(shape.search(line)) for line in file.removed()
    )
