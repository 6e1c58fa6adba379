"""Repeats, citations, and what a later round reads again."""

import re

import pytest

from tests.review.desk import CLEAN, finding

TWICE = "Bills between 22:00 and 23:00 are charged twice."
FILES = {
    "src/tariff.py": "NIGHT_STARTS = 22\n",
    "src/rates.py": "def night_rate():\n    return 7\n",
    "src/bill.py": "from rates import night_rate\nTOTAL = night_rate()\n",
    "src/zones.py": "ZONES = 2\n",
}


def reply(*findings):
    return {"findings": list(findings)}


def files_in(prompt):
    return sorted(re.findall(r"(?m)^=== src/(\w+)", prompt[prompt.index("\n<<<diff ") :]))


def again(desk, files, *args, code):
    desk.box.commit(files)
    desk.push()
    return desk.json(*args, code=code)


def test_one_fault_is_one_finding_across_critics_and_rounds(desk):
    desk.start(a=reply(finding("important", issue=TWICE)), b=reply(finding(issue=f"{TWICE[:-1]} over.")))
    (found,) = desk.json(code=15)["findings"]
    assert (found["severity"], sorted(found["critics"])) == ("critical", ["a", "b"])
    desk.text("resolve", found["id"], "--disproved", "--reason", "The day rate moved too.", code=0)
    assert [one["state"] for one in again(desk, {"src/zones.py": "ZONES = 3\n"}, "--full", code=0)["findings"]] == [
        "disproved"
    ]
    again(desk, {"src/tariff.py": "NIGHT_STARTS = 21\n"}, code=15)


def test_two_faults_on_one_line_stay_two_and_are_resolved_together(desk):
    desk.start(a=reply(finding(issue=TWICE), finding(issue="The constant is never exported to the invoice job.")))
    ids = [one["id"] for one in desk.json(code=15)["findings"]]
    desk.text("resolve", *ids, "--disproved", "--reason", "Neither is so.", code=0)
    assert len(ids) == 2 and desk.json("clear", code=0)


def test_a_false_fixed_does_not_silence_a_repeat(desk):
    desk.start(a=reply(finding(issue=TWICE)))
    (found,) = desk.json(code=15)["findings"]
    desk.box.commit({"src/zones.py": "ZONES = 3\n"})
    desk.push()
    desk.text("resolve", found["id"], "--fixed", "--reason", "Done.", code=0)
    assert [one["state"] for one in desk.json(code=15)["findings"]] == ["open"]


@pytest.mark.parametrize(
    ("cited", "why"),
    [
        (finding(file="src/invented.py"), "no such file"),
        (finding(line=40), "ends at line 1"),
        (finding() | {"quote": "NIGHT_ENDS = 6"}, "quote is not at line 1"),
    ],
)
def test_an_invented_citation_gets_one_more_try(desk, cited, why):
    (critic,) = desk.start(a=reply(cited))
    (found,) = desk.json(code=15)["findings"]
    assert why in found["unverified"] and len(critic.prompts) == 2 and why in critic.prompts[1]


def test_a_citation_that_is_withdrawn_blocks_nothing(desk):
    desk.start(a=None)
    desk.define("a", reply(finding(line=40)), CLEAN)
    assert desk.json(code=0)["findings"] == []


@pytest.mark.parametrize(
    ("change", "flags", "read"),
    [
        ({"src/zones.py": "ZONES = 3\n"}, (), ["zones"]),
        ({"src/zones.py": "ZONES = 3\n"}, ("--full",), ["bill", "rates", "tariff", "zones"]),
        ({"src/rates.py": "def day_rate():\n    return 7\n"}, (), ["bill", "rates"]),
        ({"src/tariff.py": "NIGHT_STARTS = 23\n"}, (), ["tariff"]),  # it leaves the diff
    ],
)
def test_a_later_round_reads_what_changed_and_what_uses_it(desk, change, flags, read):
    (critic,) = desk.start(change=FILES, a=CLEAN)
    desk.text(code=0)
    again(desk, change, *flags, code=0)
    assert files_in(critic.prompts[1]) == read
    assert {f"src/{name}.py" for name in read}.isdisjoint(desk.rows("coverage")[-1]["carried"])


def test_an_answer_does_not_carry_to_another_family(desk):
    (critic,) = desk.start(change=FILES, a=CLEAN)
    desk.text(code=0)
    desk.define("a", CLEAN, family="other")
    again(desk, {"src/zones.py": "ZONES = 3\n"}, code=0)
    assert len(files_in(critic.prompts[1])) == len(FILES)


def test_two_lines_in_one_reply_are_two_faults_for_each_critic(desk):
    bounds = reply(
        *(finding(line=n, issue=f"The {end} bound is not checked.") for n, end in ((1, "upper"), (3, "lower")))
    )
    desk.start(change={"src/tariff.py": "A = 1\nB = 2\nC = 3\n"}, a=bounds, b=bounds)
    assert sorted((one["line"], len(one["critics"])) for one in desk.json(code=15)["findings"]) == [(1, 2), (3, 2)]
