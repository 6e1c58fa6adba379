"""What a template says is no answer to it."""

import pytest

ANSWER = "## Change\n\nLockers now open with a code as well as with a card.\n\n"


def rules_of(box, template, body, policy=""):
    box.write({"template.md": template, "prgate.toml": policy})
    report = box.json("check", "-", "--no-diff", "--template", "template.md", stdin=body)
    return [finding["rule"] for finding in report["findings"]]


@pytest.mark.parametrize(
    ("pattern", "template", "is_met"),
    [
        (r"SHOP-\d+", "<!-- Name the ticket, such as SHOP-123. -->", False),
        (r"SHOP-\d+", "Name the ticket, such as SHOP-123.", False),
        (r"^## Risks\s", "## Risks\n", True),
        ("licensed under MIT", "My contribution is licensed under MIT.", True),
    ],
)
def test_a_required_pattern_is_not_met_by_the_templates_example(box, pattern, template, is_met):
    policy = f"[[patterns]]\nid = 'own'\npattern = '{pattern}'\nscope = 'source'\nrequired = true\nmessage = 'no'\n"
    assert ("own" not in rules_of(box, template, ANSWER + template, policy)) == is_met
    assert "own" not in rules_of(box, template, f"{ANSWER}{template}\n\n<!-- SHOP-7 -->", policy)


@pytest.mark.parametrize(
    ("last", "is_owed"),
    [
        ("## Testing\n\nList the steps that you ran.", True),
        ("## Testing\n\nHow did you try it?", True),
        ("## Testing\n\n<!-- List the steps that you ran. -->", False),
        ("## Pictures (optional)\n\nProvide a screenshot.", False),
        ("## Notes\n\nDescribe anything else that matters.", False),
        ("## Licence\n\nThis contribution is under the project's licence.", False),
    ],
)
def test_a_request_left_standing_in_the_last_section(box, last, is_owed):
    assert ("empty-template-section" in rules_of(box, f"## Change\n\n{last}", ANSWER + last)) == is_owed
