"""References to what is not there."""

from collections.abc import Iterator, Set

from prgate.core.regex import Regex
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.guidelines.library import InstructionFile, Library
from prgate.features.guidelines.references.path_lookup import Presence, find_path, likely_successor
from prgate.features.guidelines.references.reader import FileReference, read_references

_NAME = Regex(r"[\w-]+")
_PATHS = {"link": "the link's target ", "import": "the imported file "}
_TASKS = {"make": ("make target", "makefile"), "package": ("package script", "package.json")}


@rule("gdl.executable", standard=WARN, strict=WARN)
def executable(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A dead reference: to a file, by path, link or `@import`, or to a make target or package script.

    An agent searches for it, or makes one up. Examples, placeholders, ignored and generated files, the tail of a path
    that exists, and any file that is forbidden, optional or yet to be made are left alone.

    With a base, a reference that the change breaks is reported even in a file that the change did not touch.

    Bad:
        Load the sample data with `scripts/load.sh`.
    Good:
        Load the sample data with `scripts/seed.sh`.
    Tree:
        AGENTS.md
        scripts/seed.sh
    """
    library = file.library
    if not library.is_listed:
        return
    mentioned = frozenset(_NAME.findall(file.document.source))
    hits: dict[FileReference, Hit | None] = {}
    for reference in read_references(file.passages):
        is_old = file.revision is not None and not file.adds(reference.span)
        # The same question, asked again on another line, has the same answer.
        asked = reference._replace(span=reference.span._replace(start=is_old, end=0))
        if asked not in hits:
            hits[asked] = _fault(reference, file, mentioned, is_old=is_old)
        if hit := hits[asked]:
            yield hit._replace(span=reference.span)


def _fault(reference: FileReference, file: InstructionFile, mentioned: Set[str], *, is_old: bool) -> Hit | None:
    presence = _presence(reference, file.path, file.library, mentioned)
    if presence in ("found", "absent by design"):
        return None
    # What was there before the change was a path, however little it looks like one.
    before = file.library.before
    is_broken = before is not None and _presence(reference, file.path, before, mentioned) == "found"
    if not is_broken and (is_old or presence == "unknown"):
        return None
    state = "no longer exists after this change" if is_broken else "does not exist"
    if reference.task:
        return _missing_task(reference, file, mentioned, state)
    successor = likely_successor(reference.name, file.path, file.library.checkout)
    fix = f"Did you mean {successor}?" if successor else "Correct the path, or delete the instruction."
    return Hit(reference.span, f"{_PATHS.get(reference.kind, '')}{reference.name} {state}", fix)


def _presence(reference: FileReference, path: str, library: Library, mentioned: Set[str]) -> Presence:
    task = reference.task
    if not task:
        return find_path(reference, path, library.checkout)
    sources = library.tasks.sources(reference, task, path, mentioned)
    if sources is None:
        return "unknown"
    if any(reference.name in source.names for source in sources):
        return "found"
    if any(source.may_define(reference.name, task) for source in sources):
        return "absent by design"
    # A skill may be meant for other projects than the one that ships it.
    return "missing" if sources or not path.endswith("SKILL.md") else "unknown"


def _missing_task(reference: FileReference, file: InstructionFile, mentioned: Set[str], state: str) -> Hit:
    assert reference.task
    noun, holder = _TASKS[reference.task.runner]
    sources = file.library.tasks.sources(reference, reference.task, file.path, mentioned)
    if not sources:
        fix = f"There is no {holder} for it. Give the command that works today."
    elif names := sources[0].nearest(reference.name):
        fix = f"Name one that {sources[0].path} has, such as {', '.join(names)}."
    else:
        fix = f"Add it to {sources[0].path}, or give the command that works today."
    return Hit(reference.span, f"the {noun} '{reference.name}' {state}", fix)
