"""Replies, prompts, parts and lanes, with no repository."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prgate.changes.numbered import split_diff
from prgate.core.diff import Diff, FileChange, Hunk
from prgate.core.patch import read_diff
from prgate.core.policy import GuidelinesPolicy, Policy, ReviewPolicy
from prgate.features.evaluation.run.critic import critic_cases, critic_questions, score_critic
from prgate.features.review.evidence import Remark, Resolution, ReviewFinding
from prgate.features.review.questions import ContextTooSmall, CriticBrief, questions_for
from prgate.features.review.replies import Review, placed, read_reply
from prgate.features.review.run.coderabbit import Incomplete, read_run
from prgate.features.review.scope import is_protected, lane_of, left_out
from prgate.models.question import MalformedReply
from prgate.system.process import Finished
from tests.review.desk import finding
from tests.support.diffs import diff_of


def markdown(critical="", important="", suggestions="", counts=None):
    bodies = (critical, important, suggestions)
    counts = counts or [len(re.findall(r"(?m)^- \[", body)) for body in bodies]
    titles = ("Critical Issues", "Important Issues", "Suggestions")
    return "".join(f"## {t} ({n} found)\n{body}\n" for t, n, body in zip(titles, counts, bodies, strict=True))


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "LGTM",
        "{}",
        "[]",
        "null",
        "I can't help with that.",
        '{"findings": null}',
        '{"findings": [], "error": "rate limit"}',
        '{"findings": [], "issues": ["SQL injection"]}',
        json.dumps({"findings": [finding()]})[:-3],
        json.dumps({"findings": [finding()]})[:-1] + ', "findings": []}',
        json.dumps({"findings": [finding()]}) + '\n{"findings": []}',
        json.dumps({"findings": [finding("severe")]}),
        json.dumps({"findings": [finding(issue=" ")]}),
        markdown(counts=(1, 0, 0)),
        markdown(counts=(0, 0, 1)),
        markdown("- [x]: bad [a.py:1]", counts=(0, 0, 0)),
        markdown("- [x]: no place"),
        markdown("1. [x]: numbered [a.py:1]"),
        markdown(important="The query is open to injection."),
        markdown("### Injection\n- [x]: bad [a.py:1]", counts=(0, 0, 0)),
        markdown("-" * 90 + " this hides a finding"),
        markdown() + markdown(),
        markdown() + "## Security (1 found)\n- [x]: bad [a.py:1]",
        markdown() + "### Critical\n- [x]: bad [a.py:1]",
        markdown().replace("## Suggestions (0 found)", ""),
        markdown().replace(" (0 found)", ""),
    ],
)
def test_doubt_is_malformed(reply):
    with pytest.raises(MalformedReply):
        read_reply(reply, markdown=True)


def test_markdown_reply():
    reply = "Here it is.\n" + markdown(
        "- [c1]: rows[0] fails\n  when empty [src/[id].py:12-14]",
        "None.",
        "- [s1]: rename it\n- [s2]: shorter [`b.py:3`]",
    )
    assert read_reply(reply.replace("\n", "\r\n") + "## Summary\n- fine", markdown=True).remarks == (
        Remark("critical", "src/[id].py", 12, "rows[0] fails when empty"),
        Remark("suggestion", "", None, "rename it"),
        Remark("suggestion", "b.py", 3, "shorter"),
    )


def test_a_json_block_does_not_outvote_markdown_blockers():
    reply = markdown("- [x]: bad [a.py:1]") + '```json\n{"findings": []}\n```'
    assert read_reply(reply, markdown=True).remarks[0].blocks
    with pytest.raises(MalformedReply):
        read_reply(reply, markdown=False)


def test_a_critic_that_echoes_its_prompt_has_not_answered():
    files = read_diff(diff_of({"a.md": markdown() + '```\n{"findings": []}\n```'})).files
    (question,) = questions_for(CriticBrief(files, "full", "d"), markdown=True)
    with pytest.raises(MalformedReply):
        question.read(question.prompt)


def test_places():
    files = [FileChange("src/a.py", "modified", (Hunk(10, 10, "", (" x", "-y", "+z")),))]
    said = [("b/src/a.py", 11), ("src/a.py", 11), ("src/a.py", 12), ("./src/a.py", None), ("other.py", 1)]
    remarks = placed([Remark("critical", file, line, "x") for file, line in said], files)
    assert [(each.file, each.line, each.in_diff) for each in remarks] == [
        ("src/a.py", 11, True), ("src/a.py", 12, False), ("src/a.py", None, True), ("other.py", 1, False),
    ]  # fmt: skip


def test_lines_are_numbered_on_the_new_side():
    files = [FileChange("a.py", "modified", (Hunk(7, 40, "def f():", (" keep", "-old", "+new")),))]
    assert split_diff(files, None)[0].text == "=== a.py (modified)\n@@ def f():\n   40  keep\n      -old\n   41 +new\n"


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.lists(st.integers(0, 3000), min_size=1, max_size=6), max_size=3), min_size=1, max_size=5),
    st.integers(3700, 9000),
)
def test_splitting_loses_nothing_and_fits(shape, room):
    files = [
        FileChange(f"f{n}.py", "modified", tuple(Hunk(1, 1, "", tuple("+" + "§" * k for k in hunk)) for hunk in hunks))
        for n, hunks in enumerate(shape)
    ]
    earlier = [ReviewFinding(f"a-{n}", "a", "old", Remark("critical", "f0.py", 1, "why " * 40)) for n in range(30)]
    prompts = [each.prompt for each in questions_for(CriticBrief(files, "full", "d", {}, earlier), room)]
    assert max(map(len, prompts)) <= room
    assert "".join(prompts).count("§") == sum(k for hunks in shape for hunk in hunks for k in hunk)
    assert all(f"=== {file.path} " in "".join(prompts) for file in files)


def test_a_context_too_small_is_refused():
    with pytest.raises(ContextTooSmall):
        questions_for(CriticBrief([FileChange("a.py", "added")], "full", "d"), 0)


def test_only_the_part_with_the_file_can_call_it_fixed():
    files = read_diff(diff_of({"a.py": "a = 1\n" * 300, "b.py": "b = 1\n" * 300})).files
    earlier = [
        ReviewFinding("x-1", "x", "old", Remark("critical", "b.py", 1, "Bad b.")),
        ReviewFinding("x-2", "x", "now", Remark("critical", "b.py", 1, "Said by a peer.")),
        ReviewFinding("x-3", "x", "old", Remark("important", "b.py", 1, "No."), (Resolution("disproved", "See docs"),)),
    ]
    first, second = questions_for(CriticBrief(files, "full", "now", {}, earlier), 8000)
    claim = '{"findings": [], "fixed": ["x-1", "x-2", "x-3", "x-9"]}'
    assert (first.read(claim).fixed, second.read(claim).fixed) == ((), ("x-1",))
    assert "See docs" in first.prompt
    assert "Said by a peer." not in first.prompt


def changed(*paths):
    return Diff([FileChange(path, "modified") for path in paths])


@pytest.mark.parametrize(
    "path",
    ["README.md", "docs/a.rst", "docs/notes.txt", "docs/x.png", "CHANGELOG.md", "LICENSE", "man/a.1", "README.org"],
)
def test_docs_lane(path):
    assert lane_of(changed(path), Policy()) == "docs-audit"
    assert lane_of(changed(path, "a.py"), Policy()) == "full"


@pytest.mark.parametrize(
    "path",
    [
        *["requirements.txt", "docs/requirements.txt", "CMakeLists.txt", "docs/CMakeLists.txt", "docs/conf.py"],
        *["docs/Makefile", "mkdocs.yml", "robots.txt", "tests/fixtures/a.md", "AGENTS.md", "docs/CLAUDE.md"],
        *[".claude/skills/x/SKILL.md", ".claude/skills/x/reference.md", ".github/copilot-instructions.md"],
        *[".agents/skills/x/notes.md", "docs/BUILD", "docs/constraints.txt", "docs/CODEOWNERS"],
        *["lib/libssl.so.1", "nginx/sites/example.org", "zones/db.10.0.8"],
    ],
)
def test_full_lane(path):
    assert lane_of(changed(path), Policy()) == "full"


def test_a_teams_own_instruction_files_are_not_docs():
    assert lane_of(changed("docs/runbooks/a.md"), Policy(guidelines=GuidelinesPolicy(("docs/runbooks/",)))) == "full"


def test_code_does_not_become_docs_by_a_rename_or_a_link():
    for file in (FileChange("a.md", "renamed", old_path="a.py"), FileChange("a.md", "added", new_mode="120000")):
        assert lane_of(Diff([file]), Policy()) == "full"


def test_protected_paths():
    policy = Policy(review=ReviewPolicy(protected=("src/auth/",)))
    paths = ["prgate.toml", ".github/workflows/a.yml", ".gitlab-ci.yml", ".husky/pre-push", ".claude/settings.json"]
    paths += [".pre-commit-config.yaml", "lefthook.yml", ".codex/hooks.json", "src/auth/a.py"]
    paths += ["scripts/git-hooks/lint", "hooks/pre-push", "tools/pre-commit.sh"]
    assert [file.path for file in changed(*paths, "src/a.py", "README.md").files if is_protected(file, policy)] == paths
    assert is_protected(FileChange("old.yml", "renamed", old_path=".github/workflows/a.yml"), policy)


def test_bulk_is_left_out_unless_it_is_all_there_is_or_protected():
    policy = Policy(review=ReviewPolicy(protected=("vendor/tls/",)))
    diff = changed("a.py", "uv.lock", "a.min.js", "vendor/tls/a.go")
    assert left_out(diff, policy) == {"uv.lock": "lock", "a.min.js": "generated"}
    assert left_out(changed("uv.lock", "a.min.js"), policy) == {}


def test_a_file_that_only_its_folder_calls_generated_is_shown_unless_there_is_much_of_it():
    def with_lines(count):
        return read_diff(diff_of({"a.py": "a = 1\n", "app/vendor/orders.rb": "pay\n" * count}))

    assert left_out(with_lines(50), Policy()) == {}
    assert left_out(with_lines(5000), Policy()) == {"app/vendor/orders.rb": "generated"}


def test_a_critic_cannot_call_fixed_what_it_was_not_shown():
    files = read_diff(diff_of({"a.py": "a = 1\n", "uv.lock": "bad\n"})).files
    earlier = [ReviewFinding("x-1", "x", "old", Remark("critical", "uv.lock", 1, "A bad pin."))]
    (question,) = questions_for(CriticBrief(files, "full", "now", {"uv.lock": "lock"}, earlier))
    assert question.read('{"findings": [], "fixed": ["x-1"]}').fixed == ()


def events(*rows, code=0):
    return Finished(code, "Starting\n" + "\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows))


DONE = {"type": "complete", "status": "review_completed", "findings": 0}


@pytest.mark.parametrize(
    "run",
    [
        events(),
        events({"type": "heartbeat"}),
        events(DONE, code=1),
        events(DONE, DONE),
        events({"type": "error", "errorType": "rate_limit"}, DONE),
        events(DONE | {"status": "review_skipped"}),
        events(DONE | {"findings": 1}),
        events({"type": "complete", "status": "review_completed"}),
        events(DONE | {"outcome": "failed"}),
        events(DONE | {"outcome": "completed_with_warnings", "unreviewedFileCount": 2}),
        events(DONE | {"unreviewedFiles": ["a.py"]}),
        events('{"type": "finding", "sev', DONE),
        events(DONE)._replace(code=None, stopped="it timed out"),
    ],
)
def test_an_incomplete_coderabbit_run_is_no_review(run):
    with pytest.raises(Incomplete):
        read_run(run)


def test_coderabbit_findings():
    text = "Verify this first.\n\nIn @src/a.py around lines 10 - 12, it leaks."
    severities = ["critical", "major", "unheard-of", None, "minor", "trivial", "info", "none"]
    found = [{"type": "finding", "severity": s, "fileName": "src/a.py", "comment": text} for s in severities]
    remarks = read_run(events(*found, DONE | {"findings": 8, "outcome": "completed_with_warnings"}))
    assert [each.blocks for each in remarks] == [True] * 4 + [False] * 4
    assert remarks[0] == Remark("critical", "src/a.py", 10, "In @src/a.py around lines 10 - 12, it leaks.")


def test_the_evaluation_hides_its_labels_and_cites_real_lines():
    questions = critic_questions()
    for name, case in critic_cases().items():
        assert case.name not in name + questions[name].prompt
        for line in case.bug.lines if case.bug else ():
            reply = json.dumps({"findings": [finding(file=case.bug.file, line=line)]})
            assert questions[name].read(reply).remarks[0].in_diff


def test_the_evaluation_scores_by_place():
    def score(remarks):
        result = score_critic({name: Review(remarks(case.bug)) for name, case in critic_cases().items()})
        return {key: value for key, value in result.items() if value and key not in ("cases", "planted", "clean")}

    def at(severity, shift=0):
        return lambda bug: (Remark(severity, bug.file, bug.lines[-1] + shift, "x"),) if bug else ()

    assert score(at("important")) == {"caught": 29, "passed": 17}
    assert score(at("suggestion")) == {"missed": 29, "passed": 17}
    assert score(at("critical", 2)) == {"blocked_elsewhere": 29, "passed": 17}
    assert score(lambda bug: (Remark("critical", "x", 1, "x"),)) == {"blocked_elsewhere": 29, "wrongly_blocked": 17}
    assert score_critic({})["unanswered"] == 46
