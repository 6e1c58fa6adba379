"""The README and the manual say what the product does."""

import argparse
import doctest
import re
import shlex
import tomllib

import pytest

from prgate.cli.commands import COMMANDS, command_parser
from prgate.rules.policy import Layer, build_policy
from tests.support.github import FakeGitHub
from tests.support.sandbox import GOOD, PROJECT

README = (PROJECT / "README.md").read_text()
PAGES = [PROJECT / "README.md", PROJECT / "CONTRIBUTING.md", *sorted((PROJECT / "docs").glob("*.md"))]


def commands_in(text):
    """Whole commands, from code blocks and table cells."""
    found = re.findall(r"(?m)^(?:echo .*|prgate \w+\b.*)$|(?<=\| `)prgate [^`]+", text)
    return [command for command in found if command.startswith("echo") or command.split()[1] in COMMANDS]


def test_the_readme_shows_real_output(box):
    sessions = re.findall(r"(?s)```console\n\$ prgate (.*?)\n(.*?)```", README)
    assert [command.split()[0] for command, _ in sessions] == ["check", "audit"]
    for command, shown in sessions:
        assert box.prgate(*shlex.split(command), cwd=PROJECT, code=1).stdout == shown


@pytest.mark.parametrize("page", ["README.md", "docs/quickstart.md"])
def test_the_first_commands_run_as_written(box, page):
    files = {"CONTRIBUTING.md": "We welcome bug fixes.\n", "AGENTS.md": "Keep `src/tariff.py` short.\n"}
    box.start_feature(files | {"pytest.ini": "[pytest]\npythonpath = .\n"})
    box.git("switch", "-q", "main")
    box.commit({"src/zones.py": "ZONES = 2\n"}, f"Add zones (#1)\n\n{GOOD}")
    box.git("push", "-q")
    box.git("switch", "-q", "feature")
    if page == "README.md":  # for `prove`
        box.commit(
            {"tests/test_tariff.py": "from src import tariff\n\ndef test_it():\n    assert tariff.NIGHT_STARTS == 22\n"}
        )
    text = re.sub(r"(?m)^prgate (?:is|only|checks) .*", "", (PROJECT / page).read_text())
    # The description is meant to fail, and review needs a [review] table first.
    expected = {"check": 1, "review": 2}
    with FakeGitHub() as hub:
        hub.host_repository(box)
        hub.add_pull(1, state="merged")
        hub.add_pull(2)
        commands = commands_in(text.replace("/tmp/", f"{box.home}/"))
        assert len(commands) >= 8
        for command in commands:
            box.run("bash", "-c", command, code=expected.get(command.split()[1], 0))
    assert "Move the night tariff" in (box.repo / "queue.html").read_text()


def test_the_api_page_runs():
    result = doctest.testfile(str(PROJECT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_flags_exist(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", linked.read_text()) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]
    for name, rest in re.findall(rf"prgate ({'|'.join(COMMANDS)})\b([^`#\n|]*)", text):
        parser = command_parser(name)
        subcommands = [action.choices for action in parser._actions if action.nargs == argparse.PARSER]
        helps = parser.format_help() + "".join(sub.format_help() for group in subcommands for sub in group.values())
        assert not [flag for flag in re.findall(r"(?<= )--[\w-]+", rest) if flag not in helps], (name, rest)


def test_the_repository_keeps_its_own_policy(box):
    template = (PROJECT / ".github/pull_request_template.md").read_text()

    def found(body):
        result = box.json("check", "-", "--repo", PROJECT, "--diff", PROJECT / "examples/change.diff", stdin=body)
        return [finding["rule"] for finding in result["findings"]]

    assert found(template) == ["empty-body"]
    assert found(f"{GOOD}\n{template}") == []
    assert found(f"{GOOD}\n{template.replace('[ ]', '[x]')}") == ["tick-not-in-diff"] * 2


def test_the_recipes_are_valid_policies():
    recipes = re.findall(r"(?s)```toml\n(.*?)```", (PROJECT / "docs/requirements.md").read_text())
    policies = [build_policy(Layer("recipe", tomllib.loads(recipe))) for recipe in recipes]
    assert [bool(policy.require or policy.extends) for policy in policies] == [True] * 5
