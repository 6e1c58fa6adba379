"""A `[[require]]` record: one thing that a pull request must do. It is loaded only for a policy that has one."""

from typing import Annotated, Literal

from prgate.core.record import Record
from prgate.core.report import Severity
from prgate.core.settings import About

Texts = tuple[str, ...]
ChangeType = Literal[
    "feature", "fix", "docs", "refactor", "test", "dependency", "chore",
    "typo", "style", "translation", "breaking", "new-dependency",
]  # fmt: skip
SubjectFormat = Literal["conventional", "prefix", "bracket", "area", "emoji", "ticket"]


class Condition(Record):
    """All of its keys must hold, and any item of a list will do."""

    paths: Annotated[Texts, About("Globs, of which a changed file matches one.")] = ()
    types: Annotated[tuple[ChangeType, ...], About("Types of change, going by its files, title and labels.")] = ()
    title_has: Annotated[Texts, About("Words or phrases, of which the title has one, in any letter case.")] = ()
    lines_over: Annotated[int | None, About("More lines than this are added and removed.", minimum=0)] = None
    labels: Annotated[Texts, About("Labels, of which the PR has one.")] = ()


class Source(Record):
    path: Annotated[str, About("The page of the guide, from the repository's root.")]
    quote: Annotated[str, About("The words in it that ask for this.")]


class Requirement(Record):
    """Each kind takes the first seven keys, and only its own of the rest."""

    kind: Annotated[str, About("What is required.")]
    id: Annotated[str, About("A name, by which a policy replaces a record of the one that it extends.")] = ""
    severity: Annotated[Severity, About("What a breach is, in both profiles.")] = "block"
    message: Annotated[str, About("What a breach says, in your own words.")] = ""
    when: Annotated[Condition | None, About("It applies only to such PRs.")] = None
    unless: Annotated[Condition | None, About("It does not apply to such PRs.")] = None
    source: Annotated[Source | None, About("Where the contributing guide asks for it.")] = None
    format: Annotated[SubjectFormat | None, About("`title`, `commits`: a well-known form.")] = None
    types: Annotated[Texts, About("`title`, `commits`: the Conventional Commits types that are allowed.")] = ()
    scopes: Annotated[Texts, About("`title`, `commits`: the scopes that are allowed, where one is given.")] = ()
    pattern: Annotated[str, About("`title`, `commits`: a Python regular expression to be found in it.")] = ""
    max_chars: Annotated[int | None, About("`title`, `commits`: the longest allowed.", minimum=1)] = None
    or_title: Annotated[bool, About("`commits`: a title of this form will do, since commits are squashed.")] = False
    tickets: Annotated[bool, About("`issue`: a tracker's key, such as `SHOP-12`, counts as a link.")] = False
    headings: Annotated[Texts, About("`section`: the headings that the description must have, and fill in.")] = ()
    paths: Annotated[Texts, About("`changed`: globs, of which an added or edited file must match one.")] = ()
    what: Annotated[Literal["tests", "docs", "changelog"] | None, About("`changed`: a kind of file.")] = None
    max_lines: Annotated[int | None, About("`size`: the most lines added and removed.", minimum=1)] = None
    max_files: Annotated[int | None, About("`size`: the most files changed.", minimum=1)] = None
    not_counting: Annotated[Texts, About("`size`: globs of files that do not count.")] = ()
    not_counting_kinds: Annotated[
        tuple[Literal["test", "docs", "lock", "generated"], ...], About("`size`: kinds of file that do not count.")
    ] = ()
    branch: Annotated[str, About("`base`: the branch that the PR must target; `*` is any text.")] = ""
    also_in: Annotated[
        tuple[Literal["commit", "label"], ...], About("`ai-disclosure`: where it may stand besides the description.")
    ] = ()
    question: Annotated[str, About("`ask`: a question about the PR, to which the answer must be yes.")] = ""


COMMON_KEYS = Requirement._fields[:7]
