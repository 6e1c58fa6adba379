import re
import tomllib

import jsonschema
import pytest

import prgate
from prgate.core.globs import matches_any
from prgate.features.setup.schema.json_schema import policy_schema
from tests.support.sandbox import PROJECT

BODY = "Fares are rock solid now — see conf/fares.toml for the new table.\n"
WRONG = {
    'profil = "strict"': "unknown key 'profil'; the nearest valid name is 'profile'",
    'profile = "hard"': 'use "standard" or "strict"',
    "max-chars = 0": "at least 1",
    "max-chars = true": "a whole number",
    '[rules]\nem-dash = "error"': '"block" or "warn" or "off"',
    "[rules.bullet-per-file]\nmin-item = 2": "the nearest valid name is 'min-items'",
    "[rules.bullet-per-file]\nratio = 60": "at most 1",
    "[[deliverables]]\npaths = []": "'deliverables[1]' has no 'label'",
    '[review]\ncritics = "a"': "a list in brackets",
    '[models.x]\nkind = "command"': "a clone could run a command",
    "hook = 1": "use a table",
}


WARN_OF_PATHS = '[rules]\npath-in-prose = "warn"'


def severities(config, body=BODY, **inputs):
    return {finding.rule: finding.severity for finding in prgate.check(body, config=config, **inputs).findings}


def test_a_rules_level_beats_the_profile():
    assert (severities(""), severities(WARN_OF_PATHS)) == ({}, {"path-in-prose": "warn"})
    config = 'profile = "strict"\n[rules]\nem-dash = "warn"\nai-disclosure-missing = "off"'
    assert severities(config) == {"em-dash": "warn", "path-in-prose": "block"}


def test_a_teams_phrases_and_thresholds():
    assert "verdict-clause" in severities('[rules.verdict-clause]\nphrases = ["Rock  Solid"]')
    assert "vacuous-opener" in severities('[rules.vacuous-opener]\nphrases = ["address feedback"]', "Address feedback.")
    assert severities(f"min-prose = 200\n{WARN_OF_PATHS}") == {}
    two = "- fares.py reads the table\n- zones.py maps stops to zones\n"
    warn = '[rules.bullet-per-file]\nseverity = "warn"'
    assert (severities(warn, two), severities(f"{warn}\nmin-items = 2", two)) == (
        {},
        {"bullet-per-file": "warn"},
    )


def test_a_teams_patterns():
    pattern = '[[patterns]]\nid = "ticket"\npattern = "SHOP-[0-9]+"\nmessage = "m"\nseverity = "block"\n'
    assert severities(pattern, "For SHOP-1.") == {"ticket": "block"}
    assert severities(pattern, "For `SHOP-1`.") == {}
    assert severities(pattern + 'scope = "source"\n[rules]\nticket = "warn"', "For `SHOP-1`.") == {"ticket": "warn"}
    required = pattern + 'scope = "title"\nrequired = true'
    assert severities(required, "Text.", title="Fares") == {"ticket": "block"}
    assert severities(required, "Text.", title="SHOP-1 Fares") == {}
    assert ("ticket", "no title") in prgate.check("Text.", config=required).skipped


@pytest.mark.parametrize(
    ("config", "message"),
    [
        *WRONG.items(),
        ("profile = ", "not valid TOML"),
        ('[rules]\nem-dsah = "off"', "unknown rule 'em-dsah'; the nearest valid name is 'em-dash'"),
        ('[[patterns]]\nid = "a"\npattern = "("\nmessage = "m"', "the pattern of 'a' is wrong"),
        ('[[patterns]]\nid = "emoji"\npattern = "a"\nmessage = "m"', "already a rule 'emoji'"),
    ],
)
def test_a_wrong_policy_names_the_fault(config, message):
    with pytest.raises(prgate.PrgateError, match=re.escape(message)):
        prgate.check(BODY, config=config)


@pytest.mark.parametrize("config", WRONG)
def test_the_schema_refuses_the_same(config):
    assert not jsonschema.Draft7Validator(policy_schema()).is_valid(tomllib.loads(config))


def test_the_manuals_example_suits_the_reader_and_the_schema():
    config = re.search(r"(?s)```toml\n(.*?)```", (PROJECT / "docs/configuration.md").read_text())[1]
    config += '[rules.gdl]\nexecutable = "off"\n'
    jsonschema.validate(tomllib.loads(config), policy_schema())
    assert severities(config)["verdict-clause"] == "block"


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("CHANGELOG.md", "docs/CHANGELOG.md", False),
        ("changelog.d/*/*.md", "changelog.d/fixed/a.md", True),
        ("changelog.d/*.md", "changelog.d/fixed/a.md", False),
        ("**/*.md", "a.md", True),
        ("docs/", "docs/a/b.md", True),
        ("/docs/[0-9]-*.md", "docs/1-a.md", True),
    ],
)
def test_globs_are_anchored(glob, path, expected):
    assert matches_any(path, [glob]) == expected


class TestSuppression:
    TEXT = "<!-- prgate-ignore: path-in-prose -- operators edit it -->\n- See conf/a.toml\n- and conf/b.toml\n\n" + BODY

    def test_it_covers_the_next_block_and_is_shown(self):
        report = prgate.check(self.TEXT, config=WARN_OF_PATHS)
        assert [finding.line for finding in report.findings] == [5]
        assert [(entry.finding.line, entry.reason) for entry in report.suppressed] == [
            (n, "operators edit it") for n in (2, 3)
        ]

    def test_it_needs_a_reason(self):
        report = prgate.check(self.TEXT.replace("-- operators edit it ", ""), config=WARN_OF_PATHS)
        assert not report.suppressed
        assert "needs a reason" in report.notes[0]

    def test_it_does_nothing_under_strict(self):
        report = prgate.check(self.TEXT, profile="strict")
        assert not report.suppressed
        assert "strict" in report.notes[0]

    def test_it_cannot_waive_a_deliverable(self):
        body = "<!-- prgate-ignore: deliverable-missing -- in a hurry -->\nFares round down.\n"
        assert severities('[[deliverables]]\nlabel = "Changelog"', body) == {"deliverable-missing": "block"}
