import json

import pyromark

import prgate
from prgate.formats import json as json_report
from prgate.formats import markdown, text

HOSTILE = "日本 \x1b[2J \u202e ##[error] @all <i>`a`</i> [b](c) is straightforward to everybody here."


def test_text_reads_like_a_compiler():
    report = prgate.check("Fares round down in every zone.\n\n日本 is straightforward.\n")._replace(source="body.md")
    assert text.render(report) == (
        'warn[verdict-clause]: "straightforward" is a rating that a reader cannot check\n'
        " --> body.md:3:7\n"
        "3 | 日本 is straightforward.\n"
        "  |         ^^^^^^^^^^^^^^^\n"
        "  = fix: give the fact behind it, or delete it\n"
        "\n"
        "not checked: claims: no diff\n"
        "pass: 1 warning in body.md (standard profile); 2 statements: 2 not checked\n"
    )


def test_text_holds_no_control_sequence_or_workflow_command():
    shown = text.render(prgate.check(HOSTILE))
    assert "[2J" in shown
    assert not any(sign in shown for sign in ("\x1b", "\u202e", "##["))


def test_markdown_keeps_text_as_text():
    report = prgate.check(f"## @all \\<b>[x](y) \\*z\\*\n\n## Change\n\n{HOSTILE}")
    page = pyromark.html(markdown.render(report))
    assert len(report.findings) == 2
    assert not any(tag in page for tag in ("<i>", "<b>", "<a ", "<em>"))
    assert "&quot;@\u200ball" in page or '"@\u200ball' in page


def test_json_is_ascii_and_reads_back_whole():
    shown = json_report.render(prgate.check(HOSTILE))
    assert shown.isascii()
    assert "##[" not in shown
    assert json.loads(shown)["findings"][0]["excerpt"] == HOSTILE
