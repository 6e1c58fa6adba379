"""Stories of how a rule came to be."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, WARN, Hit, Options, rule
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.rules.history import history_labels, is_history
from prgate.features.guidelines.rules.past_options import past_options
from prgate.features.guidelines.rules.story_signs import ADOPTED, ADOPTION_DATE, DATE, SIGNS, precedent_sign

_FIX = "State the rule as it holds today. Its history belongs in the commit message or a decision log."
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
    for sentence, found in past_options(file.sentences):
        yield Hit(sentence.locate(found), f"'{found[0]}' names an option in a past decision", _FIX)
    signs = (*SIGNS, precedent_sign(options.policy.guidelines.precedents))
    for sentence in file.sentences:
        for sign in signs:
            for found in sign.found_in(sentence.words):
                yield Hit(sentence.locate(found), f"this is {sign.what}", _FIX)
    for block, words, _, column in file.passages:
        if block.cell and _STAMP_COLUMN.fullmatch(column) and _ONLY_DATE.fullmatch(words):
            yield Hit(block.span, f"this is {ADOPTION_DATE}", _FIX)
    headings = (section.heading for section in file.document.sections if is_history(section))
    for title in (*headings, *history_labels(file.passages)):
        yield Hit(title.span, "this section is a record of past changes", _FIX)
