"""`cargo test`, through its text: stable Rust has no other report."""

import posixpath
from collections.abc import Iterator, Mapping
from itertools import pairwise

from prgate.core.proof import Case, Outcome
from prgate.core.regex import Regex
from prgate.features.prove.runners.runner import Codebase, Launch, Runner, Selection, Transcript, not_loaded, numbered

_OUTCOMES: Mapping[str, Outcome] = {"ok": "pass", "FAILED": "fail", "ignored": "skip"}
_TARGET = Regex(r"\s+Running (?:unittests )?(\S+) \(.*?([\w-]+)-[0-9a-f]+(?:\.exe)?\)")
_RESULT = Regex(r"test (.+?)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b")
_DID_NOT_COMPILE = Regex(r"(?m)^error: could not compile .*")
# As rustfmt leaves it: the module closes in the first column.
_TEST_MODULE = Regex(
    r"(?ms)^#\[cfg\((?:all\()?test\b[^\n]*\n(?:#\[[^\n]*\n)*(?:pub(?:\(\w+\))? )?mod \w+(?:;|\s*\{\}| \{$.*?^\}$)\n?"
)


def _split_tests(text: str) -> tuple[str, str]:
    text = text.replace("\r\n", "\n")
    return _TEST_MODULE.sub("", text).rstrip() + "\n", "".join(_TEST_MODULE.findall(text))


def _launches(selection: Selection) -> list[Launch]:
    """One for each target, since a target that fails to compile stops all that were selected with it."""
    command, codebase = selection.command, selection.codebase
    at = command.index("--") if "--" in command else len(command)
    # With `--quiet`, tests are dots.
    start = (*(word for word in command[:at] if word not in ("-q", "--quiet", "--no-fail-fast")), "--no-fail-fast")
    if not selection.files:
        folders = [posixpath.dirname(path) for path in codebase.named("Cargo.toml")]
        tops = [""] if "" in folders else [one for one in folders if not codebase.folder_with("Cargo.toml", one)]
        whole = () if {"--workspace", "--all", "-p"} & {*command} else ("--workspace",)
        return [Launch((*start, *whole, *command[at:]), folder=top) for top in tops]
    start = tuple(word for word in start if word not in ("--workspace", "--all"))
    targets: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for file in selection.files:
        package = codebase.folder_with("Cargo.toml", file)
        targets.setdefault((package, _target_of(file, package, codebase)), []).append(file)
    return [Launch((*start, *flags, *command[at:]), files, package) for (package, flags), files in targets.items()]


def _target_of(file: str, package: str, codebase: Codebase) -> tuple[str, ...]:
    first, *rest = file.removeprefix(package).lstrip("/").split("/")
    if first == "tests" and rest:
        is_target = len(rest) == 1 or posixpath.join(package, "tests", rest[0], "main.rs") in codebase.paths
        return ("--test", rest[0].removesuffix(".rs")) if is_target else ("--tests",)
    in_program = rest[:1] in (["main.rs"], ["bin"]) or posixpath.join(package, "src/lib.rs") not in codebase.paths
    return ("--bins",) if in_program else ("--lib",)


def _read(transcript: Transcript, selection: Selection) -> list[Case]:
    launch = transcript.launch
    cases = numbered(_cases_in(transcript.output, launch.folder, selection.codebase))
    if not cases and transcript.code and (broken := _DID_NOT_COMPILE.search(transcript.output)):
        return not_loaded(launch.files, broken[0])
    return cases


def _cases_in(output: str, folder: str, codebase: Codebase) -> Iterator[Case]:
    target, is_listing = "", False
    for line in output.splitlines():
        if started := _TARGET.match(line):
            target, is_listing = _root_file(started[1].replace("\\", "/"), started[2], folder, codebase), True
        elif line.lstrip().startswith("Doc-tests "):
            target, is_listing = "", True
        elif line in ("failures:", "successes:"):
            is_listing = False  # what the tests printed follows, and may look like anything
        elif is_listing and (result := _RESULT.match(line)):
            file = _module_file(target, result[1], codebase) if target else result[1].partition(" - ")[0]
            yield Case(file, result[1], _OUTCOMES[result[2]])


def _root_file(path: str, program: str, folder: str, codebase: Codebase) -> str:
    """cargo gives a target's file from its own package, which in a workspace it does not name."""
    packages = [posixpath.dirname(manifest) for manifest in codebase.named("Cargo.toml")]
    holding = [package for package in packages if posixpath.join(package, path) in codebase.paths]
    named = [
        p for p in holding if f'name = "{program}"' in codebase.read(f"{p}/Cargo.toml".lstrip("/")).replace("-", "_")
    ]
    package = named[0] if named else holding[0] if len(holding) == 1 else folder
    return posixpath.join(package, path)


def _module_file(root: str, name: str, codebase: Codebase) -> str:
    """The file of the innermost module that has one: `fares::tests::night` may be in `src/fares.rs`."""
    modules = name.split("::")[:-1]
    for end in range(len(modules), 0, -1):
        stem = posixpath.join(posixpath.dirname(root), *modules[:end])
        if found := next((path for path in (f"{stem}.rs", f"{stem}/mod.rs") if path in codebase.paths), ""):
            return found
    return root


CARGO = Runner(
    name="cargo test",
    language="rust",
    is_named_by=lambda words: ("cargo", "test") in pairwise(word for word in words if not word.startswith("+")),
    usual_command=lambda codebase: ("cargo", "test") if "Cargo.toml" in codebase.paths else (),
    settings=("Cargo.toml", "Cargo.lock", "rust-toolchain*"),
    filters=("--lib", "--bins", "--test", "--doc", "-p", "--package", "--exclude", "--skip", "--exact"),
    holds_tests=lambda path, text: path.endswith(".rs") and ("test]" in text or "test(" in text),
    takes_paths=False,
    launches=_launches,
    read=_read,
    readable=None,
    split_tests=_split_tests,
)
