"""Discovery, changes and batches, through the command and real git."""

import json
import sys

import pytest

from prgate.features.check.run.api import check
from tests.support.diffs import diff_of
from tests.support.sandbox import GOOD

STORY = "We chose Option B for retries.\n"
NARRATIVE, EXECUTABLE, ABSORB = "gdl.no-deliberation-narrative", "gdl.executable", "gdl.absorb-before-adding"
POLICY = "Each release needs a signed tag, a changelog entry and a green run of the slow suite on the main branch.\n"


def places(report):
    return [(finding["rule"], finding["path"], finding["line"]) for finding in report["findings"]]


def test_the_files_that_agents_load_are_found_at_any_depth(box):
    loaded = [".claude/plans/a.md", ".cursor/rules/a.mdc", "AGENTS.md", "ops/restart.md", "web/é dir/CLAUDE.md"]
    others = ["README.md", "docs/agents.md", "build/AGENTS.md", "vendor/AGENTS.md", "old/AGENTS.md", "ops/a.png"]
    policy = '[guidelines]\ninclude = ["ops/"]\nexclude = ["vendor/"]\n'
    box.write({**dict.fromkeys(loaded + others, STORY), ".gitignore": "build/\n", "prgate.toml": policy})
    (box.repo / "GEMINI.md").symlink_to("AGENTS.md")
    expected = [(NARRATIVE, path, 1) for path in loaded]
    box.git("init", "-q")
    box.git("add", "old", "AGENTS.md", "GEMINI.md")
    (box.repo / "old" / "AGENTS.md").unlink()
    assert places(box.json("guidelines", cwd=box.repo / "docs", code=1)) == expected
    (box.repo / ".git").rename(box.home / "elsewhere")
    assert places(box.json("guidelines", code=1)) == expected


def test_named_files_and_folders(box):
    box.git("init", "-q")
    box.write({"AGENTS.md": STORY, "web/AGENTS.md": STORY, "web/notes.txt": STORY.encode("utf-16")})
    assert places(box.json("guidelines", "web")) == [(NARRATIVE, "web/AGENTS.md", 1)]
    assert places(box.json("guidelines", "notes.txt", cwd=box.repo / "web")) == [(NARRATIVE, "web/notes.txt", 1)]
    assert places(box.json("guidelines", "-", stdin=STORY)) == [(NARRATIVE, "standard input", 1)]
    assert "gone.md does not exist" in box.json("guidelines", "gone.md", code=2)["error"]


def test_an_oversized_or_binary_file_is_not_a_pass(box):
    box.write({"AGENTS.md": "a" * (4 * 2**20 + 1)})
    assert "4 MiB" in box.json("guidelines", code=2)["error"]
    box.write({"AGENTS.md": b"\0\1"})
    assert "binary" in box.json("guidelines", code=2)["error"]


def test_finding_no_file_is_said(box):
    assert "none was found" in box.json("guidelines", code=0)["skipped"][0]["reason"]


def test_a_link_out_of_the_repository_is_not_read(box):
    box.write({"private.md": STORY}, under=box.home)
    (box.repo / "AGENTS.md").symlink_to(box.home / "private.md")
    assert box.json("guidelines", code=0)["findings"] == []


def test_the_repository_is_listed_once(box):
    box.start_feature(base={"AGENTS.md": "".join(f"- Read `src/gone{n}.py`.\n" for n in range(30))})
    box.write({"bin/git": '#!/bin/sh\necho "$*" >> "$HOME/calls"\nexec /usr/bin/git "$@"\n'}, under=box.home)
    (box.home / "bin" / "git").chmod(0o755)
    assert len(box.json("guidelines")["findings"]) == 30
    calls = (box.home / "calls").read_text().replace(f"-C {box.repo} ", "").splitlines()
    assert [call.split()[0] for call in calls] == ["ls-files"]


def test_a_base_narrows_the_report_to_added_lines_committed_or_not(box):
    old = f"{STORY}\nRead `docs/gone.md`.\n"
    box.start_feature(base={"AGENTS.md": old}, change={"AGENTS.md": f"{old}\nYou should probably rebase.\n"})
    committed = [("gdl.normative-restraint", "AGENTS.md", 5)]
    assert places(box.json("guidelines", "--base", "main", code=0)) == committed
    box.write({"web/CLAUDE.md": STORY})
    assert places(box.json("guidelines", "--base", "main", code=1)) == [*committed, (NARRATIVE, "web/CLAUDE.md", 1)]
    assert places(box.json("guidelines", "--base", "main", "--head", "HEAD", code=0)) == committed
    assert places(box.json("guidelines", "AGENTS.md", "--base", "main", code=0)) == committed


def test_a_change_that_breaks_references_elsewhere(box):
    text = (
        "Seed with `bin/seed`.\n\nRates are in `tariff.py`.\n\nRun `make lint`.\n\nRun `make test` on `src/gone.py`.\n"
    )
    base = {"AGENTS.md": text, "bin/seed": "true\n", "Makefile": "test:\nlint:\n"}
    box.start_feature(base=base, change={"Makefile": "test:\n"})
    box.git("mv", "src/tariff.py", "src/rates.py")
    box.git("rm", "-q", "bin/seed")
    box.git("commit", "-qm", "Tidy")
    expected = [(EXECUTABLE, "AGENTS.md", line) for line in (1, 3, 5)]
    assert places(box.json("guidelines", "--base", "main")) == expected
    report = box.json("check", "-", stdin=GOOD)
    assert [place for place in places(report) if place[1]] == expected
    assert report["findings"][-1]["message"] == "the make target 'lint' no longer exists after this change"


def test_in_check_a_story_blocks_only_under_strict(box):
    box.start_feature(change={"AGENTS.md": STORY})
    for profile, severity in (("standard", "warn"), ("strict", "block")):
        findings = box.json("check", "-", "--profile", profile, stdin=GOOD)["findings"]
        assert [finding["severity"] for finding in findings if finding["rule"] == NARRATIVE] == [severity]


def test_the_copy_that_a_change_adds_is_the_later_one(box):
    box.start_feature(base={"web/AGENTS.md": POLICY}, change={"AGENTS.md": f"Use tabs.\n\n{POLICY}"})
    assert places(box.json("guidelines", "--base", "main")) == [("gdl.sot-link-not-restate", "AGENTS.md", 3)]


def test_growth_at_the_root_pushes_a_nested_file_over_the_budget(box):
    base = {"prgate.toml": '[rules."gdl.size-budget"]\nmax-bytes = 25\n', "web/AGENTS.md": "Use tabs.\nUse tags.\n"}
    box.start_feature(base=base, change={"AGENTS.md": "Sign tags.\n"})
    assert places(box.json("guidelines", "--base", "main")) == [("gdl.size-budget", "web/AGENTS.md", 2)]


def test_a_change_to_a_file_that_git_takes_for_binary(box):
    old, new = (text.encode("utf-16") for text in (STORY, f"{STORY}\nWe chose Option C.\n"))
    box.start_feature(base={"AGENTS.md": old}, change={"AGENTS.md": new})
    assert places(box.json("guidelines", "--base", "main")) == [(NARRATIVE, "AGENTS.md", 3)]


def test_an_unreadable_file_that_a_change_leaves_alone_is_skipped(box):
    box.start_feature(base={"AGENTS.md": b"\0", "old.txt": "a\n"})
    box.git("rm", "-q", "old.txt")
    box.git("commit", "-qm", "Tidy")
    assert "AGENTS.md is binary" in box.json("check", "-", stdin=GOOD, code=0)["skipped"][-1]["reason"]


def test_an_unrelated_change_loads_no_rules(box):
    box.start_feature(base={"AGENTS.md": "Rates are in `src/tariff.py`.\n", "old.txt": "a\n"})
    box.git("rm", "-q", "old.txt")
    box.git("commit", "-qm", "Tidy")
    imports = box.run(sys.executable, "-X", "importtime", "-m", "prgate", "check", "-", stdin=GOOD).stderr
    assert "guidelines.run.change" in imports
    assert "prgate.features.guidelines.rules" not in imports


def in_bare_diff(old, new, profile="standard"):
    report = check(GOOD, diff=diff_of({"AGENTS.md": (old, new)}), profile=profile)
    return [finding for finding in report.findings if finding.path]


LIST = "# Rules\n\n- Use tabs.\n- Sign tags.\n"


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("\n## One\n\nA.\n\n## Two\n\nB.\n", "this edit adds 2 sections"),
        ("".join(f"- Rule {n}.\n" for n in range(50)), "this edit changes 50 lines"),
        ("\n| a | b |\n|---|---|\n| c | d |\n", "this edit adds a table"),
        ("- Pin each image, and never use latest. Run the scanner.\n", "this new bullet holds several rules"),
    ],
)
def test_bloat_is_flagged_in_an_existing_file_only(addition, message):
    (finding,) = in_bare_diff(LIST, LIST + addition)
    assert (finding.rule, finding.message[: len(message)]) == (ABSORB, message)
    assert "smallest edit" in finding.fix
    assert in_bare_diff(None, LIST + addition) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (LIST, f"{LIST}\n## One\n\nA.\n"),
        ("# A\n\n## B\n", "# C\n\n## D\n"),
        (LIST, LIST + "".join(f"- Rule {n}.\n" for n in range(49))),
        (LIST + "- Rule.\n" * 60, LIST),
        ("|a|b|\n|-|-|\n|c|d|\n", "| a | b |\n|---|---|\n| c | d |\n| e | f |\n"),
        (LIST, f"{LIST}- Pin each image by the digest that the registry gave for its newest signed release.\n"),
    ],
)
def test_modest_edits_are_not_bloat(old, new):
    assert in_bare_diff(old, new) == []


def test_a_hunk_from_the_middle_of_a_file_is_placed_and_never_blocks():
    top = "".join(f"Line {n}.\n\n" for n in range(10))
    (finding,) = in_bare_diff(top, top + STORY, "strict")
    assert (finding.line, finding.severity) == (21, "warn")
    assert [finding.severity for finding in in_bare_diff("A.\n\n", f"A.\n\n{STORY}", "strict")] == ["block"]
    block = "```\n" + top + "%s```\n\n%s"
    assert [finding.line for finding in in_bare_diff(block % ("", ""), block % (STORY, STORY))] == [25]


def test_a_list_of_paths_is_not_a_pass():
    assert ("instruction files", "no patch for AGENTS.md") in check(GOOD, diff="AGENTS.md\n").skipped


def test_a_bad_row_spoils_only_itself(box):
    rows = [{"id": 1, "text": STORY}, {"id": 2}, {"id": 3, "text": "", "files": {"a": 1}}, {"id": 4, "text": None}]
    done = box.prgate("guidelines", "--jsonl", "-", stdin="\n".join(map(json.dumps, rows)), code=2)
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["fail", "error", "error", "pass"]


def test_a_page_that_is_renamed_into_an_instruction_file_is_new(box):
    box.start_feature(base={"docs/notes.md": STORY, "CLAUDE.md": POLICY + STORY})
    box.git("mv", "docs/notes.md", "AGENTS.md")
    box.git("mv", "CLAUDE.md", "GEMINI.md")
    box.git("commit", "-qm", "Move the notes")
    assert places(box.json("guidelines", "--base", "main", code=1)) == [(NARRATIVE, "AGENTS.md", 1)]
    assert (NARRATIVE, "AGENTS.md", 1) in places(box.json("check", "-", stdin=GOOD))
    assert "h1: AGENTS.md" in box.json("guidelines", "--review", "--prompt")["prompt"]
