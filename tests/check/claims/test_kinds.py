"""The examples in each kind's docstring."""

import importlib
import inspect

import pytest

import prgate
from prgate.core.markdown import read_markdown
from prgate.features.check.rules.claims.kinds import DOUBTABLE, REFUTABLE, kinds_in
from prgate.features.check.rules.claims.reading import read_claims
from tests.check.claims.test_claims import LOANS
from tests.support.diffs import diff_of
from tests.support.english import examples, negated

KINDS = kinds_in(REFUTABLE + DOUBTABLE)


def each(label):
    return pytest.mark.parametrize(
        ("kind", "text"),
        [pytest.param(kind, text, id=text) for kind in KINDS for text in examples(kind.weigh.__doc__, label)],
    )


def is_read(kind, text):
    return bool(read_claims(read_markdown(text), "", [kind]))


def diff_for(kind, label):
    """An example is `path`, or `path: line` for an added line and `path: -line` for a removed one."""
    files = {}
    for path, _, line in (text.partition(": ") for text in examples(kind.weigh.__doc__, label)):
        files[path] = (f"{line[1:]}\n", "\n") if line.startswith("-") else f"{line or 'x = 1'}\n"
    return diff_of(files or LOANS)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.weigh.__name__)
def test_each_kind_has_its_examples(kind):
    assert all(examples(kind.weigh.__doc__, label) for label in ("Says", "Does not", "True of"))


@each("Says")
def test_a_claim_holds_of_one_diff_and_not_of_another(kind, text):
    def accused(label):
        return any("claim" in finding.rule for finding in prgate.check(text, diff=diff_for(kind, label)).findings)

    assert (is_read(kind, text), accused("True of"), accused("Refuted by")) == (True, False, True)


@each("Says")
def test_its_negation_is_no_such_claim(kind, text):
    assert not is_read(kind, negated(text))


@each("Does not")
def test_a_near_miss_is_no_such_claim(kind, text):
    assert not is_read(kind, text)


@pytest.mark.parametrize("text", ["Along with the fix come three new tests."])
def test_known_misses(text):
    """The grammar reads no inverted clause. A miss accuses nobody, and the audit is there for it."""
    assert not read_claims(read_markdown(text), "", KINDS)


@pytest.mark.parametrize("name", DOUBTABLE)
def test_a_kind_that_the_hook_does_not_load_never_refutes(name):
    assert "refuted(" not in inspect.getsource(importlib.import_module(kinds_in((name,))[0].weigh.__module__))
