"""What the push hook adds to a push: with a forge that answers at once, and with one that never does."""

import sys
from collections.abc import Iterator

from benchmarks.measuring import Ratio, fastest, sandbox, seconds
from tests.support.doors import CHANGELOG, open_ticked_pull
from tests.support.github import FakeGitHub


def measure() -> Iterator[Ratio]:
    with sandbox() as box, FakeGitHub() as github:
        pull = open_ticked_pull(box, github, CHANGELOG)
        refs = f"refs/heads/feature {pull.head_commit} refs/heads/feature {'0' * 40}\n"

        def hook(expected: str) -> None:
            done = box.prgate("hook", "pre-push", "origin", github.url, stdin=refs, code=0)
            assert expected in done.stdout + done.stderr, done

        bare = fastest(lambda: box.run(sys.executable, "-c", "pass"), 10)
        yield Ratio("push hook, forge on loopback", fastest(lambda: hook("pass: ")) / bare, "interpreter start-up")
        github.hangs = True
        yield Ratio("push hook, forge hangs", seconds(lambda: hook("did not answer in time")), "one second", 5)
