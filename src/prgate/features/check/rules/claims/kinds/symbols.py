"""Claims that a named function, class, flag or option is added, removed or renamed."""

from collections.abc import Iterator

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of
from prgate.changes.names import Names
from prgate.core.regex import Regex
from prgate.english.patterns import Pattern
from prgate.english.tokens import CODE, Tokens, keys_of
from prgate.features.check.rules.claims.claim import SUPPORTED, UNKNOWN, Claim, Standing, refuted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.edits import ReportedEdit
from prgate.features.check.rules.claims.kinds.dependencies import package_claim
from prgate.features.check.rules.claims.names import WORDS, Named, file_in, is_spelt_as_name, named_in, symbol_in
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_OLD_NAME = Pattern(WORDS, "^ from from:NAME", "from `fine_for`")
_NEW_NAME = Pattern(WORDS, "^ from? NAME? ARROW? _? to:NAME", "to `fee_for`")
_NAME_PARTS = Regex(r"[\w-]+")
_SHORTEST_UNPREFIXED = 4


def _read(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in placed.edits:
        edit = own.edit
        if own.is_plain and not edit.is_place and not package_claim(edit) and (claim := _claim_of(edit)):
            may_be_behaviour = edit.clause.tense == ("present" if edit.clause.is_passive else "base") and own.doer in (
                None,
                "author",
            )
            yield claim._replace(loose=claim.loose or may_be_behaviour), edit.words
    for clause, context, answer in placed.clauses:
        is_item = context.inventory and context.added != context.removed and keys_of(clause.tokens) == [CODE]
        name = symbol_in(clause.tokens[0]) if is_item and not file_in(clause.tokens[0]) else None
        if name and not (answer and WORDS["UNTOUCHED"].occurs_in(answer.tokens[:3])):
            yield Claim("add" if context.added else "remove", name, loose=True), clause.tokens


def _claim_of(edit: ReportedEdit) -> Claim | None:
    named = named_in(edit.thing)
    if edit.verb == "RENAME" and not named and (old := _OLD_NAME.match(edit.tail)):
        named = Named(old.part("from")[0], "")
    name = symbol_in(named.token) if named and not file_in(named.token) else None
    if not named or not name or (named.noun and named.noun not in WORDS["SYMBOL"]):
        return None
    if edit.verb == "RENAME":
        new = _NEW_NAME.match(edit.tail)
        return Claim("rename", name, (symbol_in(new.part("to")[0]) if new else None) or "")
    is_indirect = not named.noun and edit.link in ("to", "from", "in", "as", "on", "with")
    if edit.verb in ("IMPLEMENT", "REPLACE"):
        # What is implemented may have been declared before, and a plain word in code may be a value.
        is_symbol = named.noun or (is_spelt_as_name(named.token) and not (is_indirect and edit.verb == "IMPLEMENT"))
        return Claim(edit.action, name, loose=True) if is_symbol else None
    if not named.noun and _is_entry_of_data_file(edit):
        return None
    is_edit = edit.verb in ("ADD", "REMOVE") or (edit.verb == "INCLUDE" and "new" in keys_of(edit.thing))
    return Claim(edit.action, name, loose=is_indirect) if is_edit else None


def _is_entry_of_data_file(edit: ReportedEdit) -> bool:
    """In "a new `cronJob` in `gateway.json`", the name is that of a list, whose key may lie above the hunk."""
    path = next(filter(None, map(file_in, edit.tail[:3])), "")
    return bool(path) and extension_of(path) not in CODE_EXTENSIONS and edit.thing[0].key in ("a", "an", "another")


@claim_kind(read=_read, says="`{name}` is {done}")
def symbol(claim: Claim, diff: DiffIndex) -> Standing:
    """An added or a removed line has the name, as fits.

    Says:     Added a `max_renewals` setting.
    Does not: Adds `max_renewals` handling.
    True of:  library/loans.py: max_renewals = 2
    """
    if not diff.facts.is_readable or diff.relays_release:
        return UNKNOWN
    added, removed = ("adds", diff.facts.added_names), ("removes", diff.facts.removed_names)
    if claim.action == "rename":
        # The old name may stay as an alias, and a rename that is only mentioned may be another's.
        wanted = [(claim.to, *added), (claim.name, "shows", diff.all_names)]
    else:
        wanted = [(claim.name, *(added if claim.action == "add" else removed))]
    missing = [(name, does) for name, does, names in wanted if name and not is_among(name, names, diff.path_names)]
    if not missing:
        return SUPPORTED
    name, does = missing[0]
    return (
        UNKNOWN
        if claim.loose and is_among(name, diff.all_names)
        else refuted(f"{does} no line with `{name}`", missing=name)
    )


def is_among(name: str, *places: Names) -> bool:
    return any(spelling in names for spelling in _spellings(name) for names in places)


def _spellings(name: str) -> set[str]:
    """`Config.retries` is declared as `retries`, `--no-cache` as `cache`, and `APP_LOG_LEVEL` as `log_level`."""
    last = _NAME_PARTS.findall(name)[-1]
    spellings = {last, last.removeprefix("--no-")}
    if last.isupper() and len(unprefixed := last.partition("_")[2]) >= _SHORTEST_UNPREFIXED and last.count("_") > 1:
        spellings.add(unprefixed)
    for accessor in ("get", "set", "is", "with"):
        if last.startswith(accessor) and last.removeprefix(accessor)[:1].isupper():
            spellings.add(last.removeprefix(accessor))
    return spellings
