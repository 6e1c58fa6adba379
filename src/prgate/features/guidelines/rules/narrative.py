"""Stories of how a rule came to be."""

from collections.abc import Iterator

from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.english.sentences import read_sentence
from prgate.features.guidelines.forms import in_forms
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.passages import Passage, pattern
from prgate.features.guidelines.rules.history import history_labels, is_history
from prgate.features.guidelines.rules.past_options import past_options
from prgate.features.guidelines.rules.story_signs import ADOPTION_DATE, precedents_in, story_signs

_FIX = "State the rule as it holds today. Its history belongs in the commit message or a decision log."
_STAMP_COLUMN = pattern("^ date? ADOPTED|added|since on? $", "Date adopted")
_OPTION_LABEL = pattern("^ WORD? :? OPTION _ (|BREAK|.", "Option B (chosen)")
_ONLY_DATE = pattern("^ DATE $", "2024-05-02")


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
    options_named = list(past_options(file.sentences))
    forms = in_forms(file.passages, file.document.source) if options_named else set()
    for passage, name in (named for named in options_named if not _is_blank(named[0], forms)):
        written = passage.block.text[name[0].start : name[-1].end]
        yield Hit(passage.locate(name), f"'{written}' names an option in a past decision", _FIX)
    for passage, sentence in file.sentences:
        for tokens, what in story_signs(sentence):
            yield Hit(passage.locate(tokens), f"this is {what}", _FIX)
        for tokens in precedents_in(sentence, options.policy.guidelines.precedents):
            yield Hit(passage.locate(tokens), "this is an appeal to an outside precedent", _FIX)
    for passage in file.passages:
        is_date = passage.block.cell and _ONLY_DATE.match(passage.tokens)
        if is_date and _STAMP_COLUMN.match(read_sentence(passage.lead_in).tokens):
            yield Hit(passage.block.span, f"this is {ADOPTION_DATE}", _FIX)
    headings = (section.heading for section in file.document.sections if is_history(section))
    for title in (*headings, *history_labels(file.passages)):
        yield Hit(title.span, "this section is a record of past changes", _FIX)


def _is_blank(passage: Passage, forms: set[Passage]) -> bool:
    """Whether an option's name only labels a part of a form. A sentence about it tells of a decision even there."""
    opens_with_it = any(_OPTION_LABEL.match(sentence.tokens) for sentence in passage.sentences[:1])
    return passage in forms and (passage.block.kind != "paragraph" or passage.block.bullet is not None or opens_with_it)
