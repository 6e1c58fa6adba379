"""The policy that `prgate init` writes: short, commented, and only what this repository gives a reason for."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prgate.core.policy import Deliverable
from prgate.features.triage.guide.model import Guide


class Survey(NamedTuple):
    """What a look at the repository found. `changelog_globs` are places that the usual layouts do not cover."""

    templates: Sequence[str] = ()
    guide: Guide | None = None
    changelog: Sequence[str] = ()
    changelog_globs: Sequence[str] = ()
    bots: Sequence[str] = ()
    release_branches: Sequence[str] = ()
    agents: Sequence[str] = ()
    ci: Sequence[str] = ()
    test_command: Sequence[str] = ()


def starter_policy(survey: Survey, deliverables: Sequence[Deliverable] = ()) -> str:
    tables = [*_tables(survey), *(map(deliverable_table, deliverables) if deliverables else _changelog_offer(survey))]
    return "\n\n".join(tables) + "\n"


def deliverable_table(item: Deliverable) -> str:
    values = {key.replace("_", "-"): v for key, v in item._asdict().items() if v != item._field_defaults.get(key)}
    return "\n".join(["[[deliverables]]", *(f"{key} = {_toml(value)}" for key, value in values.items())])


def _tables(survey: Survey) -> Iterator[str]:
    yield (
        "# prgate's policy. `prgate rules` lists the rules; `prgate calibrate` replays them over past pull requests.\n"
        'profile = "standard"  # blocks plain faults and advises on style; "strict" blocks on style too'
    )
    yield '[rules]  # block, warn or off; beats the profile\n# tick-not-in-diff = "block"'
    if survey.guide and survey.guide.asks_ai_disclosure:
        cited = survey.guide.asking("ai-disclosure")[0].citation
        yield (
            f"# {_toml(cited.path)[1:-1]} asks for AI use to be disclosed (line {cited.line}). The agent hook holds "
            "agents to it,\n# and `prgate check --profile strict --fix` adds this line.\n"
            '[rules.ai-disclosure-missing]\ntext = "An AI assistant helped write this change."'
        )
    exempt = {"authors": survey.bots, "branches": survey.release_branches}
    if lines := [f"{key} = {_toml(values)}" for key, values in exempt.items() if values]:
        yield "\n".join(["[exempt]  # pull requests that your tools write", *lines])
    if survey.changelog_globs:
        yield f"[paths]\nchangelog = {_toml(survey.changelog_globs)}"
    if survey.test_command:
        yield (
            f"[prove]  # only `prgate prove` runs this\ncommand = {_toml(survey.test_command)}\n"
            "# required = true  # a description may say that tests pass only after such a run"
        )
    if survey.guide and not survey.guide.names_focus_areas:
        yield (
            "[triage]  # the guide names no focus areas, so an unclear topic is not held against a pull request\n"
            "unclear-needs-discussion = false"
        )


def _changelog_offer(survey: Survey) -> Iterator[str]:
    if survey.changelog:
        table = deliverable_table(Deliverable("Changelog entry", tuple(survey.changelog), "no changelog needed"))
        lines = ["To have every pull request answer for the changelog, uncomment this.", *table.split("\n")]
        yield "\n".join(f"# {line}" for line in lines)


def _toml(value: object) -> str:
    """A value as TOML, which writes strings, lists and booleans as JSON does."""
    return json.dumps(value, ensure_ascii=False)
