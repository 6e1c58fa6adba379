"""Which tests of a run a claim is about."""

from collections.abc import Sequence
from functools import cached_property

from prgate.core.diff import Diff
from prgate.core.proof import Proof, ProvedTest
from prgate.core.regex import Regex
from prgate.english.lexicon.runs import RUNNER_WORDS
from prgate.features.check.rules.runs.claim import RunClaim

_WORD = Regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_NESTING = Regex(r"::| > |(?<=\w)\.(?=[A-Za-z_]\w*$)")
_SELECTS_NOTHING = frozenset(
    ("run", "discover", "--", ".", "./...", "-q", "--quiet", "-v", "-vv", "--verbose", "-x", "--run")
)


class ChangedTests:
    """Tells new tests from old ones, by the diff."""

    def __init__(self, diff: Diff | None) -> None:
        self.is_known = diff is not None and diff.complete
        self.files = {file.path: file for file in (diff.files if diff else ())}

    @cached_property
    def _added(self) -> dict[str, str]:
        """What each file gains, and under "" what all of them do."""
        added = {path: "\n".join(file.added()) for path, file in self.files.items()}
        return added | {"": "\n".join(added.values())}

    def is_new(self, test: ProvedTest) -> bool:
        if test.file in self.files and self.files[test.file].status == "added":
            return True
        name = _NESTING.split(test.name.partition("[")[0])[-1]
        name = name.partition("/")[0] if test.file.endswith(".go") else name
        gained = self._added.get(test.file, "")
        return bool(name) and any(f"{name}{end}" in gained for end in "(\"'`")


def tests_meant(claim: RunClaim, proof: Proof, changed: ChangedTests) -> Sequence[ProvedTest]:
    """None of them, where the claim is about another command or about tests that this run lacks."""
    paths = paths_selected(claim, proof)
    if paths is None or (claim.age != "any" and not changed.is_known):
        return ()
    return [
        test
        for test in proof.tests
        if (not paths or any(_lies_under(test, path) for path in paths))
        and all(_is_called(test, name) for name in claim.names)
        and _is_of_age(test, claim, changed)
    ]


def paths_selected(claim: RunClaim, proof: Proof) -> list[str] | None:
    """The paths that the claim's command adds to the run's. None when the two are different commands."""
    if not claim.command:
        return []
    claimed, ran = _from_runner(claim.command), _from_runner(proof.command)
    if not ran:  # a JUnit report does not tell its command
        return None
    paths = [word for word in claimed[len(ran) :] if not word.startswith("-")]
    return [path.strip("'\"").removeprefix("./").rstrip("./") for path in paths] if claimed == [*ran, *paths] else None


def _from_runner(command: str) -> list[str]:
    """Its words from the runner's name on, so that `uv run pytest -q` and `.venv/bin/pytest` are the same."""
    words = command.split()
    names = [word.rpartition("/")[2] for word in words]
    start = next((at for at, name in enumerate(names) if name in RUNNER_WORDS), 0)
    return [*names[start : start + 1], *(word for word in words[start + 1 :] if word not in _SELECTS_NOTHING)]


def _lies_under(test: ProvedTest, path: str) -> bool:
    return test.label == path or test.label.startswith((f"{path}/", f"{path}::", f"{path}["))


def _is_called(test: ProvedTest, name: str) -> bool:
    """A plain word must be in the file's path: "the API tests" are not all those with `api` in their names."""
    own = _words(test.file or test.name.rpartition(".")[0]) if name.isalpha() and name.islower() else _words(test.label)
    wanted = _words(name)
    return bool(wanted) and f" {wanted} " in f" {own} "


def _words(text: str) -> str:
    return " ".join(word.lower().removesuffix("s") for word in _WORD.findall(text))


def _is_of_age(test: ProvedTest, claim: RunClaim, changed: ChangedTests) -> bool:
    if claim.age == "changed":
        return test.file in changed.files
    # A test that fails without the change is new in the sense that matters, also when only its table changed.
    return claim.age == "any" or claim.kind == "pin" or changed.is_new(test) == (claim.age == "new")
