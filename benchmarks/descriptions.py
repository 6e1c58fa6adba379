"""Throughput in a batch, and how cost grows with a description of awkward shape."""

import json
from collections.abc import Iterator
from functools import partial

import prgate
from benchmarks.measuring import Ratio, fastest, peak_bytes, sandbox
from benchmarks.start_up import DESCRIPTION
from tests.support.diffs import diff_of

_SHAPES = (
    "](", "![", "> ", "*a ", "`", "<!--", "(", "- [x] ", "- [x] a\n", "adds `a` and ", "a/", "a_", "a.", "a. ", " — ",
    "🎉 ", ":a", "# a\n", "|a", "<b ", "I ran the ", "verified with ", "Added tests. ", "AI helped ", "a\n", "www.",
    "Written with AI\n", "<!-- prgate-ignore: emoji -- a -->\n",
)  # fmt: skip
_DIFF = diff_of({"src/loans.py": ("DAYS = 14\n", "LOAN_DAYS = 21\n")})


def measure() -> Iterator[Ratio]:
    with sandbox() as box:
        row = json.dumps({"id": 1, "body": DESCRIPTION.read_text(), "diff": _DIFF}) + "\n"
        box.write({f"{count}.jsonl": row * count for count in (1, 200, 2000)})
        one, some, many = (
            fastest(partial(box.prgate, "check", "--jsonl", f"{n}.jsonl", code=0)) for n in (1, 200, 2000)
        )
    yield Ratio("2,000 rows in a batch", many / one, "one row")
    yield Ratio("2,000 rows in a batch", many / some, "200 rows", 12)

    def check(shape: str, size: int) -> object:
        return prgate.check((shape * size)[:size], diff=_DIFF, profile="strict")

    check("".join(_SHAPES), 2000)
    # The allowance is a plain description's cost, so that a shape which costs next to nothing is not judged on noise.
    plain = partial(check, DESCRIPTION.read_text(), 6_500)
    for name, cost in (("time", fastest), ("memory", peak_bytes)):
        floor = cost(plain)
        growth = {s: cost(partial(check, s, 65_000)) / (cost(partial(check, s, 6_500)) + floor) for s in _SHAPES}
        worst = max(growth, key=growth.__getitem__)
        yield Ratio(f"{name} for 65,000 characters of {worst[:14]!r}", growth[worst], "a tenth of it", 12)
