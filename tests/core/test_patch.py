"""The patch reader, held to real git."""

import pytest

from prgate.core.errors import PrgateError
from prgate.core.patch import read_diff
from prgate.git import Repository
from tests.support.diffs import diff_of

LONG = "".join(f"line {n}\n" for n in range(40))
NAMES = [
    "plain.txt",
    "with space.txt",
    "étoile.txt",
    'quo"te.txt',
    "tab\there.txt",
    "back\\slash.txt",
    "a/x b/x",
    "new\nline",
]
STATUSES = {"A": "added", "M": "modified", "D": "deleted", "R": "renamed"}


@pytest.fixture
def awkward(box):
    base = {name: f"old {name}\n" for name in NAMES} | {
        "moved from.txt": LONG,
        "édité.txt": LONG.upper(),
        "gone.txt": "gone\n",
        "run.sh": "true\n",
        "logo.bin": b"\0\1",
        "query.sql": "-- a/comment\n-- two\nkept\n",
        "crlf.txt": "one\r\ntwo\r\n",
    }
    box.start_feature(base, {name: f"new {name}\n" for name in NAMES})
    box.git("mv", "moved from.txt", "moved to é.txt")
    box.git("mv", "édité.txt", "edited.txt")
    box.git("rm", "-q", "gone.txt")
    box.git("update-index", "--chmod=+x", "run.sh")
    box.commit(
        {
            "edited.txt": LONG.upper() + "more",
            "logo.bin": b"\0\2",
            "empty.txt": "",
            "query.sql": "++ b/other\n@@ -1 +1 @@\ndiff --git a/x b/x\nkept\n",
            "crlf.txt": "one\r\n2\r\n",
            "latin.txt": "café\x0c\n".encode("cp1252"),
        }
    )
    return box


def as_git_says(box):
    names = iter(box.git("diff", "-M", "--name-status", "-z", "main", "HEAD").split("\0")[:-1])
    counts = iter(box.git("diff", "-M", "--numstat", "-z", "main", "HEAD").split("\0")[:-1])
    for status in names:
        old = next(names) if status[0] == "R" else None
        added, removed, path = next(counts).split("\t", 2)
        if not path:
            next(counts), next(counts)
        yield next(names), old, STATUSES[status[0]], added, removed


def as_read(diff):
    for file in diff.files:
        counts = ("-", "-") if file.binary else (str(len(file.added())), str(len(file.removed())))
        yield file.path, file.old_path, file.status, *counts


@pytest.mark.parametrize(
    "options",
    [
        ["diff"],
        ["diff", "--no-prefix"],
        ["diff", "--binary", "-U0"],
        ["diff", "--color=always"],
        ["-c", "core.quotePath=false", "diff", "--stat", "-p"],
    ],
    ids=" ".join,
)
def test_a_saved_patch_agrees_with_git(awkward, options):
    awkward.git(*options, "-M", "--output=../saved.diff", "main", "HEAD")
    text = (awkward.home / "saved.diff").read_bytes().decode("utf-8", "replace")
    assert list(as_read(read_diff(text))) == list(as_git_says(awkward))
    assert list(as_read(read_diff(text.replace("\n", "\r\n")))) == list(as_git_says(awkward))


def test_the_users_git_settings_change_nothing(awkward):
    repository = Repository(str(awkward.repo))
    expected, plain = list(as_git_says(awkward)), repository.diff("main", "HEAD")
    settings = {"diff.noprefix": "true", "color.ui": "always", "diff.external": "false", "diff.context": "9"}
    for key, value in (settings | {"diff.renames": "false", "diff.suppressBlankEmpty": "true"}).items():
        awkward.git("config", key, value)
    diff = repository.diff("main", "HEAD")
    assert (list(as_read(diff)), diff.content_id) == (expected, plain.content_id)
    files = {file.path: file for file in diff.files}
    assert (files["run.sh"].old_mode, files["run.sh"].new_mode) == ("100644", "100755")
    assert files["latin.txt"].added() == ["café\x0c"]


def test_the_output_of_diff_u():
    (file,) = read_diff("--- old/a.py\t2026-01-01\n+++ new/a.py\t2026-01-02\n@@ -1 +1 @@\n-x\n+y\n").files
    assert (file.path, file.added(), file.removed()) == ("new/a.py", ["y"], ["x"])


@pytest.mark.parametrize("ending", ["\r", " \n"])
def test_a_patch_that_an_editor_saved(ending):
    (file,) = read_diff(diff_of({"a.py": ("x\n", "y\n")}).replace("\n", ending)).files
    assert (file.path, file.added()[0].strip()) == ("a.py", "y")


def test_a_list_of_paths_has_no_patches():
    diff = read_diff('./src/a.py\r\n\r\n"caf\\303\\251.md"\r\ndocs\\b.md\r\n')
    assert [(file.path, file.has_patch) for file in diff.files] == [
        ("src/a.py", False),
        ("café.md", False),
        ("docs/b.md", False),
    ]


def test_a_patch_that_is_cut_off_is_known_to_be():
    diff = read_diff(diff_of({"a.py": "1\n2\n3\n"}).removesuffix("+3\n"))
    assert not diff.complete
    assert not diff.files[0].has_patch


@pytest.mark.parametrize("text", ["@@ -1 +1 @@\n-a\n+b\n", '{"message": "Not Found"}', "\x00\x01"])
def test_other_text_is_refused(text):
    with pytest.raises(PrgateError, match="neither a unified diff nor a list of paths"):
        read_diff(text)


def test_content_survives_a_distant_edit_but_not_a_move():
    def content(before, after):
        return read_diff(diff_of({"a.txt": (before, after)})).content_id

    edit = LONG.replace("line 20\n", "line 20\nnew\n")
    assert content(LONG, edit) == content("top\n" + LONG, "top\n" + edit)
    assert content(LONG, edit) != content(LONG, LONG.replace("line 30\n", "line 30\nnew\n"))
    assert content(LONG, edit) != content(LONG, edit.replace("new", "new "))
