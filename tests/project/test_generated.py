import pytest

from scripts import generate_docs, generate_emoji

PAGES = generate_docs.pages()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_manual_matches_the_code(path):
    assert path.read_text("utf-8") == PAGES[path], "run `make docs`"


def test_the_emoji_table_matches_unicode():
    assert generate_emoji.TABLE.read_text("utf-8") == generate_emoji.table(), "run scripts/generate_emoji.py"
