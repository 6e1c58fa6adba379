"""Claims that a named file is created, changed, deleted or renamed."""

from collections.abc import Iterator

from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, extension_of, kinds_of, words
from prgate.english.patterns import Pattern
from prgate.english.tokens import Tokens
from prgate.english.verbs import form_of
from prgate.features.check.rules.claims.claim import SUPPORTED, UNKNOWN, Action, Claim, Standing, doubted, refuted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.edits import ReportedEdit, verb_class
from prgate.features.check.rules.claims.names import WORDS, file_in, is_name, named_in
from prgate.features.check.rules.claims.placed_sentence import OwnClause, PlacedSentence

_NEW_PATH = Pattern(WORDS, "^ ARROW _? to:PATH", "to `fees.py`")
_MAY_BE_ATTRIBUTE = words("d r m t c h pl less lock mod pod")  # `self.lock`, `point.r`
_MAY_BE_OUTPUT = (".json", ".txt", ".xml", ".html", ".lock")
_FITTING = {
    "add": ("added", "copied", "renamed", "unknown"),
    "remove": ("deleted", "renamed", "unknown"),
    "rename": ("renamed", "deleted", "unknown"),
}
_DOES = {"added": "adds", "modified": "only modifies", "deleted": "deletes", "renamed": "renames", "copied": "adds"}


def _read(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in placed.edits:
        edit, named = own.edit, named_in(own.edit.thing)
        path = file_in(named.token) if named else None
        is_news = own.is_plain or (
            own.context.release_notes and "change" in (path or "").lower() and not own.may_be_trial
        )
        is_output = edit.clause.is_passive and edit.clause.tense == "present" and (path or "").endswith(_MAY_BE_OUTPUT)
        if named and path and is_news and not is_output and (claim := _claim_of(edit, path, named.noun)):
            yield (
                claim._replace(loose=claim.loose or (own.doer == "author" and edit.clause.tense == "base")),
                edit.words,
            )
    for listed in placed.clauses:
        if len(listed.clause.tokens) == 1 and (path := file_in(listed.clause.tokens[0])) and _is_listed(listed):
            yield Claim("change", path, loose=True), listed.clause.tokens


def _claim_of(edit: ReportedEdit, path: str, noun: str) -> Claim | None:
    if edit.is_place:
        # A bare data file may be the program's output, and "support for X in" names what the program reads.
        is_source = "/" in path or extension_of(path) in CODE_EXTENSIONS | PROSE_EXTENSIONS
        return Claim("change", path, loose=True) if is_source else None
    is_new = any(token.key == "new" for token in edit.thing)
    if edit.verb in ("FIX", "DOCUMENT", "IMPLEMENT") or (edit.verb == "INCLUDE" and not is_new):
        return None
    if noun not in WORDS["FILE"] and not is_name(edit.thing[-1]):
        # The noun is something in the file or for it: "a `package.json` script".
        return None if noun in WORDS["SYMBOL"] or noun in WORDS["TESTS"] else Claim(edit.action, path, loose=True)
    if edit.action == "rename":
        target = _NEW_PATH.match(edit.tail)
        to = file_in(target.part("to")[0]) if target else None
        # Code can move out of a file that stays.
        moves_whole = edit.verb == "RENAME" or (edit.clause.action in ("move", "relocate") and to)
        return Claim("rename" if moves_whole else "change", path, to or "")
    action: Action = "change" if edit.verb in ("BUMP", "REPLACE") else edit.action
    is_entry = (action, edit.link) in (("add", "to"), ("remove", "from"), ("add", "as"))  # in some list of files
    return Claim(action, path, loose=is_entry or ("/" not in path and extension_of(path) in _MAY_BE_ATTRIBUTE))


def _is_listed(own: OwnClause) -> bool:
    """An item in a list of changed files, or a file's name before "added a check"."""
    said = own.answer.tokens if own.answer else ()
    if own.context.trial or own.context.background or WORDS["UNTOUCHED"].occurs_in(said[:3]):
        return False
    verb = verb_class(said)
    tells_edit = verb is not None and verb[0] in ("ADD", "CHANGE", "REMOVE") and form_of(said[0].key) == "past"
    return own.context.inventory or tells_edit


@claim_kind(read=_read, says="{name} is {done}")
def named_file(claim: Claim, diff: DiffIndex) -> Standing:
    """The diff has that file, with a status that fits. The end of its path is enough.

    Says:     Created `library/renewals.py`.
    Says:     I moved the schedule into `renewals.py`.
    Does not: Added the same check as in `library/renewals.py`.
    True of:  library/renewals.py
    True of:  library/loans.py: -schedule()
    """
    found = diff.files_named(claim.name)
    if found and claim.to and not diff.files_named(claim.to) and claim.to.lower() not in diff.code_words:
        return refuted(f"has no {claim.to}, {diff.holdings}")
    if found:
        if claim.action == "change" and all(file.status == "deleted" for file in found) and claim.loose:
            return doubted(f"deletes {found[0].path}", seen=True)
        fitting = _FITTING.get(claim.action)
        fits = claim.loose or not fitting or any(file.status in fitting for file in found)
        return SUPPORTED if fits else refuted(f"{_DOES[found[0].status]} {found[0].path}")
    if "changelog" in kinds_of(claim.name) and claim.action == "change" and diff.facts.files("changelog"):
        return SUPPORTED  # a fragment is the way to change it
    only_paths = any(file.status == "unknown" for file in diff.files[:1])
    if only_paths and claim.action == "rename" and (not claim.to or diff.files_named(claim.to)):
        return UNKNOWN  # `git diff --name-only` lists a renamed file by its new name alone
    if _is_referred_to(claim, diff):
        return UNKNOWN
    return refuted(f"has no such file, {diff.holdings}", missing=claim.name)


def _is_referred_to(claim: Claim, diff: DiffIndex) -> bool:
    """A file that the hunks name may be one that the code writes, or one that an earlier change took away."""
    name = claim.name.rpartition("/")[2].lower()
    if name in diff.code_words or ((claim.loose or claim.action in ("remove", "rename")) and name in diff.words):
        return True
    stem = name.rpartition(".")[0] or name
    if claim.to:  # imports follow a module's new name
        new_stem = claim.to.rpartition("/")[2].rpartition(".")[0]
        return stem in diff.facts.removed_names and new_stem in diff.facts.added_names
    may_be_listed = claim.loose and claim.action != "change"  # perhaps without its extension
    return may_be_listed and (not diff.facts.is_readable or stem in diff.code_words)
