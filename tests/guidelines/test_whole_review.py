"""The blind review of whole files: what the reader is shown, and which of its citations hold."""

import json

import pytest

from prgate.core.policy import Policy
from prgate.core.report import Report
from prgate.features.guidelines.checkout import Checkout
from prgate.features.guidelines.library import Library
from prgate.features.guidelines.run.whole_review import WholeReview
from tests.support.models import CRASH, Models

FILES = {
    "AGENTS.md": "# Rules\n\n- An upload is tried five times.\n- Call `audit_upload()` after each.\n- Use tabs.\n",
    "web/AGENTS.md": "- Indent with spaces.\n",
    "src/upload.py": "import time\n\nMOST_TRIES = 3\n",
}
FALSE = {
    "criterion": "gdl.true-to-code",
    "path": "AGENTS.md",
    "line": 3,
    "says": "tried five times",
    "against": {"path": "src/upload.py", "shows": "MOST_TRIES = 3"},
    "severity": "high",
    "issue": "The code tries three times.",
    "direction": "Name the constant.",
}
GONE = FALSE | {"line": 4, "says": "audit_upload", "against": None, "lacks": "audit_upload()"}
CLASH = FALSE | {"criterion": "gdl.consistent", "path": "web/AGENTS.md", "line": 1, "says": "with spaces"}


def review_of(files, *paths):
    library = Library(Checkout(files, files.get), [path for path in files if path.endswith("AGENTS.md")])
    return WholeReview(library, paths or list(library.files), Policy(), "standard")


def report_on(defect, files=FILES):
    review = review_of(files)
    return review.conclude(review.question().read(json.dumps({"defects": [defect]})), "a reader", Report())[0]


@pytest.mark.parametrize(
    ("defect", "line", "severity", "grounds"),
    [
        (FALSE, 3, "block", "src/upload.py:3 has: MOST_TRIES = 3"),
        (FALSE | {"line": 5}, 3, "block", "src/upload.py:3"),
        (FALSE | {"severity": "medium"}, 3, "warn", "src/upload.py:3"),
        (FALSE | {"against": None}, 3, "warn", "nothing is cited"),
        (GONE, 4, "warn", "no code has audit_upload()"),
        (CLASH | {"against": {"path": "AGENTS.md", "shows": "Use tabs"}}, 1, "block", "AGENTS.md:5 has: Use tabs"),
    ],
)
def test_only_a_grave_defect_with_a_verified_quotation_blocks(defect, line, severity, grounds):
    (finding,) = report_on(defect).findings
    assert (finding.path, finding.line, finding.severity) == (defect["path"], line, severity)
    assert grounds in finding.message


@pytest.mark.parametrize(
    ("defect", "reason"),
    [
        (FALSE | {"says": "tried nine times"}, "no one line of AGENTS.md holds"),
        (FALSE | {"against": {"path": "src/upload.py", "shows": "MOST_TRIES = 4"}}, "no one line of src/upload.py"),
        (FALSE | {"against": {"path": "src/upload.py", "shows": "="}}, "quotes no word"),
        (FALSE | {"against": {"path": "src/retry.py", "shows": "MOST_TRIES"}}, "not a file that the review can read"),
        (FALSE | {"against": {"path": "web/AGENTS.md", "shows": "Indent"}}, "no evidence"),
        (CLASH | {"against": {"path": "web/AGENTS.md", "shows": "spaces"}}, "against themselves"),
        (GONE | {"lacks": "audit_download"}, "not text of the line"),
        (GONE | {"lacks": "upload"}, "src/upload.py does hold"),
    ],
)
def test_a_defect_whose_citation_does_not_hold_is_set_aside(defect, reason):
    report = report_on(defect)
    assert report.findings == ()
    assert reason in report.skipped[0].reason


def test_a_name_is_not_called_gone_while_some_code_is_unread():
    report = report_on(GONE, FILES | {"src/audit.py": None})
    assert (report.findings, "not all the code" in report.skipped[0].reason) == ((), True)


def test_a_file_is_shown_with_those_that_load_beside_it_and_no_others():
    prompt = review_of(FILES | {"api/AGENTS.md": "- Version each route.\n"}, "web/AGENTS.md").question().prompt
    assert "path: web/AGENTS.md (under review; loaded with AGENTS.md)" in prompt
    assert "path: AGENTS.md (for comparison only)" in prompt
    assert "Version each route" not in prompt


def test_settings_that_may_hold_a_key_are_not_sent():
    keys = dict.fromkeys((".env", "config/secrets.yaml", "credentials.json", "app.local.toml", "id.pem"), "hunter2")
    assert "hunter2" not in review_of(FILES | keys).question().prompt


def test_a_large_repository_shows_the_deciding_line_within_the_room():
    filler = "".join(f"def step_{n}():\n    return {n}\n" for n in range(300))
    files = FILES | {f"src/part{n}.py": filler for n in range(40)}
    files["src/upload.py"] = f"{filler}UPLOAD_TRIES = 3\n{filler}"
    prompt = review_of(files).question(room=16_000).prompt
    assert " 601 | UPLOAD_TRIES = 3" in prompt
    assert len(prompt) <= 16_000


def test_the_calling_agent_answers_and_an_answer_about_other_code_is_refused(box):
    box.start_feature(base=FILES)
    reply = json.dumps({"id": box.json("guidelines", "--whole", "--prompt", code=0)["id"], "defects": [FALSE]})
    report = box.json("guidelines", "--whole", "--verdict", "-", stdin=reply, code=1)
    assert [(finding["rule"], finding["line"]) for finding in report["findings"]] == [("gdl.true-to-code", 3)]
    assert report["review"]["files"] == ["AGENTS.md", "web/AGENTS.md"]
    box.write({"src/upload.py": "MOST_TRIES = 5\n"})
    assert "another prompt" in box.json("guidelines", "--whole", "--verdict", "-", stdin=reply, code=2)["error"]


@pytest.mark.parametrize(
    ("reply", "code"), [({"defects": []}, 0), ({"defects": [FALSE]}, 1), (CRASH, 2), ({"defects": [{}]}, 2)]
)
def test_a_model_answers_and_its_failure_is_no_pass(box, reply, code):
    box.start_feature(base=FILES)
    Models(box).define("reader", reply)
    assert (
        box.json("guidelines", "--whole", "--model", "reader", code=code)["verdict"] == ("pass", "fail", "error")[code]
    )


def test_a_whole_review_takes_no_base(box):
    box.start_feature(base=FILES)
    assert "--base" in box.json("guidelines", "--whole", "--base", "main", "--prompt", code=2)["error"]


def test_a_page_of_documentation_is_no_proof_about_the_code():
    defect = FALSE | {"against": {"path": "README.md", "shows": "tried twice"}}
    (finding,) = report_on(defect, FILES | {"README.md": "An upload is tried twice.\n"}).findings
    assert finding.severity == "warn"


@pytest.mark.parametrize("path", ["src/secrets.py", "config/credentials.js", "secrets/prod.yaml", "local_settings.py"])
def test_code_that_is_named_for_secrets_is_not_shown(path):
    files = FILES | {path: "KEY = 'kept-here'\n", "AGENTS.md": f"- Keys are in `{path}`.\n"}
    assert "kept-here" not in review_of(files).question().prompt
