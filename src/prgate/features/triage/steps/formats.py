"""The form of the title, and of each commit's first line."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.english.lexicon.guides import GUIDES
from prgate.english.patterns import Pattern
from prgate.english.tokens import Token
from prgate.features.triage.guide.amounts import limits_in
from prgate.features.triage.guide.classes import first_named
from prgate.features.triage.guide.model import Provision, RequiredForm
from prgate.features.triage.guide.remarks import Demand, GuideRemark, has, words
from prgate.features.triage.guide.scope import provision_of
from prgate.features.triage.steps.record import step
from prgate.requirements.subjects import STARTS_WITH_EMOJI

# Shapes that a guide shows by example.
_AREA = r"<?(?:component|area|module|package|pkg|scope|subsystem|crate|type)"
_SHOWN: tuple[tuple[RequiredForm, Regex], ...] = (
    (
        "conventional",
        Regex(r"(?i)type>? ?\[?\([<$]?(?:optional )?scope|\b(?:feat|fix)\b[(:,].{0,40}\b(?:fix|feat)\b[(:, ]"),
    ),
    ("conventional", Regex(r"\b(?:fix|feat)\(\w+\): |: feat[:(]")),
    ("bracket", Regex(rf"(?i)(?<!\S)\[{_AREA}[\w -]{{0,10}}>?\] |\b(?:like|as):? \[(?!wip)\w+\] ")),
    ("prefix", Regex(rf"(?<!\S){_AREA}(?:[ -]name)?>?: \S")),
)
_NAMED: tuple[tuple[RequiredForm, Pattern], ...] = (
    ("conventional", Pattern(GUIDES, "CONVENTIONAL", "Use Conventional Commits")),
    ("ticket", Pattern(GUIDES, "LEAD|BRING .. jira|ticket issue? key|id|number", "Start it with the ticket key")),
    ("bracket", Pattern(GUIDES, "AREA .. in square? brackets", "Start with the area in brackets")),
    ("prefix", Pattern(GUIDES, "AREA|type prefix", "It needs a type prefix")),
    ("prefix", Pattern(GUIDES, "LEAD ... AREA ... colon", "Start with the module and a colon")),
    ("area", Pattern(GUIDES, "LEAD .. with|by .. AREA", "Prefix it with the name of the package")),
    ("like-commits", Pattern(GUIDES, "TITLE ... same|COMMIT _? FORMAT", "The title has the same format")),
    ("unknown", Pattern(GUIDES, "TITLE .. FOLLOW .. FORMAT", "Titles follow our naming convention")),
)
_LABEL = Pattern(GUIDES, "^ pr|COMMIT|TITLE|message+ FORMAT :", "PR title format:")
_PREFIXED = Pattern(GUIDES, "it:LEAD", "Use one of these prefixes:")
_WITH_EMOJI = Pattern(GUIDES, "LEAD|FOLLOW|BRING ... it:emoji(s)|gitmoji", "Titles start with an emoji")


def _read(name: str, remark: GuideRemark) -> Iterator[Provision]:
    if not has("TITLE|COMMIT|CONVENTIONAL", (*remark.tokens, *remark.setting)) or name not in _formatted(remark):
        return
    form, token = _form(remark)
    each = ("each",) if has("each|every|all", remark.tokens) else ()
    demand = remark.demand_on(token, by_custom=has("FOLLOW|LEAD", remark.tokens)) if token else None
    if token and not demand and _LABEL.search(remark.tokens) and remark.force_on(token) == "asserted":
        demand = Demand(token, remark.sentence.clauses[0], firm=True)
    if demand and not has("READ_MORE", [demand.clause.verb] if demand.clause.verb else []):
        yield provision_of(name, remark, demand)._replace(form=form, terms=each)
    elif demand := remark.demand(_PREFIXED if STARTS_WITH_EMOJI.match(remark.example) else _WITH_EMOJI, by_custom=True):
        yield provision_of(name, remark, demand)._replace(form="prefix", terms=("emoji",))
    # Of a commit message, only the first line is measured, and the first amount is its limit.
    is_of_subject = name == "title" or has("subject(s)|TITLE|summary|first", remark.tokens)
    for limit in [limit for limit in limits_in(remark) if limit.unit == "char" and is_of_subject][:1]:
        yield provision_of(name, remark, limit.demand)._replace(form="length", limit=limit.number)


def _form(remark: GuideRemark) -> tuple[RequiredForm, Token | None]:
    """The form, and the word whose force says whether it is asked for."""
    shown = ((form, found) for form, shape in _SHOWN if (found := shape.search(f"{remark.text} {remark.example}")))
    form, named = first_named(_NAMED, remark.tokens)
    if form != "conventional" and (example := next(shown, None)):
        # An example's own colons and brackets are no grammar, so the word that counts is the last verb before it.
        before = [one for one in remark.tokens if one.end <= example[1].start()]
        verbs = [one for one in before if one.key in words("FOLLOW|LEAD|FORMAT|TITLE|form|be")]
        return example[0], verbs[-1] if verbs else None
    return form or "", named.tokens[-1] if named else None


def _formatted(remark: GuideRemark) -> list[str]:
    """Whether a format is for the PR's title, for commits, or for both. An issue's title is neither."""
    convention = {one for found in _NAMED[0][1].finditer(remark.tokens) for one in found.tokens if one.key != "pr"}
    own, setting = [one for one in remark.tokens if one not in convention], remark.setting
    if not has("pr|COMMIT", own) and has("branch(s)|issue(s)", own[:3]):
        return []
    if not has("pr|COMMIT", (*own, *setting)) and has("issue(s)|bug(s)", setting):
        return []
    of_commit = not has("pr", (*own, *remark.heading.tokens)) and has("COMMIT", (*own, *remark.heading.tokens))
    is_title = (has("TITLE", own) or (has("TITLE", setting) and not has("COMMIT", own))) and not of_commit
    is_commit = has("COMMIT", own) and not has("SQUASH|same", own) if is_title else True
    return ["title"] * is_title + ["commit-format"] * is_commit


def _keys(found: Provision) -> dict[str, object]:
    form = "emoji" if "emoji" in found.terms else found.form
    keys: dict[str, object] = {"max_chars": found.limit} if found.form == "length" else {"format": form}
    return keys | {"or_title": "or-title" in found.terms}


@step("title", kind="title", rank=30, meaning="A title format", keys=_keys)
def title(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """The title has the form or the length that is asked for.

    Asks:     PR titles must follow Conventional Commits.
    Asks:     Keep the PR title under 60 characters.
    Asks:     Start the title of your pull request with an emoji.
    Does not: PR titles must not use Conventional Commits.
    Does not: Issue titles must start with `bug:` or `feat:`.
    """
    return _read(name, remark)


@step("commit-format", kind="commits", rank=40, meaning="A commit message format", keys=_keys)
def commit_format(name: str, remark: GuideRemark) -> Iterator[Provision]:
    """The first line of each commit has that form. Where commits are squashed, the title may stand for them.

    Asks:     Commit messages must follow Conventional Commits.
    Asks:     Keep the subject of a commit under 50 characters.
    Does not: Maintainers use Conventional Commits when they squash.
    """
    return _read(name, remark)
