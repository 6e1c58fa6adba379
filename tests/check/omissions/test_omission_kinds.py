"""The examples in each kind's docstring."""

import pytest

import prgate
from prgate.features.check.rules.omissions.kinds import KINDS
from tests.support.diffs import diff_of
from tests.support.english import examples, negated

every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.is_mentioned.__name__)


def given(kind, label):
    return examples(kind.is_mentioned.__doc__, label)


def each(label):
    cases = [pytest.param(kind, text, id=text) for kind in KINDS for text in given(kind, label)]
    return pytest.mark.parametrize(("kind", "text"), cases)


def files_of(kind):
    files = {}
    for path, _, change in (text.partition(": ") for text in given(kind, "Diff")):
        files[path] = tuple(side.strip() or None for side in change.split("=>"))
    return files


def findings(kind, text=""):
    body = "\n\n".join(["Loans renew.", *given(kind, "Given"), text])
    code = {} if kind.does.startswith("only adds") else {"library/loans.py": ("a = 1\n", "a = 2\n")}
    diff = diff_of(code | files_of(kind))
    return [finding for finding in prgate.check(body, diff=diff).findings if finding.rule == "unmentioned-change"]


@every_kind
def test_the_finding_names_its_file_and_offers_a_line_that_mends_it(kind):
    assert given(kind, "Says")
    assert given(kind, "Does not")
    (finding,) = findings(kind)
    assert kind.does.partition("{")[0] in finding.message
    assert finding.files == (next(iter(files_of(kind))),)
    assert not findings(kind, finding.fix.partition('"')[2])


@each("Says")
def test_a_mention_is_enough(kind, text):
    assert not findings(kind, text)


@every_kind
def test_the_denial_of_a_mention_is_none(kind):
    assert findings(kind, negated(given(kind, "Says")[0]))


@each("Does not")
def test_a_near_miss_is_no_mention(kind, text):
    assert findings(kind, text)
