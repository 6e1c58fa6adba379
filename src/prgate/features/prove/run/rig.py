"""The scratch clone, made ready to run tests: on the head, on the base's source, or on a canary."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from glob import escape, glob

from prgate.core.errors import PrgateError
from prgate.core.proof import Case
from prgate.features.prove.choice import Suite
from prgate.features.prove.run import python
from prgate.features.prove.run.choice import find_program
from prgate.features.prove.run.environment import in_clone
from prgate.features.prove.run.ignored import choose_carried, copy_carried, lend_node_modules
from prgate.features.prove.run.progress import Echo, without_colour
from prgate.features.prove.run.scratch import Places, is_inside
from prgate.features.prove.runners.runner import Codebase, Launch, Selection, Transcript
from prgate.features.prove.verdicts import Trial
from prgate.git import Repository
from prgate.git.scratch import ScratchClone, ignored_files
from prgate.system.deadline import Deadline
from prgate.system.files import DIFF_LIMIT, read_bytes
from prgate.system.process import stream_program
from prgate.terminal.output import say

# A syntax error in every language, and in JSON, TOML and YAML.
_CANARY = ")]}\"' prgate canary: this file is broken on purpose {[(\n"
_NO_SUCH_FILE = ("FileNotFoundError", "No such file", "no such file", "ENOENT")


class Rig:
    """`is_unwitnessed` says that the last run may have been Python's, and no process told what it loaded."""

    def __init__(
        self,
        repository: Repository,
        commit: str,
        codebase: Codebase,
        suite: Suite,
        places: Places,
        environment: Mapping[str, str],
        timeout: float,
    ) -> None:
        self._codebase, self._suite, self._places, self._timeout = codebase, suite, places, timeout
        program = find_program(suite.command[0], repository.root)
        self._clone = ScratchClone(repository, commit, places.clone)
        self.carried = choose_carried(repository.root, ignored_files(repository), codebase.paths)
        copy_carried(self.carried, places)
        language = suite.runner.language
        if language in ("javascript", "any"):
            lend_node_modules(codebase, places)
        self._modules = python.own_modules(codebase) if language in ("python", "any") else {}
        self._twin = None
        if language == "python" or self._modules:
            interpreter = python.find_interpreter(program, repository.root, environment)
            self._twin = python.make_twin(interpreter, program, self._modules, places, environment)
            if self._twin and not self.is_committed(os.path.relpath(program, repository.root)):
                program = python.program_in(self._twin, program, interpreter) or program
        self._environment = in_clone(environment, places, self._twin)
        self._command = tuple(map(self._in_clone, (program, *suite.command[1:])))
        self._made_at = os.stat(os.path.join(places.clone, ".git", "index")).st_ctime_ns
        self.is_unwitnessed = False

    def is_committed(self, path: str) -> bool:
        return path in self._codebase.paths

    def _in_clone(self, word: str) -> str:
        """A committed script is run from the clone, since it may go to its own folder first."""
        turned = self._places.repoint(word)
        return turned if os.path.exists(turned) else word

    def lay_out(self, commit: str = "", paths: Sequence[str] = (), texts: Mapping[str, str] = {}) -> None:
        """The head's files, with `paths` as `commit` has them and with `texts` written over those.

        Nothing that an earlier run built is left. Each swapped file is written anew, so Cargo sees a new time.
        """
        twin = os.path.relpath(self._twin.root, self._places.clone).replace(os.sep, "/") if self._twin else ""
        self._clone.reset(["node_modules", "__pycache__", *([f"/{escape(twin)}/"] if twin else [])])
        self._clone.restore(commit, paths)
        for path, text in texts.items():
            self._write(path, text)
        copy_carried(self.carried, self._places)
        self._drop_stale_byte_code()

    def lay_out_canary(self, paths: Sequence[str], commit: str = "", restored: Sequence[str] = ()) -> None:
        self.lay_out(commit, restored, dict.fromkeys(paths, _CANARY))

    def _write(self, path: str, text: str) -> None:
        target = os.path.join(self._places.clone, path)
        folder = os.path.dirname(target)
        if os.path.islink(target):  # it may lead out of the clone
            os.remove(target)
        if is_inside(os.path.realpath(folder), self._places.clone) and not (
            os.path.isdir(target) or os.path.isfile(folder)
        ):
            os.makedirs(folder, exist_ok=True)
            with open(target, "w", encoding="utf-8", errors="replace") as file:
                file.write(text)

    def _drop_stale_byte_code(self) -> None:
        """Keeps only that of files untouched since the checkout: Python compares times in whole seconds."""
        for folder, folders, names in os.walk(self._places.clone):
            folders[:] = (
                [] if "pyvenv.cfg" in names else [one for one in folders if one not in (".git", "node_modules")]
            )
            if os.path.basename(folder) != "__pycache__":
                continue
            for name in names:
                source = os.path.join(os.path.dirname(folder), name.partition(".")[0] + ".py")
                if not os.path.exists(source) or os.stat(source).st_ctime_ns >= self._made_at:
                    os.remove(os.path.join(folder, name))
            # Python would import a folder that is left with nothing else as an empty package.
            with suppress(OSError):
                os.removedirs(folder)

    def run(self, what: str, files: Sequence[str], *, quietly: bool = False) -> Trial:
        """Run these test files, or with none the whole suite, as the clone now stands."""
        say(f"prove: {what}")
        report = os.path.join(self._places.scratch, "report")
        selection = Selection(self._command, files, self._codebase, self._places.clone, report, python.SCRIPTS)
        deadline, code = Deadline(self._timeout), 0
        cases: list[Case] = []
        for launch in self._suite.runner.launches(selection):
            trial = self._launch(launch, selection, deadline, quietly)
            if trial.void:
                return trial
            cases += map(self._excused, trial.cases)
            code = code or trial.code
        foreign = python.foreign_import(self._twin, self._modules, self._places) if self._twin else None
        self.is_unwitnessed = foreign is None and self._suite.runner.language in ("python", "any")
        return Trial(cases, code, foreign or "")

    def _launch(self, launch: Launch, selection: Selection, deadline: Deadline, quietly: bool) -> Trial:
        for stale in self._reports(selection):
            os.remove(stale)
        runner, folder = self._suite.runner, os.path.join(self._places.clone, launch.folder)
        echo = Echo(runner.readable)
        show = (lambda text: None) if quietly else echo
        done = stream_program(
            launch.argv, deadline, cwd=folder, environment=self._environment, log=self._places.output, show=show
        )
        echo.finish()
        if done.code is None:
            return Trial(void=done.stopped + ("; `[prove] timeout` sets the limit" if deadline.ended else ""))
        try:
            reports = [read_bytes(path, DIFF_LIMIT) for path in self._reports(selection)]
            transcript = Transcript(launch, done.code, without_colour(done.stdout), reports)
            return Trial(runner.read(transcript, selection), done.code)
        except PrgateError as fault:
            return Trial(void=fault.cause)
        except (ValueError, KeyError, TypeError) as fault:
            return Trial(void=f"the report of {runner.name} cannot be read: {fault}")

    def _reports(self, selection: Selection) -> list[str]:
        if not self._suite.report:
            return [selection.report] if os.path.exists(selection.report) else []
        found = glob(os.path.join(escape(selection.root), self._suite.report), recursive=True, include_hidden=True)
        return sorted(
            path for path in found if os.path.isfile(path) and is_inside(os.path.realpath(path), selection.root)
        )

    def _excused(self, case: Case) -> Case:
        """A test that misses a file which stayed behind in the checkout has not failed."""
        if case.outcome != "fail" or not any(sign in case.message for sign in _NO_SUCH_FILE):
            return case
        left = (*self.carried.left, *self._clone.absent_submodules)
        return case._replace(outcome="error") if any(path in case.message for path in left) else case
