"""Each kind of record and each condition, through the Python API."""

import pytest

import prgate
from prgate.core.errors import PrgateError
from prgate.requirements.catalog import all_kinds
from tests.support.diffs import diff_of

PLAIN = "Night tariffs now start at 22:00 instead of 23:00.\n"
FIX = {"src/tariff.py": ("START = 23\n", "START = 22\n")}
SIGNED = "Fix the hour\n\nSigned-off-by: Test <test@example.invalid>"
BY_AI = "Fix the hour\n\nCo-authored-by: Claude <noreply@anthropic.com>"
CONVENTIONAL = 'format = "conventional"'
ROLLBACK = 'headings = ["Rollback plan"]'
MET, BREACHED, UNKNOWN = "met", "breached", "unknown"


def checked(record, files=FIX, title="Fix the hour", body=PLAIN, more="", **known):
    diff = None if files is None else diff_of(files)
    return prgate.check(body, title=title, diff=diff, config=f"{more}\n[[require]]\n{record}", **known)


def outcome(kind, keys, pr):
    report, rule = checked(f'kind = "{kind}"\n{keys}', **pr), f"require.{kind}"
    if rule in [finding.rule for finding in report.blocks]:
        return BREACHED
    return UNKNOWN if rule in [entry.check for entry in report.skipped] else MET


DISCLOSED = "An AI assistant helped write this change."
A_FEATURE, NO_TYPOS = 'when = {types = ["feature"]}', 'when = {types = ["typo", "style", "dependency", "translation"]}'
KINDS = [
    ("section", ROLLBACK, {"body": f"{PLAIN}\n## Rollback plan\n\n{DISCLOSED}\n"}, BREACHED),
    ("section", ROLLBACK, {"body": f"{PLAIN}\n## Rollback plan\n\nTODO\n"}, BREACHED),
    ("section", 'headings = ["Use of AI"]', {"body": f"{PLAIN}\n## Use of AI\n\n{DISCLOSED}\n"}, MET),
    ("issue", A_FEATURE, {"title": "feat: typo tolerance in search"}, BREACHED),
    ("issue", A_FEATURE, {"title": "Add a parser", "files": {"src/lang/parser.py": "A = 1\n"}}, BREACHED),
    ("refused", NO_TYPOS, {"title": "Add a cosmetic shop"}, MET),
    ("refused", NO_TYPOS, {"title": "fix: update the retry limit to 5"}, MET),
    ("refused", NO_TYPOS, {"title": "fix: a typo in the banner"}, BREACHED),
    ("commits", CONVENTIONAL, {"commits": ["fix: a", 'Reapply "fix: c"']}, MET),
    ("title", CONVENTIONAL, {"title": "fix(tariff)!: start at 22:00"}, MET),
    ("title", CONVENTIONAL, {"title": "WIP: fix: start at 22:00"}, MET),
    ("title", CONVENTIONAL, {"title": 'Revert "fix: start at 22:00"'}, MET),
    ("title", CONVENTIONAL, {}, BREACHED),
    ("title", CONVENTIONAL, {"title": ""}, UNKNOWN),
    ("title", 'types = ["feat", "fix"]', {"title": "chore: tidy"}, BREACHED),
    ("title", 'scopes = ["cli", "web"]', {"title": "fix(cli, web): the hour"}, MET),
    ("title", 'scopes = ["cli", "web"]', {"title": "fix(api): the hour"}, BREACHED),
    ("title", r"pattern = '^SHOP-\d+ '", {"title": "SHOP-4 Fix the hour"}, MET),
    ("title", r"pattern = '^SHOP-\d+ '", {}, BREACHED),
    ("title", "max-chars = 12", {}, MET),
    ("title", "max-chars = 11", {}, BREACHED),
    ("commits", CONVENTIONAL, {"commits": ["fix: a", "fixup! b", "Merge branch 'main'", 'Revert "c"']}, MET),
    ("commits", CONVENTIONAL, {"commits": ["fix: a", "Merge duplicate stops"]}, BREACHED),
    ("commits", CONVENTIONAL, {}, UNKNOWN),
    ("commits", CONVENTIONAL + "\nor-title = true", {"commits": ["wip"], "title": "fix: the hour"}, MET),
    ("issue", "", {"body": PLAIN + "\nCloses #12."}, MET),
    ("issue", "", {"body": PLAIN + "\n<!-- Closes #12 -->"}, BREACHED),
    ("issue", "", {"body": PLAIN + "\nSee SHOP-12."}, BREACHED),
    ("issue", "tickets = true", {"body": PLAIN + "\nSee SHOP-12."}, MET),
    ("description", "", {}, MET),
    ("description", "", {"body": "Closes #12"}, BREACHED),
    ("section", ROLLBACK, {"body": PLAIN + "\n#### 🔙 ROLLBACK PLAN:\n\nRevert it."}, MET),
    ("section", ROLLBACK, {"body": PLAIN + "\n## Rollback plan\n\n### Steps\n\n```\ngit revert\n```"}, MET),
    ("section", ROLLBACK, {}, BREACHED),
    ("section", ROLLBACK, {"body": PLAIN + "\n## Rollback plan\n\n- [ ] Revert\n\n## Tests\n\nRan them."}, BREACHED),
    (
        "section",
        ROLLBACK,
        {"body": "## Rollback plan\n\nSay how.", "template": "## Rollback plan\n\nSay how."},
        BREACHED,
    ),
    ("changed", 'what = "tests"', {"files": FIX | {"tests/test_tariff.py": "def test_a(): ...\n"}}, MET),
    ("changed", 'what = "tests"', {}, BREACHED),
    ("changed", 'what = "docs"', {"files": FIX | {"docs/tariff.md": "At 22.\n"}}, MET),
    ("changed", 'what = "changelog"', {"files": FIX | {"CHANGELOG.md": ("- a\n", None)}}, BREACHED),
    ("changed", 'paths = ["news/*.md"]', {"files": FIX | {"news/1.md": "a\n"}}, MET),
    ("changed", 'paths = ["news/*.md"]', {"files": None}, UNKNOWN),
    ("size", "max-lines = 2", {}, MET),
    ("size", "max-lines = 1", {}, BREACHED),
    ("size", "max-files = 1", {"files": FIX | {"gen/a.py": "a\n"}}, BREACHED),
    ("size", 'max-files = 1\nnot-counting = ["gen/"]', {"files": FIX | {"gen/a.py": "a\n"}}, MET),
    ("size", "max-lines = 1", {"files": None}, UNKNOWN),
    ("base", 'branch = "release/*"', {"base": "release/2"}, MET),
    ("base", 'branch = "next"', {"base": "main"}, BREACHED),
    ("base", 'branch = "next"', {}, UNKNOWN),
    ("sign-off", "", {"commits": [SIGNED, "Merge branch 'main'"]}, MET),
    ("sign-off", "", {"commits": [SIGNED, "More"]}, BREACHED),
    ("sign-off", "", {}, UNKNOWN),
    ("ai-disclosure", "", {"commits": [BY_AI], "body": PLAIN + "\nAn AI assistant helped write this change."}, MET),
    ("ai-disclosure", "", {"commits": [BY_AI]}, BREACHED),
    ("no-ai", "", {"commits": [SIGNED]}, MET),
    ("no-ai", "", {"commits": [BY_AI]}, BREACHED),
    ("no-ai-coauthor", "", {"commits": ["Fix\n\nAssisted-by: Claude"]}, MET),
    ("no-ai-coauthor", "", {"commits": [BY_AI]}, BREACHED),
    ("refused", "", {}, BREACHED),
    ("ask", 'question = "Is it small?"', {}, UNKNOWN),
]


@pytest.mark.parametrize(("kind", "keys", "pr", "expected"), KINDS)
def test_a_kind(kind, keys, pr, expected):
    assert outcome(kind, keys, pr) == expected


def test_every_kind_is_tried():
    assert {case[0] for case in KINDS} == {kind.name for kind in all_kinds()}


@pytest.mark.parametrize(
    ("condition", "pr", "expected"),
    [
        ('when = { paths = ["web/**", "src/**"] }', {}, BREACHED),
        ('when = { paths = ["web/**"] }', {}, MET),
        ('when = { paths = ["src/**"] }', {"files": None}, UNKNOWN),
        ('when = { paths = ["src/**"], lines-over = 2 }', {}, MET),
        ('when = { paths = ["src/**"], lines-over = 1 }', {}, BREACHED),
        ('when = { types = ["feature"] }', {"title": "Add a day tariff"}, BREACHED),
        ('when = { types = ["feature"] }', {}, MET),
        ('when = { types = ["feature"] }', {"title": "Night hours"}, UNKNOWN),
        ('when = { types = ["feature"], lines-over = 9 }', {"title": "Night hours"}, MET),
        ('when = { types = ["feature"] }', {"title": "Add a page", "files": {"docs/a.md": "a\n"}}, MET),
        ('when = { title-has = ["theme"] }', {"title": "Two new Themes"}, BREACHED),
        ('when = { title-has = ["ai"] }', {"title": "Maintain the hour"}, MET),
        ('unless = { labels = ["waived"] }', {"labels": ["Waived"]}, MET),
        ('unless = { labels = ["waived"] }', {"labels": []}, BREACHED),
        ('unless = { labels = ["waived"] }', {}, UNKNOWN),
    ],
)
def test_a_condition(condition, pr, expected):
    assert outcome("refused", condition, pr) == expected


def test_a_title_finding_marks_the_title_and_carries_the_quote():
    source = 'source = { path = "CONTRIBUTING.md", quote = "Titles are\\n  conventional." }'
    (finding,) = checked(f'kind = "title"\n{CONVENTIONAL}\n{source}').blocks
    assert (finding.place, finding.excerpt, finding.marked) == ("title", "Fix the hour", (0, 12))
    assert finding.message.endswith("(CONTRIBUTING.md: “Titles are conventional.”)")
    assert "`fix: the hour`" in finding.fix


def test_a_team_pattern_on_the_title_points_at_the_title():
    pattern = '[[patterns]]\nid = "no-wip"\npattern = "wip"\nscope = "title"\nmessage = "unfinished"'
    (finding,) = prgate.check(PLAIN, title="The hour, wip", config=pattern).findings
    assert (finding.place, finding.excerpt, finding.marked) == ("title", "The hour, wip", (10, 13))


def test_two_records_of_one_kind_are_both_told():
    report = checked(f'kind = "title"\n{CONVENTIONAL}\n[[require]]\nkind = "title"\nmax-chars = 5\nseverity = "warn"')
    assert [finding.severity for finding in report.findings] == ["block", "warn"]


def test_no_comment_waives_a_record_or_a_rule_under_no_ignore():
    body = "<!-- prgate-ignore: require.issue -- mine -->\n" + PLAIN
    assert [finding.rule for finding in checked('kind = "issue"', body=body).blocks] == ["require.issue"]
    claim = PLAIN + "\n<!-- prgate-ignore: unsupported-claim -- elsewhere -->\nAdded unit tests for the hour."
    verdicts = [
        prgate.check(claim, diff=diff_of(FIX), config=config).verdict
        for config in ("", 'no-ignore = ["unsupported-claim"]')
    ]
    assert verdicts == ["pass", "fail"]


def test_advice_turns_every_block_into_a_warning():
    report = checked('kind = "issue"', body=PLAIN + "\nAdded unit tests for the hour.", more='mode = "advise"')
    assert report.verdict == "pass"
    assert {finding.rule for finding in report.findings} == {"require.issue", "unsupported-claim"}


def test_a_label_waives_everything():
    waived = [checked('kind = "issue"', more='[exempt]\nlabels = ["skip"]', labels=[one]) for one in ("Skip", "bug")]
    assert [report.verdict for report in waived] == ["skipped", "fail"]


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ('[[require]]\nkind = "signoff"', "sign-off"),
        ('[[require]]\nkind = "title"', "does not say what is required"),
        ('[[require]]\nkind = "issue"\npaths = ["a"]', "under `when`|it takes"),
        ('[[require]]\nkind = "issue"\nwhen = {}', "'when' is empty"),
        ('[[require]]\nkind = "issue"\nwhen = { types = ["feat"] }', "feature"),
        ('[[require]]\nkind = "title"\npattern = "("', "pattern is wrong"),
        ('[[require]]\nkind = "issue"\nid = "a"\n' * 2, "two requirements have the id"),
        ('[require]\nkind = "issue"', r"\[\[require\]\] tables"),
        ('no-ignore = ["em-dsh"]', "em-dash"),
        ('required-version = ">=999"\nfrom-the-future = 1', "needs prgate >=999"),
        ('required-version = "2"', "specifier"),
        ('extends = "base.toml"', "needs a repository"),
    ],
)
def test_a_wrong_policy_names_its_fault(config, said):
    with pytest.raises(PrgateError, match=said):
        prgate.check(PLAIN, config=config)


def test_a_release_that_fits_runs():
    assert prgate.check(PLAIN, config=f'required-version = ">={prgate.__version__}"').verdict == "pass"
