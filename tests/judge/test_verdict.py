import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.core.patch import read_diff
from prgate.core.policy import Paths
from prgate.features.judge.faults import FAULTS
from prgate.features.judge.prompt import DIFF_ROOM, brief_judge
from prgate.features.judge.verdict import Rewrite, apply_rewrites, lines_of, read_rewrites
from prgate.models.question import MalformedReply
from tests.support.diffs import diff_of

BODY = "First.\n\n  - Third\u00a0line.  \n"


def reply(*rewrites, verdict="rewrite"):
    return json.dumps(
        {"verdict": verdict, "rewrites": [{"line": n, "was": was, "now": now} for n, was, now in rewrites]}
    )


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (reply(), "at least one"),
        (reply((1, "First.", "One."), verdict="pass"), "no rewrites"),
        (reply(verdict="fail"), "'fail'"),
        (reply((1, "First", "One.")), "not the whole text of line 1"),
        (reply((2, "First.", "One.")), "line 2"),
        (reply((2, " ", "One.")), "line 2"),
        (reply((3, "- Third line.", "One.")), "line 3"),
        (reply((1, "  1 | First.", "One.")), "without its number"),
        (reply((0, "First.", "One.")), "no line 0"),
        (reply((4, "", "One.")), "no line 4"),
        (reply((-1, "", "One.")), "no line -1"),
        (reply(("1", "First.", "One.")), "Expected `int`"),
        (reply((True, "First.", "One.")), "Expected `int`"),
        (reply((1, "First.", "One."), (1, "First.", "Two.")), "twice"),
        (reply((1, "First.", "First.")), "change no word"),
        (reply((1, "", "")), "change no word"),
        ('{"verdict": "pass", "rewrites": [], "score": 4}', "score"),
    ],
)
def test_a_reply_that_does_not_fit_the_text_is_malformed(text, error):
    with pytest.raises(MalformedReply, match=error):
        read_rewrites(text, BODY)


def test_was_need_not_copy_what_cannot_be_seen():
    (rewrite,) = read_rewrites(reply((3, "  - Third line.", "x")), BODY)
    assert rewrite.was == "  - Third\u00a0line.  "


@pytest.mark.parametrize(
    ("body", "rewrites", "expected"),
    [
        ("a\nb\nc\n", [(3, "c", "C"), (1, "", "x"), (1, "a", "A"), (0, "", "top")], "top\nA\nx\nb\nC\n"),
        ("a\nb\n", [(1, "", "x"), (1, "", ""), (1, "", "y"), (2, "b", "")], "a\nx\n\ny\n"),
        ("a\r\nb\nc", [(1, "a", "- x\n- y"), (3, "", "d")], "- x\r\n- y\r\nb\nc\r\nd"),
        ("a\u2028b\x0cc\rd\r", [(2, "d", "D")], "a\u2028b\x0cc\rD\r"),
        ("", [(0, "", "x")], "x\n"),
    ],
)
def test_rewrites_use_the_originals_numbers_and_line_ends(body, rewrites, expected):
    assert apply_rewrites(body, read_rewrites(reply(*rewrites), body)) == expected


@given(st.text("ab \r\n"), st.data())
def test_a_rewrite_touches_only_its_line(body, data):
    assert apply_rewrites(body, []) == body
    if filled := [number for number, line in enumerate(lines_of(body), 1) if line]:
        number = data.draw(st.sampled_from(filled))
        was = lines_of(body)[number - 1]
        edited = apply_rewrites(body, [Rewrite(line=number, was=was, now="X")])
        assert lines_of(edited)[number - 1] == "X" and edited.replace("X", was) == body


def brief(files, room=None, body=BODY):
    return brief_judge(body, read_diff(diff_of(files)), Paths(), room)


def test_the_prompt_holds_the_faults_the_numbered_text_and_the_diff():
    question, skipped = brief({"a.py": "limit = 5\n", "yarn.lock": "left-pad@1\n"})
    assert len(FAULTS) == 8 and all(f.before in question.prompt and f.after in question.prompt for f in FAULTS.values())
    assert "  1 | First.\n  2 |\n  3 |   - Third" in question.prompt and "+limit = 5" in question.prompt
    assert "yarn.lock" in question.prompt and "left-pad" not in question.prompt
    assert not skipped


@pytest.mark.parametrize("room", [None, 8_000])
def test_a_large_diff_keeps_its_small_changes_and_says_what_was_left_out(room):
    question, (skipped,) = brief({"big.py": "x = 1\n" * 20_000, "settings.py": "VERIFY = False\n"}, room)
    assert len(question.prompt) <= (room or DIFF_ROOM + 8_000)
    assert "+VERIFY = False" in question.prompt and "big.py" in question.prompt
    assert skipped.reason == "1 of 2 files were not shown whole"


@given(st.lists(st.integers(1, 300), max_size=40), st.integers(7_000, 12_000))
def test_the_prompt_never_outgrows_its_room(sizes, room):
    question, skipped = brief({f"f{n}.py": "x = 1\n" * size for n, size in enumerate(sizes)}, room)
    assert len(question.prompt) <= room
    assert bool(skipped) == (question.prompt.count("+x = 1\n") < sum(sizes))


def test_the_id_follows_the_part_of_the_diff_that_was_not_shown():
    one, other = (brief({"big.py": "x = 1\n" * 20_000 + last}).question for last in "ab")
    assert one.prompt == other.prompt and one.id != other.id


def test_no_diff_is_reported_and_not_passed_over():
    question, (skipped,) = brief_judge(BODY, None, Paths(), why_no_diff="not in a git repository")
    assert skipped.reason == "not in a git repository" and "raise no omission" in question.prompt
