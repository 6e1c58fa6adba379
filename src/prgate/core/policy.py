"""A repository's policy. Field names are the TOML keys, with hyphens for underscores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal

from prgate.core.record import Record
from prgate.core.settings import About

if TYPE_CHECKING:
    from prgate.core.requirement import Requirement

Profile = Literal["standard", "strict"]
Level = Literal["block", "warn", "off"]
Texts = tuple[str, ...]

POLICY_FILE = "prgate.toml"
AGENT = "agent"
"""In place of a model's name: the coding agent at work answers."""


class HookPolicy(Record):
    profile: Annotated[Profile, About("The profile of the agent hook, the judge and receipts.")] = "strict"


class Exempt(Record):
    authors: Annotated[Texts, About("Logins (`*` is any text) whose PRs are skipped, such as `*[bot]`.")] = ()
    titles: Annotated[Texts, About("Title patterns (`*` is any text) that are skipped; never for a fork's PR.")] = ()
    branches: Annotated[Texts, About("Branch patterns (`*` is any text) that are skipped; never for a fork's PR.")] = ()
    labels: Annotated[Texts, About("Labels with which a maintainer has a PR skipped, a fork's too.")] = ()


class Paths(Record):
    tests: Annotated[Texts, About("Globs that count as tests, beside the usual layouts.")] = ()
    docs: Annotated[Texts, About("Globs that count as documentation, beside the usual layouts.")] = ()
    changelog: Annotated[Texts, About("Globs that count as the changelog or its fragments.")] = ()


class Deliverable(Record):
    label: Annotated[str, About("The text of the task-list box.")]
    paths: Annotated[Texts, About("Globs, of which a ticked box needs one in the diff.")] = ()
    opt_out: Annotated[str, About("The phrase that waives the item. Without it the item cannot be waived.")] = ""
    needs_reason: Annotated[bool, About("Whether the opt-out phrase must be followed by a reason.")] = True


class TeamPattern(Record):
    id: Annotated[str, About("The rule's id, in reports and under `[rules]`.")]
    pattern: Annotated[str, About("A Python regular expression.")]
    message: Annotated[str, About("What is wrong.")]
    fix: Annotated[str, About("What to do.")] = ""
    severity: Annotated[Level, About("The severity, in both profiles.")] = "warn"
    scope: Annotated[
        Literal["prose", "source", "title"], About("Where to look: the author's words, the raw Markdown, or the title.")
    ] = "prose"
    required: Annotated[bool, About("Fire when the pattern is absent instead of present.")] = False


class ReviewPolicy(Record):
    critics: Annotated[Texts, About("The models on the panel, by name.")] = ()
    quorum: Annotated[int, About("How many critics must have answered.", minimum=1)] = 1
    protected: Annotated[Texts, About("Globs that are protected, beside prgate's policy, hooks and CI.")] = ()
    protected_quorum: Annotated[int | None, About("The quorum for a protected diff; else `quorum`.", minimum=1)] = None
    require_cross_model: Annotated[bool, About("One answer must come from another family than the author's.")] = False
    author_family: Annotated[str, About("The authoring agent's model family.")] = ""
    tiers: Annotated[Texts, About("Only models of these tiers sit on the panel.")] = ()
    coderabbit: Annotated[bool, About("Also run the CodeRabbit CLI when it is installed.")] = False
    deadline: Annotated[float, About("Seconds that the whole panel may take.", minimum=1)] = 1200
    context: Annotated[bool, About("Show critics the description, whole functions and definitions.")] = True


class ProvePolicy(Record):
    command: Annotated[Texts, About("The test runner and its arguments, with no selection of tests.")] = ()
    report: Annotated[str, About("A glob of the JUnit XML that `command` writes, for any other runner.")] = ""
    timeout: Annotated[float, About("Seconds that one run of the tests may take.", minimum=0.1)] = 1800
    required: Annotated[bool, About("Whether a claim that tests pass needs a run that bears it out.")] = False


class TriagePolicy(Record):
    unclear_needs_discussion: Annotated[bool, About("Whether an unclear topic alone asks for discussion.")] = True
    skip_labels: Annotated[Texts, About("A queue leaves out PRs with these labels.")] = ()


class PostLabels(Record):
    ready: Annotated[str, About("For Ready to review.")] = ""
    nearly: Annotated[str, About("For Nearly ready.")] = ""
    discuss: Annotated[str, About("For Discuss first.")] = ""
    split: Annotated[str, About("For Ask for a split.")] = ""
    off: Annotated[str, About("For Off-guidelines.")] = ""
    suspect: Annotated[str, About("For Look twice.")] = ""
    spam: Annotated[str, About("For Likely spam.")] = ""
    no_guide: Annotated[str, About("For No guide.")] = ""


class PostPolicy(Record):
    account: Annotated[str, About("The login that posts, where the forge will not say whose the token is.")] = ""
    labels: Annotated[PostLabels, About("The label for each group of triage.")] = PostLabels()


class GuidelinesPolicy(Record):
    include: Annotated[Texts, About("Globs of further instruction files, such as runbooks.")] = ()
    exclude: Annotated[Texts, About("Globs of files that are not instruction files.")] = ()
    precedents: Annotated[Texts, About("Outside projects that a rule must not be justified by likeness to.")] = ()


class Policy(Record):
    """All of a repository's settings. `rules` maps a rule's id to its options, with its level under `severity`."""

    profile: Annotated[Profile, About("The profile of `check`, the push hook and CI.")] = "standard"
    judge: Annotated[str, About("The voice judge: `agent`, or a model's name. None by default.")] = ""
    audit: Annotated[str, About("The auditor that a receipt needs: `agent`, or a model's name. None by default.")] = ""
    max_chars: Annotated[int, About("The size limit of a description, in characters.", minimum=1)] = 65_536
    min_prose: Annotated[int, About("Style rules stay off below this many characters of prose.", minimum=0)] = 40
    rules: Annotated[
        Mapping[str, Mapping[str, object]], About("By rule id: `block`, `warn` or `off`, or a table of options.")
    ] = {}
    patterns: Annotated[tuple[TeamPattern, ...], About("A team's own pattern rules.")] = ()
    deliverables: Annotated[tuple[Deliverable, ...], About("Items that every PR must answer.")] = ()
    hook: Annotated[HookPolicy, About("The agent hook.")] = HookPolicy()
    exempt: Annotated[Exempt, About("PRs that CI, the push hook and `--pr` skip.")] = Exempt()
    paths: Annotated[Paths, About("Which files count as what.")] = Paths()
    review: Annotated[ReviewPolicy | None, About("The critic panel. Review is on when this table exists.")] = None
    prove: Annotated[ProvePolicy, About("Running the tests, with `prgate prove`.")] = ProvePolicy()
    triage: Annotated[TriagePolicy, About("Triage against the contributing guide.")] = TriagePolicy()
    post: Annotated[PostPolicy, About("Comments and labels, with `prgate post`.")] = PostPolicy()
    guidelines: Annotated[GuidelinesPolicy, About("Agent instruction files.")] = GuidelinesPolicy()
    require: Annotated[tuple["Requirement", ...], About("What a PR must do, at every door.")] = ()
    compiled_from: Annotated[
        Mapping[str, str], About("Written by `prgate guide`: a hash of each page of the guide, as it was then.")
    ] = {}
    extends: Annotated[str, About("A shared policy: a path in the repository, or `owner/repo:path@commit`.")] = ""
    required_version: Annotated[str, About("The releases of prgate that may apply this policy, such as `>=0.2`.")] = ""
    mode: Annotated[Literal["enforce", "advise"], About("With `advise`, each block is a warning.")] = "enforce"
    no_ignore: Annotated[Texts, About("Rule ids that `prgate-ignore` cannot waive.")] = ()


def not_read(path: str) -> str:
    """The note for a policy file below the root."""
    return f"{path} is not read: only the root has a policy, and `when.paths` there keeps a requirement to one folder"
