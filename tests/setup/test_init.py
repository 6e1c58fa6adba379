import tomllib

import pytest

from tests.support.sandbox import GOOD

GUIDE = "# Contributing\n\nIf you used AI tools, you must disclose it in the pull request description.\n"


def policy(box):
    return tomllib.loads((box.repo / "prgate.toml").read_text())


def test_a_bare_repository_gets_the_defaults_spelt_out(box):
    box.start_feature()
    assert "wrote prgate.toml" in box.prgate("init", cwd=box.repo / "src", code=0).stdout
    assert policy(box) == {"profile": "standard", "rules": {}}


def test_the_policy_fits_what_is_there(box):
    box.start_feature(
        {
            "CONTRIBUTING.md": GUIDE,
            "CHANGELOG.md": "# Changes\n",
            "pyproject.toml": '[tool.towncrier]\ndirectory = "./notes/next/"\n',
            ".github/dependabot.yml": "",
            "release-please-config.json": "{}",
            ".cursor/rules/a.mdc": "",
            ".gitlab-ci.yml": "",
        }
    )
    said = box.prgate("init", code=0).stdout
    assert "prgate install cursor " in said
    assert "prgate install git gitlab --source URL" in said
    assert policy(box) == {
        "profile": "standard",
        "rules": {"ai-disclosure-missing": {"text": "An AI assistant helped write this change."}},
        "exempt": {"authors": ["dependabot[bot]"], "branches": ["release-please--*"]},
        "paths": {"changelog": ["notes/next/**"]},
        "triage": {"unclear-needs-discussion": False},
    }
    box.prgate("check", "-", stdin=GOOD, code=0)

    head, offer = (box.repo / "prgate.toml").read_text().split("uncomment this.\n")
    box.write({"prgate.toml": f"{head}\n{offer.replace('# ', '')}"})
    assert [finding["rule"] for finding in box.json("check", "-", stdin=GOOD)["findings"]] == ["deliverable-missing"]


@pytest.mark.parametrize(
    "files", [{"prgate.toml": "# mine\n"}, {"pyproject.toml": '[tool.prgate]\nprofile = "strict"\n'}]
)
def test_it_never_overwrites(box, files):
    box.start_feature(files)
    assert "--dry-run" in box.prgate("init", "--deliverables", "deep-dive", code=2).stderr
    assert "[[deliverables]]" in box.prgate("init", "--deliverables", "deep-dive", "--dry-run", code=0).stdout
    assert box.git("status", "--porcelain") == ""


@pytest.mark.parametrize("template", [None, "## Why\r\n\r\nSay why."])
def test_deliverables_come_with_their_template_section(box, template):
    path = "docs/pull_request_template.md" if template else ".github/pull_request_template.md"
    box.start_feature({path: template} if template else {})
    box.prgate("init", "--deliverables", "deep-dive", code=0)
    written = (box.repo / path).read_bytes().decode()
    assert written.startswith(template or "<!--")
    assert len(policy(box)["deliverables"]) == 6

    def found(body):
        return sorted(finding["rule"] for finding in box.json("check", "-", stdin=body)["findings"])

    answered = f"{written}\n{GOOD}".replace("Say why.", "The tariff changed.")
    assert found(answered) == ["deliverable-missing"] * 6
    assert found(answered.replace("[ ]", "[x]")) == ["deliverable-not-in-diff"] * 3
