from hypothesis import given, settings
from hypothesis import strategies as st

import prgate
from prgate.core.policy import Policy
from prgate.core.text import decode, read_saved
from prgate.descriptions.reader import read_description
from prgate.features.check.engine import Submission, fix_submission

PIECES = [
    *"\n\n\n   #>-*_`~|[]()<>&\\:!.—é€\t",
    *[
        "\n\n",
        "- [x] ",
        "- [ ] ",
        "1. ",
        "```",
        "<!--",
        "-->",
        "<details>",
        "<pre>",
        "</pre>",
        "<br>",
        "<h2>",
        "&mdash;",
    ],
    *["|a|b|\n|-|-|\n", "![a](b)", "[^1]", "[^1]: ", "> [!NOTE]\n", "https://a.invalid/b", "---\n", " — ", ":tada:"],
    *["tank_level", "drain()", "src/a.py", "I ran the ", "should be safe", "Fix bug", "Loans renew by themselves now "],
]
markdown = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
anything = st.lists(st.sampled_from([*PIECES, "🎉", "\r", "\ud800", "\0", "İ"]) | st.text(max_size=3), max_size=30).map(
    "".join
)
DISCLOSING = Policy(rules={"ai-disclosure-missing": {"text": "Written with AI."}}, min_prose=0)


def fixed(text):
    return fix_submission(Submission(text), DISCLOSING, "strict")


@settings(max_examples=400)
@given(anything, st.sampled_from([(), ("## A\n- [ ] Fix bug\n",)]))
def test_every_span_lies_in_the_source(text, templates):
    document, _ = read_description(text, templates)
    for block in document.blocks:
        assert 0 <= block.span.start <= block.span.end <= len(document.source)
        assert len(block.text) == len(block.prose) == len(block.starts) == len(block.ends)
        assert all(0 <= a <= b <= len(document.source) for a, b in zip(block.starts, block.ends, strict=True))
        assert all(0 <= mark.start <= mark.end <= len(block.text) for mark in block.marks)
    lines = document.source.split("\n")
    for finding in prgate.check(text, profile="strict", diff="src/a.py", config="min-prose = 0").findings:
        assert finding.excerpt in lines[finding.line - 1]
        assert finding.column <= len(lines[finding.line - 1]) + 1


@settings(max_examples=150)
@given(markdown, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_line_ends_and_encodings_change_no_finding(text, ending, encoding):
    saved = text.replace("\n", ending).encode(encoding)
    assert prgate.check(decode(saved, "body"), profile="strict") == prgate.check(text, profile="strict")


@settings(max_examples=400)
@given(anything)
def test_fixing_twice_is_fixing_once(text):
    once = fixed(text)
    assert fixed(once) == once
    assert once.count("[x]") == text.count("[x]")


@given(st.binary(max_size=40).filter(lambda data: b"\0" not in data and data[:1] not in b"\xff\xfe\xef"))
def test_saving_unchanged_text_gives_the_same_bytes(data):
    saved = read_saved(data, "body")
    assert saved.encode(saved.text) == data
