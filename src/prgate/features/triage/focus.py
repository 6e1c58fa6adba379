"""Whether a pull request bundles unrelated changes. Spread alone shows nothing: one change can touch every module."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts
from prgate.core.diff import FileChange
from prgate.core.document import Document
from prgate.core.regex import Regex
from prgate.descriptions.title import read_title
from prgate.english.sentences import sentences
from prgate.features.triage.guide.topics import stems

_SEVERAL = (
    r"(?:two|three|four|five|six|[2-9]|several|multiple|a few|a couple(?: of)?|a (?:bunch|handful|number) of|some)"
)
_CHANGES = (
    r"(?:changes?|fix(?:es)?|things?|improvements?|bugs?|features?|tweaks?|clean-?ups?|updates?|patches|items?|edits?"
    r"|pieces of work|housekeeping|chores?|refactor(?:s|ings?)?)"
)
_APART = r"(?:unrelated|independent|separate|unconnected|distinct|disjoint)"
_VERB = (
    r"(?:add|fix|updat|remov|bump|renam|restyl|refactor|document|upgrad|chang|improv|switch|drop|introduc|implement"
    r"|rewrit|replac|enabl|disabl|mak|mov|clean|reformat|tweak|delet|migrat|support|speed|redesign|translat)"
    r"(?:e|es|s|ed|ing)?\b"
)
_ARE_APART = r"are(?: (?:\w+ly )?(?:unrelated|unconnected)|(?: not|n't) (?:related|connected))\b"
_ADDED = (
    r"(?:\bi(?:'ve| have)? (?:also|included|snuck|threw|slipped)\b"
    r"|\b(?:included|added) (?:it|them) here)"
)
_UNRELATED_TO_IT = (
    r"\b(?:(?:no (?:bearing on|relation to|connection to)|nothing to do with|unrelated to|not related to) "
    r"(?:the|this) (?:\w+ )?(?:fix|change|feature)\b|(?:different|separate|unrelated) (?:topic|concern|matter)s?\b)"
)
_ADMISSIONS = (
    Regex(rf"(?:^|\b(?:has|contains|bundles|makes|includes|combines|does|are|fixes|holds|rolls|packs|with|of) )"
          rf"{_SEVERAL}"
          rf"(?: \w+,?)? {_APART}(?:,? \w+)? {_CHANGES}(?![\w-])"),
    Regex(r"\b(?:also|plus|and|includes?|made|bundles?)(?: \w+){0,3}? (?:an? |one |some )?unrelated(?: \w+)? "
          rf"{_CHANGES}\b"),
    Regex(r"^(?:(?:and|also|separately|completely|totally),? )*(?:unrelated(?:ly)?(?: to (?:that|this|the "
          r"\w+))?(?:[,:]| but)"
          r"|on an? (?:unrelated|separate) note|in an unrelated change)"),
    Regex(r"\b(?:nothing (?:to do with|in common with)|not related to|unrelated to|independent of|no (?:connection"
          r"|relation) to) "
          r"(?:the (?:first|second|other|main|rest|above)(?: (?:change|fix|one|part|of))?(?:[.,]|$| the| but| this))"),
    Regex(rf"^(?:the(?:se)? (?:two|three|{_CHANGES})|they|these)(?: \w+)? (?:are (?:\w+ly )?(?:unrelated|not "
          r"related)(?! to)"
          r"|have nothing in common|share nothing)"),
    Regex(rf"\b(?:{_CHANGES}|they|the two(?= (?:are|have))|these)\b.{{0,30}}\b(?:nothing to do with|not related to"
          r"|unrelated to"
          r"|independent of) (?:each other|one another|it\b|that\b)"),
    Regex(r"\balso\b.*\bwhich is (?:\w+ly )?unrelated"
          rf"|\b{_SEVERAL} {_CHANGES} that are (?:unrelated|not (?:related|connected))"),
    Regex(rf"^(?:the|these|both) (?:two |three |\w+ and \w+ )?{_CHANGES} (?:here )?{_ARE_APART}(?! to| of| with| by)"),
    Regex(r"^(?:(?:also|plus|bonus|drive-by),? )?\((?:unrelated|not related)\)"
          rf"|^(?:not related|off[- ]topic), but (?:i|this) (?:also )?{_VERB}"),
    Regex(r"^unrelated (?:changes?|fix(?:es)?|clean-?ups?):?$"),
    Regex(rf"\b(?:mixes|combines|bundles)\b.{{0,30}}\b{_CHANGES} (?:with|and) (?:an? |some )?unrelated\b"),
    Regex(rf"{_ADDED}.*{_UNRELATED_TO_IT}|{_UNRELATED_TO_IT}.*{_ADDED}"),
    Regex(r"\bgrab[- ]?bag\b|\bmixed bag\b|\bodds and ends\b"),
)  # fmt: skip
_HINT = Regex(
    r"\bwhile (?:i was|i'm|i am|we're|we are)? ?(?:here|there|at it|in there)|^separately\b|\bsnuck in|\bthrew in"
    rf"|^(?:assorted|misc\w*|various)\b|^{_SEVERAL} {_CHANGES}\b|^change [2-9]\b|^unrelated:?$"
    r"|\blump\w* (?:\w+ ){1,3}together|\bcould (?:each )?(?:be|have been) separate (?:prs|pull requests)"
    rf"|\b{_SEVERAL} different things\b|\b{_CHANGES} (?:is|are) orthogonal to the (?:fix|rest|main|first)"
)
_NOT_AN_ADMISSION = Regex(
    r"\b(?:no(?! (?:bearing|relation|connection))|without|avoid\w*"
    r"|remov\w+|revert\w*|split|dropp?\w*|left|leaves?|fail\w*|flak\w+|pre-?existing|if|would"
    r"|should|follow-?up|later|out of)\b|(?:not|n't) (?:\w+ )?(?:contain|include|bundle|make|mix|touch)"
    r"|\b(?:saw|noticed|spotted)\b(?!.*\b(?:fix|includ|correct))"
)
_NEXT_CHANGE = Regex(rf"; | \+ |(?:,? and(?: also)?|,| &|, plus|, also) (?={_VERB}|\w+(?:\([\w-]+\))?: )")
_COMPANION = Regex(
    r"\b(?:tests?|it|its|them|their|this|that|changelog|accordingly|related)\b"
    r"|^\w+ (?:the )?(?:docs?|documentation|readme|examples?)$"
)
_IDENTIFIER = Regex(r"\b[A-Za-z]\w{4,60}")
_HUMP = Regex(r"(?<=[a-z])(?=[A-Z])")
_IDLE = frozenset(stems("the and for with from when add fix update remove new use make src lib main not into"))
_MOST_FILES = 60
_MOST_LINES = 400


def unrelated_changes(title: str, description: Document, facts: DiffFacts) -> str:
    """The evidence that there are several, as a sentence; "" when there is none.

    Either the author says so, or the words suggest several changes and the diff falls into parts that share nothing.
    """
    said = [(sentence, sentence.lower().replace("’", "'")) for sentence in (title, *_sentences(description))]
    said = [(sentence, plain) for sentence, plain in said if not _NOT_AN_ADMISSION.search(plain)]
    if len(facts.diff.files) > 1 or any(len(file.hunks) > 1 for file in facts.diff.files):
        for sentence, plain in said:
            if any(admission.search(plain) for admission in _ADMISSIONS):
                return f"The pull request says that it holds separate changes: “{sentence[:160].rstrip(':.')}”."
    clauses = [c for c in _NEXT_CHANGE.split(read_title(title).summary.lower()) if not _COMPANION.search(c)]
    hinted = any(_HINT.search(plain) for _, plain in said)
    parts = _parts(facts) if hinted or len(clauses) > 1 else []
    owners = {_owner(clause, parts) for clause in clauses} - {None}
    if len(owners) > 1 or (hinted and len({part[0].path.partition("/")[0] for part in parts}) > 1):
        named = [part for at, part in enumerate(parts) if at in owners or len(owners) < 2]
        places = ", ".join(f"`{part[0].path}`" for part in named[:3])
        return f"It seems to hold more than one change, in parts that have nothing in common: {places}."
    return ""


def _sentences(description: Document) -> Iterator[str]:
    for block in description.prose:
        if not block.bullet or block.bullet.ticked is None:
            yield from (block.text[start:end][:400].replace("`", "") for start, end in sentences(block))


def _parts(facts: DiffFacts) -> list[list[FileChange]]:
    """Groups of files, where files that share a name or an identifier are in one group."""
    aside = {file.path for file in facts.files("test", "lock", "generated", "changelog", "manifest")}
    files = [file for file in facts.diff.files if file.path not in aside]
    groups: list[tuple[set[str], list[FileChange]]] = []
    for file in files if len(files) <= _MOST_FILES else ():
        names = {
            name.lower().replace("_", "")
            for name in _IDENTIFIER.findall(_text(file))
            if "_" in name or _HUMP.search(name)
        }
        names.add(file.path.rpartition("/")[2].partition(".")[0].lower().replace("_", "") or file.path)
        joined = [group for group in groups if not group[0].isdisjoint(names)]
        groups = [group for group in groups if group[0].isdisjoint(names)]
        groups.append((names.union(*(g[0] for g in joined)), [*(f for g in joined for f in g[1]), file]))
    return [members for _, members in groups]


def _owner(clause: str, parts: list[list[FileChange]]) -> int | None:
    """The one part that a clause of the title is about."""
    wanted = {word for word in stems(clause)[1:] if len(word) > 2} - _IDLE
    shares = [
        len(wanted.intersection(stems(_HUMP.sub(" ", " ".join(f"{f.path} {_text(f)}" for f in part)))))
        for part in parts
    ]
    best = max(shares, default=0)
    return shares.index(best) if best and sum(share * 2 > best for share in shares) == 1 else None


def _text(file: FileChange) -> str:
    return "\n".join(line[:300] for line in file.added()[:_MOST_LINES] + file.removed()[:_MOST_LINES])
