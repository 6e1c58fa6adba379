import json
from pathlib import Path

import pytest

import prgate
from prgate.core.policy import Policy
from prgate.features.check.engine import Submission, check_submission, fix_submission
from prgate.features.check.rules.checklist.presets import PRESETS, template_section

CASES = Path(__file__).parents[2] / "cases"
CONFIG = '[[deliverables]]\nlabel = "Changelog entry"\npaths = ["CHANGELOG.md"]\nopt-out = "no changelog needed"\n'
DEEP_DIVE = Policy(deliverables=PRESETS["deep-dive"])


def cases(*names):
    return [json.loads(line) for name in names for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def findings(answer, config=CONFIG):
    return prgate.check(f"Loans renew.\n\n{answer}", diff="loans.py", config=config).findings


@pytest.mark.parametrize("case", cases("checklist.jsonl", "omissions.jsonl"), ids=lambda case: case["id"])
def test_written_cases(case):
    inputs = {key: case[key] for key in ("title", "diff", "template", "config") if key in case}
    found = [(finding.rule, finding.line) for finding in prgate.check(case["body"], **inputs).findings]
    for wanted in case.get("fires", []):
        assert any(rule == wanted["rule"] and wanted.get("line", line) == line for rule, line in found)
    assert not [rule for rule, _ in found if rule in case.get("silent", [])]


@pytest.mark.parametrize(
    "answer",
    [
        "No changelog needed because it is internal.",
        "no changelog needed:\nit is internal",
        "- [ ] Changelog entry\n  - no changelog needed (internal)",
        "- [ ] ~~Changelog entry~~ N/A: internal",
        "| Item | State |\n|-|-|\n| Changelog entry | not applicable, internal |",
    ],
)
def test_opt_outs(answer):
    assert not findings(answer)


@pytest.mark.parametrize(
    ("answer", "hint"),
    [
        ("- [x] Changelog", 'the box "Changelog" does not hold the whole label'),
        ("1. Changelog entry", "a numbered item with no box"),
        ("Changelog entry: done", "not in a task-list box"),
        ("- [ ] Changelog entry", "not ticked"),
        ("- [ ] N/A Changelog entry", "no reason"),
        ("no changelog needed: \\<reason\\>", "no reason"),
        ("no changelog needed: [your reason]", "no reason"),
        ('- [ ] Changelog entry, or "no changelog needed: trivial"', "not ticked"),
        ("- [x] ~~Changelog entry~~", "not answered"),
    ],
)
def test_a_near_miss_says_what_was_found_and_what_to_write(answer, hint):
    (finding,) = [finding for finding in findings(answer) if finding.rule == "deliverable-missing"]
    assert hint in finding.message
    assert "- [x] Changelog entry" in finding.fix


def test_an_item_with_no_opt_out_cannot_be_waived():
    (finding,) = findings("- [ ] Sign-off: N/A, internal", '[[deliverables]]\nlabel = "Sign-off"')
    assert "cannot be waived" in finding.message


def test_a_longer_label_does_not_answer_a_shorter_one():
    config = '[[deliverables]]\nlabel = "Review"\n[[deliverables]]\nlabel = "Security review"'
    (finding,) = findings("- [x] Security review", config)
    assert '"Review"' in finding.message


def test_a_false_tick_is_reported_once():
    assert [finding.rule for finding in findings("- [x] Changelog entry")] == ["deliverable-not-in-diff"]


def test_every_item_named_on_one_line_is_reported():
    report = check_submission(Submission("Has a research digest and a decision matrix."), DEEP_DIVE, "standard")
    assert len(report.findings) == 6


def test_the_preset_template_answers_nothing_until_it_is_ticked():
    template = template_section(DEEP_DIVE.deliverables)
    untouched = Submission(f"Loans renew.\n\n{template}", templates=[template])
    ticked = untouched._replace(body=untouched.body.replace("[ ]", "[x]"))
    assert len(check_submission(untouched, DEEP_DIVE, "standard").findings) == 6
    assert not check_submission(ticked, DEEP_DIVE, "standard").findings


def test_fix_gives_empty_boxes_and_changes_nothing_else():
    body = "Loans renew.\r\n\r\n1. **Research digest**: done\r\n2. Decision matrix\r\n\r\n* See the rebase note\r\n"
    fixed = fix_submission(Submission(body), DEEP_DIVE, "standard")
    assert fixed == body.replace("1. ", "1. [ ] ").replace("2. ", "2. [ ] ")
    assert fix_submission(Submission(fixed), DEEP_DIVE, "standard") == fixed


@pytest.mark.parametrize(
    ("line", "waived"),
    [
        ("- [x] ~~Changelog entry~~ N/A, nothing is released", True),
        ("- [x] ~~Changelog entry~~", False),
        ("no changelog needed: `_renew` is private", True),
        ("no changelog needed: `<reason>`", False),
        ("no changelog needed: ~~internal~~", False),
    ],
)
def test_a_reason_must_be_shown_and_meant(line, waived):
    config = '[[deliverables]]\nlabel = "Changelog entry"\nopt-out = "no changelog needed"'
    findings = prgate.check(f"Loans renew by themselves.\n\n{line}", config=config).findings
    assert [finding.rule for finding in findings] == ([] if waived else ["deliverable-missing"])
