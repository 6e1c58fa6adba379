"""Stories of how a rule came to be."""

import re
from collections.abc import Iterator, Sequence

from prgate.core.document import Block, Section
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.facts.instructions.library import InstructionFile
from prgate.facts.instructions.passages import Sentence, states_duty
from prgate.rules.guidelines.story_signs import ADOPTED, ADOPTION_DATE, DATE, PAST_VERB, SIGNS, precedent_sign

_FIX = "State the rule as it holds today. Its history belongs in the commit message or a decision log."
_OPTION = Regex(r"\b(?i:(options?|alternative|approach|proposal|variant)) ([A-HJ-Z]|\d)[+\d]?(?![\w/-]|\.\w)")
_DECIDED = Regex(
    r"(?i)\b(?:adopted|chose|chosen|picked|selected|settled|decided|decision|agreed|rejected|went with|opted|won"
    r"|ruled out|weigh(?:ed|ing))\b"
)
_YET_TO_DECIDE = Regex(r"(?i)\b(?:if|when|once|you|user (?:has )?\w+)\b(?: \w+){0,2} $")
_LIVE_CHOICE = Regex(
    r"(?i)\b(?:press|hold|hit|shortcut|keyboard|cmd|ctrl|shift|mac|menu|dialog|wizard|installer|ask the user)\b|[⌘⌥]"
    r"|\b(?:select|choose|pick|type|offer|present|pass)(?: the)? \0|\0 key"
)
_HISTORY_TITLE = Regex(
    r"(?i)[\W\d]{0,8}(?:(?:(?:change|revision|version|decision|amendment|update|edit|document|rule|policy) ?)?history"
    r"(?: of .{1,40})?|(?:change|revision|decision|update) ?log|(?:recent|past) (?:changes|decisions|updates)"
    r"|revisions|amendments|what changed)\W{0,3}"
)
# "Stored in the table" has the form of a past tense, and describes the present.
_PAST = rf"(?!generated|derived){PAST_VERB}\b(?! (?:for|in|by|under|at)\b)"
_DATED_OR_DONE = Regex(rf"(?i)\W{{0,3}}(?:{DATE}|\d{{4}}\b|v\d|\d+\.\d|(?:initial|first) \w+\W*$|(?:we )?{_PAST} \S)")
_TOLD_IN_THE_PAST = Regex(
    rf"(?i)now\b|(?:(?!is |are |be )[\w']+ ){{1,3}}{_PAST}|.{{0,80}}\b(?:used to|originally|previously|formerly)\b"
)
_ON_KEEPING_A_LOG = Regex(r"(?i)\b(?:each|every|entry|entries|unreleased|fragments?)\b|(?:like this|example|format):$")
_STAMP_COLUMN = Regex(rf"(?i)(?:date )?(?:{ADOPTED}|added|since)(?: on)?")
_ONLY_DATE = Regex(f"(?i){DATE}")


@rule("gdl.no-deliberation-narrative", standard=WARN, strict=BLOCK)
def no_deliberation_narrative(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """The story of how a rule came to be.

    Every session pays to read it, and none can act on it. It shows as the name of an option in a past decision, a
    reinforcement counter, an adoption date, a history section, "prevents a recurrence", a benchmark tally, a dated
    incident, or likeness to an outside project that `guidelines.precedents` names.

    It also blocks under `standard` when `prgate guidelines` runs on its own.

    Bad:
        We went with Option B (adopted 2024-05-02): retry an upload three times.
    Good:
        Retry an upload three times.
    """
    offered = _offered_options(file.sentences)
    signs = (*SIGNS, precedent_sign(options.policy.guidelines.precedents))
    for sentence in file.sentences:
        for found in _past_options(sentence, offered):
            yield Hit(sentence.locate(found), f"'{found[0]}' names an option in a past decision", _FIX)
        lowered = sentence.words.lower()
        for what, cues, pattern, unless in signs:
            if any(cue in lowered for cue in cues) and not (unless and unless.search(sentence.words)):
                yield from (
                    Hit(sentence.locate(found), f"this is {what}", _FIX) for found in pattern.finditer(sentence.words)
                )
    for block, words, _, column in file.passages:
        if block.cell and _STAMP_COLUMN.fullmatch(column) and _ONLY_DATE.fullmatch(words):
            yield Hit(block.span, f"this is {ADOPTION_DATE}", _FIX)
    for section in file.document.sections:
        if _HISTORY_TITLE.fullmatch(section.heading.prose) and _lists_past_entries(section):
            yield Hit(section.heading.span, "this section is a record of past changes", _FIX)


def _offered_options(sentences: Sequence[Sentence]) -> set[str]:
    """The letters of options that the text sets out side by side, for its reader to choose from."""
    labels = {found[2] for sentence in sentences if (found := _OPTION.match(sentence.words))}
    return labels if len(labels) > 1 else set()


def _past_options(sentence: Sentence, offered: set[str]) -> Iterator[re.Match[str]]:
    for found in _OPTION.finditer(sentence.words):
        before, after = sentence.around(*found.span())
        near = f"{before}\0{after}"
        if _DECIDED.search(near):
            is_past = not _YET_TO_DECIDE.search(before)
        else:
            is_past = found[1] == "Option" and found[2].isalpha() and found[2] not in offered
            is_past = is_past and (found[0].endswith("+") or not _LIVE_CHOICE.search(near))
        if is_past:
            yield found


def _lists_past_entries(section: Section) -> bool:
    """A section on how to keep a changelog opens with that, and its entries, if it shows any, are examples."""
    entries = [block for block in section.blocks if _opens_entry(block)]
    past = [_is_past_entry(block) for block in entries]
    if not entries or _instructs(entries[0]):
        return False
    return past[0] or 2 * sum(past) >= len(past)


def _instructs(opening: Block) -> bool:
    if _DATED_OR_DONE.match(opening.prose):
        return False
    return bool(_ON_KEEPING_A_LOG.search(opening.prose)) or (not opening.bullet and states_duty(opening.prose))


def _is_past_entry(block: Block) -> bool:
    told = _TOLD_IN_THE_PAST.match(block.prose) and not states_duty(block.prose)
    return bool(told or _DATED_OR_DONE.match(block.prose))


def _opens_entry(block: Block) -> bool:
    is_row = block.cell is None or (block.cell.row > 0 and block.cell.column == 0)
    return block.origin == "author" and block.kind != "code" and is_row
