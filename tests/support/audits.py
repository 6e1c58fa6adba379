"""Replies to the audit, for the sandbox's change to the night tariff."""

import json

from tests.support.sandbox import GOOD

TRUE = {"verdict": "supported", "path": "src/tariff.py", "shows": "NIGHT_STARTS = 22"}
FALSE = {"verdict": "false", "material": True, "why": "No day is treated differently.", "lacks": "holiday"}
HOLIDAYS = GOOD + "\nHolidays keep the old hour.\n"


def reply(*answers, omitted=()):
    return {"statements": [{"n": n, **answer} for n, answer in enumerate(answers, 1)], "omitted": list(omitted)}


def answer(box, command, *answers, code, flags=(), omitted=(), **more):
    """Asks for the prompt and gives the reply on standard input, as the calling agent would."""
    words = [*command.split(), "body.md"]
    asked = box.json(*words, *(flag for flag in flags if flag != "--apply"), "--prompt", code=0)
    given = reply(*answers, omitted=omitted) | {"id": asked["id"], **more}
    return box.json(*words, *flags, "--verdict", "-", stdin=json.dumps(given), code=code)
