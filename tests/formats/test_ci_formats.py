"""The github, gitlab and sarif formats."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from prgate.ci.step import add_summary
from prgate.core.report import Finding, Report, Skipped
from prgate.formats import github, gitlab, sarif

DASH = Finding("em-dash", "block", None, 3, 7, "Later — sooner", "an em dash", "use a comma", (6, 7))
IN_FILE = Finding("team-rule", "warn", "docs/a, b: c.md", 2, 1, "x", "100% wrong", "first\nsecond")
PIECES = [
    "::error::",
    "::stop-commands::x",
    "##[",
    "#",
    "[error]",
    "\n",
    "\r",
    "\u2028",
    " ",
    "%0A",
    ",",
    ":",
    "\x1b[2J",
]
texts = st.lists(st.sampled_from(PIECES)).map("".join)


def commands(log):
    """The lines that a runner would act on."""
    return [line for line in log.splitlines() if line.lstrip().startswith("::") or "##[" in line]


def test_annotations_are_escaped_and_placed():
    assert commands(github.render(Report((DASH, IN_FILE), (Skipped("claims", "no diff"),)))) == [
        "::error title=em-dash::Line 3 of the description: Later — sooner%0Aan em dash%0AFix: use a comma",
        "::warning title=Not checked::claims: no diff",
        "::warning file=docs/a%2C b%3A c.md,line=2,col=1,title=team-rule::100%25 wrong%0AFix: first%0Asecond",
    ]


def test_past_the_runners_cap_findings_are_in_the_log_alone():
    log = github.render(Report((DASH,) * 12))
    assert (len(commands(log)), log.count("block[em-dash]")) == (10, 12)


@given(texts)
def test_no_text_becomes_a_workflow_command(text):
    finding = Finding(text, "block", text, 1, 1, text, text, text)
    log = github.render(Report((finding,), (Skipped(text, text),), notes=(text,), source=text, base=text))
    assert [line.partition(" ")[0] for line in commands(log)] == ["::error", "::warning"]
    assert "##[" not in log and "\x1b" not in log
    assert re.fullmatch(r"::error file=[^:,]*,line=1,col=1,title=[^:,]*::.*", commands(log)[0])
    assert not commands(sarif.render(Report((finding,))) + gitlab.render(Report((finding,))))


def test_a_summary_stays_under_the_size_at_which_github_drops_it(tmp_path, monkeypatch):
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier.\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    add_summary("- é finding\n" * 200_000)
    assert summary.stat().st_size < 1 << 20
    assert re.fullmatch(r"Earlier.\n(- é finding\n)+\nThe rest is in the step's log.\n\n", summary.read_text("utf-8"))


def test_code_quality_keeps_equal_findings_apart_and_knows_a_moved_one():
    first, second, third = json.loads(gitlab.render(Report((DASH, DASH._replace(line=9), IN_FILE))))
    assert first | {"fingerprint": ""} == {
        "description": "an em dash. Fix: use a comma",
        "check_name": "em-dash",
        "fingerprint": "",
        "severity": "blocker",
        "location": {"path": "PULL_REQUEST_DESCRIPTION", "lines": {"begin": 3}},
    }
    assert (third["severity"], third["location"]["path"]) == ("minor", IN_FILE.path)
    assert first["fingerprint"] != second["fingerprint"]
    assert json.loads(gitlab.render(Report((DASH._replace(line=9),))))[0]["fingerprint"] == first["fingerprint"]


def test_sarif_has_every_field_that_github_requires():
    log = json.loads(sarif.render(Report((DASH, IN_FILE._replace(fix="")), (Skipped("claims", "no diff"),))))
    assert log["$schema"] and log["version"] == "2.1.0"
    (run,) = log["runs"]
    driver = run["tool"]["driver"]
    assert (driver["name"], [rule["id"] for rule in driver["rules"]]) == ("prgate", ["em-dash", "team-rule"])
    for rule in driver["rules"]:
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
        assert rule["help"]["text"]
    for result in run["results"]:
        assert result["message"]["text"] and result["partialFingerprints"]["primaryLocationLineHash"]
    assert [(r["ruleId"], r["level"]) for r in run["results"]] == [("em-dash", "error"), ("team-rule", "warning")]
    dash, in_file = (result["locations"][0]["physicalLocation"] for result in run["results"])
    assert dash["region"] == {"startLine": 3, "startColumn": 7, "endLine": 3, "endColumn": 8}
    assert in_file["artifactLocation"]["uri"] == "docs/a%2C%20b%3A%20c.md"
    assert "no diff" in str(run["invocations"][0]["toolExecutionNotifications"])
