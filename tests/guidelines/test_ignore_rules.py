"""The reader of `.gitignore`, against git."""

import random

from prgate.features.guidelines.ignore_rules import IgnoreRules

PIECES = [
    "a",
    "b",
    "ab",
    "/",
    "/",
    "*",
    "*",
    "/**/",
    "?",
    "[ab]",
    "[!a]",
    "[^b]",
    "[a-c]",
    "[[:alpha:]]",
    "\\a",
    "[",
    " ",
]


def test_it_agrees_with_git(box):
    box.git("init")
    chance = random.Random(1)
    paths = sorted({"/".join(chance.choices(["a", "b", "ab", "ba"], k=chance.randint(1, 4))) for _ in range(150)})
    ignored = 0
    for _ in range(150):
        globs = ("".join(chance.choices(PIECES, k=chance.randint(1, 3))) for _ in range(3))
        # git reads two stars beside a letter as one, but only in some places.
        lines = [chance.choice(["", "", "!"]) + glob for glob in globs if "**" not in glob.replace("/**/", "/")]
        box.write({".gitignore": "\n".join(lines)})
        theirs = box.run("git", "check-ignore", "--stdin", stdin="\n".join(paths)).stdout.split()
        rules = IgnoreRules("\n".join(lines))
        assert [path for path in paths if rules.ignores(path, is_folder=False)] == theirs, lines
        ignored += len(theirs)
    assert ignored > 1000


def test_wildcards_never_make_it_slow():
    """With backtracking, this test would not end."""
    rules = IgnoreRules("\n".join(["*" * 40 + " Build " + "*" * 40, "*a" * 40 + "b", "**/a/" * 40 + "b", "[" * 4000]))
    assert rules.ignores("a/" * 60 + "a" * 200, is_folder=False) is None
