"""Reads a pull request from its forge for triage, in as few requests as its guide allows."""

from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import sha256

from prgate.changes.facts import facts_of
from prgate.core.activity import Activity, ListedPull
from prgate.core.diff import Diff
from prgate.core.exemption import why_exempt
from prgate.core.forge import ForgeError, Issue, Pull, RateLimitError
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide_reader import where_commits_are_squashed
from prgate.features.triage.process import needs_commits, needs_issue
from prgate.features.triage.result import Contribution, Headline, Triage
from prgate.features.triage.run import Standard
from prgate.features.triage.run.guide import guide_in_file, guide_on_forge
from prgate.features.triage.standing import with_state
from prgate.features.triage.turn import state_of
from prgate.forges.interface import Forge
from prgate.workspace import Workspace
from prgate.workspace.change import with_manifests
from prgate.workspace.forge_change import TreeBefore
from prgate.workspace.guide_sources import notes_on_sources

_MOST_ISSUES = 2


def forge_standard(workspace: Workspace, forge: Forge, branch: str, guide_file: str | None) -> Standard:
    """The guide and policy at the tip of a branch; "" is the default one."""
    tree = forge.tree(forge.tip(branch))
    guide = guide_in_file(guide_file) if guide_file else guide_on_forge(forge, tree)
    rules = workspace.rules_in(tree, "the base", forge)
    if guide and guide.asking("commit-format") and forge.squashes():
        guide = where_commits_are_squashed(guide)
    return Standard(guide, rules, notes_on_sources(rules.policy, tree))


def heading_of(pull: Pull) -> Headline:
    return Headline(pull.title, pull.number, pull.author, pull.labels, pull.url, revision_of(pull))


def revision_of(pull: Pull) -> str:
    """What changes when the author pushes, or edits the title or the description."""
    return sha256(ascii((pull.head_commit, pull.title, pull.body)).encode()).hexdigest()[:16]


def read_candidate(
    forge: Forge,
    listed: ListedPull,
    standard: Standard,
    *,
    for_model: bool,
    frugal: bool = False,
    issues: Mapping[int, Issue | None] = {},
) -> Candidate:
    """One request for the diff, one for the commits and one for an issue, each only where it can matter.

    A manifest whose hunks leave a new dependency in doubt is read whole, unless `frugal`. `issues` are known.
    """
    pull, commits = listed.pull, listed.commits
    guide, diff = standard.guide, forge.diff(pull)
    doubted = {found.path for found in facts_of(diff, standard.rules.policy.paths).dependencies.added if found.guessed}
    if doubted and not frugal:
        before, after = TreeBefore(forge, pull), forge.tree(pull.head_commit)
        whole = with_manifests(Diff([file for file in diff.files if file.path in doubted]), before, after)
        by_path = {file.path: file for file in whole.files}
        diff = Diff([by_path.get(file.path, file) for file in diff.files], complete=diff.complete)
    if not ((guide and for_model) or needs_commits(guide, standard.rules.policy)):
        commits = None
    elif commits is None:
        commits = tuple(forge.commit_messages(pull))
    exempt = why_exempt(pull, standard.rules.policy.exempt)
    pr = Contribution(heading_of(pull), pull.body, diff, commits, exempt=exempt, base=pull.base_branch)
    candidate = standard.candidate(pr)
    if (guide and for_model) or needs_issue(candidate):
        candidate.learn_issues(_issues(forge, candidate, issues))
    return candidate


def read_activity(forge: Forge, listed: ListedPull) -> Activity:
    """What cannot be read stays unknown, and does not cost the PR its verdict."""
    try:
        return listed.activity or forge.activity(listed.pull)
    except RateLimitError:
        raise
    except ForgeError as fault:
        return Activity(unread=fault.cause)


def as_it_stands(triage: Triage, pull: Pull, activity: Activity) -> Triage:
    return with_state(triage, state_of(pull, activity, datetime.now(UTC)))


def note_on_unread(*activities: Activity) -> tuple[str, ...]:
    cause = next((activity.unread for activity in activities if activity.unread), "")
    return (f"Reviews, checks and conflicts were not all read, so a turn may be wrong: {cause}.",) if cause else ()


def _issues(forge: Forge, candidate: Candidate, known: Mapping[int, Issue | None]) -> dict[int, Issue | None]:
    """The project's own issues that the PR refers to, up to the first real one."""
    own = ("", forge.project.path.lower())
    numbers = dict.fromkeys(ref.number for ref in candidate.references() if ref.number and ref.project.lower() in own)
    issues: dict[int, Issue | None] = {}
    for number in list(numbers)[:_MOST_ISSUES]:
        issue = issues[number] = known[number] if number in known else forge.issue(number)
        if issue and not issue.is_pull:
            break
    return issues
