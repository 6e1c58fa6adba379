"""The head has no say in how it is read, and what was not read refutes nothing."""

import json

import pytest

from prgate.core.diff import Diff, FileChange, Hunk
from prgate.core.errors import PrgateError
from prgate.core.patch import read_diff
from prgate.git import Repository
from tests.support.diffs import diff_of

PARSER = "function parse_rows() {}\n"


def blocks(box, body, *flags):
    report = box.json("check", "-", *flags, stdin=body)
    return [finding["rule"] for finding in report["findings"] if finding["severity"] == "block"]


def diff_in(box):
    return Repository(str(box.repo)).diff("main", "feature")


@pytest.mark.parametrize("attributes", ["* -diff\n", "* binary\n", "*.py diff=python\n", "*.dat diff\n"])
def test_attributes_change_nothing_in_the_diff(box, attributes):
    code = "class A:\n    def f(self):\n" + "        x = 1\n" * 5
    box.start_feature({"src/a.py": code}, {"src/a.py": code + "        y = 2\n", "a.dat": bytes(range(256))})
    plain = diff_in(box).files
    box.commit({".gitattributes": attributes, "src/.gitattributes": attributes})
    assert tuple(file for file in diff_in(box).files if "gitattributes" not in file.path) == plain
    assert blocks(box, "Docs only: explains the tariff.") == ["unsupported-claim"]


def test_a_linked_worktree_is_read_the_same_way(box):
    box.start_feature(change={"src/tariff.py": "NIGHT_STARTS = 22\n", ".gitattributes": "* -diff\n"})
    box.git("worktree", "add", "--detach", box.home / "second")
    assert Repository(str(box.home / "second")).diff("main", "feature").files == diff_in(box).files


@pytest.mark.parametrize(
    "saved",
    [PARSER.encode("utf-16"), PARSER.encode("utf-16-le"), b"// \0\1\2\3\n" + PARSER.encode()],
    ids=["UTF-16", "without a mark", "a stray NUL"],
)
def test_text_that_git_calls_binary_bears_out_and_refutes(box, saved):
    box.start_feature(change={"src/app.js": saved})
    assert blocks(box, "Adds a `parse_rows` function for the import.") == []
    assert blocks(box, "Adds a `write_rows` function for the export.") == ["unsupported-claim"]
    assert blocks(box, "Docs only: explains the import.") == ["unsupported-claim"]


def test_such_text_keeps_the_id_that_stored_receipts_have(box):
    box.start_feature({"a.txt": "één\n".encode("utf-16")}, {"a.txt": "twee\n".encode("utf-16")})
    (file,) = diff_in(box).files
    assert (file.removed(), file.added()) == (["één"], ["twee"])
    as_released = file._replace(hunks=(), binary=True, git_binary=False)
    assert diff_in(box).content_id == Diff([as_released]).content_id


def test_a_true_binary_hides_nothing(box):
    box.start_feature(change={"logo.png": b"\x89PNG\0", "firmware": bytes(range(256)) * 20_000})
    assert [file.binary for file in diff_in(box).files] == [True, True]
    assert blocks(box, "Adds a `parse_rows` function for the import.") == ["unsupported-claim"]


def test_a_patch_that_calls_source_binary_is_not_checked(box):
    box.write({"d": "diff --git a/app.js b/app.js\nindex 1..2 100644\nBinary files a/app.js and b/app.js differ\n"})
    report = box.json("check", "-", "--diff", "d", stdin="Adds a `parse_rows` function for the import.", code=0)
    assert [entry["reason"] for entry in report["skipped"]] == ["no patch for 1 of 1 files"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("prgate.toml", '[paths]\ntests = ["zzz/"]\nchangelog = ["readme"] # the migrations\n'),
        ("pyproject.toml", '[tool.prgate.paths]\ntests = ["zzz/"]\nchangelog = ["readme"]\n# the migrations\n'),
        (".gitattributes", "CHANGELOG.md merge=union\nREADME.md text\nmigrations/ text\n"),
    ],
)
def test_a_setting_bears_out_no_claim(box, path, text):
    box.write({"d": diff_of({path: text, "a.py": "x = 1\n"})})
    claims = ["Added unit tests.", "Updated the docs.", "Updated the changelog.", "Updated the README."]
    assert len(blocks(box, "\n\n".join([*claims, "Adds a migration."]), "--diff", "d")) == 5


def test_a_huge_file_is_cut_short_and_said_to_be(box):
    box.write({"d": diff_of({"big.py": "x = 1\n" * 100_001 + "foo_bar = 2\n"})})
    report = box.json("check", "-", "--diff", "d", stdin="Adds `foo_bar`.\n\nAdded tests.\n\nNo code changes.")
    assert [finding["line"] for finding in report["findings"] if finding["severity"] == "block"] == [3, 5]
    assert "supported" not in box.prgate("check", "-", "--diff", "d", stdin="Updated the docs for it.").stdout
    assert "too large to read" in report["skipped"][0]["reason"]
    one_line = Diff([FileChange("a.js", "added", (Hunk(0, 1, "", ("+" + "x" * (9 << 20),)),))])
    assert not one_line.abridged.files[0].has_patch


@pytest.mark.parametrize(
    "text", ["404: Not Found", "Not Found", "fatal: bad revision 'a/b'", "a.py\nerror: cut", "502", "null", '[{"a":1}]']
)
def test_an_error_message_is_no_list_of_paths(text):
    with pytest.raises(PrgateError, match="neither"):
        read_diff(text)


@pytest.mark.parametrize("text", ["Makefile", "My Notes.md", "docs/Read Me", "a.py\nRead Me", "[id].tsx", "a/b: c.md"])
def test_odd_names_are_paths(text):
    assert [file.path for file in read_diff(text).files] == text.split("\n")


def test_a_list_of_paths_shows_only_the_new_name_of_a_renamed_file(box):
    box.write({"d": "new.py\n"})
    assert blocks(box, "Renamed `old.py` to `new.py`.", "--diff", "d") == []
    assert blocks(box, "Renamed `old.py` to `other.py`.", "--diff", "d") == ["unsupported-claim"]


def test_an_instruction_file_is_checked_under_a_name_that_is_not_utf_8(box):
    box.start_feature(change={"d\udce9/AGENTS.md": "Use tabs. We adopted this rule on 2024-03-01 after the outage.\n"})
    report = box.json("check", "-", "--profile", "strict", stdin="The instructions now ask for tabs.")
    assert any((finding["path"] or "").endswith("/AGENTS.md") for finding in report["findings"])


def test_fill_leaves_merges_out(box):
    box.start_feature()
    box.git("commit", "--amend", "-m", "Move the tariff\n\nNight starts earlier. Added unit tests.")
    box.git("switch", "-q", "main")
    box.commit({"other.txt": "x\n"})
    box.git("push", "-q")
    box.git("switch", "-q", "feature")
    box.git("merge", "-q", "--no-edit", "main")
    assert "unsupported-claim" in box.prgate("check", code=1).stdout


def test_a_number_past_a_float_is_still_json(box):
    done = box.prgate("check", "--jsonl", "-", stdin='{"id": [1e999, -1e999, 1.5], "body": "Moves the tariff."}')
    assert json.loads(done.stdout)["id"] == ["1e999", "-1e999", 1.5]
