"""Where a hook is installed and would not run: what `install` closes, and what `doctor` says of the rest."""

import json

import pytest

from prgate.agents.agent import PATH_GUARD
from prgate.agents.catalog import AGENTS
from tests.hooks.asking import OPEN, payload


def said(box, name, **options):
    checks = box.json("doctor", **options)["checks"]
    return [(check["state"], check["detail"]) for check in checks if check["subject"] == name]


def test_install_for_the_user_leaves_the_repository_and_uninstall_the_home(box):
    box.start_feature()
    box.write({"dotfiles/claude.json": '{"model": "mine"}'}, under=box.home.parent)
    (box.home / ".claude").mkdir()
    (box.home / ".claude/settings.json").symlink_to(box.home.parent / "dotfiles/claude.json")
    before = sorted(box.home.rglob("*"))
    box.prgate("install", *AGENTS, "--user", code=0)
    assert "prgate hook claude" in (box.home.parent / "dotfiles/claude.json").read_text()
    assert (box.home / "config/opencode/plugins/prgate.js").exists() and not box.git("status", "--porcelain")
    assert "opencode --user`" in box.prgate("uninstall", "--user", code=2).stderr
    box.prgate("uninstall", *AGENTS, "--user", code=0)
    assert sorted(box.home.rglob("*")) == before
    assert (box.home / ".claude/settings.json").read_text() == '{"model": "mine"}'
    assert "is for agents" in box.prgate("install", "git", "--user", code=2).stderr


def test_a_subfolder_is_a_fault_until_the_users_own_settings_have_the_hook(box):
    box.start_feature()
    assert "install claude --user" in box.prgate("install", "claude", code=0).stdout
    assert [said(box, "claude", cwd=box.repo / folder)[0][0] for folder in (".", "src")] == ["note", "fault"]
    elsewhere = {"CLAUDE_CONFIG_DIR": str(box.home / "moved")}
    box.prgate("install", "claude", "--user", env=elsewhere, code=0)
    assert said(box, "claude", cwd=box.repo / "src", env=elsewhere) == []


TRUSTED = '[projects."ROOT"]\ntrust_level = "trusted"\n'
APPROVED = TRUSTED + '[hooks.state."ROOT/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:1"\n'


@pytest.mark.parametrize(
    ("name", "file", "text", "fault"),
    [
        ("codex", "config.toml", "", "does not trust"),
        ("codex", "config.toml", TRUSTED, "not approved"),
        ("codex", "config.toml", APPROVED, ""),
        ("codex", "config.toml", APPROVED + "enabled = false\n", "not approved"),
        ("codex", "config.toml", APPROVED + "[features]\nhooks = false\n", "switches hooks off"),
        ("gemini", "trustedFolders.json", '{"ROOT/src": "TRUST_PARENT"}', ""),
        ("gemini", "trustedFolders.json", '{"/": "TRUST_FOLDER", "ROOT": "DO_NOT_TRUST"}', "does not trust"),
        ("copilot", "config.json", '// Managed.\n{"trustedFolders": ["ROOT"]}', ""),
        ("copilot", "config.json", '{"trustedFolders": ["ROOT-2"]}', "does not trust"),
    ],
)
def test_doctor_reads_the_agents_trust(box, name, file, text, fault):
    box.start_feature()
    box.prgate("install", name, code=0)
    assert "not set up here" in said(box, name)[-1][1]
    box.write({f".{name}/{file}": text.replace("ROOT", str(box.repo))}, under=box.home)
    assert [fault in detail for state, detail in said(box, name) if state == "fault"] == [True] * bool(fault)
    box.write({f".{name}/{file}": "[1"}, under=box.home)
    assert said(box, name)[-1][0] == "unchecked"


@pytest.mark.parametrize(("command", "code"), [(OPEN, 2), ("gh pr view 3", 0), ("ls", 0)])
def test_the_guard_stops_only_pull_requests_and_only_without_prgate(box, command, code):
    asked = json.dumps(payload(command, box.repo))
    box.run("sh", "-c", PATH_GUARD, stdin=asked, code=0)
    assert bool(box.run("sh", "-c", PATH_GUARD, stdin=asked, env={"PATH": "/usr/bin:/bin"}, code=code).stderr) == bool(
        code
    )


def test_codex_skips_the_users_own_hook_too_until_it_is_approved(box):
    box.start_feature()
    box.prgate("install", "codex", "--user", code=0)
    assert said(box, "codex") == [("fault", "Codex skips the hook: the hook is not approved")]
    assert "uninstall codex --user" in box.prgate("uninstall", "codex", code=0).stdout


def test_the_manuals_stand_in_for_a_source_is_no_source(box):
    box.start_feature()
    assert "will not run yet" in box.prgate("install", "github", "--source", "git+URL", code=0).stdout


def test_install_keeps_a_shared_judge(box):
    box.start_feature({"prgate.toml": 'extends = "team.toml"\n', "team.toml": 'judge = "big"\n'})
    box.prgate("install", "claude", code=0)
    assert "judge" not in (box.repo / "prgate.toml").read_text()


def test_init_can_follow_install(box):
    box.start_feature()
    box.prgate("install", "claude", code=0)
    box.prgate("init", code=0)
    assert said(box, "judge") == [("ok", "the calling agent")]
    box.prgate("init", code=2)


def test_a_shared_pyproject_with_no_policy_is_an_error(box):
    box.start_feature({"prgate.toml": 'extends = "team/pyproject.toml"\n', "team/pyproject.toml": "[tool.prgat]\n"})
    assert "is not a valid policy" in box.prgate("check", "-", stdin="Text.", code=2).stderr
