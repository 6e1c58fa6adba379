"""`python -m unittest`, with a report: `unittest_reporter.py REPORT [unittest's arguments]`.

The report is a JSON list of [file, name, outcome, message]. It is written only when the run reaches its end.
"""

from __future__ import annotations

import json
import os
import sys
import unittest
from typing import Any

_cases: list[tuple[str, str, str, str]] = []


def _file_of(module: str) -> str:
    """Also for a module that failed to load, or a name inside one."""
    parts = module.split(".")
    for end in range(len(parts), 0, -1):
        for folder in sys.path:
            path = os.path.join(folder, *parts[:end]) + ".py"
            if os.path.isfile(path):
                return os.path.realpath(path)
    return ""


def _note(test: Any, outcome: str, error: Any = None) -> None:
    message = f"{error[0].__name__}: {error[1]}".strip().split("\n")[0] if error else ""
    test = getattr(test, "test_case", test)  # a subtest counts as its test
    module = type(test).__module__
    if not isinstance(test, unittest.TestCase):  # "setUpClass (module.Class)"
        name, _, place = test.id().rstrip(")").partition(" (")
        _cases.append(
            (_file_of(place), f"{place.rpartition('.')[2]}.{name}", outcome.replace("fail", "error"), message)
        )
    elif module == "unittest.loader":  # stands for a module that did not load, or skipped itself
        _cases.append((_file_of(test._testMethodName), "", outcome.replace("fail", "error"), message))
    else:
        _cases.append((_file_of(module), test.id().replace(f"{module}.", "", 1), outcome, message))


class _NotingResult(unittest.TextTestResult):
    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        _note(test, "pass")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        _note(test, "fail", err)

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        _note(test, "fail", err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err:
            _note(test, "fail", err)

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        _note(test, "skip")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        _note(test, "skip")

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        _note(test, "fail")


class _NotingRunner(unittest.TextTestRunner):
    resultclass: Any = _NotingResult


class _PatientLoader(unittest.TestLoader):
    """unittest gives up on all named files when one raises anything but ImportError."""

    def loadTestsFromName(self, name: str, module: Any = None) -> unittest.TestSuite:
        try:
            __import__(name)
        except unittest.SkipTest:
            _cases.append((_file_of(name), "", "skip", ""))
        except Exception as fault:
            if isinstance(fault, ImportError) and not _file_of(name).endswith(os.sep + name.split(".")[-1] + ".py"):
                return super().loadTestsFromName(name, module)  # it names a class or a method
            sys.excepthook(type(fault), fault, fault.__traceback__)
            _cases.append((_file_of(name), "", "error", f"{type(fault).__name__}: {fault}".split("\n")[0]))
        else:
            return super().loadTestsFromName(name, module)
        return unittest.TestSuite()


if __name__ == "__main__":
    report = sys.argv[1]
    sys.path[0] = os.getcwd()  # as `python -m` has it
    sys.argv[:2] = ["python -m unittest"]
    program = unittest.main(module=None, testRunner=_NotingRunner, testLoader=_PatientLoader(), exit=False)
    with open(report, "w", encoding="utf-8") as written:
        json.dump(_cases, written)
    sys.exit(not program.result.wasSuccessful() or any(case[2] == "error" for case in _cases))
