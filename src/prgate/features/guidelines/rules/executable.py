"""References to what is not there."""

from collections.abc import Iterator, Set

from prgate.core.document import Span
from prgate.core.regex import Regex
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.features.guidelines.library import InstructionFile, Library
from prgate.features.guidelines.references.path_lookup import Presence, find_path, is_foreign, likely_successor
from prgate.features.guidelines.references.reader import FileReference, read_references
from prgate.features.guidelines.references.stated_versions import read_versions

_MOST_NAMED = 10
_NAME = Regex(r"[\w-]+")
_PATHS = {"link": "the link's target ", "import": "the imported file "}
_TASKS = {"make": ("make target", "makefile"), "package": ("package script", "package.json")}


@rule("gdl.executable", standard=WARN, strict=WARN)
def executable(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A dead reference: to a file, by path, link or `@import`, or to a make target or package script.

    So is a name or a line that its file no longer has, and a version that a manifest contradicts.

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
    if not file.library.is_listed:
        return
    by_line: dict[int, list[Hit]] = {}
    for span, hit in sorted((*_dead_references(file), *_wrong_versions(file)), key=lambda entry: entry[0]):
        by_line.setdefault(file.lines(span)[0], []).append(hit._replace(span=span))
    # A report has one finding for each rule and line, so that one names all that is dead there.
    for first, *others in by_line.values():
        messages = list(dict.fromkeys(hit.message for hit in (first, *others)))
        more = [f"and {len(messages) - _MOST_NAMED} more"] if messages[_MOST_NAMED:] else []
        fixes = list(dict.fromkeys(hit.fix for hit in (first, *others)))
        yield first._replace(message="; ".join([*messages[:_MOST_NAMED], *more]), fix=" ".join(fixes[:_MOST_NAMED]))


def _dead_references(file: InstructionFile) -> Iterator[tuple[Span, Hit]]:
    mentioned = frozenset(_NAME.findall(file.document.source))
    hits: dict[FileReference, list[Hit]] = {}
    for reference in read_references(file.passages):
        is_old = _is_old(file, reference.span)
        # The same question, asked again on another line, has the same answer.
        asked = reference._replace(span=Span(is_old, 0))
        if asked not in hits:
            dead = _fault(reference, file, mentioned, is_old=is_old)
            hits[asked] = [dead] if dead else _stale_contents(reference, file, is_old=is_old)
        yield from ((reference.span, hit) for hit in hits[asked])


def _is_old(file: InstructionFile, span: Span) -> bool:
    return file.revision is not None and not file.adds(span)


def _stale_contents(reference: FileReference, file: InstructionFile, *, is_old: bool) -> list[Hit]:
    library = file.library
    if reference.may_be_made_up or is_foreign(reference.owner, file.path, library.checkout):
        return []
    stale = library.contents.stale(reference, file.path)
    if stale and is_old:
        known = {
            one.about for one in (library.before.contents.stale(reference, file.path) if library.before else stale)
        }
        stale = [one for one in stale if one.about not in known]
    return [Hit(reference.span, one.message, one.fix) for one in stale]


def _wrong_versions(file: InstructionFile) -> Iterator[tuple[Span, Hit]]:
    library = file.library
    for stated in read_versions(file.passages):
        demand = library.versions.contradiction(stated, file.path)
        if not demand or library.loadings.stands_apart(file.path):
            continue
        if _is_old(file, stated.span) and (
            not library.before or library.before.versions.contradiction(stated, file.path)
        ):
            continue
        message = f"this says {stated.name} {stated.written}, and {demand.path} asks for {demand.versions}"
        yield stated.span, Hit(stated.span, message, f"Correct the version, or send the reader to {demand.path}.")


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
