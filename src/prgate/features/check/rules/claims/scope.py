"""Claims about the whole change: "docs only", "tests only", "no code changes", "no new dependencies"."""

from collections.abc import Iterator

from prgate.changes.kinds import words
from prgate.features.check.rules.claims.claim import Claim
from prgate.features.check.rules.claims.wording import Words, keys_of, split_at

# A clause makes one of these claims only if it has no other words: "only the docs build is slow" does not.
_FRAME = words(
    "this the these it a an is are was were be has have been there all pr mr patch commit diff pull request change "
    "changes changed update updates updated touches touch touched affects affected modifies modified edits edited "
    "made makes to in of by here file files and or / + does do did i we any at involved included includes contains "
    "everything fix add adds added adding introduce introduces introduced introducing so also"
)
_LIMITERS = words("only purely pure solely exclusively strictly limited confined restricted just entirely")
_TOPICS = {
    **dict.fromkeys(("doc", "docs", "documentation", "readme", "markdown", "comment", "comments"), "docs"),
    **dict.fromkeys(("test", "tests"), "tests"),
}
_NEGATORS = words("no none not doesn't don't didn't without zero never")
_CODE = words("production source product application library non-test code")
_DEPENDENCIES = words("dependency dependencies deps packages crates libraries gems")
_FRESH = words("new additional extra add adds added adding introduce introduces introduced introducing")
_DEPENDENCY_FRAME = words(
    "third-party external required requires require needed needs need pulled pulls pull brings bring npm"
)
_PAUSES = words(", ( ) . ! with but")


def scope_claims(clause: Words) -> Iterator[tuple[Claim, Words]]:
    if clause[0].key == "for":
        return  # "for callers, no code changes"
    if clause[0].key == "[" and clause[-1].key == "]":
        clause = clause[1:-1]
    for number, part in enumerate(split_at(clause, _PAUSES)):
        keys = [piece for key in keys_of(part) for piece in (key.split("-") if key.endswith("-only") else [key])]
        claim = _about_dependencies(keys)
        # Later in a sentence, "tests only" is mostly said of the thing before it.
        if not claim and (number == 0 or clause[0].key == "no" or {"pr", "change", "changes"} & set(keys)):
            claim = _about_files(keys) or _about_files(_without_gloss(keys))
        if claim:
            yield claim, part


def _without_gloss(keys: list[str]) -> list[str]:
    """The claim alone, from "test-only and does not affect production" or "docs-only change that explains it"."""
    for at, key in enumerate(keys):
        if (key == "and" and _NEGATORS & {*keys[at : at + 3]}) or (key == "that" and keys[at - 1] in ("change", "pr")):
            return keys[:at]
    return []


def _about_files(keys: list[str]) -> Claim | None:
    said = set(keys) - _FRAME
    topics = sorted({_TOPICS[key] for key in said if key in _TOPICS})
    if topics and said & _LIMITERS and said - {"code", "suite"} <= _LIMITERS | _TOPICS.keys():
        return None if "code" in said and "test" not in said else Claim("only", name=" ".join(topics))
    changed = any(key.startswith(("chang", "touch", "modif")) for key in keys)
    if changed and "code" in said and len(said & _NEGATORS) == 1 and said <= _NEGATORS | _CODE:
        return Claim("no-code")
    return None


def _about_dependencies(keys: list[str]) -> Claim | None:
    opening = next((at for at, key in enumerate(keys) if key in _NEGATORS), None)
    if opening is None or _DEPENDENCIES.isdisjoint(keys):
        return None
    # "Uses the standard library and adds no dependencies": what stands before the last "and" is another thought.
    start = max((at for at in range(opening + 1) if keys[at] in ("and", "without", "so")), default=0)
    end = next(
        (at for at in range(opening, len(keys)) if keys[at] in ("and", "or") and _DEPENDENCIES & {*keys[at - 1 : at]}),
        None,
    )
    said = set(keys[start:end])
    if not said <= _FRAME | _NEGATORS | _DEPENDENCIES | _FRESH | _DEPENDENCY_FRAME or not said & _DEPENDENCIES:
        return None
    if said & _FRESH:
        return Claim("no-new-dependency")
    return Claim("same-dependencies") if any(key.startswith("chang") for key in said) else None
