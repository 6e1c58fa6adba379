"""The one answer to "does this change code?" and to "does this change a test?"."""

import pytest

from prgate import check
from prgate.changes.comments import is_cosmetic
from prgate.changes.facts import facts_of
from prgate.core.patch import read_diff
from prgate.core.policy import Paths
from tests.support.contributions import FIX, WELCOME, triaged
from tests.support.diffs import diff_of


def facts(path, old, new):
    return facts_of(read_diff(diff_of({path: (old, new)})), Paths())


@pytest.mark.parametrize(
    ("path", "text", "is_code"),
    [
        ("a.py", "toll = (\n    axles\n    * @\n)", True),
        ("a.rs", "let toll = axles()\n    * rate\n    * @;", True),
        ("a.c", "int toll = axles /* each */\n    * @;", True),
        ("a.py", "toll = @  # a day", True),
        ("a.py", 'mark = "no. #@"', True),
        ("a.py", "toll = 1  # since @", False),
        ("a.py", "#@\ntoll = 1", False),
        ("a.py", 'def toll():\n    """Rates\n    * @\n    """', False),
        ("a.js", "/**\n * Rates\n * @\n */\nlet toll", False),
        ("a.js", " * Rates\n * @\n * more", False),
        ("a.c", "int toll; /* rates\n * @\n * more", False),
    ],
)
def test_code_is_told_from_comments_alike_for_claims_and_triage(path, text, is_code):
    old, new = text.replace("@", "2"), text.replace("@", "3")
    assert facts(path, old, new).changes_code == is_code
    asked_for = [entry.check for entry in triaged(WELCOME, FIX, files={path: (old, new)}).evidence]
    assert ("tests" in asked_for) == is_code


@pytest.mark.parametrize(
    ("old", "new"),
    [("stop()\npay()", "pay()\nstop()"), ("if a:\n  b\nc", "if a:\n  b\n  c"), ('say("too low")', 'say("too high")')],
)
def test_moving_or_rewording_code_changes_it_but_only_cosmetically(old, new):
    found = facts("a.py", old, new)
    assert found.changes_code and is_cosmetic(found.diff.files[0])


def test_a_changed_factor_contradicts_docs_only():
    diff = diff_of({"toll.py": ("toll = (\n    axles\n    * 2\n)", "toll = (\n    axles\n    * 5\n)")})
    assert "unsupported-claim" in [finding.rule for finding in check("Docs only.", diff=diff).findings]


@pytest.mark.parametrize(
    ("text", "is_test"),
    [
        ("mod tests {\n@}", True),
        ("mod tests {\n    fn a() {\n    }\n@}", True),
        ('mod tests {\n    const A: &str = r#"\n}\n@"#;', True),
        ("mod tests {\n}\n@", False),
        ("mod tests {}\n@", False),
        ("mod tests;\n@", False),
        ("mod toll {\n    mod tests {\n    }\n@}", False),
        ("#[test]\nfn a() {\n}\n@", False),
    ],
)
def test_rust_test_code_ends_with_its_block(text, is_test):
    assert facts("src/a.rs", text.replace("@", ""), text.replace("@", "use axles;\n")).tests_changed == is_test
