import pytest

from prgate.core.policy import Policy
from prgate.features.check.engine import Submission, fix_submission


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Orders lock at noon — the kitchen needs the count.", "Orders lock at noon: the kitchen needs the count."),
        ("Staff meals — two a shift — stay free.", "Staff meals, two a shift, stay free."),
        ("It retries—but only once.", "It retries, but only once."),
        ("Pages 10—14 print.", "Pages 10-14 print."),
        ("Seats 10 — 14 cost $5—$10.", "Seats 10 – 14 cost $5–$10."),
        ("**Note —** it retries.", "**Note –** it retries."),
        ("It does not close — #12 stays open.", "It does not close – #12 stays open."),
        ("Adds --dry_run to it.", "Adds `--dry_run` to it."),
        ("[docs] — gone", "[docs], gone"),
        ("| a | b |\n|-|-|\n| — | c |", "| a | b |\n|-|-|\n| – | c |"),
        (
            "## ✨ Highlights\n\n- 🚀 🎉 Faster sync\n\nShips today :tada:",
            "## Highlights\n\n- Faster sync\n\nShips today",
        ),
        ("Reads self.tank_level and drain().", "Reads `self.tank_level` and `drain()`."),
    ],
)
def test_edits(before, after):
    assert fix_submission(Submission(before), Policy(min_prose=0), "strict") == after


@pytest.mark.parametrize(
    "text",
    [
        "Press the 🔒 icon to sign out.",
        "- ✅ Linux\n- ❌ Windows",
        "Tests on Linux ✅",
        "The reaction changes from 👀 to 🚀",
        "🔒 marks private rooms.",
        "See [tank_level].\n\n[tank_level]: https://example.invalid",
        "<details><summary>The tank_level log</summary>\n\nFull.\n</details>",
        "The sum is $a_b + c_d$ now.",
        "Follows our_org/our_repo#12.",
        "| a | b |\n|-|-|\n| Linux | 🎉 |",
        "The limit is in conf/my_limits.toml now.",
        "A stray ` and tank_level.",
    ],
)
def test_what_carries_meaning_is_left_to_the_author(text):
    assert fix_submission(Submission(text), Policy(min_prose=0), "strict") == text


def test_a_suppressed_finding_is_not_edited():
    text = "<!-- prgate-ignore: em-dash -- a title -->\nSee War — and Peace.\n\nOne — two.\n"
    policy = Policy(min_prose=0, rules={"em-dash": {"severity": "warn"}})
    assert fix_submission(Submission(text), policy, "standard") == text.replace("One —", "One:")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_keeps_its_encoding_line_ends_and_mode(box, encoding):
    text = "Café orders lock at noon — the kitchen needs the count.\r\n\r\n```\na — b\n```\r\n"
    box.write(
        {"body.md": text.encode(encoding), "prgate.toml": '[rules.ai-disclosure-missing]\ntext = "Made by us and AI."'}
    )
    (box.repo / "body.md").chmod(0o640)
    box.prgate("check", "body.md", "--profile", "strict", "--fix", code=0)
    expected = text.replace("noon —", "noon:") + "\r\nMade by us and AI.\r\n"
    assert (box.repo / "body.md").read_bytes() == expected.encode(encoding)
    assert (box.repo / "body.md").stat().st_mode & 0o777 == 0o640
