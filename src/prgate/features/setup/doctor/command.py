"""`prgate doctor`."""

from argparse import ArgumentParser, Namespace

from prgate.features.setup.doctor.run import diagnose
from prgate.formats.plain import counted, paint, printable
from prgate.terminal.arguments import add_format
from prgate.terminal.output import show_json, use_colour
from prgate.workspace import Workspace

_COLOURS = {"ok": "green", "off": "dim", "note": "yellow", "unchecked": "blue", "fault": "red"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--online", action="store_true", help="also ask each model and the forge one question")
    add_format(parser)


def run(args: Namespace, workspace: Workspace) -> int:
    found = list(diagnose(workspace, online=args.online))
    faults = sum(entry.state == "fault" for entry in found)
    if args.format == "json":
        show_json({"verdict": "fail" if faults else "pass", "checks": [entry._asdict() for entry in found]})
    else:
        for subject, state, detail, remedy in found:
            print(f"{paint(f'{state:<9}', _COLOURS[state], use_colour())}  {subject:<8}  {printable(detail)}")
            if remedy:
                print(f"{'':<21}{paint(printable(remedy), 'dim', use_colour())}")
        print(f"\n{counted(faults, 'fault') if faults else 'No faults'}.")
    return int(faults > 0)
