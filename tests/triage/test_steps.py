"""The examples in each step's docstring."""

import pytest

from prgate.features.triage.guide.model import Page
from prgate.features.triage.guide_reader import read_guide
from prgate.features.triage.steps.catalog import STEPS
from tests.support.english import examples, negated


def labelled(label):
    return [(name, text) for name, step in STEPS.items() for text in examples(step.read.__doc__, label)]


def asks(name, text):
    return bool(read_guide([Page("G.md", text)]).asking(name))


@pytest.mark.parametrize("label", ["Asks", "Does not"])
def test_every_step_has_examples(label):
    assert {name for name, _ in labelled(label)} == set(STEPS)


@pytest.mark.parametrize(("name", "text"), labelled("Asks"))
def test_a_demand_is_read_and_its_negation_is_not(name, text):
    assert asks(name, text)
    assert not asks(name, negated(text))


@pytest.mark.parametrize(("name", "text"), labelled("Does not"))
def test_a_near_miss_is_no_demand(name, text):
    assert not asks(name, text)
