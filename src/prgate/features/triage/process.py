"""Whether a pull request followed each step of its guide, as far as rules can tell."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from prgate.core.regex import Regex
from prgate.core.report import Skipped
from prgate.descriptions.disclosure import discloses_ai
from prgate.descriptions.reader import has_disclosure
from prgate.descriptions.title import read_title, without_draft_mark
from prgate.features.triage.candidate import Candidate
from prgate.features.triage.guide.model import Guide, Requirement, RequirementKind
from prgate.features.triage.own_words import has_ticket
from prgate.features.triage.result import FollowsProcess, Shortfall

_SIGNED_OFF = Regex(r"(?im)^signed-off-by: *\S")
_MADE_BY_GIT = ("Merge ", "Revert ", "fixup! ", "squash! ", "amend! ")
_SHAPES = {
    "conventional": (
        Regex(r"[A-Za-z][\w-]*(?:\([^()]+\))?!?: \S"),
        "the Conventional Commits form, `type(scope): summary`",
    ),
    "prefix": (Regex(r"[^\s:]+(?:, ?[^\s:]+)*: \S"), "the form `area: summary`"),
    "bracket": (Regex(r"\[[^\[\]]+\]"), "the form `[area] summary`"),
    "area": (Regex(r"\[[^\[\]]+\]|[^:]{1,40}: \S|\S+ [-–—] "), "one that starts with the area that it changes"),
}
_TYPE_FOR = {"feature": "feat", "fix": "fix", "docs": "docs", "typo": "docs", "tests": "test", "refactor": "refactor"}


class Breach(NamedTuple):
    fact: str
    fix: str


class Unknown(NamedTuple):
    reason: str


StepResult = Breach | Unknown | bool
"""True when the step was followed, and False when this PR gave it nothing to apply to."""

_NO_COMMITS = Unknown("the commit messages are not known")


class Process(NamedTuple):
    answer: FollowsProcess
    evidence: tuple[Shortfall, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def needs_commits(guide: Guide) -> bool:
    return bool(guide.asking("sign-off", "commit-format", "ai-disclosure", "ai-ban", "ai-co-author", "issue"))


def follows_process(case: Candidate, guide: Guide) -> Process:
    """A guide that repeats a step gives one piece of evidence, for its first mention."""
    followed, breaches, unknown = False, dict[str, Shortfall](), dict[str, Skipped]()
    outcomes: dict[tuple[object, ...], StepResult] = {}
    for step in guide.asking(*_STEPS):
        covered = case.is_covered_by(step)
        if covered is False:
            continue
        demand = (step.kind, step.form, step.limit, step.terms)
        outcome = outcomes[demand] = outcomes[demand] if demand in outcomes else _STEPS[step.kind](case, step)
        if covered is None and isinstance(outcome, Breach):
            outcome = Unknown("rules cannot tell whether it covers this change")
        if isinstance(outcome, Breach):
            breaches.setdefault(step.kind, Shortfall("follows_process", *outcome, step.citation, step.kind))
        elif isinstance(outcome, Unknown):
            place = f"{step.citation.path} line {step.citation.line}"
            unknown.setdefault(step.kind, Skipped(step.kind, f"{place}: {outcome.reason}"))
        else:
            followed |= outcome
    skipped = tuple(entry for kind, entry in unknown.items() if kind not in breaches)
    return Process("no" if breaches else "yes" if followed else "n/a", tuple(breaches.values()), skipped)


def _issue(case: Candidate, step: Requirement) -> StepResult:
    looked_up = case.pr.issues
    dead = {number for number, issue in looked_up.items() if issue is None or issue.is_pull}
    if any(reference.number not in dead for reference in case.references):
        return True
    numbers = ", ".join(f"`#{number}`" for number in sorted(dead))
    fact = f"It refers to {numbers}, but no such issue was found." if dead else "No issue or discussion is linked."
    fix = (
        "Link the one where this was raised, for example with `Closes #<number>` in the description. "
        "If there is none yet, open one so that the approach can be agreed first."
    )
    return Breach(fact, fix)


def _size(case: Candidate, step: Requirement) -> StepResult:
    files = [file for file in case.pr.diff.files if case.facts.kinds[file.path].isdisjoint(step.terms)]
    size = len(files) if step.form == "files" else sum(len(file.added()) + len(file.removed()) for file in files)
    if size > step.limit:
        fact = f"It changes {size:,} {step.form}, and the limit is {step.limit:,}."
        return Breach(fact, f"Split it into pull requests that each stay within {step.limit:,} {step.form}.")
    return case.facts.is_readable or Unknown("part of the diff is missing")


def _title(case: Candidate, step: Requirement) -> StepResult:
    if not case.title.strip():
        return Unknown("the title is not known")
    if step.form == "unknown":
        return Unknown("rules do not know the format that it asks for")
    if step.form == "length":
        fact = f"The title has {len(case.title)} characters, and the limit is {step.limit}."
        return len(case.title) <= step.limit or Breach(fact, f"Shorten the title to {step.limit} characters or fewer.")
    if _has_form(case.title, step):
        return True
    fix = f"Change the title to {_form_name(step)}."
    kind = next((name for kind, name in _TYPE_FOR.items() if kind in case.nature.kinds), "")
    if step.form == "conventional" and kind:
        summary = read_title(case.title).summary.replace("`", "").removeprefix("Fix " if kind == "fix" else "")
        first, _, rest = summary.partition(" ")
        fix += f" For example: `{kind}: {first.lower() if first.istitle() else first} {rest}".rstrip() + "`."
    return Breach("The title is not in the format that the guide asks for.", fix)


def _commit_format(case: Candidate, step: Requirement) -> StepResult:
    subjects = [_subject(message) for message in case.pr.commits or ()]
    wrong = [subject for subject in subjects if not _has_form(subject, step)]
    if not wrong:
        return bool(subjects) or _NO_COMMITS
    # Where commits are squashed, it is the title that lasts.
    squashed = case.guide and (case.guide.squashes or case.guide.asking("title"))
    if (
        squashed
        and _has_form(case.title, step)
        and not {"every", "each", "all"} & {*step.citation.text.lower().split()}
    ):
        return True
    fact = f"The guide's commit format is not used in {_commits(wrong)}."
    return Breach(fact, f"Reword each commit's first line to {_form_name(step)}, with `git rebase -i`, and force-push.")


def _sign_off(case: Candidate, step: Requirement) -> StepResult:
    messages = [message for message in case.pr.commits or () if not message.startswith("Merge ")]
    unsigned = [message for message in messages if not _SIGNED_OFF.search(message)]
    if not unsigned:
        return bool(messages) or _NO_COMMITS
    fact = f"There is no `Signed-off-by` line in {_commits([_subject(message) for message in unsigned])}."
    return Breach(fact, f"Sign off your commits with `git rebase --signoff HEAD~{len(messages)}`, and force-push.")


def _ai_disclosure(case: Candidate, step: Requirement) -> StepResult:
    sign = next(_signs_of_ai(case), "")
    if has_disclosure(case.description) or (sign and "commit" in step.terms):
        return True
    if not sign:
        return _NO_COMMITS if case.pr.commits is None else False
    fact = f"A commit shows that AI helped (`{sign}`), and the description does not say so."
    return Breach(fact, "Add a line to the description that says which AI tool you used, and for what.")


def _ai_ban(case: Candidate, step: Requirement) -> StepResult:
    sign = next(_signs_of_ai(case), "")
    if not sign and not has_disclosure(case.description):
        return _NO_COMMITS if case.pr.commits is None else False
    fact = f"A commit shows that AI helped (`{sign}`)." if sign else "The description says that AI helped."
    fix = (
        "This project does not take AI-written changes. Describe the problem in an issue, or write the change yourself."
    )
    return Breach(fact, fix)


def _ai_co_author(case: Candidate, step: Requirement) -> StepResult:
    sign = next((line for line in _signs_of_ai(case) if line.lower().startswith("co-authored-by")), "")
    if not sign:
        return bool(case.pr.commits) or _NO_COMMITS
    fix = "If you stand behind every line as its author, take that line out of the commit message and force-push."
    return Breach(f"A commit lists an AI tool as co-author (`{sign}`).", fix)


def _description(case: Candidate, step: Requirement) -> StepResult:
    return case.is_described or Breach(*UNDESCRIBED)


UNDESCRIBED = (
    "The description does not say what changes or why.",
    "A sentence or two in your own words will do: what problem this solves, and how.",
)
_STEPS: dict[RequirementKind, Callable[[Candidate, Requirement], StepResult]] = {
    "issue": _issue,
    "size": _size,
    "title": _title,
    "commit-format": _commit_format,
    "sign-off": _sign_off,
    "ai-disclosure": _ai_disclosure,
    "ai-ban": _ai_ban,
    "ai-co-author": _ai_co_author,
    "description": _description,
}


def _has_form(text: str, step: Requirement) -> bool:
    if text.startswith(_MADE_BY_GIT):
        return True
    return has_ticket(text) if step.form == "ticket" else bool(_SHAPES[step.form][0].match(without_draft_mark(text)))


def _form_name(step: Requirement) -> str:
    return "one with the ticket's key" if step.form == "ticket" else _SHAPES[step.form][1]


def _signs_of_ai(case: Candidate) -> Iterator[str]:
    lines = (line.strip() for message in case.pr.commits or () for line in message.split("\n"))
    return (_subject(line.partition(" <")[0]) for line in lines if discloses_ai(line))


def _subject(message: str) -> str:
    return message.strip().partition("\n")[0].replace("`", "'")[:120]


def _commits(subjects: list[str]) -> str:
    return f"the commit `{subjects[0]}`" + (f" and {len(subjects) - 1} more" if subjects[1:] else "")
