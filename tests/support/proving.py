"""Small projects for `prgate prove`, and ways to run it on them."""

import json
import sys
import sysconfig

from tests.support.sandbox import BIN, GOOD

OLD, NEW = "NIGHT_STARTS = 23\n", "NIGHT_STARTS = 22\n"
IGNORED = "__pycache__/\n.venv/\nbody.md\n"


def case(check, imports="import tariff", name="test_night"):
    """A test file that both pytest and unittest run."""
    return f"import unittest\n{imports}\n\nclass Tariff(unittest.TestCase):\n    def {name}(self):\n        {check}\n"


PINS = case("assert tariff.NIGHT_STARTS == 22")
PINS_NOTHING = case("assert tariff.NIGHT_STARTS > 0")
FAILS = case("assert tariff.NIGHT_STARTS == 21")


def make_environment(box, files=None, at=".venv"):
    """A virtual environment with pytest, and with `files` in its site-packages: by default, an editable install."""
    box.run(sys.executable, "-m", "venv", "--without-pip", box.repo / at, code=0)
    packages = next((box.repo / at).glob("lib/*/site-packages"))
    own = {"app.pth": f"{box.repo}/src\n"} if files is None else files
    box.write(own | {"zz_pytest.pth": sysconfig.get_path("purelib") + "\n"}, under=packages)
    write_launcher(box.repo / at, "pytest", "import sys, pytest\nsys.exit(pytest.console_main())\n")
    box.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    return packages


def write_launcher(environment, name, text):
    (environment / "bin" / name).write_text(f"#!{environment}/bin/python\n{text}")
    (environment / "bin" / name).chmod(0o755)


def python_project(box, test, base=None, change=None, installed=None):
    """A branch that changes `src/tariff.py` and adds one test file."""
    box.start_feature(
        {".gitignore": IGNORED, "tests/__init__.py": ""} | (base or {}),
        {"src/tariff.py": NEW, "tests/test_tariff.py": test} | (change or {}),
    )
    return make_environment(box, installed)


def prove(box, *args, code=None, **options):
    """The result as JSON. The tests' own tracebacks are on standard error, so those are not looked for."""
    done = box.run(BIN / "prgate", "prove", "--json", *args, **options)
    assert done.stdout, done.stderr
    result = json.loads(done.stdout)
    expected = {"pass": 0, "fail": 1}.get(result.get("head"), 2) if code is None else code
    assert done.returncode == expected, done.stdout + done.stderr
    return result | {"output": done.stderr}


def sides(result):
    return result["head"], result["base"]


def by_name(result):
    return {(test["file"], test["name"]): (test["head"], test["base"]) for test in result["tests"]}


def checked(box, sentence, *args, **options):
    box.write({"body.md": f"{GOOD}\n{sentence}\n"})
    return box.json("check", "body.md", *args, **options)


def found(report):
    return [(finding["rule"], finding["severity"]) for finding in report["findings"]]


def assert_line_holds(box, result):
    """The sentence passes the strict profile, and is read back as supported by the run."""
    report = checked(box, result["line"], "--profile", "strict")
    assert (found(report), report["coverage"]["supported"]) == ([], 1), (result["line"], report)
    assert str(box.home) not in result["line"] and " /" not in result["line"]
