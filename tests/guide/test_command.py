"""`prgate guide`."""

import codecs
import json
import tomllib

import pytest

from tests.support.models import Models
from tests.support.sandbox import GOOD

GUIDE = "# Contributing\n\nSign off every commit. Titles are read\nby a “script”: see [the form](docs/titles.md).\n"
LINKED = "# Titles\n\nPR titles must follow Conventional Commits.\n"
MINE = '# ours\nprofile   = "standard"\n\n[[require]]\nkind = "description"'


def record(kind="title", quote="Titles are read by a “script”", path="CONTRIBUTING.md", **keys):
    keys = keys or ({"format": "conventional"} if kind == "title" else {})
    return {"kind": kind, **keys, "source": {"path": path, "quote": quote}}


def compile_guide(box, *records, code=0):
    reply = {"id": box.json("guide", "--prompt", code=0)["id"], "require": records}
    return box.prgate("guide", "--verdict", "-", "--write", stdin=json.dumps(reply), code=code)


def kinds_in(box):
    return [found["kind"] for found in tomllib.loads((box.repo / "prgate.toml").read_text()).get("require", [])]


@pytest.fixture
def box(box):
    box.start_feature({"CONTRIBUTING.md": GUIDE, "docs/titles.md": LINKED})
    box.write({"body.md": GOOD})
    return box


def test_rules_read_the_guide_and_its_linked_page_as_records(box):
    records = box.json("guide", code=0)["require"]
    assert [(one["kind"], one["source"]["path"]) for one in records] == [
        ("sign-off", "CONTRIBUTING.md"),
        ("title", "docs/titles.md"),
    ]
    assert tomllib.loads(box.prgate("guide", code=0).stdout)["require"] == records
    assert not (box.repo / "prgate.toml").exists()


def test_a_model_sees_the_linked_page_and_its_records_are_enforced(box):
    reply = {"require": [record(quote="must follow Conventional Commits", path="docs/titles.md")]}
    model = Models(box).define("reader", reply)
    box.prgate("guide", "--model", "reader", "--write", code=0)
    assert LINKED in model.prompts[0]
    assert "“must follow Conventional Commits”" in box.prgate("check", "body.md", "--title", "Move it", code=1).stdout


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (record(quote="Titles must be short."), "is not in CONTRIBUTING.md"),
        (record(quote="Titles"), "too short"),
        (record(path="README.md"), "names 'README.md'"),
        ({"kind": "sign-off"}, 'no "source"'),
        (record("signed"), "unknown kind"),
        (record(pattern="("), "pattern is wrong"),
        ("title", "require[2]"),
    ],
)
def test_one_wrong_record_refuses_the_reply(box, wrong, said):
    assert said in compile_guide(box, record(), wrong, code=2).stderr
    assert not (box.repo / "prgate.toml").exists()


def test_a_reply_to_an_older_guide_is_refused(box):
    reply = json.dumps({"id": box.json("guide", "--prompt", code=0)["id"], "require": []})
    box.write({"docs/titles.md": LINKED + "Keep them short.\n"})
    box.prgate("guide", "--verdict", "-", stdin=reply, code=2)


def test_empty_values_stand_for_none_as_a_strict_schema_has_them(box):
    blank = {"id": "", "format": "", "max-lines": 0, "when": {"paths": [], "lines-over": 0}, "or-title": False}
    compile_guide(box, record("sign-off", "Sign off every commit.") | blank)
    assert list(tomllib.loads((box.repo / "prgate.toml").read_text())["require"][0]) == ["kind", "source"]


@pytest.mark.parametrize(
    "before",
    [MINE.encode(), codecs.BOM_UTF8 + MINE.replace("\n", "\r\n").encode(), f"# café\n{MINE}\n".encode("cp1252")],
)
def test_writing_keeps_every_other_byte_and_replaces_only_its_own(box, before):
    policy, after = box.repo / "prgate.toml", b'\n[rules]\nem-dash = "warn"\n'
    policy.write_bytes(before)
    compile_guide(box, record())
    policy.write_bytes(policy.read_bytes() + after)
    assert "require.title" in box.prgate("check", "body.md", "--title", "Move it", code=1).stdout
    compile_guide(box, record("sign-off"))
    written = policy.read_bytes()
    assert written.startswith(before) and written.endswith(after)
    assert b'"sign-off"' in written and b'"title"' not in written
    assert "has these" in compile_guide(box, record("sign-off")).stdout and policy.read_bytes() == written


def test_policy_in_pyproject_gets_the_records_there(box):
    box.write({"pyproject.toml": '[tool.prgate]\nprofile = "standard"\n\n[tool.other]\nkey = 1\n'})
    compile_guide(box, record())
    assert not (box.repo / "prgate.toml").exists()
    box.prgate("check", "body.md", "--title", "Move it", code=1)


@pytest.mark.parametrize("mine", ['require = [{ kind = "issue" }]\n', "# prgate guide: start\n", "profil = 1\n"])
def test_a_policy_that_cannot_take_the_records_is_left_alone(box, mine):
    box.write({"prgate.toml": mine})
    compile_guide(box, record(), code=2)
    assert (box.repo / "prgate.toml").read_text() == mine


def test_a_guide_that_has_moved_on_is_noticed(box):
    compile_guide(box, record())
    assert kinds_in(box) == ["title"]
    box.commit({"prgate.toml": (box.repo / "prgate.toml").read_text()})
    box.git("push", "-q", "origin", "HEAD:main")
    box.write({"CONTRIBUTING.md": GUIDE.replace(" ", "\n")})
    assert "prgate guide" not in box.prgate("doctor", code=0).stdout
    box.write({"CONTRIBUTING.md": GUIDE + "\nAdd a test.\n"})
    assert "CONTRIBUTING.md has changed since" in box.prgate("doctor", code=0).stdout
    box.commit({"CONTRIBUTING.md": "# Contributing\n\nAny title will do.\n"})
    assert "no longer says “Titles are read" in box.prgate("doctor", code=0).stdout
    assert "run `prgate guide`" in box.prgate("check", "body.md", code=0).stdout
    box.git("push", "-q", "origin", "HEAD:main")
    box.commit({"src/tariff.py": "NIGHT_STARTS = 21\n"})
    assert "run `prgate guide`" in " ".join(box.json("triage", "--body", "body.md", code=0)["notes"])


def test_a_change_that_compiles_its_new_guide_gets_no_note(box):
    box.write({"CONTRIBUTING.md": GUIDE + "\nAdd a test.\n"})
    compile_guide(box, record())
    box.git("commit", "-qam", "Ask for tests")
    assert "run `prgate guide`" in box.prgate("check", "body.md", code=0).stdout
    box.commit({"prgate.toml": (box.repo / "prgate.toml").read_text()})
    assert "run `prgate guide`" not in box.prgate("check", "body.md", code=0).stdout


def test_a_link_is_not_followed_out_of_the_repository(box):
    box.write({"private.md": "Not for a model.\n"}, under=box.home)
    (box.repo / "docs/titles.md").unlink()
    (box.repo / "docs/titles.md").symlink_to(box.home / "private.md")
    assert "Not for a model" not in box.prgate("guide", "--prompt", code=0).stdout


def test_init_offers_it_only_where_there_is_a_guide(box):
    assert "prgate guide" in box.prgate("init", code=0).stdout
    box.git("rm", "-q", "CONTRIBUTING.md")
    (box.repo / "prgate.toml").unlink()
    assert "prgate guide" not in box.prgate("init", code=0).stdout
    assert "no contributing guide" in box.prgate("guide", code=2).stderr
