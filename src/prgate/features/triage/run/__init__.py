"""Triage of one pull request: a `--jsonl` row, the local branch, or one on a forge."""

from typing import NamedTuple

from prgate.core.errors import PrgateError
from prgate.core.forge import ForgeError
from prgate.core.report import Skipped
from prgate.descriptions.fill import fill
from prgate.features.triage.answers import answers_by_rules
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Guide, Page
from prgate.features.triage.guide_reader import read_guide
from prgate.features.triage.question import TriageReply, answers_from, guide_to_ask_about, learn_answers, question_about
from prgate.features.triage.result import Contribution, Headline, Triage
from prgate.features.triage.run.guide import guide_in, guide_in_file, owners_guide
from prgate.features.triage.verdict import decide
from prgate.forges.interface import HURRIED
from prgate.system.files import TEXT_LIMIT, WorkingTree
from prgate.workspace import HouseRules, Workspace
from prgate.workspace.ask import ask_or_fail, find_model, prompt_room
from prgate.workspace.batch import Row
from prgate.workspace.change import Change, particulars_in_git
from prgate.workspace.forge import open_forge, remote_projects
from prgate.workspace.guide_sources import notes_on_sources


class Standard(NamedTuple):
    """What a project holds its pull requests to."""

    guide: Guide | None
    rules: HouseRules
    notes: tuple[str, ...] = ()

    def candidate(self, pr: Contribution) -> Candidate:
        return Candidate(pr, self.guide, self.rules.policy, self.rules.templates)


def triage(
    title: str,
    body: str | None,
    *,
    diff: str,
    contributing: str | None,
    commits: list[str] | None = None,
    labels: list[str] | None = None,
    template: str | None = None,
    config: str | None = None,
) -> Triage:
    """Triage a pull request against the text of a contributing guide, by rules alone.

    `commits` holds whole messages; without them, steps such as a sign-off are listed under `skipped`.
    """
    row = {"title": title, "body": body, "diff": diff, "contributing": contributing, "commits": commits}
    row |= {"labels": labels, "template": template, "config": config}
    workspace = Workspace()
    return triage_candidate(workspace, candidate_in_row(Row(row, workspace)))


def triage_candidate(workspace: Workspace, candidate: Candidate, model: str | None = None) -> Triage:
    """With no guide and no `ask` record, no model is asked. A model that gives no answer is an error."""
    guide = guide_to_ask_about(candidate)
    if not (model and guide):
        return decide(candidate, answers_by_rules(candidate))
    answer = ask_or_fail(workspace, model, lambda room: question_about(candidate, guide, room)[0])
    _, left_out = question_about(candidate, guide, prompt_room(find_model(workspace, answer.model)))
    return triage_by_reply(candidate, guide, answer.value, answer.model, left_out)


def triage_by_reply(
    candidate: Candidate, guide: Guide, reply: TriageReply, by: str, left_out: tuple[Skipped, ...]
) -> Triage:
    learn_answers(reply, candidate)
    answers = answers_from(reply, by, candidate, guide, answers_by_rules(candidate))
    return decide(candidate, answers._replace(skipped=answers.skipped + left_out))


def candidate_in_row(row: Row, guide: Guide | None = None) -> Candidate:
    """`guide` serves rows that have no `contributing` key."""
    diff = row.diff()
    if diff is None:
        raise PrgateError("the row has no 'diff'", "give the pull request's unified diff under that key")
    if "contributing" in row.data:
        guide = read_guide([Page("CONTRIBUTING.md", row.text("contributing", TEXT_LIMIT))])
    heading = Headline(row.text("title"), row.get("number", int), row.text("author"), tuple(row.texts("labels") or ()))
    known = row.particulars()
    pr = Contribution(
        heading, row.text("body"), diff, known.commits, base=known.base, knows_labels=known.labels is not None
    )
    return Standard(guide, row.rules()).candidate(pr)


def local_standard(workspace: Workspace, base_commit: str, guide_file: str | None) -> Standard:
    """The base's guide and policy, as the maintainer's run will have them. With no base, the working tree's."""
    repository = workspace.repository
    tree = repository.tree(base_commit) if repository and base_commit else WorkingTree(workspace.root)
    rules = workspace.enforced_rules(base_commit)
    try:
        guide = guide_in_file(guide_file) if guide_file else guide_in(tree) or _owners_guide(workspace)
        return Standard(guide, rules, notes_on_sources(rules.policy, tree))
    except ForgeError as fault:
        # Offline, the computed answers are still worth having, and no guide gives no verdict rather than a pass.
        return Standard(None, rules, (f"The owner's `.github` repository could not be searched: {fault.cause}.",))


def branch_contribution(workspace: Workspace, change: Change, title: str | None, body: str | None) -> Contribution:
    """The branch as the PR that it would become. What is not given is filled in from its commits."""
    repository = workspace.need_repository("triage without a pull request")
    if change.diff is None:
        remedy = "run `prgate triage .` for this clone's open pull requests, or switch to the branch to triage"
        raise PrgateError(f"there is no change to triage: {change.why_no_diff}", remedy)
    own = [(c.subject, c.body) for c in repository.commits(change.merge_base, change.head_commit)]
    # A branch's name is no title to hold against anyone, so of several commits the first lends its subject.
    subject, text = fill(own, "", "first")[0], fill(own, "")[1]
    heading = Headline(subject if title is None else title, author=repository.config("user.name"))
    messages = tuple(f"{subject}\n\n{rest}".strip() for subject, rest in own)
    return Contribution(
        heading,
        text if body is None else body,
        change.diff,
        messages,
        base=particulars_in_git(workspace, change).base,
        knows_labels=False,
        merge_base=change.merge_base,
    )


def notes_on(standard: Standard, model: str | None) -> tuple[str, ...]:
    """What a reader must know once, at the top of a report."""
    guide, notes = standard.guide, list(standard.notes)
    if not guide and standard.rules.policy.require:
        notes.append("No contributing guide was found, so only a breach of the policy's requirements gives a verdict.")
    elif not guide:
        notes.append("No contributing guide was found, so there are no verdicts. Name one with `--guidelines FILE`.")
    elif not guide.names_focus_areas and standard.rules.policy.triage.unclear_needs_discussion:
        notes.append(
            "The guide names no focus areas, so an unclear topic alone gives “needs discussion”. "
            "To stop that, set `unclear-needs-discussion = false` under `[triage]` in `prgate.toml`."
        )
    elif not guide.names_focus_areas:
        notes.append("The guide names no focus areas. By policy, that counts against no pull request.")
    if model and guide:
        notes.append(f"Topic, process and focus were put to {model}. The other answers and the verdict are computed.")
    else:
        notes.append("Topic, process and focus were answered by rules alone, which say no only on clear evidence.")
    return tuple(notes)


def _owners_guide(workspace: Workspace) -> Guide | None:
    project = next(iter(remote_projects(workspace).values()), None)
    return owners_guide(open_forge(workspace, project, patience=HURRIED)) if project else None
