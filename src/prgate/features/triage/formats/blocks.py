"""What `prgate check` blocks, in plain words: the author's text is quoted, and one piece of advice is given once."""

from prgate.core.regex import Regex
from prgate.core.report import Finding
from prgate.features.triage.result import Shortfall, Triage

_MOST_STEPS = 10
_MOST_QUOTES = 3
_SENTENCE_END = Regex(r"[.!?](?:\s+|$)")
_LIST_MARK = Regex(r"^\s*(?:[-*+>#]+\s+|\d+[.)]\s+)*(?:\[[ xX]\]\s+)?")
_PARAPHRASE = Regex(r" says that .*?, but ")


def steps_for(triage: Triage) -> list[Shortfall]:
    """All that the author can do something about."""
    return [*triage.shortfalls, *blocks_in_words(triage)]


def blocks_in_words(triage: Triage) -> list[Shortfall]:
    """The blocks in the form of the other evidence, one for each remedy. `step` holds the rule's id."""
    by_fix: dict[str, list[Finding]] = {}
    for finding in triage.blocks:
        by_fix.setdefault(finding.fix or "put that right", []).append(finding)
    steps = [Shortfall("blocks", _facts(found), _sentence(fix), step=found[0].rule) for fix, found in by_fix.items()]
    if (more := len(steps) - _MOST_STEPS) > 0:
        steps[_MOST_STEPS:] = [Shortfall("blocks", f"`prgate check` has {more:,} more.", "Run it to see them all.")]
    return steps


def _facts(findings: list[Finding]) -> str:
    quotes: dict[str, dict[str, None]] = {}
    for finding in findings[:_MOST_QUOTES]:
        quotes.setdefault(finding.message, {})[_quote(finding)] = None
    facts = [_fact(message, " and ".join(filter(None, quoted))) for message, quoted in quotes.items()]
    more = len(findings) - _MOST_QUOTES
    return " ".join(facts) + (f" The same goes for {more:,} more." if more > 0 else "")


def _fact(message: str, quoted: str) -> str:
    if not quoted or quoted[1:-1] in message:
        return _sentence(message)
    if said := _PARAPHRASE.search(message):
        return _sentence(f"{message[: said.start()]} says {quoted}, but {message[said.end() :]}")
    return f"In {quoted}: {message.rstrip('.')}."


def _quote(finding: Finding) -> str:
    """The sentence that holds the fault, between quotation marks. "" for a finding about no words in particular."""
    text, (start, end) = finding.excerpt, finding.marked
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    first, last = (
        max((at for at in ends if at <= start), default=0),
        min((at for at in ends if at >= end), default=None),
    )
    words = _LIST_MARK.sub("", text[first:last]).replace("`", "").strip().rstrip(".")
    return f"“{words}”" if words and end > start else ""


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."
