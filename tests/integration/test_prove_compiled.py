"""`prgate prove` with the real `go test` and `cargo test`."""

import os

import pytest

from tests.integration.programs import PREFIX
from tests.support.proving import assert_line_holds, by_name, prove, sides


def use(box, program):
    folder = PREFIX / program / "bin"
    assert (folder / program).exists(), f"{folder / program} is missing: run `make integration`"
    box.env["PATH"] = f"{folder}{os.pathsep}{box.env['PATH']}"


def go_project(box, change, base=None, module=""):
    use(box, "go")
    # One build cache for all runs: compiling the standard library takes longer than every test here.
    box.env |= {"GOCACHE": str(PREFIX / "go-cache"), "GOTOOLCHAIN": "local", "GOPROXY": "off", "CGO_ENABLED": "0"}
    before = {
        "go.mod": "module example.invalid/meter\n\ngo 1.21\n",
        "fares/fares.go": "package fares\n\nvar Night = 23\n",
    }
    after = {"fares/fares.go": "package fares\n\nvar Night = 22\n"}
    box.start_feature(
        *({module + path: text for path, text in files.items()} for files in (before | (base or {}), after | change))
    )


def go_test(body, name="TestNight"):
    return f'package fares\n\nimport "testing"\n\nfunc {name}(t *testing.T) {{\n\t{body}\n}}\n'


GO_PINS = "if Night != 22 { t.Fatal(Night) }"


@pytest.mark.parametrize("module", ["", "service/"])
def test_go_runs_the_changed_files_tests(box, module):
    body = f't.Run("a b", func(t *testing.T) {{ {GO_PINS} }}); t.Run("a b", func(t *testing.T) {{}})'
    go_project(
        box, {"fares/night_test.go": go_test(body)}, {"fares/old_test.go": go_test("t.Fail()", "TestOld")}, module
    )
    result = prove(box, "--", "go", "test")
    file = f"{module}fares/night_test.go"
    assert by_name(result) == {
        (file, "TestNight"): ("pass", "fail"),
        (file, "TestNight/a_b"): ("pass", "fail"),
        (file, "TestNight/a_b#01"): ("pass", "pass"),
    }
    assert "--- FAIL: TestNight" in result["output"] and '"Action"' not in result["output"]
    assert_line_holds(box, result)
    whole = prove(box, "--all", "--", "go", "test")
    assert (whole["head"], by_name(whole)[f"{module}fares/old_test.go", "TestOld"][0]) == ("fail", "fail")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("_ = Night", ("pass", "passes")),
        ("_ = Day", ("pass", "errors")),
        ("_ = make([]int, 23)[Night]", ("pass", "fails")),
        ("t.Skip()", ("unknown", "not-run")),
        ("_ = Absent", ("unknown", "not-run")),
    ],
    ids=["passes", "new name", "panic", "skipped", "does not compile"],
)
def test_go_results(box, body, expected):
    go_project(box, {"fares/night_test.go": go_test(body), "fares/day.go": "package fares\n\nvar Day = 6\n"})
    assert sides(prove(box)) == expected


def test_gos_cache_does_not_replay_a_pass(box):
    test = go_test('if exec.Command("sh", "-c", ". ./night.sh").Run() != nil { t.Fail() }')
    test = test.replace('import "testing"', 'import ("os/exec"; "testing")')
    same = {"fares/fares.go": "package fares\n"}
    go_project(
        box, same | {"fares/night_test.go": test, "fares/night.sh": "true\n"}, same | {"fares/night.sh": "false\n"}
    )
    assert sides(prove(box)) == ("pass", "fails")


def manifest(name):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2021"\n'


def rust_project(box, base, change):
    use(box, "cargo")
    box.env["CARGO_NET_OFFLINE"] = "true"
    box.start_feature({".gitignore": "target\nCargo.lock\nbody.md\n", "Cargo.toml": manifest("meter")} | base, change)


def night(hour):
    return f"pub fn night() -> u8 {{\n    {hour}\n}}\n"


def inline(check):
    return f"\n#[cfg(test)]\nmod tests {{\n    #[test]\n    fn late() {{\n        assert!({check});\n    }}\n}}\n"


def test_cargo_runs_each_target_apart_and_keeps_out_of_the_checkouts_build_folder(box):
    tests = (
        "#[test]\nfn late() { assert_eq!(meter::night(), 22); }\n#[test]\n#[should_panic]\nfn never() { panic!(); }\n"
        "#[test]\n#[ignore]\nfn later() {}\n"
    )
    change = {"tests/night.rs": tests, "tests/day.rs": "#[test]\nfn early() { meter::day(); }\n"}
    rust_project(box, {"src/lib.rs": night(23)}, change | {"src/lib.rs": night(22) + "pub fn day() {}\n"})
    result = prove(box, env={"CARGO_TARGET_DIR": str(box.repo / "target")})
    assert by_name(result) == {
        ("tests/day.rs", "early"): ("pass", "error"),
        ("tests/night.rs", "late"): ("pass", "fail"),
        ("tests/night.rs", "never"): ("pass", "pass"),
        ("tests/night.rs", "later"): ("skip", "not-run"),
    }, result["output"]
    assert not (box.repo / "target").exists()
    assert_line_holds(box, result)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (night(22) + inline("super::night() == 22"), ("pass", "fails")),
        (night(22) + inline("super::night() > 0"), ("pass", "passes")),
        (night(22) + "pub fn day() -> bool { true }\n" + inline("super::day()"), ("pass", "errors")),
        (night(23) + inline("super::night() == 23"), ("pass", "not-run")),
        (
            "/// ```\n/// assert_eq!(meter::fares::night(), 22);\n/// ```\n" + night(22) + inline("1 > 0"),
            ("pass", "unknown"),
        ),
    ],
    ids=["pins", "pins nothing", "new name", "tests alone", "doctest"],
)
def test_inline_rust_tests_are_grafted_onto_the_bases_code(box, source, expected):
    rust_project(
        box, {"src/lib.rs": "pub mod fares;\n", "src/fares.rs": night(23) + inline("true")}, {"src/fares.rs": source}
    )
    result = prove(box)
    assert (sides(result), [*by_name(result)]) == (expected, [("src/fares.rs", "fares::tests::late")]), result


def test_the_whole_of_a_cargo_workspace(box):
    base = {"Cargo.toml": '[workspace]\nmembers = ["night-fares", "zones"]\nresolver = "2"\n'}
    for name in ("night-fares", "zones"):
        base |= {f"{name}/Cargo.toml": manifest(name), f"{name}/src/lib.rs": night(23) + inline("true")}
    rust_project(box, base, {"night-fares/src/lib.rs": night(22) + inline("super::night() == 22")})
    assert by_name(prove(box, "--all")) == {
        ("night-fares/src/lib.rs", "tests::late"): ("pass", "fail"),
        ("zones/src/lib.rs", "tests::late"): ("pass", "not-run"),
    }
