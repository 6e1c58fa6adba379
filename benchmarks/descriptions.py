"""Throughput in a batch, and how cost grows with a description of awkward shape."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import count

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
        text = DESCRIPTION.read_text()
        rows = [json.dumps({"id": n, "body": f"{text}\nFixes #{n}\n", "diff": _DIFF}) + "\n" for n in range(2000)]
        box.write({f"{size}.jsonl": "".join(rows[:size]) for size in (1, 200, 2000)})
        one, some, many = (
            fastest(partial(box.prgate, "check", "--jsonl", f"{n}.jsonl", code=0)) for n in (1, 200, 2000)
        )
    yield Ratio("2,000 rows in a batch", many / one, "one row")
    yield Ratio("2,000 rows in a batch", many / some, "200 rows", 12)

    runs = count()

    def check(shape: str, size: int) -> object:
        # No two texts are the same, since the last one read is remembered.
        return prgate.check(f"{(shape * size)[:size]} {next(runs)}", diff=_DIFF, profile="strict")

    for shape in _SHAPES:
        check(shape, 200)
    # Four times the text costs four times as much when growth is linear, and sixteen when it is quadratic.
    for name, cost in (("time", fastest), ("memory", peak_bytes)):
        growth = {s: cost(partial(check, s, 64_000)) / cost(partial(check, s, 16_000)) for s in _SHAPES}
        worst = max(growth, key=growth.__getitem__)
        yield Ratio(f"{name} for 64,000 characters, worst at {worst[:8]!r}", growth[worst], "16,000", 8)
