"""A Record behaves as the NamedTuple that type checkers take it for."""

import copy
import pickle
from typing import NamedTuple, get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.core.record import Record


class Fare(Record):
    zone: int
    pence: int
    note: str = ""
    night: bool = False


class StandardFare(NamedTuple):
    zone: int
    pence: int
    note: str = ""
    night: bool = False


NAMED = st.dictionaries(st.sampled_from([*StandardFare._fields, "cls", "other"]), st.integers())


def outcome(action, *values, **named):
    try:
        made = action(*values, **named)
    except (TypeError, ValueError):
        return "refused"
    return tuple(made), hash(made), made._asdict(), made.zone, made.night, repr(made).removeprefix("Standard")


@given(st.lists(st.integers(), max_size=5), NAMED)
def test_it_is_made_from_the_same_arguments(values, named):
    assert outcome(Fare, *values, **named) == outcome(StandardFare, *values, **named)


@given(NAMED)
def test_it_takes_the_same_replacements(changes):
    assert outcome(Fare(1, 2)._replace, **changes) == outcome(StandardFare(1, 2)._replace, **changes)


def test_it_declares_the_same_fields():
    for name in ("_fields", "_field_defaults", "__match_args__"):
        assert getattr(Fare, name) == getattr(StandardFare, name)
    assert get_type_hints(Fare) == get_type_hints(StandardFare)


@pytest.mark.parametrize("name", ["zone", "other"])
def test_it_is_frozen(name):
    with pytest.raises(AttributeError):
        setattr(Fare(1, 2), name, 3)


def test_it_survives_copying():
    fare = Fare(1, 2, night=True)
    assert repr(copy.deepcopy(fare)) == repr(pickle.loads(pickle.dumps(fare))) == repr(fare)


def test_a_subclass_keeps_the_fields():
    class DayFare(Fare):
        pass

    assert repr(DayFare(1, 2)._replace(pence=3)) == "DayFare(zone=1, pence=3, note='', night=False)"
