"""Text that looks like a faulty rule and is none: a form, a description, a pointer beside its duty. Model-labelled."""

import pytest

from prgate.features.guidelines.run.batch import guidelines

OPTIONS = "| Way | Outcome |\n|---|---|\n| Option A | Rejected |\n| Option B (chosen) | Chosen |\n"
SOUND = [
    f"Use this template:\n\n{OPTIONS}",
    f"Record the choice in a table like this:\n\n{OPTIONS}",
    f"List the alternatives in this form.\n\n{OPTIONS}",
    f"## Example\n\n{OPTIONS}",
    f"# Design template\n\n## Alternatives\n\n{OPTIONS}",
    "Each record has these sections:\n\n- Option A (rejected): why not\n- Option B (chosen): why",
    "Fill in the outline.\n\n**Option B (chosen):** [describe it]",
    "## Alternatives\n\n- Option A (rejected): <reason>\n- Option B (chosen): <reason>",
    "The server can optionally cache replies.",
    "It may optionally compress the file.",
    "A library that parses feeds and can optionally validate them.",
    "Parses feeds, and can optionally validate them.",
    "- `title`: may optionally be left empty.",
    "- `limit` (integer): should generally be under 100.",
    "| Field | Meaning |\n|---|---|\n| `ttl` | Should typically be a few minutes |",
    "Replies should generally arrive within a second.",
    "Users can optionally pass a theme.",
    "## Errors\n\nReturn typed errors.\n\n- See `docs/errors.md`",
    "## Errors\n\n- Return typed errors.\n- See `docs/errors.md`",
    "## Style\n\n- Use tabs.\n- See the handbook for more information.",
    "## Style\n\n- Use tabs.\n- Details: see `docs/format.md`",
    "## Style\n\n- Use tabs.\n- For more, see `docs/format.md`",
    "## Style\n\n- Tabs only\n- Lines of 100 columns\n- See `docs/format.md` for details",
    "## Never log a card number\n\nSee `docs/privacy.md`.",
    "## Parsers\n\n- Dates: see `parse_date.go`",
    "## Parsers\n\n- Dates: see `parseDate()`",
    "## Parsers\n\n- Dates: see `src/dates/`",
    "Start from an existing page:\n\n- Tutorial: see `docs/first.md`",
    "- `install()` registers plugins; see `docs/plugins.md`.",
]
FAULTY = [
    (OPTIONS, "gdl.no-deliberation-narrative"),
    ("## Log format\n\nWe went with Option B after review.", "gdl.no-deliberation-narrative"),
    (f"## Template\n\nCopy it.\n\n## Retries\n\n{OPTIONS}", "gdl.no-deliberation-narrative"),
    ("You can optionally add a test.", "gdl.normative-restraint"),
    ("Functions should generally be short.", "gdl.normative-restraint"),
    ("## Rules\n\n- Migrations: see `docs/db/`", "gdl.reason-not-pointer"),
    ("## Style\n\nSee the handbook for details.", "gdl.reason-not-pointer"),
    ("## Rules\n\n- Use tabs.\n- Migrations: see `docs/db.md` for details.", "gdl.reason-not-pointer"),
]


@pytest.mark.parametrize("text", SOUND)
def test_what_is_no_faulty_rule_is_left_alone(text):
    assert guidelines(text).findings == ()


@pytest.mark.parametrize(("text", "rule"), FAULTY)
def test_its_faulty_neighbour_is_found(text, rule):
    assert {finding.rule for finding in guidelines(text).findings} == {rule}
