"""`prgate rules`."""

import sys
from argparse import ArgumentParser, Namespace

from prgate.features.setup.explain import report
from prgate.rules.catalog import all_rules, find_rule
from prgate.rules.team_patterns import team_rules
from prgate.terminal.arguments import add_format
from prgate.terminal.output import show_json, use_colour
from prgate.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="ID", help="explain this rule")
    add_format(parser, ("text", "json", "markdown"))


def run(args: Namespace, workspace: Workspace) -> int:
    policy = workspace.working_rules().policy
    team = team_rules(policy)
    rules = [find_rule(args.rule, *team)] if args.rule else [*all_rules(), *team]
    if args.format == "json":
        entries = [report.as_json(rule, policy) for rule in rules]
        show_json(entries[0] if args.rule else entries)
    elif args.format == "markdown":
        sys.stdout.write(report.as_markdown(rules, policy))
    elif args.rule:
        sys.stdout.write(report.explained(rules[0], policy, colour=use_colour()))
    else:
        sys.stdout.write(report.listed(rules, policy, colour=use_colour()))
    return 0
