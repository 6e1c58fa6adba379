"""What `prgate prove` adds to the same test runs made by hand, on a suite of some seconds."""

from collections.abc import Iterator

from benchmarks.measuring import Ratio, sandbox, seconds
from tests.support.proving import NEW, OLD, prove, python_project, sides

_PAIRS = 3
_SLOW_TESTS = """
import pytest, tariff

@pytest.mark.parametrize("meter", range(30))
def test_night(meter):
    assert sum(hour % 24 for hour in range(2_000_000)) and tariff.NIGHT_STARTS {check}
"""
_ZONES = {f"src/zones/zone_{n}.py": f"RATE = {n}\n" * 50 for n in range(500)}


def measure() -> Iterator[Ratio]:
    # By hand there is no canary, so that run counts as prgate's own cost.
    yield _against_hand("tests that pin the change", "== 22", "fails", [NEW, OLD, OLD])
    yield _against_hand("tests that pass without it", "> 0", "passes", [NEW, OLD])


def _against_hand(name: str, check: str, base: str, sources: list[str]) -> Ratio:
    with sandbox() as box:
        python_project(box, _SLOW_TESTS.format(check=check), base=_ZONES)

        def by_hand() -> None:
            for source in sources:
                box.write({"src/tariff.py": source})
                box.run(".venv/bin/pytest", "tests/test_tariff.py", env={"PYTHONDONTWRITEBYTECODE": "1"})

        def by_prgate() -> None:
            assert sides(prove(box, "--", ".venv/bin/pytest")) == ("pass", base)

        pairs = [(seconds(by_prgate), seconds(by_hand)) for _ in range(_PAIRS)]
    own, hand = map(min, zip(*pairs, strict=True))
    return Ratio(f"prove, {name}", own / hand, f"the same {len(sources)} runs by hand, {hand:.1f} s", 1.3)
