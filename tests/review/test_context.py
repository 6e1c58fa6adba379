"""What a critic sees beside the diff."""

import pytest

from prgate.features.review.context.fitting import FLOOR, fit, size_of
from prgate.features.review.context.gathering import gather
from tests.review.desk import CLEAN
from tests.review.trees import diff_of, source_of

RATES = "def night_rate(hour):\n    return 7 if hour > 21 else None\n"
STEPS = "".join(f"    step_{n} = {n}\n" for n in range(12))
BILL = f"def bill(hour):\n    opening_balance = 0\n{STEPS}    return 0\n"
CHANGED = "from rates import night_rate\n" + BILL.replace("return 0", "return night_rate(hour) * 2")


def context_of(base, change):
    return gather(source_of(base | change), diff_of(base, base | change).files, "")


def test_the_prompt_has_the_commits_context_and_nothing_uncommitted(desk):
    before = CHANGED.replace("night_rate(hour) * 2", "0")
    (critic,) = desk.start(base={"rates.py": RATES, "bill.py": before}, change={"bill.py": CHANGED}, a=CLEAN)
    desk.box.write({"rates.py": RATES.replace("7 if", "uncommitted if")})
    desk.text(code=0)
    (prompt,) = critic.prompts
    assert all(part in prompt for part in ("Move the night tariff", "opening_balance", "7 if hour > 21"))
    assert "uncommitted" not in prompt and "defined nowhere" not in prompt


def test_policy_turns_it_off(desk):
    (critic,) = desk.start("context = false", base={"rates.py": RATES}, change={"bill.py": CHANGED}, a=CLEAN)
    desk.text(code=0)
    assert not any(part in critic.prompts[0] for part in ("Move the night tariff", "7 if hour"))


@pytest.mark.parametrize(
    ("base", "change", "name"),
    [
        ({"rates.py": "def day_rate(): ...\n"}, {"bill.py": CHANGED}, "night_rate"),
        ({}, {"bill.py": "total = night_rate(3)\n"}, "night_rate"),
        ({"app/__init__.py": "A = 1\n"}, {"app/bill.py": "from .rates import rate\nrate()\n"}, ".rates"),
        ({"rates.ts": "export const day = 1\n"}, {"bill.ts": "import { night } from './rates.js'\nnight()\n"}, "night"),
    ],
)
def test_a_name_that_is_defined_nowhere(base, change, name):
    (sentence,) = context_of(base, change).undefined
    assert sentence.startswith(f"`{name}`")


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({}, {"bill.py": CHANGED}),  # another project's module
        ({"rates.py": "from tariffs import *\n"}, {"bill.py": CHANGED}),
        ({"rates.py": "def __getattr__(name): ...\n"}, {"bill.py": CHANGED}),
        ({"rates.py": "from tariffs import night_rate\n"}, {"bill.py": CHANGED}),
        ({}, {"bill.py": "def bill(night_rate):\n    return len(night_rate(3))\n"}),
        ({"rates.js": "export * from 'tariffs'\n"}, {"bill.js": "import { night } from './rates'\nnight()\n"}),
        (
            {"rates.js": "export const day = 1\n", "rates.d.ts": "export type Rate = number\n"},
            {"bill.ts": "import type { Rate } from './rates.js'\nlet rate: Rate\n"},
        ),
    ],
)
def test_a_name_that_may_well_exist(base, change):
    assert not context_of(base, change).undefined


@pytest.mark.parametrize("uses", [20, 400])
@pytest.mark.parametrize("room", [None, 0, 1500])
def test_it_never_outweighs_the_diff_or_the_room(uses, room):
    base = {"rates.py": "".join(f"def rate_{n}(hour):\n{STEPS}\n" for n in range(uses))}
    change = {"bill.py": "import rates\n" + "".join(f"total += rates.rate_{n}(hour)\n" for n in range(uses))}
    files = diff_of(base, base | change).files
    fitted = fit(context_of(base, change), files, room)
    added = sum(map(len, fitted.blocks)) + size_of(fitted.files) - size_of(files)
    most = max(FLOOR, size_of(files)) if room is None else room
    assert most * 0.6 <= added <= most
