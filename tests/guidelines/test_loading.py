"""A repeat counts only within what one agent loads at once."""

import pytest

from prgate.features.guidelines.run.batch import guidelines

POLICY = "Each release needs a signed tag, a changelog entry and a green run of the slow suite on the main branch.\n"
ALWAYS = "---\nalwaysApply: true\n---\n\n"
FIELD = "the number of days for which a quote is kept before the nightly job removes it from the store for good"

TOGETHER = [
    ("AGENTS.md", "web/AGENTS.md"),
    ("CLAUDE.md", "web/app/CLAUDE.md"),
    ("CLAUDE.md", ".claude/rules/release.md"),
    ("CLAUDE.md", ".claude/skills/release/SKILL.md"),
    ("AGENTS.md", ".agents/skills/release/SKILL.md"),
    ("AGENTS.md", "examples/AGENTS.md"),
    (".claude/skills/release/SKILL.md", ".claude/skills/release/steps.md"),
    (".github/copilot-instructions.md", ".github/instructions/web.instructions.md"),
]
APART = [
    ("AGENTS.md", "CLAUDE.md"),
    ("CLAUDE.md", "GEMINI.md"),
    ("AGENTS.md", ".github/copilot-instructions.md"),
    ("AGENTS.md", ".cursorrules"),
    ("api/AGENTS.md", "web/AGENTS.md"),
    (".claude/skills/a/SKILL.md", ".claude/skills/b/SKILL.md"),
    (".claude/agents/a.md", ".claude/agents/b.md"),
    (".claude/commands/a.md", ".claude/commands/b.md"),
    (".claude/skills/a/SKILL.md", ".agents/skills/a/SKILL.md"),
    (".cursor/rules/a.mdc", ".cursor/rules/b.mdc"),
    ("AGENTS.md", "skills/release/SKILL.md"),
    ("AGENTS.md", "tests/fixtures/small/AGENTS.md"),
    ("AGENTS.md", "examples/chat/AGENTS.md"),
    ("AGENTS.md", "AGENTS.override.md"),
]


def repeats(files):
    return [
        finding.path
        for path, text in files.items()
        for finding in guidelines(text, path=path, files=files).findings
        if finding.rule == "gdl.sot-link-not-restate"
    ]


def both(first, second):
    return {first: f"Use tabs.\n\n{POLICY}", second: f"Use short names.\n\n{POLICY}"}


@pytest.mark.parametrize(("first", "second"), TOGETHER)
def test_a_repeat_in_files_that_load_together_is_reported_at_the_narrower(first, second):
    assert repeats(both(first, second)) == [second]


@pytest.mark.parametrize(("first", "second"), APART)
def test_files_that_load_apart_may_repeat_each_other(first, second):
    assert repeats(both(first, second)) == []


def test_copilot_loads_agents_md_so_only_a_whole_copy_of_it_is_let_be():
    files = {"AGENTS.md": f"{FIELD}\n\n{POLICY}", ".github/copilot-instructions.md": POLICY}
    assert repeats(files) == [".github/copilot-instructions.md"]


def test_an_import_loads_a_file():
    assert repeats({"AGENTS.md": POLICY, "CLAUDE.md": f"@AGENTS.md\n\n{POLICY}"}) == ["CLAUDE.md"]


def test_a_rule_that_is_always_on_loads_with_the_others():
    assert repeats({".cursor/rules/a.mdc": POLICY, ".cursor/rules/b.mdc": ALWAYS + POLICY}) == [".cursor/rules/a.mdc"]


def test_a_link_loads_its_target_for_another_agent(box):
    box.start_feature(base={"AGENTS.md": f"{FIELD}\n\n{POLICY}"}, change={".claude/rules/release.md": POLICY})
    assert box.json("guidelines")["findings"] == []
    (box.repo / "CLAUDE.md").symlink_to("AGENTS.md")
    assert [finding["path"] for finding in box.json("guidelines")["findings"]] == [".claude/rules/release.md"]


@pytest.mark.parametrize(
    "entry",
    [
        f"- `keep_days` (optional): {FIELD}.",
        f"- **`keep_days`** - {FIELD}.",
        f"- **keep_days** (integer): {FIELD}.",
        f"- keep_days: {FIELD}.",
        f"| Field | Meaning |\n|---|---|\n| `keep_days` | {FIELD} |",
    ],
)
def test_a_reference_may_list_a_field_under_each_type(entry):
    assert repeats({"AGENTS.md": f"## Quote\n\n{entry}\n\n## Draft\n\n{entry}\n"}) == []
