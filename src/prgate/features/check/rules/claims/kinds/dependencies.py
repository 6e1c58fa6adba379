"""Claims that a package is added, removed or bumped.

A package's name can be any word, so something else must show that it is one.
"""

from collections.abc import Iterator
from functools import lru_cache

from prgate.changes.facts import shown_lines
from prgate.changes.kinds import CODE_EXTENSIONS, PROSE_EXTENSIONS, FileKind, extension_of, words
from prgate.changes.likeness import has_word, is_unread
from prgate.changes.names import Names
from prgate.core.listing import listed
from prgate.core.regex import Regex
from prgate.english.patterns import Pattern
from prgate.english.tokens import CODE, Token, Tokens, key_at, keys_of
from prgate.features.check.rules.claims.claim import SUPPORTED, UNKNOWN, Claim, Standing, refuted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.edits import ReportedEdit
from prgate.features.check.rules.claims.names import WORDS, file_in
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_DEPENDS_ON = Pattern(WORDS, "^ AUTHOR|it|this now depend|depends on name:CODE", "We now depend on `arrow`")
_IS_DEPENDENCY = Pattern(WORDS, "^ name:CODE is a new DEPENDENCY", "`arrow` is a new dependency")
_NAMED_AFTER = Pattern(WORDS, "dependency|version on|of the? name:_", "a dependency on arrow")
_AS_DEPENDENCY = Pattern(WORDS, "^ as|to|from .. DEPENDENCY|requirements", "to the dev dependencies")
_TO_VERSION = Pattern(WORDS, "^ from|(? VERSION? to|→|-> version? to:VERSION", "from 2.31.0 to 2.32.3")
_VERSION = Regex(r"(?:[v^~]|[<>=]=)?(\d+(?:\.[\dx]+)+|(?<=v)\d+)[\w.+-]*")
_PACKAGE = Regex(r"(@?[A-Za-z][\w./:-]*?)(?:\[[\w,]*\])?(?:(?:@| ?[<>=~^]=? ?| )[v^~]?\d\S*)?")
_ADJECTIVE_ENDINGS = ("ed", "al", "ary", "ant", "ent", "ive", "ic", "ous", "less", "ing", "able", "vy")
_PINNING = words("dep deps dependencies versions")
_LONGEST_NAME = 200


def _read(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in placed.edits:
        is_news = own.is_plain or (own.context.release_notes and not (own.may_be_trial or own.may_be_behaviour))
        if is_news and not own.edit.is_place and (claim := package_claim(own.edit)):
            yield claim, own.edit.words
    for clause, context, _ in placed.clauses:
        found = _DEPENDS_ON.match(clause.tokens) or _IS_DEPENDENCY.match(clause.tokens)
        if found and not context.background and (name := _package(found.part("name")[0])):
            yield Claim("add", name, loose=not name.islower()), found.tokens


def package_claim(edit: ReportedEdit) -> Claim | None:
    if edit.verb in ("FIX", "DOCUMENT", "RENAME", "MOVE") or WORDS["NEGATION"].occurs_in(edit.thing):
        return None
    thing, tail = edit.thing, edit.tail
    if after := _NAMED_AFTER.match([*thing[-1:], *tail]):
        return _named_after(edit, after.part("name")[0], tail[after.end - 1 :])
    if len(thing) > 1 and WORDS["VERSION"].length_at(thing, len(thing) - 1):
        thing, tail = thing[:-1], [thing[-1], *tail]  # "Guava 31.1 → 33.0"
    noun = next((key for key in keys_of(thing) if key in WORDS["PACKAGE"]), "")
    candidates = [token for token in thing if not WORDS["PACKAGE_MODIFIER"].length_at([token])]
    candidates = [token for token in candidates if token.key == CODE] or candidates
    name = _package(candidates[0]) if len(candidates) == 1 else None
    if not name or (noun and thing[-1].key != noun and thing[-1] != candidates[0]):
        return None
    in_code = candidates[0].key == CODE
    # Outside code, a word before "dependency" is as often an adjective as a name, and before the plural more often.
    if not in_code and noun and (name.endswith(_ADJECTIVE_ENDINGS) or noun.endswith("s")):
        return None
    if edit.action in ("bump", "change"):
        return _bump(
            edit, name, tail, is_package=noun in WORDS["DEPENDENCY"] or (in_code and bool(noun)), in_code=in_code
        )
    if _AS_DEPENDENCY.match(tail):
        return Claim(edit.action, name, loose=not name.islower() or "of" in keys_of(tail[:6]))
    # "Removes the `clock` dependency from `Scheduler`" needs no manifest.
    is_of_code = edit.link in ("to", "from", "in", "of") and not any(map(file_in, tail[:4]))
    is_sure = noun in WORDS["DEPENDENCY"] and in_code and name.islower() and not is_of_code
    return Claim(edit.action, name, loose=not is_sure) if noun in WORDS["DEPENDENCY"] or (noun and in_code) else None


def _named_after(edit: ReportedEdit, token: Token, tail: Tokens) -> Claim | None:
    """Code depends on other code too, and formats have versions too, so most of these need no manifest."""
    name = _package(token) if token.key == CODE or key_at(tail, 0) in ("", "for") else None
    if not name:
        return None
    if edit.thing[-1].key == "version":
        is_bump = edit.action in ("bump", "change") and name.islower() and WORDS["PACKAGE_LIMIT"].occurs_in(edit.thing)
        return Claim("bump", name, _version_in(tail), loose=True) if is_bump else None
    return (
        Claim(edit.action, name, loose=edit.action == "remove" or not name.islower())
        if edit.action != "change"
        else None
    )


def _bump(edit: ReportedEdit, name: str, tail: Tokens, *, is_package: bool, in_code: bool) -> Claim | None:
    """Timeouts and limits are bumped too, so something must show that this is a package."""
    version = _version_in(tail)
    is_release = version.count(".") > 1 or f"v{version}" in keys_of(tail)
    if is_package or (version and (is_release or edit.action == "bump") and not name.isupper()):
        return Claim("bump", name, version)
    return Claim("bump", name, loose=True) if edit.action == "bump" and in_code else None


def _package(token: Token) -> str | None:
    found = _PACKAGE.fullmatch(token.text[:_LONGEST_NAME])
    return found[1] if found and not file_in(token) else None


def _version_in(tail: Tokens) -> str:
    """The version that something goes to."""
    said = _TO_VERSION.match(tail)
    found = _VERSION.fullmatch(said.part("to")[0].text[:_LONGEST_NAME]) if said else None
    return found[1] if found else ""


@claim_kind(read=_read, says="the dependency `{name}` is {done}")
def dependency(claim: Claim, diff: DiffIndex) -> Standing:
    """A changed hunk of a manifest, a lock file or another file that pins versions has the name.

    Says:     Adds `arrow` as a dependency.
    Does not: Removes a circular dependency.
    True of:  requirements.txt: arrow==1.3.0
    """
    declared, name = _declared_names(diff), _short_name(claim.name)
    if not declared:
        return UNKNOWN
    # A version catalog spells `map-api` as `libs.map.api`.
    if any(spelt in declared[claim.action] for spelt in (name, name.replace("-", "."))) or name in diff.path_names:
        return SUPPORTED
    # The version may be there under another name for the package.
    is_vague = claim.loose or (claim.action == "bump" and not claim.to)
    if (claim.to and claim.to in diff.added_words) or (
        is_vague and (name in diff.all_names or not diff.facts.is_readable)
    ):
        return UNKNOWN
    manifests = listed(file.path for file in diff.facts.files("manifest", "lock"))
    return refuted(
        f"does not {claim.action} it in {manifests}"
        if manifests
        else f"changes no manifest or lock file, {diff.holdings}"
    )


@lru_cache(maxsize=1)
def _declared_names(diff: DiffIndex) -> dict[str, Names]:
    """By action, the names in whatever can pin a package or a tool. Empty if any of that is not at hand."""
    kinds = diff.facts.kinds
    files = [file for file in diff.files if _can_pin(file.path, kinds[file.path])]
    if any(is_unread(file) or (file.binary and "lock" in kinds[file.path]) for file in files):
        return {}
    return {
        "add": Names(line for file in files for line in file.added()),
        "remove": Names(line for file in files for line in file.removed()),
        "bump": Names(shown_lines(files)),
    }


def _can_pin(path: str, kinds: frozenset[FileKind]) -> bool:
    extension = extension_of(path)
    if not kinds.isdisjoint(("manifest", "lock", "ci")) or extension in ("sh", "ps1", "tf"):
        return True
    if extension in CODE_EXTENSIONS:
        return has_word(path, _PINNING)
    return extension not in PROSE_EXTENSIONS and "changelog" not in kinds


def _short_name(package: str) -> str:
    """The last part, but for a Go module's major version."""
    parts = [part for part in package.replace(":", "/").split("/") if part and not part.lstrip("v").isdigit()]
    return parts[-1] if parts else package
