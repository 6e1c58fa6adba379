"""How triage grows with the queue and with the guide."""

from collections.abc import Iterator

from benchmarks.measuring import Ratio, sandbox, seconds
from tests.support.contributions import GUIDE, fill_queue, triaged
from tests.support.github import FakeGitHub


def measure() -> Iterator[Ratio]:
    first, again = _requests(300)
    yield Ratio("requests to GitHub for 300 PRs, first run", first, "one request", 330)
    yield Ratio("requests to GitHub for 300 PRs, unchanged", again, "one request", 20)
    small, large = _queue(300), _queue(3000)
    yield Ratio("triage of 3,000 PRs, first run", large[0] / small[0], "300 PRs", 12)
    yield Ratio("triage of 3,000 PRs, unchanged", large[1] / small[1], "300 PRs", 12)
    _guide(1)  # compiles the patterns
    yield Ratio("reading a guide of 1 MB", _guide(4000) / _guide(400), "a tenth of it", 15)


def _queue(count: int) -> tuple[float, float]:
    """Seconds for the whole command against a loopback GitHub, with an empty cache and then a full one."""
    with sandbox() as box, FakeGitHub() as hub:
        fill_queue(hub, count)
        box.user_config(hub.config)
        first, second = (seconds(lambda: box.prgate("triage", hub.url, "--format", "html", code=0)) for _ in range(2))
    return first, second


def _requests(count: int) -> tuple[int, int]:
    """With a token, for PRs whose diff, commits and issue are all needed."""
    with sandbox() as box, FakeGitHub() as hub:
        fill_queue(hub, count)
        box.user_config(hub.config)
        box.json("triage", hub.url, env={"FORGE_TOKEN": "t"}, code=0)
        first = len(hub.requests)
        box.json("triage", hub.url, env={"FORGE_TOKEN": "t"}, code=0)
        return first, len(hub.requests) - first


def _guide(copies: int) -> float:
    return seconds(lambda: triaged(GUIDE * copies))
