"""A file that must change along with the rest."""

from prgate.core.diff import FileChange
from prgate.core.globs import matches_any
from prgate.core.requirement import Requirement
from prgate.requirements.case import Case
from prgate.requirements.kind import NO_DIFF, Breach, Held, requirement_kind

_NAMES = {"tests": "a test", "docs": "the documentation", "changelog": "the changelog"}


@requirement_kind(
    "changed",
    usage="""a file is added or edited. Give "what" ("tests", "docs" or "changelog") or "paths" (globs). Always narrow
      it with "when" to the changes that the guide means. Where it hangs on a judgement, as in "where it makes sense",
      "if behaviour changes" or "user-visible changes", its severity is "warn".""",
    keys=("paths", "what"),
    needs=("paths", "what"),
    place="files",
    needs_commits=False,
    if_missed="off-guidelines",
)
def changed(case: Case, record: Requirement) -> Held:
    """No file is added or edited of those that policy requires for such a change.

    Deleting one does not count. With both `paths` and `what`, either will do.
    """
    files = [file for file in case.diff.files if matches_any(file.path, record.paths)]
    if record.what:
        files += case.facts.changed_tests if record.what == "tests" else case.facts.files(record.what)
    if any(map(_is_written, files)):
        return True
    # Tests can stand inside a source file, which only its patch shows.
    is_patch_cut = record.what == "tests" and any(
        f.status != "unknown" and not f.has_patch for f in case.facts.files("code")
    )
    if not case.diff.complete or is_patch_cut:
        return NO_DIFF
    wanted = " or ".join([*([_NAMES[record.what]] if record.what else []), *(f"`{glob}`" for glob in record.paths)])
    return Breach(f"It does not add or edit {wanted}.", f"Add or edit {wanted}, commit that, and push.")


def _is_written(file: FileChange) -> bool:
    only_moved = file.status == "renamed" and file.has_patch and not file.hunks
    return file.status != "deleted" and not only_moved
