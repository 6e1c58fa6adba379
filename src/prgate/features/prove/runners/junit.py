"""Any command that writes JUnit XML to `[prove] report`. It takes no selection, so it always runs all its tests."""

import posixpath

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.core.junit import merged, qualified, read_junit
from prgate.core.proof import Case
from prgate.core.regex import Regex
from prgate.features.prove.runners.runner import Launch, Runner, Selection, Transcript, not_loaded, outcome_of_failure

_DID_NOT_BUILD = Regex(
    r"(?:COMPILATION ERROR|Compilation failed|could not compile|error (?:CS|TS)\d+|ImportError while loading).*"
)
_BEFORE_THE_TEST = ("collection failure", "failed on setup", "failed on teardown")


class FilesByModule:
    """Finds the file behind a dotted name. The name may start below the root: `fares.FareTest` in `src/test/java`."""

    def __init__(self, selection: Selection) -> None:
        self._files: dict[str, list[str]] = {}
        self._selected = set(selection.files)
        for path in sorted(selection.codebase.paths, key=len):
            if extension_of(path) in CODE_EXTENSIONS:
                parts = posixpath.splitext(path)[0].split("/")
                for start in range(len(parts)):
                    self._files.setdefault(".".join(parts[start:]), []).append(path)

    def split(self, dotted: str) -> tuple[str, list[str]]:
        """The file, or "", and the names that follow its module's."""
        parts = dotted.split(".")
        for end in range(len(parts), 0, -1):
            if found := self._files.get(".".join(parts[:end])):
                return next((path for path in found if path in self._selected), found[0]), parts[end:]
        return "", parts


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    if not transcript.reports:
        broken = _DID_NOT_BUILD.search(transcript.output) if transcript.code else None
        return not_loaded((), broken[0]) if broken else []
    modules = FilesByModule(selection)
    cases = []
    for report in transcript.reports:
        for classname, case in read_junit(report, "the file that `[prove] report` names"):
            named = (selection.relative(case.file), classname, case.name)
            file = next((path for path in named if path in selection.codebase.paths), "")
            file = file or modules.split(classname.partition("$")[0] or case.name)[0]
            cases.append(_weighed(qualified("" if classname == file else classname, case)._replace(file=file)))
    return merged(cases)


def _weighed(case: Case) -> Case:
    """Most runners write `<error>` for any exception but an assertion's, and some `<failure>` for a whole file."""
    if case.outcome not in ("fail", "error"):
        return case
    if case.name == case.file or case.message.startswith(_BEFORE_THE_TEST):
        return case._replace(outcome="error")
    return case._replace(outcome=outcome_of_failure(case.message))


ANY_COMMAND = Runner(
    name="JUnit XML",
    language="any",
    is_named_by=lambda words: False,
    usual_command=lambda codebase: (),
    settings=("phpunit.xml*", ".rspec", "testng.xml", "junit-platform.properties", "pom.xml", "*.gradle*", "*.csproj"),
    filters=("--tests", "-Dtest", "--filter", "-k"),
    holds_tests=lambda path, text: extension_of(path) in CODE_EXTENSIONS,
    takes_paths=False,
    launches=lambda selection: [Launch(selection.command)],
    read=_read,
    readable=None,
    split_tests=None,
)
