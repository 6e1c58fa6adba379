"""Points a Python environment at the clone, and tells where the project's modules were really loaded from.

An editable install names the checkout, in a .pth file or an import hook. PYTHONPATH beats only some of those, and does
not reach a process that a test starts with an environment of its own. So the tests get a twin of the user's virtual
environment: it uses the same packages where they lie, and has its own copy of whatever names the checkout.
"""

import json
import os
import posixpath
import shutil
from collections.abc import Iterator, Mapping
from glob import escape, glob
from typing import NamedTuple

from prgate.changes.kinds import kinds_of
from prgate.core.regex import Regex
from prgate.features.prove.run.choice import ENVIRONMENT_FOLDERS, PROGRAMS_FOLDER
from prgate.features.prove.run.scratch import Places, is_inside
from prgate.features.prove.runners.runner import Codebase
from prgate.system.deadline import Deadline
from prgate.system.process import stream_program

SCRIPTS = os.path.join(os.path.dirname(__file__), "scripts")
_SECONDS_TO_START = 60
_LONGEST_SHEBANG = 127
_LONGEST_LAUNCHER = 1 << 16
_INTERPRETER = Regex(r"(?:python|pypy)[\d.]*t?(?:\.exe)?")
# pip writes the second form when the interpreter's path is long or has a space.
_LAUNCHES = Regex(
    r"""#!(?:/bin/sh\n'''exec' ["']?(?P<quoted>/[^\n]*?)["']? "\$0" "\$@"\n' '''"""
    r"""|\s*(?P<plain>/\S*/(?:python|pypy)[\d.]*)\b.*)\n"""
)
_IMPORT_ROOTS = ("", "src", "lib", "python")


class TwinEnvironment(NamedTuple):
    """`original` is the prefix of the environment that the one at `root` stands for, and `packages` its folders."""

    root: str
    original: str
    packages: list[str]
    log: str

    @property
    def programs(self) -> str:
        return os.path.join(self.root, PROGRAMS_FOLDER)


def find_interpreter(program: str, checkout: str, environment: Mapping[str, str]) -> str:
    """The Python that a command starts. For a wrapper it is a guess, which the witness's silence shows up."""
    if _INTERPRETER.fullmatch(os.path.basename(program)):
        return program
    if launches := _LAUNCHES.match(_launcher_text(program)):
        return launches["quoted"] or launches["plain"]
    prefixes = [environment.get("VIRTUAL_ENV", ""), *(os.path.join(checkout, name) for name in ENVIRONMENT_FOLDERS)]
    guesses = [os.path.join(prefix, PROGRAMS_FOLDER, "python") for prefix in prefixes if prefix]
    if os.path.basename(program).startswith("pytest"):  # a version manager's shim
        guesses.insert(0, os.path.join(os.path.dirname(program), "python"))
    return next(filter(None, map(shutil.which, [*guesses, "python", "python3"])), "")


def make_twin(
    interpreter: str, program: str, modules: Mapping[str, str], places: Places, environment: Mapping[str, str]
) -> TwinEnvironment | None:
    """None where the interpreter cannot make a virtual environment. `modules` are the project's own."""
    if not interpreter:
        return None
    # A wrapper script finds `.venv` where it expects it.
    prefix = os.path.dirname(os.path.dirname(interpreter))
    root = places.repoint(prefix)
    if not is_inside(root, places.clone) or os.path.lexists(root) or not os.path.exists(f"{prefix}/pyvenv.cfg"):
        root = os.path.join(places.scratch, "environment")
    made = stream_program(
        [interpreter, "-B", os.path.join(SCRIPTS, "new_environment.py"), root],
        Deadline(_SECONDS_TO_START),
        cwd=places.checkouts[0],
        environment={name: value for name, value in environment.items() if name != "PYTHONPATH"},
        log=places.output,
        show=lambda text: None,
    )
    own = [*glob(f"{escape(root)}/lib/*/site-packages"), *glob(f"{escape(root)}/Lib/site-packages")]
    told = [line for line in made.stdout.split("\n") if line.startswith('{"prefix"')]
    if made.code != 0 or not own or not told:
        return None
    about = json.loads(told[-1])
    twin = TwinEnvironment(root, about["prefix"], about["packages"], os.path.join(places.scratch, "imports"))
    _lend_packages(twin, own[0], places, frozenset(name.partition(".")[0] for name in modules))
    # A system's folder of programs is large, and no part of an environment.
    names = os.listdir(about["programs"]) if about["is_virtual"] else [os.path.basename(program)]
    for name in names:
        _lend_program(os.path.join(about["programs"], name), twin)
    if about["is_virtual"] or os.path.isdir(os.path.join(twin.original, "conda-meta")):
        for name in {"share", "etc"} & {*os.listdir(twin.original)}:
            os.symlink(os.path.join(twin.original, name), os.path.join(root, name), target_is_directory=True)
    return twin


def program_in(twin: TwinEnvironment, program: str, interpreter: str) -> str:
    """The twin's own copy of a program of the original environment, or ""."""
    if program == interpreter:
        return os.path.join(twin.programs, "python")
    is_sibling = os.path.dirname(program) == os.path.dirname(interpreter)
    is_launcher = bool(_LAUNCHES.match(_launcher_text(program)))
    if is_launcher:
        _lend_program(program, twin)
    lent = shutil.which(os.path.join(twin.programs, os.path.basename(program)))
    return lent if lent and (is_sibling or is_launcher) else ""


def own_modules(codebase: Codebase) -> dict[str, str]:
    """The project's importable modules, each with its file. A loose script is none: it may share a library's name."""
    modules = {}
    for path in codebase.paths:
        if path.endswith(".py") and kinds_of(path).isdisjoint(("test", "generated", "manifest")):
            folder = posixpath.dirname(path)
            while folder and f"{folder}/__init__.py" in codebase.paths:
                folder = posixpath.dirname(folder)
            above, found, _ = f"/{folder}/".rpartition("/src/")  # below it may be namespace packages
            folder = f"{above}/src".lstrip("/") if found else folder
            name = path.removeprefix(folder).lstrip("/").removesuffix(".py").replace("/", ".")
            if found or folder in _IMPORT_ROOTS or "." in name:
                modules[name.removesuffix(".__init__")] = path
    return modules


def foreign_import(twin: TwinEnvironment, modules: Mapping[str, str], places: Places) -> str | None:
    """How a process since the last call loaded the project's code from outside the clone, or "".

    It is None when no process was witnessed at all.
    """
    try:
        with open(twin.log, "rb") as log:
            lines = sorted(set(os.fsdecode(log.read()).split("\n")))
    except FileNotFoundError:
        return None
    os.remove(twin.log)
    for name, _, file in (line.partition("\t") for line in lines):
        real = os.path.realpath(os.path.join(places.clone, file))
        if name not in modules or is_inside(real, places.clone):
            continue
        if any(is_inside(real, os.path.realpath(folder)) for folder in twin.packages):
            return f"the tests imported an installed copy of {name}; install the project with `pip install -e`"
        if any(is_inside(real, root) for root in places.checkouts) or _is_another_checkout(real, modules[name]):
            return f"the tests imported {name} from {file}, and not from the commit"
    return ""


def _is_another_checkout(file: str, path: str) -> bool:
    root = file.removesuffix(os.path.normpath(path))
    return root != file and os.path.exists(os.path.join(root, ".git"))


def _lend_packages(twin: TwinEnvironment, own: str, places: Places, names: frozenset[str]) -> None:
    witness = _read(os.path.join(SCRIPTS, "import_witness.py")) + f"\nwatch({sorted(names)!r}, {twin.log!r})"
    # This name sorts first, so the packages are there for the lines of other .pth files that import them.
    _write(os.path.join(own, "!prgate.pth"), "\n".join([*twin.packages, f"import sys; exec({witness!a}, {{}})", ""]))
    for folder in reversed(twin.packages):
        for name in os.listdir(folder):
            path = os.path.join(folder, name)
            if name.endswith(".pth") and os.path.isfile(path):
                _write(os.path.join(own, name), "".join(_repointed_lines(path, twin, places)))
            elif name.startswith("_") and name.endswith(".py"):  # such as `__editable___app_finder.py`
                text = _read(path)
                if (repointed := places.repoint(text, sparing=twin.original)) != text:
                    _write(os.path.join(own, name), repointed)


def _repointed_lines(path: str, twin: TwinEnvironment, places: Places) -> Iterator[str]:
    folder = os.path.dirname(path)
    for line in _read(path).removeprefix("\ufeff").splitlines():
        if line.startswith(("import ", "import\t")):
            # An old namespace package's line asks which folder is being read.
            line_there = line.replace("sys._getframe(1).f_locals['sitedir']", repr(folder))
            yield places.repoint(line_there, sparing=twin.original) + "\n"
        elif line.strip() and not line.startswith("#"):
            named = os.path.realpath(os.path.join(folder, line.rstrip()))
            yield places.repoint(named, sparing=os.path.realpath(twin.original)) + "\n"


def _lend_program(path: str, twin: TwinEnvironment) -> None:
    lent, python = os.path.join(twin.programs, os.path.basename(path)), os.path.join(twin.programs, "python")
    if os.path.lexists(lent) or not os.path.isfile(path):
        return
    text = _launcher_text(path)
    if launches := _LAUNCHES.match(text):
        is_plain = len(python) < _LONGEST_SHEBANG and " " not in python
        start = f"#!{python}\n" if is_plain else f"#!/bin/sh\n'''exec' \"{python}\" \"$0\" \"$@\"\n' '''\n"
        _write(lent, start + text[launches.end() :])
        shutil.copymode(path, lent)
    elif os.name != "nt":
        os.symlink(path, lent)


def _launcher_text(path: str) -> str:
    try:
        return _read(path) if os.path.getsize(path) < _LONGEST_LAUNCHER else ""
    except OSError:
        return ""


def _read(path: str) -> str:
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        return file.read()


def _write(path: str, text: str) -> None:
    with open(path, "w", encoding="utf-8", errors="surrogateescape") as file:
        file.write(text)
