import importlib
import pkgutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prgate
from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.grammar import GRAMMAR, VERBS
from prgate.english.patterns import Pattern
from prgate.english.sentences import read_sentence
from prgate.english.tokens import keys_of
from tests.support.english import instances

for module in pkgutil.walk_packages(prgate.__path__, "prgate."):
    importlib.import_module(module.name)
PATTERNS, LEXICONS = instances(Pattern), instances(Lexicon)
SHOP = Lexicon({"FRUIT": "cherry(s), passion fruit(s)", "BUY": "order+, pick+ up"}, extends=GRAMMAR)


def test_every_pattern_of_the_product_matches_its_example():
    def matches(pattern):
        for text in (pattern.example, pattern.example.replace("`", "")):
            sentence = read_sentence(text)
            if any(map(pattern.search, (sentence.tokens, *(clause.tokens for clause in sentence.clauses)))):
                return True
        return False

    assert [pattern.text for pattern in PATTERNS if not matches(pattern)] == []


def test_every_entry_of_a_lexicon_can_be_met_in_text():
    """An entry such as "don't" or "pull request" would never match, since tokens spell those another way."""
    entries = {entry for lexicon in LEXICONS for name in lexicon.classes for entry in lexicon[name]}
    words = (entry for entry in entries if "<" not in entry and "'s" not in entry.split())
    assert [entry for entry in words if " ".join(keys_of(read_sentence(entry).tokens)) != entry] == []


@pytest.mark.parametrize(
    ("pattern", "text", "matched"),
    [
        ("BUY DETERMINER? FRUIT", "We picked up the passion fruits.", "picked up the passion fruits"),
        ("BUY .. FRUIT", "Orders two ripe cherries", "orders two ripe cherries"),
        ("BUY .. FRUIT", "Order a b c d e f cherries", None),
        ("^ BUY _ $", "Order it", "order it"),
        ("^ BUY", "We order", None),
        ("BUY !no _", "Order no cherry, order one", "order one"),
        ("ripe|FRUIT+", "ripe ripe cherry pie", "ripe ripe cherry"),
    ],
)
def test_the_pattern_language(pattern, text, matched):
    found = Pattern(SHOP, pattern, text).search(read_sentence(text).tokens)
    assert (found and " ".join(keys_of(found.tokens))) == matched


def test_a_pattern_keeps_named_parts():
    found = Pattern(SHOP, "count:NUMBER what:.. FRUIT", "").search(read_sentence("1,200 Dark Red cherries").tokens)
    assert [[token.text for token in found.part(name)] for name in ("count", "what")] == [["1,200"], ["Dark", "Red"]]


def test_tokens_spell_contractions_out_and_keep_their_places():
    text = "We can’t merge AI-generated pull requests to `main`."
    tokens = read_sentence(text).tokens
    assert keys_of(tokens) == ["we", "can", "not", "merge", "ai", "generated", "pr", "to", "<code>", "."]
    assert all(text[token.start : token.end] == token.text for token in tokens)


SMALL_WORDS = sorted({word for name in GRAMMAR.classes for word in GRAMMAR[name]} | {*VERBS.split()[:20]})


@given(st.lists(st.sampled_from([*SMALL_WORDS, *"to to and , , ( ) that not be if".split()]), max_size=14))  # noqa: SIM905
def test_any_run_of_words_is_read_and_no_token_is_in_two_clauses(words):
    sentence = read_sentence(" ".join(words))
    in_clauses = [token for clause in sentence.clauses for token in clause.tokens]
    assert len(in_clauses) == len(set(in_clauses))
    assert all(sentence.force_on(token) for token in in_clauses)
