import csv
import io
import re

import pyromark
from hypothesis import example, given
from hypothesis import strategies as st

from prgate.features.triage.formats import csv as csv_report
from prgate.features.triage.formats import html, markdown, text
from prgate.features.triage.formats.comment import triage_comment
from prgate.features.triage.guide.model import Page
from prgate.features.triage.guide_reader import read_guide
from prgate.features.triage.result import Queue, Shortfall
from prgate.features.triage.run import Standard, notes_on
from prgate.workspace import Workspace
from tests.support.contributions import CODE, FEATURE, FIX, GUIDE, THEME, WELCOME, triaged

PIECES = ["`", "```", "\n", " ", "|", "\\", "<img src=x>", "@team", "[a](b)", "**", "# ", "\x1b[2J", "</pre>", "x"]
AWKWARD = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


def rendered(source):
    return pyromark.html(source, options=pyromark.Options.ENABLE_TABLES)


def tags(page):
    return set(re.findall(r"<(\w+)", page))


def test_a_comment_has_thanks_a_step_for_each_shortfall_and_a_prompt():
    comment = triage_comment(triaged(GUIDE, FEATURE, files=CODE, commits=["Export"]))
    opening, steps, _, prompt = comment.split("\n\n")
    assert opening.startswith("Thanks for your work on “Add a calendar export”!")
    assert re.findall(r"(?m)^(\d)\. ", steps) == re.findall(r"(?m)^(\d)\. ", prompt) == ["1", "2", "3"]
    assert "(CONTRIBUTING.md)" in steps
    assert prompt.startswith("```prompt\n")


def test_a_ready_pull_request_needs_no_prompt():
    assert triage_comment(triaged(WELCOME)).endswith("It looks ready for review.\n")


def test_a_guide_without_focus_areas_is_not_held_against_the_author():
    result = triaged("Be kind.")
    assert result.verdict == "🟡"
    assert "Nothing more is needed from you" in triage_comment(result)
    assert "focus" not in triage_comment(result)


def test_the_report_points_to_the_policy_key_once():
    notes = notes_on(Standard(read_guide([Page("G.md", "Be kind.")]), Workspace().working_rules()), None)
    report = text.render_queue(Queue("org/app", (triaged("Be kind."),) * 3, notes))
    assert report.count("focus areas") == report.count("unclear-needs-discussion") == report.count("rules alone") == 1


def test_nobody_is_asked_for_tests_on_a_change_that_is_refused():
    assert "test" not in triage_comment(triaged(GUIDE, THEME))


@given(AWKWARD)
@example("# `<img src=x>` `@team`")
@example("\n\n\n")
def test_a_pull_requests_text_stays_text(awkward):
    result = triaged(
        f"{GUIDE}\nPR titles must follow Conventional Commits.", FIX, title=f"Fix {awkward}", commits=[awkward]
    )
    heading = result.heading._replace(number=1, author=awkward, labels=(awkward,), url=f"javascript:{awkward}")
    result = result._replace(heading=heading, evidence=(*result.evidence, Shortfall("focused", awkward, "Split it.")))
    comment = rendered(triage_comment(result))
    assert tags(comment) <= {"p", "ol", "li", "blockquote", "code", "pre"}
    assert comment.count("<pre>") == 1
    assert comment.endswith("</code></pre>\n")
    assert "@team" not in re.sub(r"<code>.*?</code>", "", comment)
    queue = Queue("org/app", (result,))
    table = rendered(markdown.render_queue(queue))
    assert tags(table) <= {"h1", "h2", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert table.count("<td>") == 7
    assert "@team" not in table
    assert "\x1b" not in text.render_queue(queue) + text.render_one(result, ())


def test_the_comment_reaches_a_terminal_unharmed():
    result = triaged(GUIDE, FIX, commits=["Fix @types/node"])
    assert triage_comment(result).strip() in text.render_one(result, ())


def test_markup_and_script_addresses_stay_out_of_the_page():
    result = triaged(WELCOME, title='"><img src=x></pre></script>')
    page = html.render_one(result._replace(heading=result.heading._replace(number=1, url="javascript:a()")), ())
    assert "img" not in tags(page)
    assert re.findall(r'href="([^"]*)', page.partition("<script>")[0]) == ["#open=1"]
    assert page.count("</script>") == 1


def test_a_formula_stays_text_in_csv():
    titles = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", 'a,"b"']
    queue = Queue("org/app", tuple(triaged(WELCOME, title=title) for title in titles))
    rows = list(csv.DictReader(io.StringIO(csv_report.render_queue(queue))))
    assert [row["title"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", 'a,"b"']
