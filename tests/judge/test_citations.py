"""What a citation must be to count, and what `--apply` does to a text."""

import json

import pytest

from prgate.changes.citations import Citations
from prgate.core.diff import Diff
from prgate.core.edits import apply_edits
from prgate.core.patch import read_diff
from prgate.core.policy import Policy
from prgate.features.check.engine import Submission
from prgate.features.judge.audit.findings import audit_report
from prgate.features.judge.audit.mending import mending_edits
from prgate.features.judge.audit.prompt import audit_input, audit_questions
from prgate.features.judge.audit.verified import verify
from tests.support.audits import reply
from tests.support.diffs import diff_of

DIFF = read_diff(
    diff_of({"lib/loans.py": ("DAYS = 14\nkeep()\n", "DAYS = 21\nkeep()\n"), "lib/fax.py": ("x\n", None)}), ""
)
SHOWN = {"path": "lib/loans.py", "shows": "DAYS = 21"}
FALSE = {"verdict": "false", "material": True}
OTHER = {"verdict": "other"}


def audited(body, *answers, diff=DIFF, omitted=()):
    given = audit_input(Submission(body, diff=diff), Policy())
    read = audit_questions(given)[0].read(json.dumps(reply(*answers, omitted=omitted)))
    return verify([read], given.statements, Citations(diff)), given.pr.description


@pytest.mark.parametrize(
    ("answer", "conclusion"),
    [
        ({"verdict": "supported", **SHOWN}, "supported"),
        ({"verdict": "supported", **SHOWN, "shows": "+DAYS  =21 "}, "supported"),
        ({"verdict": "supported", "path": "lib/fax.py", "shows": "(deleted)"}, "supported"),
        ({"verdict": "supported", **SHOWN, "shows": "days = 21"}, "unchecked"),
        ({"verdict": "supported", **SHOWN, "shows": "DAYS = 21 keep()"}, "unchecked"),
        ({"verdict": "supported", **SHOWN, "shows": "="}, "unchecked"),
        ({"verdict": "supported", **SHOWN, "path": "lib/fax.py"}, "unchecked"),
        ({"verdict": "supported", "path": "lib/loans.py"}, "unchecked"),
        ({**FALSE, **SHOWN}, "refuted"),
        ({**FALSE, "lacks": "SEND_Reminder"}, "refuted"),
        ({**FALSE, "lacks": "`send_reminder` call"}, "refuted"),
        ({**FALSE, "lacks": "Keep"}, "unchecked"),
        ({**FALSE, "lacks": "fax"}, "unchecked"),
        ({**FALSE, "lacks": "email"}, "unchecked"),
        ({**FALSE, **SHOWN, "lacks": "keep"}, "unchecked"),
        (FALSE, "disputed"),
    ],
)
def test_a_citation_counts_only_if_it_holds(answer, conclusion):
    audit, _ = audited("Loans keep a `send_reminder` call by fax.", answer)
    assert audit.statements[0].conclusion == conclusion


@pytest.mark.parametrize("diff", [Diff(DIFF.files, complete=False), read_diff("lib/loans.py\n", "")])
def test_an_incomplete_diff_cannot_be_shown_to_lack_anything(diff):
    audit, _ = audited("Loans send a reminder.", FALSE | {"lacks": "reminder"}, diff=diff)
    assert audit.statements[0].conclusion == "unchecked" and "incomplete" in audit.bad_citations[0]


def test_a_warning_on_a_line_does_not_hide_a_block_on_it():
    audit, description = audited("Loans last a month. They send a reminder.", FALSE, FALSE | SHOWN)
    assert [finding.severity for finding in audit_report(audit, description, "", Policy(), "standard").findings] == [
        "block"
    ]


@pytest.mark.parametrize(
    ("body", "now", "mended"),
    [
        ("Loans last longer. Fines go down.\n", "", "Loans last longer.\n"),
        ("- Loans last longer\n- Fines go down\n\nThe end is near.", "", "- Loans last longer\n\nThe end is near."),
        ("- [x] Loans last longer\n- [x] Fines go down\n", "", "- [x] Loans last longer\n- [ ] Fines go down\n"),
        ("Loans last longer.\n\n1. **Fines** go to `0`\n", "Fines stay", "Loans last longer.\n\n1. Fines stay\n"),
        (
            "Loans last longer.\n\n[Fines go down](https://example.com)",
            "Fines stay",
            "Loans last longer.\n\nFines stay",
        ),
        ("Loans last longer. Fines\ngo down. The end.", "Fines stay.", "Loans last longer. Fines stay. The end."),
        ("| a | b |\n|-|-|\n| loans | up |\n| fines | down |\n", "", "| a | b |\n|-|-|\n| loans | up |\n"),
        ("Loans last longer. Fines go down.", None, "Loans last longer. Fines go down."),
    ],
)
def test_apply_touches_only_the_false_statement(body, now, mended):
    count = len(audit_input(Submission(body, diff=DIFF), Policy()).statements)
    audit, description = audited(body, OTHER, FALSE | SHOWN | {"now": now}, *[OTHER] * (count - 2))
    assert apply_edits(body, mending_edits(audit, description)) == mended


@pytest.mark.parametrize(
    ("body", "mended"),
    [
        ("Longer.", "Longer.\n\nFax is gone.\n"),
        ("## What\nLonger.\n\n## Tasks\n- [ ] Docs\n", "## What\nLonger.\n\nFax is gone.\n\n## Tasks\n- [ ] Docs\n"),
        (
            "## What\nLonger.\n## Log\n```\na\n\nb\n```\n",
            "## What\nLonger.\n\nFax is gone.\n\n## Log\n```\na\n\nb\n```\n",
        ),
        ("Longer.\n\n```\na\n\nb\n```\n", "Longer.\n\nFax is gone.\n\n```\na\n\nb\n```\n"),
    ],
)
def test_a_missing_line_closes_the_first_section(body, mended):
    audit, description = audited(body, omitted=[{"path": "lib/fax.py", "shows": "deleted", "say": "Fax is gone."}])
    assert apply_edits(body, mending_edits(audit, description)) == mended
