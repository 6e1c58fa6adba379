"""Guides and pull requests for the triage tests, the benchmark and the screenshot. All are made up."""

from prgate.features.triage.run import triage
from tests.support.diffs import diff_of
from tests.support.forge_server import days_before_now

WELCOME = "# Contributing\n\nWe welcome bug fixes, new features and documentation improvements.\n\n"
GUIDE = f"""{WELCOME}\
Open an issue before you send a pull request for a new feature.

Every commit must carry a `Signed-off-by` line.

We do not accept new themes.

Please add tests for what you change.
"""
SIGNED = "\n\nSigned-off-by: Test <test@example.invalid>"
SAID = "Sailings after midnight were shown on the day before."
CODE = {"src/timetable.py": ("DAY_STARTS = 0\n", "DAY_STARTS = 4\n")}
TESTED = CODE | {"tests/test_timetable.py": "def test_late_sailing():\n    assert DAY_STARTS == 4\n"}


def lines(count):
    return "".join(f"stop_{n} = {n}\n" for n in range(count))


FIX = {"title": "Fix the day of late sailings", "body": SAID, "files": TESTED}
FEATURE = {"title": "Add a calendar export", "body": "Exports a route as iCal.", "files": TESTED}
BIG_FEATURE = FEATURE | {"files": TESTED | {"src/calendar.py": lines(450)}}
TYPO = {"title": "Fix a typo in the README", "body": "Corrects a word.", "files": {"README.md": ("fery\n", "ferry\n")}}
THEME = {"title": "Add a harbour theme", "body": "A theme in blue.", "files": {"themes/harbour.css": "a {}\n"}}


def triaged(guide, pr=FIX, **changes):
    pr = pr | changes
    return triage(pr.pop("title"), pr.pop("body"), diff=diff_of(pr.pop("files")), contributing=guide, **pr)


def fill_queue(hub, count):
    """PRs that each cost the most requests that GUIDE can ask for: the diff, the commits and an issue."""
    hub.set_files({"CONTRIBUTING.md": GUIDE})
    for number in range(1, count + 1):
        hub.add_issue(100_000 + number)
        body = f"Exports route {number} as iCal.\n\nCloses #{100_000 + number}"
        hub.add_pull(number, **FEATURE | {"body": body}, commits=(f"Export route {number}{SIGNED}",))


def fill_showcase(hub):
    """A small queue with a PR or more in every group."""
    hub.set_files({"CONTRIBUTING.md": GUIDE})
    hub.add_issue(180)
    manifest = {"requirements.txt": ("httpx\n", "httpx\nicalendar\n")}
    bundle = {"title": "Fix fare rounding and restyle the map", "body": "Two unrelated changes: fares and the map."}
    pulls = {
        214: FIX | {"labels": ("bug",)},
        209: TYPO | {"labels": ("docs",)},
        198: FEATURE | {"title": "Add tide warnings to the board", "body": "Warns of low tides.\n\nCloses #180"},
        211: FIX | {"title": "Fix the fare for bicycles", "files": {"src/fares.py": lines(18)}},
        212: FIX | {"title": "Fix the winter timetable", "body": f"{SAID} Added unit tests.", "files": CODE},
        205: FEATURE | {"files": TESTED | manifest | {"src/calendar.py": lines(140)}, "labels": ("enhancement",)},
        202: bundle | {"files": TESTED | {"web/map.css": lines(64)}},
        207: FIX | {"title": "Fix a crash on cancelled routes", "commits": ("Skip cancelled routes",)},
        193: THEME,
        216: TYPO | {"title": "Update README.md", "body": "", "commits": ("Update README.md",)},
    }
    for number, pr in pulls.items():
        own = {"commits": (pr["title"] + SIGNED,), "author": f"example-{number % 7 + 1}"}
        tested = {f"tests/test_{number}.py" if "tests/" in path else path: text for path, text in pr["files"].items()}
        hub.add_pull(number, **own | pr | {"files": tested}, created_at=days_before_now(220 - number))
    hub.add_pull(217, draft=True)
    hub.add_pull(218, association="OWNER")


def fill_second_day(hub):
    """The showcase once maintainers have been through it: reviews, checks, a conflict, rivals and an advert."""
    fill_showcase(hub)
    advert = {"README.md": ("# Ferry\n", "# Ferry\n[Best odds](https://odds.example)\n")}
    pulls = {
        186: FIX | {"title": "Fix the harbour clock in summer", "files": TESTED | {"src/clock.py": lines(9)}},
        190: FIX | {"title": "Fix seat counts on the night boat", "files": TESTED | {"src/seats.py": lines(30)}},
        195: FIX | {"title": "Fix the sort order of stops", "files": TESTED | {"src/stops.py": lines(4)}},
        213: FEATURE | {"title": "Show low tides on the board", "body": "Shows the tide.\n\nFixes #180"},
        215: {"title": "Add a link to the docs", "body": "Adds a useful resource.", "files": advert},
    }
    for number, pr in pulls.items():
        own = {"commits": (pr["title"] + SIGNED,), "author": f"example-{number % 4 + 10}"}
        hub.add_pull(number, **own | pr, created_at=days_before_now(220 - number))
    hub.act(186, "approve", "keeper", days_ago=2)
    hub.act(190, "request", "keeper", days_ago=5)
    hub.pulls[195].conflicts = True
    for number in (186, 198, 214):
        hub.pulls[number].checks = {"tests": "success"}
