"""The written cases, the examples in the rules' docstrings, and the project's own instruction files."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.features.guidelines.rules import RULES
from prgate.features.guidelines.rules.growth import SELF_CHECK
from prgate.features.guidelines.run.batch import guidelines
from prgate.features.guidelines.run.hunks import check_hunks
from prgate.rules.explanation import explain
from tests.support.diffs import diff_of
from tests.support.sandbox import PROJECT

CASES = [
    json.loads(line)
    for name in ("guidelines", "references", "instructions")
    for line in (PROJECT / "tests" / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
]
SKILLS = sorted((PROJECT / "src" / "prgate" / "agents" / "skills").glob("*/SKILL.md"))
DETECTED = [rule for rule in RULES if "only the blind review" not in rule.doc]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_written_case(case):
    report = guidelines(case["text"], **{key: case[key] for key in ("path", "tree", "files", "config") if key in case})
    found = {(finding.rule, finding.line) for finding in report.findings}
    for wanted in case["fires"]:
        assert any(rule == wanted["rule"] and wanted.get("line", line) == line for rule, line in found)
    assert not {rule for rule, _ in found} & set(case["silent"])


@pytest.mark.parametrize("rule", DETECTED, ids=lambda rule: rule.id)
def test_a_rule_fires_on_its_bad_example_and_none_on_its_good_one(rule):
    examples = explain(rule).examples

    def fired(text):
        if rule.id == "gdl.absorb-before-adding":
            diff = read_diff(diff_of({"AGENTS.md": ("# Tests\n", f"# Tests\n{text}\n")}))
            return {finding.rule for finding in check_hunks(diff.files, Policy(), "standard").findings}
        report = guidelines(text, tree=examples.get("Tree", "").split(), config=examples.get("Policy"))
        return {finding.rule for finding in report.findings}

    assert (fired(examples["Bad"]), fired(examples["Good"])) == ({rule.id}, set())


def test_every_criterion_is_explained_and_in_the_manual():
    manual = (PROJECT / "docs" / "guidelines.md").read_text("utf-8")
    assert (len(RULES), len(DETECTED)) == (14, 8)
    for rule in RULES:
        explanation = explain(rule)
        assert explanation.paragraphs[0].startswith("Met when ")
        assert {"Bad", "Good"} <= set(explanation.examples)
        assert f"| `{rule.id}` | {explanation.paragraphs[0].removeprefix('Met when ').removesuffix('.')} |" in manual


def test_the_projects_own_instructions_pass(box):
    assert SKILLS
    report = box.json("guidelines", "--repo", PROJECT, "--profile", "strict", PROJECT / "AGENTS.md", *SKILLS, code=0)
    assert (report["findings"], report["skipped"]) == ([], [])


@pytest.mark.parametrize("skill", SKILLS, ids=lambda path: path.parent.name)
def test_a_shipped_skill_passes_in_any_repository(skill):
    text = skill.read_text("utf-8")
    assert re.match(rf"---\nname: {skill.parent.name}\ndescription: .{{1,1024}}\n", text)
    assert guidelines(text, path=f".agents/skills/{skill.parent.name}/SKILL.md", tree=[]).findings == ()


def test_the_skill_carries_the_self_check():
    text = next(path for path in SKILLS if path.parent.name == "prgate-guidelines").read_text("utf-8")
    assert "\n".join(f"- {question}" for question in SELF_CHECK) in text


PIECES = (
    *(
        "\n",
        "\n\n",
        "\r",
        " ",
        "`",
        "```sh\n",
        "- ",
        "# ",
        "| ",
        "|---|\n",
        "> ",
        "[a](",
        ")",
        '"',
        "~~",
        "@",
        "../",
        "\\",
    ),
    *(
        "docs/a.md",
        "make ",
        "cd ",
        "npm run ",
        "-C ",
        "&& ",
        "<<E",
        "See ",
        "Option B",
        "because ",
        "é",
        "\0",
        "History",
    ),
)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_findings_on_its_own_lines(text):
    files = {"Makefile": text, "package.json": text, ".gitignore": text, "a/CLAUDE.md": text}
    lines = re.split(r"\r\n|\r|\n", text.replace("\0", "\ufffd"))
    for finding in guidelines(text, tree=["docs/b.md"], files=files).findings:
        assert finding.excerpt in lines[finding.line - 1]
