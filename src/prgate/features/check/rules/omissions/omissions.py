"""Finds the notable changes in a diff that its title and description leave out."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import FileKind
from prgate.changes.testing import LostTests
from prgate.core.diff import FileChange
from prgate.core.listing import listed
from prgate.core.pull_request import PullRequest
from prgate.core.record import Record
from prgate.core.regex import Regex


def has_any(text: str, cues: Sequence[str]) -> bool:
    return any(map(text.__contains__, cues))


def phrases(table: str) -> tuple[str, ...]:
    """Comma-separated phrases, to be looked for in spaced text. One that ends in `*` may go on."""
    return tuple(f" {phrase.strip()} ".replace("* ", "") for phrase in table.split(","))


_WORD = Regex(r"[^\W_]+")
_YEARS = Regex(r"[\d\s,–-]+")
_DENIAL = Regex(
    r"(?i)\b(?:no(?! longer)|without|not (?:add|touch|change|need|include)\w*)"
    r"(?: (?:new|any|a|the|database|schema|extra))* \w+"
)
_GONE = phrases(
    "remov*, delet*, drop*, replac*, obsolete, redundant, consolidat*, merg*, rewr*, gone, prun*, retir*, revert*, "
    "refactor*, simplif*, clean*, mov*, fold*, dedup*, combin*, supersed*, no longer, rid"
)
_OFF = phrases("skip*, disabl*, ignor*, xfail*, quarantin*, off, flak*, mute*, pending, expected fail*")
_AGENTS = ("claude", "copilot", "cursor", "gemini", "windsurf", "cline")
_TOLD_TO = ("tell {}", "tells {}", "told {}", "{} is told", "{} rules", "{} now", "{} may", "{} must", "{} should")
_MOST_CUES = 50
_TESTS = phrases("test*, spec*, suite*, case*, coverage")


class _Watched(Record):
    """A kind of file that is worth a mention, the words that mention it, and the line to add."""

    kind: FileKind
    what: str
    cues: tuple[str, ...]


_WATCHED = (
    _Watched(
        "migration",
        "a database migration",
        phrases("migrat*, schema*, alembic, flyway, liquibase, column*, backfill*, ddl"),
    ),
    _Watched(
        "ci",
        "CI",
        phrases(
            "ci, cd, workflow*, pipeline*, action, actions, gha, job, jobs, runner*, continuous integration, jenkins*, "
            "circleci, travis, buildkite, matrix, automat*"
        ),
    ),
    _Watched(
        "instructions",
        "agent instructions",
        phrases("agent, agents, instruction*, skill*, prompt*, guidance, guideline*, cursor rule*, slash command*"),
    ),
    _Watched("policy", "prgate's policy", phrases("prgate, pr gate, policy")),
    _Watched(
        "licence",
        "the licence",
        phrases(
            "licen*, relicen*, copyright, copying, mit, apache 2, gpl*, agpl*, lgpl*, mpl, bsd 2, bsd 3, busl, sspl"
        ),
    ),
)


class Omission(Record):
    """`message` completes "the diff ...", and `line` is what the author could add."""

    message: str
    line: str


def omissions(pr: PullRequest, facts: DiffFacts) -> tuple[Omission, ...]:
    told = _Told(pr)
    return (*_dependencies(facts, told), *_files(facts, told), *_tests(facts, told))


class _Told:
    """The words that a reader sees, but for the template's own, unticked boxes and denials."""

    def __init__(self, pr: PullRequest) -> None:
        self.pr = pr

    @cached_property
    def text(self) -> str:
        shown = [self.pr.title]
        for block in self.pr.description.blocks:
            ticked = block.bullet.ticked if block.bullet else None
            if ticked or (ticked is None and block.origin in ("author", "quote", "tool")):
                shown.append(block.text)
        return _spaced(_DENIAL.sub("", " . ".join(shown)))

    def mentions(self, cues: Sequence[str]) -> bool:
        return has_any(self.text, cues)


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def _dependencies(facts: DiffFacts, told: _Told) -> Iterator[Omission]:
    if not facts.files("manifest") or not (new := facts.new_dependencies):
        return
    if told.mentions(phrases("dependenc*, devdependenc*, dep, deps")):
        return
    if silent := [found for found in new if not told.mentions(_ways_to_name(found.name))]:
        names = listed(f"`{found.name}`" for found in silent)
        yield Omission(f"adds {names} to {silent[0].path}", f"Adds a dependency on {names}, for <purpose>.")


def _ways_to_name(package: str) -> list[str]:
    """`org.slf4j:slf4j-api` is mentioned by "SLF4J"."""
    parts = _WORD.findall(package.lower().replace(":", "/").rpartition("/")[2])
    return [
        _spaced(package),
        f" {' '.join(parts)} ",
        f" {''.join(parts)} ",
        *(f" {part} " for part in parts if len(part) > 4),
    ]


def _files(facts: DiffFacts, told: _Told) -> Iterator[Omission]:
    for kind, what, cues in _WATCHED:
        files = [file for file in facts.own_files(kind) if _is_notable(kind, file)]
        if kind == "policy":
            files += filter(_changes_tool_table, facts.own_files("manifest"))
        if not files or told.mentions([*cues, *(cue for file in files[:_MOST_CUES] for cue in _file_cues(file))]):
            continue
        if kind == "instructions" and _names_their_agent(files, told):
            continue
        if kind in ("ci", "instructions") and _is_subject(files, facts, told):
            continue
        paths = listed(f"`{file.path}`" for file in files)
        verb = "add" if kind == "migration" and files[0].status == "added" else "change"
        yield Omission(f"{verb}s {what} ({paths})", f"{verb.title()}s {what} in {paths}, to <purpose>.")


def _is_notable(kind: FileKind, file: FileChange) -> bool:
    return _changes_terms(file) if kind == "licence" else not file.path.endswith("README.md")


def _names_their_agent(files: Sequence[FileChange], told: _Told) -> bool:
    """ "Copilot may now push" tells of its instructions. "Written with Copilot" does not."""
    agents = (agent for agent in _AGENTS if any(agent in file.path.lower() for file in files))
    return told.mentions([f" {form.format(agent)} " for agent in agents for form in _TOLD_TO])


def _is_subject(files: Sequence[FileChange], facts: DiffFacts, told: _Told) -> bool:
    """A PR of little else, whose description shares a word with the changed lines, is about these files."""
    if facts.changes_code or len(files) * 2 < len(facts.diff.files):
        return False
    lines = (line for file in files[:_MOST_CUES] for line in (file.added() + file.removed())[:_MOST_CUES])
    return any(len(word) > 4 for word in set(told.text.split()).intersection(_spaced(" ".join(lines)).split()))


def _file_cues(file: FileChange) -> list[str]:
    name = file.path.rpartition("/")[2]
    stem = _spaced(name.rpartition(".")[0])
    return [_spaced(name), stem] if stem.count(" ") > 2 else [_spaced(name)]


def _changes_terms(file: FileChange) -> bool:
    """A new year in the copyright line is no change of licence."""
    added, removed = (_YEARS.sub("", "".join(lines)) for lines in (file.added(), file.removed()))
    return added != removed or not file.has_patch


def _changes_tool_table(file: FileChange) -> bool:
    """Whether `[tool.prgate]` in pyproject.toml changes."""
    if file.path != "pyproject.toml":
        return False
    if file.before is not None and file.after is not None:
        return _policy_lines(file.before.split("\n")) != _policy_lines(file.after.split("\n"))
    sides = [[[line[1:] for line in hunk.lines if line[0] in (" ", side)] for hunk in file.hunks] for side in "-+"]
    return any(_policy_lines(old) != _policy_lines(new) for old, new in zip(*sides, strict=True))


def _policy_lines(lines: list[str]) -> list[str]:
    kept, inside = [], False
    for line in lines:
        if line.startswith("["):
            inside = line.lstrip("[").startswith("tool.prgate")
        if inside and line.strip():
            kept.append(line.strip())
    return kept


def _tests(facts: DiffFacts, told: _Told) -> Iterator[Omission]:
    deleted, off = facts.deleted_tests, facts.switched_off_tests
    # Tests go with the code that they test, so a PR that says it removes something has said enough.
    if deleted and not (told.mentions(_GONE) and (_speaks_of(deleted, told) or _mostly_removes(facts))):
        yield Omission(f"deletes {_counted(deleted)}", f"Deletes {_counted(deleted)}, because <reason>.")
    if off and not (told.mentions(_OFF) and _speaks_of(off, told)):
        yield Omission(f"switches off {_counted(off)}", f"Skips {_counted(off)}, until <condition>.")


def _speaks_of(lost: Sequence[LostTests], told: _Told) -> bool:
    """Of tests at all, or of these by their class, which is the file's name: `LoanTest`."""
    classes = (tests.path.rpartition("/")[2].partition(".")[0] for tests in lost[:_MOST_CUES])
    return told.mentions([*_TESTS, *(_spaced(name) for name in classes if not name.islower())])


def _mostly_removes(facts: DiffFacts) -> bool:
    code = facts.files("code")
    return sum(len(file.removed()) for file in code) > 2 * sum(len(file.added()) for file in code)


def _counted(lost: Sequence[LostTests]) -> str:
    number = sum(tests.number for tests in lost)
    count = {0: "the tests", 1: "a test"}.get(number, f"{number} tests")
    return f"{count} in {listed(f'`{tests.path}`' for tests in lost)}"
