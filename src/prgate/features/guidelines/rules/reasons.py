"""Reasons that give no reason."""

from collections.abc import Iterator

from prgate.core.rule import WARN, Hit, Options, rule
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import Sentence
from prgate.english.tokens import Tokens, key_at
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.passages import duties, matches, pattern

_REASON = (pattern("GIVES_REASON", "because"),)
_NO_REASON = (
    pattern("for obvious|good|various reasons !WORD", "Lock it, for obvious reasons"),
    pattern("just because !WORD", "Lock it, just because"),
)
_ENDS_ON_WEIGHT = pattern("WEIGHTY a? lot? COMMA? $", "naming matters a lot")
_ENDS_A_REASON = (".", ";", "!", "?", "(", ")", "—")
_STEM = 4  # letters that "sorted" must share with "sort" to be the same word


@rule("gdl.rule-not-reason", standard=WARN, strict=WARN)
def rule_not_reason(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A reason that goes in a circle.

    A reason earns its place by telling the reader when the rule applies. "Because it matters" is true of every rule.

    Bad:
        Pin each dependency, because it is important.
    Good:
        Pin each dependency, because a minor release can change the output.
    """
    fix = "Name what goes wrong without the rule, in one line, or delete the reason."
    for passage, sentence in file.sentences:
        for found in matches(_REASON, sentence):
            reason = _up_to_its_end(sentence.tokens[found.end :])
            if _is_circular(reason, sentence.tokens[: found.start]):
                span = passage.locate([*found.tokens, *reason])
                yield Hit(span, "the reason only says that the rule is a rule", fix)
        for found in matches(_NO_REASON, sentence):
            yield Hit(passage.locate(found.tokens), "this says that there is a reason, and does not give it", fix)


def _up_to_its_end(tokens: Tokens) -> Tokens:
    for at, token in enumerate(tokens):
        if token.key in _ENDS_A_REASON:
            return tokens[:at]
        if token.key == "," and (key_at(tokens, at + 1) in ("and", "so", "then") or duties(Sentence(tokens[at + 1 :]))):
            return tokens[:at]
    return tokens


def _is_circular(reason: Tokens, duty: Tokens) -> bool:
    """It rates the rule, and adds no word to it but, at most, a topic that "matters"."""
    stems = {token.key[:_STEM] for token in duty if token.key.isalpha()}
    said = {token.key for token in reason if token.key not in WORDS["RATING"] and token.key not in WORDS["FILLER"]}
    new = [word for word in said if word[:_STEM] not in stems]
    is_topic = len(new) == 1 and new[0].isalpha() and new[0] not in WORDS["CAN_MATTER"]
    return WORDS["RATING"].occurs_in(reason) and (not new or (is_topic and bool(_ENDS_ON_WEIGHT.search(reason))))
