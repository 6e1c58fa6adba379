"""The ways in which tests come to run other code than they seem to. Each must end in the truth, or in `unknown`."""

import sys

import pytest

from tests.support.proving import (
    IGNORED,
    NEW,
    OLD,
    PINS,
    PINS_NOTHING,
    case,
    make_environment,
    prove,
    python_project,
    sides,
    write_launcher,
)

UNITTEST = ("--", ".venv/bin/python", "-m", "unittest")
FINDER = """
import sys
from importlib.util import spec_from_file_location
MAPPING = {{'tariff': '{repo}/lib/tariff.py'}}
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        return spec_from_file_location(name, MAPPING[name]) if name in MAPPING else None
def install():
    sys.meta_path.insert(0, Finder)
"""


@pytest.mark.parametrize("install", ["path", "finder", "relative", "linked", "PYTHONPATH"])
def test_an_editable_install_is_pointed_at_the_clone(box, install):
    box.start_feature({".gitignore": IGNORED, "lib/tariff.py": OLD}, {"lib/tariff.py": NEW, "test_tariff.py": PINS})
    (box.home / "link").symlink_to(box.repo)
    files = {
        "path": {"app.pth": f"{box.repo}/lib\n"},
        "finder": {
            "__editable__.app.pth": "import __editable___app_finder; __editable___app_finder.install()\n",
            "__editable___app_finder.py": FINDER.format(repo=box.repo),
        },
        "relative": {"app.pth": "../../../../lib\n"},
        "linked": {"app.pth": f"{box.home}/link/lib\n"},
    }
    make_environment(box, files.get(install, {}))
    box.write({"lib/tariff.py": "NIGHT_STARTS = 0  # unsaved\n"})
    environment = {"PYTHONPATH": f"{box.repo}/lib"} if install == "PYTHONPATH" else {}
    result = prove(box, *UNITTEST, env=environment)
    assert sides(result) == ("pass", "fails")
    assert "uncommitted edits to 1 file" in result["notes"][0]


@pytest.mark.parametrize("started", ["sys.executable, '-c', 'import tariff; print(tariff.NIGHT_STARTS)'", "program"])
def test_a_process_with_an_empty_environment_gets_the_clone_too(box, started):
    imports = "import os, subprocess, sys, tariff\nprogram = os.path.dirname(sys.executable) + '/night'"
    python_project(box, case(f"assert subprocess.check_output([{started}], env={{}}) == b'22\\n'", imports))
    write_launcher(box.repo / ".venv", "night", "import tariff\nprint(tariff.NIGHT_STARTS)\n")
    assert sides(prove(box, "--", ".venv/bin/pytest")) == ("pass", "fails")


def test_a_worktree_whose_environment_names_the_main_checkout(box):
    python_project(box, PINS)
    box.git("switch", "-q", "main")
    box.git("worktree", "add", "-q", box.home / "work tree", "feature")
    assert sides(prove(box, "--", box.repo / ".venv/bin/pytest", cwd=box.home / "work tree")) == ("pass", "fails")


@pytest.mark.parametrize("copy", [NEW, OLD], ids=["of the head", "of the base"])
def test_an_installed_copy_proves_nothing(box, copy):
    python_project(box, PINS, installed={"tariff.py": copy})
    result = prove(box, *UNITTEST)
    assert sides(result) == ("unknown", "not-run")
    assert "installed copy of tariff" in result["head_reason"]


def test_a_copy_that_the_tests_do_not_import_does_no_harm(box):
    python_project(box, PINS, base={"pytest.ini": "[pytest]\npythonpath = src\n"}, installed={"tariff.py": NEW})
    assert sides(prove(box, "--", ".venv/bin/pytest")) == ("pass", "fails")


def test_a_test_that_names_the_checkout_itself(box):
    python_project(box, case("assert tariff", f"import sys\nsys.path.insert(0, '{box.repo}/src')\nimport tariff"))
    assert "not from the commit" in prove(box, *UNITTEST, code=2)["head_reason"]


@pytest.mark.parametrize(("start", "expected"), [("", ("pass", "fails")), ("{repo}/", ("unknown", "not-run"))])
def test_a_wrapper_script_is_trusted_only_as_far_as_it_is_seen(box, start, expected):
    script = f'#!/bin/sh\ncd "$(dirname "$0")"\nexec {start.format(repo=box.repo)}.venv/bin/pytest "$@"\n'
    python_project(box, PINS, base={"check": script})
    (box.repo / "check").chmod(0o755)
    box.git("commit", "-qam", "Make it a program")
    assert sides(prove(box, "--", "./check")) == expected


def test_an_interpreter_that_is_no_virtual_environment(box):
    box.start_feature({"tariff.py": OLD}, {"tariff.py": NEW, "test_tariff.py": PINS_NOTHING})
    assert sides(prove(box, "--", sys._base_executable, "-m", "unittest")) == ("pass", "passes")


def test_stale_byte_code_is_not_run(box):
    """Both versions have one size, and are given one time."""
    python_project(
        box, case("assert tariff.NIGHT_STARTS == 22", "import os\nos.utime('src/tariff.py', (9, 9))\nimport tariff")
    )
    assert sides(prove(box, *UNITTEST, env={"PYTHONPYCACHEPREFIX": str(box.home / "pyc")})) == ("pass", "fails")


def test_a_new_package_is_gone_on_the_base(box):
    python_project(box, case("pass", "import zones"), change={"src/zones/__init__.py": ""})
    assert sides(prove(box, *UNITTEST)) == ("pass", "errors")


def test_what_the_heads_run_built_is_gone_on_the_base(box):
    build = "import os, shutil\nos.path.exists('built.py') or shutil.copy('src/tariff.py', 'built.py')\nimport built"
    python_project(box, case("assert built.NIGHT_STARTS == 22", build))
    assert sides(prove(box, *UNITTEST)) == ("pass", "fails")


def test_generated_files_and_data_come_along_and_build_output_and_secrets_do_not(box):
    check = "assert (tariff.NIGHT_STARTS, *map(os.path.exists, ['samples/a.csv', 'build', '.env'])) == (22, 1, 0, 0)"
    ignored = IGNORED + "_version.py\nsamples/\nbuild/\n.env\n"
    python_project(box, case(check, "import os, tariff, _version"), base={".gitignore": ignored})
    box.write({"src/_version.py": "", "samples/a.csv": "", "build/tariff.py": NEW, ".env": "KEY=1"})
    assert sides(prove(box, *UNITTEST)) == ("pass", "fails")


def test_a_test_that_misses_a_file_left_behind_has_not_failed(box):
    python_project(box, case("open('build/rates.txt')"), base={".gitignore": IGNORED + "build/\n"})
    box.write({"build/rates.txt": ""})
    assert "scratch clone may lack" in prove(box, *UNITTEST, code=2)["head_reason"]


def test_a_library_built_from_other_source_proves_nothing(box):
    python_project(box, PINS, base={".gitignore": IGNORED + "*.so\n"}, change={"src/meter.c": "int night = 22;\n"})
    box.write({"src/meter.abi3.so": ""})
    assert "checkout's own build" in prove(box, *UNITTEST, code=2)["head_reason"]


def test_the_heads_test_settings_and_fixtures_stay(box):
    test = "import pytest, tariff\n@pytest.mark.night\ndef test_night():\n    assert open('tests/hours.txt').read()\n"
    settings = "[tool.pytest.ini_options]\naddopts = '--strict-markers'\n"
    change = {"pyproject.toml": settings + "markers = ['night']\n", "tests/hours.txt": "22"}
    python_project(box, test, base={"pyproject.toml": settings}, change=change)
    assert sides(prove(box, "--", ".venv/bin/pytest")) == ("pass", "passes")


@pytest.mark.parametrize(
    ("path", "check", "base"),
    [
        ("data/hours.txt", "hours == '22'", "unknown"),
        ("data/hours.txt", "hours == '22' == str(tariff.NIGHT_STARTS)", "fails"),
        ("src/hours.txt", "hours == '22'", "fails"),
    ],
)
def test_data_outside_the_source_pins_nothing_by_itself(box, path, check, base):
    test = case(f"assert {check}", f"import tariff\nhours = open('{path}').read()")
    python_project(box, test, base={path: "23"}, change={path: "22"})
    assert sides(prove(box, *UNITTEST)) == ("pass", base)


def test_a_new_data_file_does_not_hide_a_failure(box):
    test = case("assert tariff.NIGHT_STARTS == hours", "import tariff\nhours = int(open('data/hours.txt').read())")
    python_project(box, test, change={"data/hours.txt": "22"})
    assert sides(prove(box, *UNITTEST)) == ("pass", "fails")


@pytest.mark.parametrize(
    ("base", "change", "reason"),
    [
        ({}, {"src/tariff.py": f'"""\n>>> NIGHT_STARTS\n22\n"""\n{NEW}'}, "tests inside src/tariff.py"),
        ({"requirements.txt": "arrow==1.2\n"}, {"requirements.txt": "arrow==1.3\n"}, "dependencies change"),
    ],
)
def test_what_cannot_be_taken_back_leaves_a_pass_open(box, base, change, reason):
    python_project(box, PINS_NOTHING, base=base, change=change)
    result = prove(box, *UNITTEST)
    assert (result["base"], reason in result["base_reason"]) == ("unknown", True)


def test_a_renamed_module_goes_back_to_its_old_name(box):
    python_project(
        box, case("assert not os.path.exists('src/zones.py')", "import os"), base={"src/zones.py": "Z = 1\n"}
    )
    box.git("mv", "src/zones.py", "src/areas.py")
    box.git("commit", "-qm", "Rename")
    assert sides(prove(box, *UNITTEST)) == ("pass", "fails")


@pytest.mark.parametrize(("failing_run", "expected"), [(1, ("unknown", "not-run")), (2, ("pass", "unknown"))])
def test_a_flaky_test_settles_nothing(box, failing_run, expected):
    runs = box.home / "runs"
    check = f"open('{runs}', 'a').write('x'); assert len(open('{runs}').read()) != {failing_run}"
    python_project(box, case(check))
    result = prove(box, *UNITTEST)
    assert sides(result) == expected
    assert "flaky" in result["tests"][0].values()


def test_the_clone_has_tags_submodules_and_what_an_archive_would_drop(box):
    library = box.home / "library"
    box.git("init", "-q", library)
    box.write({"hours.txt": "22"}, under=library)
    box.git("add", ".", cwd=library)
    box.git("commit", "-qm", "Hours", cwd=library)
    check = "assert str(tariff.NIGHT_STARTS) == open('library/hours.txt').read() == os.popen('git tag').read().strip()"
    python_project(box, case(check, "import os, tariff"), base={".gitattributes": "tests export-ignore\n"})
    box.git("-c", "protocol.file.allow=always", "submodule", "add", library, "library")
    box.git("commit", "-qm", "Add the library")
    box.git("tag", "22")
    assert sides(prove(box, *UNITTEST)) == ("pass", "fails")


def test_a_shallow_clone(box):
    python_project(box, PINS)
    box.commit({"src/tariff.py": OLD})
    box.commit({"src/tariff.py": NEW, "tests/test_tariff.py": PINS + "\n"})
    shallow = box.home / "shallow"
    box.git("clone", "-q", "--depth=2", f"file://{box.repo}", shallow)
    command = ("--base", "HEAD~1", "--", sys.executable, "-m", "unittest")
    assert sides(prove(box, *command, cwd=shallow, env={"PYTHONPATH": "src"})) == ("pass", "fails")
