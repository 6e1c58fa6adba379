"""`prgate init`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from prgate.features.check.rules.checklist.presets import PRESETS
from prgate.features.setup.init.run import start
from prgate.features.setup.init.starter_policy import Survey
from prgate.formats.plain import printable
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--deliverables", choices=PRESETS, help="also require this set of checklist items, and add them to the template"
    )
    parser.add_argument("--dry-run", action="store_true", help="print the policy, and write nothing")


def run(args: Namespace, workspace: Workspace) -> int:
    survey, policy, changes = start(workspace, PRESETS.get(args.deliverables, ()), write=not args.dry_run)
    if args.dry_run:
        sys.stdout.write(policy)
        return 0
    for line in (*_found(survey), *changes, "", "Next:", *_next_steps(survey)):
        print(printable(line))
    return 0


def _found(survey: Survey) -> Iterator[str]:
    things = {
        "template": survey.templates,
        "guide": [page.path for page in survey.guide.pages] if survey.guide else [],
        "changelog": survey.changelog,
        "bots": survey.bots,
        "agents": survey.agents,
        "CI": survey.ci,
        "tests": [" ".join(survey.test_command)] if survey.test_command else [],
    }
    yield from (f"found {thing}: {', '.join(names)}" for thing, names in things.items() if names)


def _next_steps(survey: Survey) -> Iterator[str]:
    offer = {"prgate guide --prompt": "have your agent (or --model NAME) turn the guide into checks for CI and hooks"}
    steps = (offer if survey.guide else {}) | {
        "prgate calibrate": "see what this policy would have said about past pull requests",
        f"prgate install {' '.join(survey.agents) or 'claude'}": "check an agent's description before it opens a PR",
        f"prgate install git {' '.join(survey.ci) or 'github'} --source URL": "check on every push, and in CI",
    }
    width = max(map(len, steps))
    yield from (f"  {command:<{width}}  {purpose}" for command, purpose in steps.items())
    yield "Then commit the policy and merge it: CI reads it from the base branch."
