"""What was probably committed by accident: backups, logs, working notes, scratch programs and conflict markers."""

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, words
from prgate.changes.likeness import path_words
from prgate.changes.testing import adds_assertion, adds_test
from prgate.core.diff import FileChange
from prgate.core.regex import Regex

_STRAY_EXTENSIONS = words(
    "bak backup bkp orig rej old new tmp temp swp swo save log out pid pyc pyo tsbuildinfo stackdump binlog"
)
_STRAY_NAMES = words(".ds_store thumbs.db .coverage .eslintcache nohup.out")
_COPIES = words("backup bak orig")
_NOTES = words(
    "summary notes plan todo analysis findings progress investigation report implementation fix fixes results status "
    "output log logs errors scratch temp tmp debug verification solution"
)
_SCRATCH = words("debug scratch temp tmp repro reproduce reproduction demo verify try quick manual test")
_SURELY_SCRATCH = words("scratch temp tmp repro reproduce")
_DESCRIPTION_FILE = Regex(r"(?i)(?:pr|pull[_-]?request|commit)[_-]?(?:body|desc|description|message|msg)\.(?:md|txt)")
_PRINTS = Regex(r"\s*+(?:print(?:ln)?!?|console\.log|Console\.WriteLine|System\.out\.println|fmt\.Print\w*+)\(")
_FEWEST_PRINTS = 2


def stray_files(facts: DiffFacts) -> list[FileChange]:
    """New files that look like a by-product of the work. A test's data may look like anything, and is left out."""
    new = (file for file in facts.diff.files if file.status in ("added", "copied"))
    return [file for file in new if "generated" not in facts.kinds[file.path] and _is_stray(file, facts)]


def _is_stray(file: FileChange, facts: DiffFacts) -> bool:
    folder, _, name = file.path.rpartition("/")
    extension, kinds = extension_of(name), facts.kinds[file.path]
    stem = path_words(name.rpartition(".")[0] or name)
    if name.lower() in _STRAY_NAMES or name.endswith("~") or _DESCRIPTION_FILE.fullmatch(name):
        return True
    if extension in _STRAY_EXTENSIONS:
        return "test" not in kinds or extension_of(name.rpartition(".")[0]) in CODE_EXTENSIONS
    if extension in ("md", "txt"):
        is_loose = not folder or name.rpartition(".")[0].isupper()
        return is_loose and kinds <= {"docs"} and not _NOTES.isdisjoint(stem)
    if extension not in CODE_EXTENSIONS or not stem:
        return False
    if name.rpartition(".")[0].rpartition(".")[2] in _COPIES and name.count(".") > 1:
        return True
    prints = sum(bool(_PRINTS.match(line)) for line in file.added()) >= _FEWEST_PRINTS
    if not folder:
        return stem[0] in _SURELY_SCRATCH or (stem[0] in _SCRATCH and prints)
    if "test" not in kinds or not prints:
        return False
    # Among the tests, a program that prints is scratch work if its name says so, or if it tests nothing.
    if stem[0] in _SCRATCH and stem[0] != "test":
        return not (adds_test(file) and adds_assertion(file))
    return "test" in stem and not adds_test(file) and not adds_assertion(file)


def has_conflict_markers(file: FileChange) -> bool:
    """Whether the added lines open and close a merge conflict."""
    added = file.added()
    return all(any(line.startswith(marker) for line in added) for marker in ("<<<<<<< ", ">>>>>>> "))
