import json
import re
import shlex

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from prgate.agents.catalog import AGENTS
from prgate.agents.settings import hooked_events, with_hook, without_hook
from prgate.cli.main import command_parser
from prgate.core.errors import PrgateError
from prgate.features.setup.install.run import TARGETS, install, installations, uninstall
from prgate.features.setup.install.run.plan import Plan
from prgate.workspace import Workspace
from tests.support.sandbox import PROJECT

SKILLS = PROJECT / "src/prgate/agents/skills"
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "their-hook"}]}


@pytest.fixture
def here(box):
    box.start_feature()
    return lambda folder=box.repo: Workspace(str(folder))


def snapshot(folder):
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def status(workspace, target):
    return next(found for found in installations(workspace) if found.target == target)


def program(box, path, text):
    box.write({path: text})
    (box.repo / path).chmod(0o755)


def test_install_is_idempotent_and_uninstall_gives_back_every_byte(box, here):
    box.write(
        {
            ".claude/settings.json": '\ufeff{\r\n\t"allow": ["a",   "é"], "n": 1.50\r\n}',
            ".gemini/settings.json": json.dumps({"hooks": {"BeforeTool": [THEIRS]}}),
            "prgate.toml": '# ours\r\n[rules]\r\nemoji = "off"\r\n',
        }
    )
    before = snapshot(box.repo)
    out = box.prgate("install", *TARGETS, "--source", "git+https://forge.invalid/prgate", code=0).stdout
    assert "approve the hook" in out and 'judge = "agent"' in out
    assert all(found.installed and not found.faults for found in installations(here()))
    assert here().working_rules().policy.judge == "agent"
    assert box.json("install", *TARGETS)["changes"] == []
    box.prgate("uninstall", *TARGETS, code=0)
    assert snapshot(box.repo) == before
    assert not uninstall(here(), TARGETS).changes


values = st.recursive(
    st.none() | st.integers() | st.text('ab"\\,}]é\n', max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text('ab"{:', max_size=2), inner, max_size=2),
    max_leaves=5,
)


@given(
    st.sampled_from([name for name in AGENTS if name != "opencode"]),
    values,
    st.booleans(),
    st.sampled_from([None, 2, 4, "\t"]),
)
def test_settings_keep_their_text(name, value, has_hooks, indent):
    settings = {**AGENTS[name].hooks.required, "other": value}
    if has_hooks:
        settings["hooks"] = {"Stop": [value], **{event: [THEIRS] for event in AGENTS[name].hooks.entries}}
    text = json.dumps(settings, indent=indent)
    hooked = with_hook(text, AGENTS[name])
    assert (
        hooked_events(hooked, AGENTS[name]) == set(AGENTS[name].hooks.entries) and json.loads(hooked)["other"] == value
    )
    assert without_hook(hooked, AGENTS[name]) == text


def test_a_handler_that_shares_a_matcher_goes_alone():
    shared = THEIRS | {"hooks": [{"command": "/opt/prgate hook claude"}, *THEIRS["hooks"]]}
    text = json.dumps({"hooks": {"PreToolUse": [shared]}})
    assert with_hook(text, AGENTS["claude"]) == text
    assert json.loads(without_hook(text, AGENTS["claude"])) == {"hooks": {"PreToolUse": [THEIRS]}}


@pytest.mark.parametrize(
    ("name", "shell", "tool"),
    [
        ("claude", "PowerShell", "mcp__hub__"),
        ("codex", "Bash", "mcp__codex_apps__github__"),
        ("gemini", "run_shell_command", "mcp_hub_"),
        ("copilot", "powershell", "hub-"),
    ],
)
def test_matchers_take_the_shell_and_the_description_tools(name, shell, tool):
    (entry,) = AGENTS[name].hooks.entries.values()
    tools = [
        shell,
        f"{tool}create_pull_request",
        f"{tool}update_pull_request_body",
        f"{tool}create_pull_request_review",
    ]
    assert [bool(re.fullmatch(entry["matcher"], one)) for one in tools] == [True, True, True, False]


@pytest.mark.parametrize("text", ["{ // note\n}", "[]", '{"hooks": []}', '{"hooks": {"BeforeTool": {}}}', "\0\0"])
def test_a_file_that_cannot_be_parsed_stops_everything_untouched(box, here, text):
    box.write({".gemini/settings.json": text})
    before = snapshot(box.repo)
    with pytest.raises(PrgateError, match=r"\.gemini/settings\.json"):
        install(here(), ["git", "claude", "gemini"])
    assert snapshot(box.repo) == before and status(here(), "gemini").faults


def test_shared_skills_and_the_judge_stay_until_the_last_agent_goes(box, here):
    install(here(), ["codex", "cursor"])
    assert len(list(box.repo.glob(".agents/skills/*/agents/openai.yaml"))) == 4
    uninstall(here(), ["codex"])
    assert sorted(path.name for path in box.repo.glob(".agents/skills/*/*")) == ["SKILL.md"] * 4
    assert (box.repo / "prgate.toml").exists()
    uninstall(here(), ["cursor"])
    assert not box.git("status", "--porcelain")


def test_skills_folders_that_are_one_by_a_link(box, here):
    box.write({".agents/skills/ours/SKILL.md": "Ours.\n", ".claude/settings.json": "{}"})
    (box.repo / ".claude/skills").symlink_to("../.agents/skills")
    install(here(), ["claude", "gemini", "cursor"])
    uninstall(here(), ["cursor"])
    assert not status(here(), "claude").faults
    uninstall(here(), ["gemini", "claude"])
    assert [path.name for path in (box.repo / ".claude/skills").iterdir()] == ["ours"]


def test_an_older_skill_is_replaced_and_an_edited_one_is_kept(box, here):
    install(here(), ["claude"])
    old, edited = (f".claude/skills/prgate-{name}/SKILL.md" for name in ("review", "description"))
    plan = Plan(str(box.repo))
    plan.own(old, "An older text.\n")
    plan.apply()
    box.write({edited: (box.repo / edited).read_text() + "Ours.\n"})
    assert "out of date" in status(here(), "claude").faults[0].problem
    assert install(here(), ["claude"]).changes == [f"updated {old}"]
    assert "left alone" in uninstall(here(), ["claude"]).notes[0]
    assert (box.repo / edited).read_text().endswith("Ours.\n") and not (box.repo / old).exists()


def test_the_judge_goes_where_the_policy_is_and_says_when_it_counts(box):
    box.start_feature({"pyproject.toml": '[project]\nname = "a"\n[tool.prgate]\nprofile = "strict"\n'})
    assert "once it is merged into origin/main" in box.prgate("install", "claude", code=0).stdout
    assert Workspace(str(box.repo)).working_rules().policy[:2] == ("strict", "agent")
    assert not (box.repo / "prgate.toml").exists()


def test_a_judge_that_is_named_stays(box, here):
    box.write({"prgate.toml": 'judge = "agent"\n'})
    install(here(), ["claude"])
    uninstall(here(), ["claude"])
    assert (box.repo / "prgate.toml").read_text() == 'judge = "agent"\n'


def test_the_hook_that_was_there_runs_as_before_and_can_stop_the_push(box, here):
    program(box, ".git/hooks/pre-push", '#!/bin/sh -e\n{ basename "$0"; echo "$1"; cat; } > seen\ntest ! -e stop\n')
    program(box, "../bin/prgate", '#!/bin/sh\n{ echo "$@"; cat; } > prgate-saw\n')
    install(here(), ["git"])
    box.write({"stop": ""})
    box.run("git", "push", "origin", "feature", code=1)
    assert not (box.repo / "prgate-saw").exists()
    (box.repo / "stop").unlink()
    box.git("push", "origin", "feature")
    refs = f"refs/heads/feature {box.git('rev-parse', 'HEAD')} refs/heads/feature {'0' * 40}\n"
    assert (box.repo / "seen").read_text() == f"pre-push\norigin\n{refs}"
    assert (box.repo / "prgate-saw").read_text() == f"hook pre-push origin {box.home}/origin.git\n{refs}"


def test_a_linked_hook_is_moved_and_its_target_left_alone(box, here):
    program(box, "scripts/push", "#!/bin/sh\n")
    hook = box.repo / ".git/hooks/pre-push"
    hook.symlink_to("../../scripts/push")
    install(here(), ["git"])
    assert (box.repo / "scripts/push").read_text() == "#!/bin/sh\n" and not hook.is_symlink()
    uninstall(here(), ["git"])
    assert hook.is_symlink()


def test_worktrees_and_hooks_path(box, here):
    box.git("worktree", "add", "-q", "../other", "main")
    install(here(box.home / "other"), ["git"])
    assert status(here(), "git").installed
    assert "prgate" in box.run("git", "push", "origin", "feature", env={"PATH": "/usr/bin:/bin"}, code=0).stderr
    (box.repo / ".git/hooks/pre-push").chmod(0o644)
    assert "not executable" in status(here(), "git").faults[0].problem
    box.git("config", "core.hooksPath", "team hooks")
    assert install(here(), ["git"]).changes == ["wrote team hooks/pre-push"]
    assert str(PROJECT) not in (box.repo / "team hooks/pre-push").read_text()


@pytest.mark.parametrize("file", [".husky/pre-push", "lefthook.yml", ".pre-commit-config.yaml"])
def test_a_hook_manager_gets_its_line_and_no_file_is_touched(box, here, file):
    box.write({file: ""})
    outcome = install(here(), ["git"])
    assert not outcome.changes and file in outcome.left_to_do[0]
    box.write({file: outcome.left_to_do[0].partition("\n")[2]})
    assert not install(here(), ["git"]).left_to_do and status(here(), "git").faults
    assert uninstall(here(), ["git"]).left_to_do == [f"take prgate's line out of {file}"]


def test_ci_jobs_say_what_they_still_need(box, here):
    box.write({".gitlab-ci.yml": "test:\n  script: make\n"})
    left = "\n".join(install(here(), ["github", "gitlab"]).left_to_do)
    assert "prgate install github --source" in left and "- local: .gitlab/prgate.yml" in left
    install(here(), ["github"], "git+https://forge.invalid/prgate")
    assert not status(here(), "github").faults
    assert yaml.safe_load((box.repo / ".github/workflows/prgate.yml").read_text())["jobs"]["prgate"]
    uninstall(here(), ["gitlab"])
    assert (box.repo / ".gitlab-ci.yml").read_text() == "test:\n  script: make\n"


@pytest.mark.parametrize("target", ["github", "gitea", "gitlab"])
def test_a_job_is_said_not_to_run_until_it_has_a_source(here, target):
    assert "will not run yet" in install(here(), [target]).notes[0]
    assert not install(here(), [target], "git+https://forge.invalid/prgate").notes
    assert not install(here(), [target]).notes


def test_the_gitea_job_has_no_merge_queue_and_names_the_workflows_that_it_hides(box, here):
    box.write({".github/workflows/test.yml": "on: push\n"})
    assert ".github/workflows" in install(here(), ["gitea"], "git+https://forge.invalid/prgate").left_to_do[0]
    workflow = yaml.load((box.repo / ".gitea/workflows/prgate.yml").read_text(), yaml.BaseLoader)
    assert list(workflow["on"]) == ["pull_request"] and "edited" in workflow["on"]["pull_request"]["types"]


def test_uninstall_without_a_target_lists_what_is_installed(box, here):
    assert "nothing is installed" in box.prgate("uninstall", code=2).stderr
    install(here(), ["git", "gitea"])
    assert "`prgate uninstall git gitea`" in box.prgate("uninstall", code=2).stderr
    assert status(here(), "gitea").installed


@pytest.mark.parametrize("folder", sorted(SKILLS.iterdir()), ids=lambda folder: folder.name)
def test_skills_follow_the_published_format(folder):
    front = yaml.safe_load((folder / "SKILL.md").read_text().split("---\n")[1])
    assert front["name"] == folder.name and 0 < len(front["description"]) <= 1024
    assert (
        f"${folder.name} " in yaml.safe_load((folder / "agents/openai.yaml").read_text())["interface"]["default_prompt"]
    )


def test_the_description_skill_names_only_real_commands():
    commands = re.findall(r"(?m)(?:`|^ +)prgate ([^`<\n]+)", (SKILLS / "prgate-description/SKILL.md").read_text())
    assert {"--prompt", "--verdict"} <= {word for command in commands for word in command.split()}
    for name, *arguments in map(shlex.split, commands):
        command_parser(name).parse_args(arguments)


def test_an_agent_becomes_the_auditor_beside_a_judge_that_the_policy_names(box):
    box.start_feature({"prgate.toml": 'judge = "voice"\n'})
    said = box.prgate("install", "claude", code=0).stdout
    assert 'audit = "agent"' in (box.repo / "prgate.toml").read_text() and "upgrade it first" in said
    box.prgate("uninstall", "claude", code=0)
    assert (box.repo / "prgate.toml").read_text() == 'judge = "voice"\n'


@pytest.mark.parametrize("forge", ["github", "gitea", "gitlab"])
def test_the_job_that_posts_takes_the_checks_source_and_runs_no_code_of_a_pull_request(box, here, forge):
    install(here(), [forge], "git+https://forge.invalid/prgate@v1")
    install(here(), [forge], post=True)
    (job,) = box.repo.glob(".*/**/prgate-post.yml")
    text = job.read_text()
    assert "forge.invalid/prgate@v1" in text and " post " in text and "--send" in text and "uses:" not in text
    assert ("GIT_STRATEGY: none" in text) == (forge == "gitlab") and not status(here(), forge).faults
    install(here(), [forge], "git+https://forge.invalid/prgate@v2")
    assert "prgate@v2" in job.read_text()
    uninstall(here(), [forge])
    assert not box.git("status", "--porcelain")
