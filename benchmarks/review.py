"""The panel runs side by side, the gate's cost does not grow with the ledger, and context is cheap."""

import json
from collections.abc import Iterator
from itertools import count

from benchmarks.measuring import Ratio, fastest, sandbox
from prgate.core.policy import ReviewPolicy
from prgate.core.user_settings import ModelSettings
from prgate.features.review.context.fitting import Fitted, fit, size_of
from prgate.features.review.context.gathering import gather
from prgate.features.review.evidence import CriticAnswer, Remark, Reviewed
from prgate.features.review.quorum import Panel
from prgate.features.review.run import ledger
from prgate.features.review.run.marker import read_result
from prgate.features.review.run.source import source_at
from prgate.git import Repository
from prgate.store.database import Database
from tests.support.models import Act, Models

CRITIC_SECONDS = {"a": 2, "b": 3, "c": 4, "d": 5}


def measure() -> Iterator[Ratio]:
    slowest = max(CRITIC_SECONDS.values())
    yield Ratio("review, four critics, whole process", _panel_seconds() / slowest, f"the slowest ({slowest} s)", 1.2)
    small, large = _gate_seconds(100), _gate_seconds(100_000)
    yield Ratio("review clear, 100,000 ledger rows", large[0] / small[0], "100 rows", 2)
    yield Ratio("the gate's reading and decision alone, 100,000 rows", large[1] / small[1], "100 rows", 2)
    took, share = _context(25_000)
    yield Ratio("context for a diff of 15 files, among 25,000", took, "one second", 1)
    yield Ratio("its characters", share, "the diff's", 1)


def _context(files: int) -> tuple[float, float]:
    """From git. Each changed file calls imported functions, and methods that are found by their names alone."""
    with sandbox() as box:
        module = (
            "class Store{0}:\n    def load_item_{0}(self):\n        return {0}\n\n\ndef rate_{0}():\n    return {0}\n"
        )
        box.write({f"app/p{n % 250}/m{n}.py": module.format(n) for n in range(files)})
        box.git("init", "-q")
        box.git("add", "-A")
        base = box.commit({"app/__init__.py": ""})
        use = "from app.p{1}.m{0} import rate_{0}\ntotal = rate_{0}() + store.load_item_{2}()\n"
        uses = [use.format(n, n % 250, n + 1) for n in range(0, files - 1, files // 300)]
        head = box.commit({f"app/p{n}/bill.py": "".join(uses[n::15]) for n in range(15)})
        repository = Repository(str(box.repo))
        diff = repository.diff(base, head).files

        def build() -> Fitted:
            return fit(gather(source_at(repository, head), diff, ""), diff, None)

        fitted = build()
        return fastest(build), (sum(map(len, fitted.blocks)) + size_of(fitted.files)) / size_of(diff) - 1


def _panel_seconds() -> float:
    with sandbox() as box:
        box.start_feature({"prgate.toml": f"[review]\ncritics = {json.dumps(list(CRITIC_SECONDS))}\nquorum = 4\n"})
        models = Models(box)
        for name, seconds in CRITIC_SECONDS.items():
            models.define(name, Act(f"sleep {seconds}; echo '{json.dumps({'findings': []})}'"))
        hours = count()

        def review_a_new_diff() -> None:
            box.commit({"src/tariff.py": f"NIGHT_STARTS = {next(hours)}\n"})
            box.prgate("review", code=0)

        return fastest(review_a_new_diff, runs=2)


def _gate_seconds(rows: int) -> tuple[float, float]:
    """The whole command, and the gate alone. A tenth of the rows are earlier rounds of the very same branch."""
    with sandbox() as box:
        box.start_feature({"prgate.toml": '[review]\ncritics = ["a"]\n'})
        box.prgate("install", "git", code=0)
        box.git("push", "-q", "origin", "feature")
        state = Database(str(box.repo / ".git/prgate/state.sqlite3"))
        with state.writing() as db:
            for n in range(rows // 2):
                branch = f"topic-{n // 5}" if n % 10 else "feature"
                old = Reviewed(branch, f"{n:040x}", "origin/main", f"{n:064x}")
                severity = "critical" if n % 10 else "suggestion"
                ledger.add_finding(db, old, "a", Remark(severity, "src/tariff.py", 1, "The hour is wrong."))
                ledger.add_outcome(db, old, CriticAnswer("a", "full"), {})
        panel = Panel(ReviewPolicy(("a",)), {"a": ModelSettings("command")})
        subject = Reviewed("feature", f"{0:040x}", "origin/main", f"{0:064x}", history=(f"{0:040x}",))

        def gate() -> None:
            with state.reading() as db:
                read_result(db, panel, subject, subject.commit)

        return fastest(lambda: box.prgate("review", "clear", code=14), runs=7), fastest(gate, runs=200)
