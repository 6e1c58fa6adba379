import pytest

import prgate

TEMPLATE = "# Pull request\n\n## 🎯 Reason\n\n## Risk\n\n### Rollback\n\n## Checklist\n\n- [ ] I read the guide\n"
TEXT = "Ferry bookings close twenty minutes before departure.\n\n"


def findings(body, template=TEMPLATE, profile="strict"):
    report = prgate.check(body, template=template, profile=profile)
    return [finding for finding in report.findings if finding.rule == "template-ignored"]


def test_the_fix_lists_the_sections_that_are_lacking():
    (finding,) = findings(f"## Risk\n\n{TEXT}")
    assert "2 of the template's 3" in finding.message
    assert finding.fix.endswith('"## 🎯 Reason", "## Checklist"')


def test_it_is_off_under_standard_and_leaves_an_empty_description_to_another_rule():
    assert findings(TEXT)
    assert not findings(TEXT, profile="standard")
    assert not findings("")


@pytest.mark.parametrize(
    "section",
    ["### reason", "## 1. Reason for it", "**Reason**", "Reason: boats left half empty.", "- [x] I read the guide"],
)
def test_a_section_may_be_written_another_way(section):
    assert not findings(f"## Risk\n\n{TEXT}{section}\n")


@pytest.mark.parametrize(
    "section", ["```\n## Reason\n```", "<!-- ## Reason -->", "> ## Reason", "The reason is speed."]
)
def test_what_is_no_section(section):
    assert findings(f"## Risk\n\n{TEXT}{section}\n")


@pytest.mark.parametrize(
    ("second", "is_required"),
    [
        ("## Pictures", True),
        ("## Pictures (optional)", False),
        ("## Pictures, if any", False),
        ("## Checklist for new routes", False),
        ("## Pictures\n\n<!-- Optional: before and after. -->", False),
        ("## Pictures\n\nIf the page changes, show it.", False),
        ("## Pictures\n\n<!-- Show the page. Delete this section if none changes. -->", False),
        ("## Pictures\n\n<!-- Show the page. Do not delete this section. -->", True),
        ("## Pictures\n\n<!-- Show the page. If it is long, crop it. -->", True),
    ],
)
def test_an_optional_section_does_not_count(second, is_required):
    assert bool(findings(TEXT, f"## Reason\n\n{second}\n")) == is_required


def test_a_hint_right_above_a_heading_belongs_to_it():
    (finding,) = findings(TEXT, "## Reason\n\n<!-- If applicable -->\n## Issue\n\n## Risk\n")
    assert finding.fix.endswith('"## Reason", "## Risk"')


def test_a_higher_heading_with_a_hint_is_a_section_and_no_title():
    template = "## Reason\n<!-- Why? -->\n\n### Issue\n\n### Risk\n"
    assert not findings(f"## Reason\n\n{TEXT}### Issue\n\nNone.\n", template)
