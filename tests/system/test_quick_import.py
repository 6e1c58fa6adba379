"""The quick finder loads what Python would, and stands aside for all else."""

import compileall
import os
import sys
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from prgate.system.quick_import import QuickFinder

RUN = """
import sys
from importlib.resources import files
from importlib.util import cache_from_source
from prgate.system.quick_import import QuickFinder
sys.path.insert(0, sys.argv[1])
sys.meta_path.insert(0, QuickFinder(sys.argv[1] + "/shop", cache_from_source(sys.argv[1] + "/shop/__init__.py")))
from shop.till import rates
print(rates.RATE, type(rates.__loader__).__name__, rates.__file__, (files("shop.till") / "note.txt").read_text())
"""


@pytest.fixture
def rates(tmp_path):
    till = tmp_path / "shop/till"
    till.mkdir(parents=True)
    for path, text in {"../__init__.py": "", "__init__.py": "", "rates.py": "RATE = 1\n", "note.txt": "kept"}.items():
        (till / path).write_text(text)
    compileall.compile_dir(tmp_path / "shop", quiet=1)
    return till / "rates.py"


def imported(box, rates):
    return box.run(sys.executable, "-c", RUN, str(rates.parents[2])).stdout.split()


def found(rates):
    shop = rates.parents[1]
    return QuickFinder(str(shop), cache_from_source(shop / "__init__.py")).find_spec("shop.till.rates")


def test_fresh_bytecode_is_taken(box, rates):
    assert imported(box, rates) == ["1", "_Loaded", str(rates), "kept"]


@pytest.mark.parametrize(("text", "later"), [("RATE = 2\n", 5), ("RATE = 2 \n", 0)], ids=["newer", "longer"])
def test_an_edited_source_wins(box, rates, text, later):
    written = rates.stat().st_mtime
    rates.write_text(text)
    os.utime(rates, (written + later, written + later))
    assert imported(box, rates)[:2] == ["2", "SourceFileLoader"]


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"\0" + data[1:], lambda data: data[:20]])
def test_spoilt_bytecode_is_left_to_python(rates, spoil):
    assert found(rates)
    bytecode = Path(cache_from_source(rates))
    bytecode.write_bytes(spoil(bytecode.read_bytes()))
    assert found(rates) is None


def test_bytecode_without_its_source_is_no_module(rates):
    rates.unlink()
    assert found(rates) is None
