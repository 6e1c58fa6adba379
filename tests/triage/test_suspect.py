import pytest

from prgate.features.triage.formats import html, markdown, text
from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.formats.groups import group_key
from tests.support.contributions import CODE, FIX, SAID, WELCOME, triaged

DOCS, MEND = "Improve the docs", "Fix the crash at midnight"


def adding(path, text, to="# Ferry\n"):
    return {path: (to, to + text)}


@pytest.mark.parametrize(
    ("title", "files", "reason"),
    [
        (DOCS, adding("CONTRIBUTORS", "kim\n"), "a name"),
        (DOCS, adding("AUTHORS.md", "- [Kim Example](https://forge.example/kim)\n"), "a name"),
        (DOCS, adding("README.md", "\n- Kim Example (@kim)\n"), "a name"),
        (DOCS, {"README.md": ("Hi", "Hi\nKim Example\n")}, "a name"),
        (DOCS, adding("README.md", "[Best odds](https://odds.example)\n"), "outside link, to `odds.example`"),
        (DOCS, {"docs/a.md": ("Book a boat.\n", "Book a [boat](https://odds.example/x).\n")}, "outside link"),
        (MEND, {"src/a.py": ("# start\nA = 1\n", "# Start here\nA = 1\n")}, "only comments"),
        (MEND, {"src/a.py": ("A = 1\n", "A = 1  \n\n")}, "only blank space"),
        (MEND, {"src/a.js": ("  a();\n", "    a();\n")}, "only blank space"),
    ],
)
def test_a_suspect_diff_is_never_ready_to_review(title, files, reason):
    result = triaged(WELCOME, title=title, files=files)
    assert reason in result.suspect[0]
    assert group_key(result) != "ready"
    assert "looks ready" not in triage_comment(result)
    assert "lgtm" not in text.render_one(result, ())


@pytest.mark.parametrize(
    ("title", "files"),
    [
        (DOCS, adding("README.md", "## Getting Started\n")),
        (DOCS, adding("README.md", "- Dark Mode\n")),
        (DOCS, adding("README.md", "Example Usage:\n")),
        (DOCS, adding("README.md", "Boats leave on the hour.\n")),
        (DOCS, adding("CHANGELOG.md", "- Thanks to https://kim.example\n")),
        (DOCS, {"README.md": ("See https://old.example\n", "See https://new.example\n")}),
        (DOCS, adding("AUTHORS", "Kim Example\n") | CODE),
        (DOCS, {"AUTHORS": ("Kim Exampel\n", "Kim Example\n")}),
        ("Fix a typo in a comment", {"src/a.py": ("# strat\n", "# start\n")}),
        ("Explain the day's start", {"src/a.py": ("A = 1\n", "# Boats sail past midnight.\nA = 1\n")}),
        (MEND, {"src/a.py": ("if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n")}),
        (MEND, {"run.sh": ("#!/bin/sh\nx\n", "#!/bin/bash\nx\n")}),
        (MEND, CODE),
    ],
)
def test_a_small_honest_change_is_not_suspect(title, files):
    assert triaged(WELCOME, title=title, files=files).suspect == ()


def test_a_blocked_pull_request_is_never_lgtm_in_words():
    result = triaged(WELCOME, FIX, body=f"{SAID} I also updated the README.")
    assert (result.quality, group_key(result)) == ("lgtm", "nearly")
    for format in (text, markdown, html):
        report = format.render_one(result, ())
        assert "lgtm" not in report
        assert "looks ready" not in report
        assert "says “I also updated the README”, but" in report


def test_a_comment_quotes_the_author_and_gives_each_piece_of_advice_once():
    body = f"{SAID} Added unit tests.\n\n- I added tests for late boats.\n\nAdded a regression test."
    asks = triage_comment(triaged(WELCOME, FIX, body=body, files=CODE)).partition("If you work with")[0]
    assert "One thing would help" in asks
    assert "says “Added unit tests” and “I added tests for late boats” and “Added a regression test”, but" in asks
    assert not [word for word in ("unsupported-claim", "line ", "prgate check") if word in asks]


def test_a_dependency_that_the_workspace_has_already_is_not_new():
    old = '[package]\nname = "board"\n\n[dependencies]\n'
    inherited = {"crates/board/Cargo.toml": (old, old + "serde = { workspace = true }\n")}
    own = {"crates/board/Cargo.toml": (old, old + 'serde = "1.0"\n')}
    results = [triaged(WELCOME, files=files) for files in (inherited, own)]
    assert [(one.checklist.deps, one.verdict, len(one.evidence)) for one in results] == [
        ("yes", "🟢", 0),
        ("yes", "🟡", 1),
    ]


@pytest.mark.parametrize(
    ("body", "described"),
    [
        ("Explain why a sailing was cancelled, on the departure board.", "yes"),
        ("Explain why the night boat has no cabins.", "yes"),
        ("Describe the fare zones in the README.", "yes"),
        ("Explain why this change is needed.", "no"),
        ("Describe your changes in detail.", "no"),
        ("Explain the motivation and context.", "no"),
        ("Describe the problem and the solution.", "no"),
        ("Explain what and why.", "no"),
    ],
)
def test_a_description_may_open_like_a_prompt(body, described):
    assert triaged(WELCOME, body=body).checklist.has_description == described
