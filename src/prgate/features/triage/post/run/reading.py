"""Finds and triages the pull requests to post on: one, a queue, or those of a CI run."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from prgate.ci.runs import commit_of_earlier_run, find_run
from prgate.ci.signs import in_ci
from prgate.core.activity import ListedPull
from prgate.core.errors import PrgateError
from prgate.core.forge import Pull
from prgate.core.policy import PostPolicy
from prgate.features.triage.formats.outline import partial_notice
from prgate.features.triage.result import Triage
from prgate.features.triage.run import triage_candidate
from prgate.features.triage.run.cache import default_path
from prgate.features.triage.run.forge import as_it_stands, forge_standard, read_activity, read_candidate
from prgate.features.triage.run.queue import QueueOptions, QueueProgress, reason_to_skip, triage_queue
from prgate.forges.interface import Forge
from prgate.workspace import Workspace


class Triaged(NamedTuple):
    triage: Triage
    pull: Pull
    policy: PostPolicy


class Reading(NamedTuple):
    """`gaps` says what could not be read."""

    pulls: tuple[Triaged, ...]
    notes: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()


def read_queue(workspace: Workspace, forge: Forge, model: str | None, progress: QueueProgress) -> Reading:
    """A queue goes by the default branch. Those with another base are read again, as a run on one of them would."""
    project = forge.project
    options = QueueOptions(model=model, cache_file=default_path(project), is_report=False)
    queue, standard, pulls = triage_queue(workspace, project, options, progress)
    policy = standard.rules.policy.post
    triaged = tuple(Triaged(one, pulls[one.heading.number or 0], policy) for one in queue.triaged)
    bases = {one.pull.base_branch for one in triaged}
    other_bases = {base for base in bases if forge.tip(base) != forge.tip()}
    elsewhere = [one.pull for one in triaged if one.pull.base_branch in other_bases and not one.triage.error]
    again = {one.pull.number: one for one in read_pulls(workspace, forge, elsewhere, model, as_a_queue=False).pulls}
    triaged = tuple(again.get(one.pull.number, one) for one in triaged)
    unread = (f"#{one.heading.number} could not be read: {one.error}" for one in queue.triaged if one.error)
    return Reading(triaged, standard.notes, tuple(filter(None, (*unread, partial_notice(queue)))))


def read_pulls(
    workspace: Workspace, forge: Forge, pulls: Iterable[Pull], model: str | None, *, as_a_queue: bool
) -> Reading:
    """With `as_a_queue`, those are left out that a queue leaves out."""
    triaged, notes = [], []
    for pull in pulls:
        standard = forge_standard(workspace, forge, pull.base_branch, None)
        if pull.state != "open":
            notes.append(f"#{pull.number} is {pull.state}, so it is left alone.")
        elif as_a_queue and (reason := reason_to_skip(pull, standard, ())):
            notes.append(f"#{pull.number} is left alone, as in a queue ({reason}).")
        else:
            candidate = read_candidate(forge, ListedPull(pull), standard, for_model=bool(model))
            triage = triage_candidate(workspace, candidate, model)
            triage = as_it_stands(triage, pull, read_activity(forge, ListedPull(pull)))
            triaged.append(Triaged(triage, pull, standard.rules.policy.post))
            notes += standard.notes
    return Reading(tuple(triaged), tuple(notes))


def need_a_ci_run() -> None:
    if not in_ci(os.environ):
        raise PrgateError("nothing was named to post on", "give a pull request, a repository, or . for this clone's")


def pulls_of_this_run(forge: Forge) -> list[Pull]:
    """From the forge's own list, which also tells who is a maintainer. Nothing that a fork wrote is believed."""
    run, commit = find_run(os.environ), commit_of_earlier_run(os.environ)
    if not (run or commit):
        raise PrgateError("this CI run is not about a pull request", "name one, or a repository for its queue")
    number = run.pull.number if run else 0
    return [pull for pull in forge.open_pulls() if pull.number == number or (commit and pull.head_commit == commit)]
