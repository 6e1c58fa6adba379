"""How a check grows with its diff, from the patch's text to the report."""

from collections.abc import Iterator
from functools import partial

import prgate
from benchmarks.measuring import Ratio, fastest, peak_bytes
from tests.support.diffs import diff_of

# False claims of every kind, since refuting one takes a look at every file.
BODY = """Loans renew by themselves. Added tests and updated the docs, the README and the changelog.

- Adds a migration and a CI job
- Created `library/renewals.py`
- Added `RenewalPolicy`, and removed the `extend_loan` helper
- Bump `arrow` to 1.3.0

Docs only. No new dependencies.
"""


def patch(files: int) -> str:
    changes = {}
    for number in range(files):
        if number % 10:
            old = "".join(f"value_{number}_{line} = load({line})\n" for line in range(20))
            changes[f"part{number}/loans.py"] = (old, old.replace("load(1", "fetch(1"))
        else:
            changes[f"part{number}/Cargo.toml"] = ("[dependencies]\n", f'[dependencies]\ncrate{number} = "1.0"\n')
    return diff_of(changes)


def measure() -> Iterator[Ratio]:
    small, large = (partial(prgate.check, BODY, diff=patch(files)) for files in (300, 3000))
    small()  # imports and patterns are paid for once
    yield Ratio("a diff of 3,000 files, time", fastest(large) / fastest(small), "300 files", 12)
    yield Ratio("a diff of 3,000 files, memory", peak_bytes(large) / peak_bytes(small), "300 files", 12)
