"""`prgate prove` with the real Jest, Vitest and `node --test`."""

import json
import os
import shutil

import pytest

from tests.integration.programs import INSTALL_ENVIRONMENT, PREFIX
from tests.support.proving import assert_line_holds, by_name, prove, sides

COMMANDS = {"jest": "jest", "vitest": "vitest run", "node": "node --test"}
OPENINGS = {
    "jest": "const assert = require('node:assert');\n",
    "vitest": "import { describe, test, beforeAll } from 'vitest';\nimport assert from 'node:assert';\n",
    "node": "const { describe, test, before: beforeAll } = require('node:test');\n"
    "const assert = require('node:assert');\n",
}
PINS = "test('night', () => assert.equal(tariff.night, 22));\n"
PINS_NOTHING = "test('night', () => assert.ok(tariff.night));\n"
EACH = pytest.mark.parametrize("runner", COMMANDS)


def source(runner, hour):
    return f"export const night = {hour};\n" if runner == "vitest" else f"exports.night = {hour};\n"


def spec(runner, body, module="../src/tariff.js"):
    loads = f"import * as tariff from '{module}';" if runner == "vitest" else f"const tariff = require('{module}');"
    return f"{OPENINGS[runner]}{loads}\n{body}"


def project(box, runner, change, base=None):
    package = json.dumps({"name": "meter", "scripts": {"test": COMMANDS[runner]}})
    files = {".gitignore": "node_modules\nbody.md\n", "package.json": package, "src/tariff.js": source(runner, 23)}
    box.start_feature(files | (base or {}), {"src/tariff.js": source(runner, 22)} | change)
    box.env["PATH"] += os.pathsep + os.path.dirname(shutil.which("npx", path=INSTALL_ENVIRONMENT["PATH"]))
    box.env["npm_config_update_notifier"] = "false"
    (box.repo / "node_modules/.bin").mkdir(parents=True)
    if runner != "node":
        for name in (runner, f".bin/{runner}"):
            (box.repo / "node_modules" / name).symlink_to((PREFIX / "js/node_modules" / name).resolve(strict=True))


@EACH
def test_each_test_is_told_with_its_file(box, runner):
    body = (
        f"describe('fares', () => {{\n{PINS}{PINS_NOTHING}test.skip('later', () => {{}});\ntest.todo('soon');\n}});\n"
    )
    change = {"test/tariff.test.js": spec(runner, body), "src/zones.js": source(runner, 1)}
    change["test/zones.test.js"] = spec(runner, PINS_NOTHING, "../src/zones.js")
    project(box, runner, change, base={"test/tariff.test.js.old.test.js": spec(runner, PINS_NOTHING)})
    result = prove(box)
    assert by_name(result) == {
        ("test/tariff.test.js", "fares > night"): ("pass", "fail"),
        ("test/tariff.test.js", "fares > night #2"): ("pass", "pass"),
        ("test/tariff.test.js", "fares > later"): ("skip", "not-run"),
        ("test/tariff.test.js", "fares > soon"): ("skip", "not-run"),
        ("test/zones.test.js", "night"): ("pass", "error"),
    }, result["output"]
    assert sides(result) == ("pass", "fails")
    assert_line_holds(box, result)
    assert os.listdir(box.repo / "node_modules") in ([".bin"], [".bin", runner], [runner, ".bin"])


@EACH
def test_a_test_that_pins_nothing_through_npm(box, runner):
    project(box, runner, {"test/tariff.test.js": spec(runner, PINS_NOTHING)})
    result = prove(box, "--", "npm", "test")
    assert (*sides(result), result["command"]) == ("pass", "passes", "npm test"), result


@EACH
def test_a_failure_in_the_whole_suite(box, runner):
    old = spec(runner, PINS.replace("22", "23"))
    project(box, runner, {"test/tariff.test.js": spec(runner, PINS)}, base={"test/old.test.js": old})
    result = prove(box, "--all")
    assert (result["head"], by_name(result)["test/old.test.js", "night"]) == ("fail", ("fail", "not-run"))


@pytest.mark.parametrize(
    ("runner", "body"),
    [
        *((runner, "") for runner in COMMANDS),
        ("vitest", f"beforeAll(() => {{ throw new Error('no meter'); }});\n{PINS}"),
        ("vitest", "test('night', async () => { Promise.reject(1); await new Promise((r) => setTimeout(r, 50)); });"),
        ("node", f"describe('fares', () => {{ beforeAll(() => {{ throw new Error('no meter'); }});\n{PINS}}});"),
    ],
    ids=[*(f"{runner} empty" for runner in COMMANDS), "vitest beforeAll", "vitest rejection", "node before"],
)
def test_what_only_looks_like_a_pass(box, runner, body):
    project(box, runner, {"test/tariff.test.js": spec(runner, body)})
    assert sides(prove(box)) == ("unknown", "not-run")


def test_vitest_takes_a_missing_export_for_undefined_so_the_test_fails(box):
    test = OPENINGS["vitest"] + "import { day } from '../src/tariff.js';\ntest('day', () => assert.equal(day, 6));\n"
    project(box, "vitest", {"test/day.test.js": test, "src/tariff.js": "export const day = 6;\n"})
    assert sides(prove(box)) == ("pass", "fails")


@pytest.mark.parametrize("install", ["relative link", "absolute link", "through a library", "copy"])
def test_a_workspace_package_is_the_clones(box, install):
    base = {"packages/tariff/package.json": '{"name": "@meter/tariff"}', "packages/tariff/index.js": source("node", 23)}
    module = "plugin" if install == "through a library" else "@meter/tariff"
    project(
        box,
        "node",
        {"packages/tariff/index.js": source("node", 22), "test/a.test.js": spec("node", PINS, module)},
        base,
    )
    box.write(
        {"node_modules/plugin/index.js": "module.exports = require('@meter/tariff');", "node_modules/@meter/x": ""}
    )
    installed, package = box.repo / "node_modules/@meter/tariff", box.repo / "packages/tariff"
    if install == "copy":
        shutil.copytree(package, installed)
    else:
        installed.symlink_to(package if install == "absolute link" else "../../packages/tariff")
    assert sides(prove(box)) == (("unknown", "not-run") if install == "copy" else ("pass", "fails"))


def test_the_checkouts_build_output_does_not_stand_in(box):
    project(
        box, "node", {"test/a.test.js": spec("node", PINS, "../dist/tariff.js")}, {".gitignore": "node_modules\ndist\n"}
    )
    box.write({"dist/tariff.js": source("node", 22)})
    assert sides(prove(box)) == ("unknown", "not-run")
