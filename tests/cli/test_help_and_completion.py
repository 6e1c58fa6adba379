import pytest

from prgate.cli.commands import COMMANDS, command_parser


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_takes_repo_and_config(command):
    text = command_parser(command).format_help()
    assert f"prgate {command}" in text
    assert "--repo DIR" in text
    assert "--config FILE" in text


def test_bash_completes_commands_flags_and_values(box):
    box.write({"completion.sh": box.prgate("completion", "bash", code=0).stdout})

    def completed(*words):
        script = '. ./completion.sh; COMP_WORDS=(prgate "$@"); COMP_CWORD=$#; _prgate; echo "${COMPREPLY[@]}"'
        return box.run("bash", "-c", script, "bash", *words, code=0).stdout.split()

    assert completed("ch") == ["check"]
    assert completed("check", "--no-d") == ["--no-diff"]
    assert completed("check", "--profile", "") == ["standard", "strict"]
    assert completed("receipt", "w") == ["write"]
    assert completed("receipt", "write", "") == []  # so that bash offers files
    assert completed("install", "claude", "cod") == ["codex"]
    assert completed("rules", "em-") == ["em-dash"]
    assert completed("review", "resolve", "--disp") == ["--disproved"]


def test_rules_are_listed_with_the_policy_applied(box):
    box.write({"prgate.toml": '[rules.bullet-per-file]\nseverity = "off"\nmin-items = 5\n'})
    rule = box.json("rules", "bullet-per-file", code=0)
    assert (rule["standard"], rule["strict"], rule["options"]["min-items"]) == ("off", "off", 5)
    assert "returns.py adds the form" in box.prgate("rules", "bullet-per-file", code=0).stdout
    assert {"empty-body", "unsupported-claim", "gdl.executable"} <= {rule["id"] for rule in box.json("rules", code=0)}
