"""Rules that only send the reader elsewhere."""

from collections import Counter
from collections.abc import Iterator

from prgate.changes.kinds import is_instructions
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import Sentence, read_sentence
from prgate.english.tokens import LINK, Token, Tokens, key_at, keys_of
from prgate.features.guidelines.library import InstructionFile
from prgate.features.guidelines.passages import Passage, any_in, duties, pattern, with_token

_LONGEST_POINTER = 200
_LONGEST_LABEL = 3
_POINTER = pattern(
    "^ label:.. sign:BREAK|COMMA|.|→|(* please|just|more|full* verb:SEE|CONSULT|OPEN :? target:... .|)* $",
    "Migrations: see the handbook.",
)
_PURPOSE = pattern("for purpose:... $", "for more details")
_GOES_ON = (
    pattern("^ WHICH|to|also", "that each file is closed"),
    pattern("GOES_ON", "the guide before you edit"),
    pattern("and WORD WORD WORD", "the guide and run the linter"),
)
_STANDS_FOR_A_RULE = (pattern("^ DETAILS+ $", "more details"), pattern("RULES $", "the naming rules"))


@rule("gdl.reason-not-pointer", standard=WARN, strict=WARN)
def reason_not_pointer(file: InstructionFile, options: Options) -> Iterator[Hit]:
    """A rule that is only "see X".

    An agent may not open the link, and then has no rule. A link after a stated duty is fine, as is a reading list.

    Bad:
        - Migrations: see the database handbook.
    Good:
        - Give each migration a down step. See the database handbook for examples.
    """
    blocks = Counter(
        holder for passage in file.passages if passage.block.kind != "heading" for holder in _holders(passage)
    )
    parents = {item.bullet.parent_start for item in file.document.items}
    for passage in file.passages:
        block, bullet = passage.block, passage.block.bullet
        stands_alone = blocks[_holders(passage)[-1]] == 1 and not (bullet and (bullet.depth or bullet.start in parents))
        if block.kind == "paragraph" and stands_alone and _only_points(passage) and not _is_for_depth(passage):
            fix = "State the duty here in one sentence, and keep the link for depth."
            yield Hit(block.span, "this only points elsewhere, and states no duty", fix)


def _holders(passage: Passage) -> tuple[int, ...]:
    """Where its section and its list item start. What else they hold is the rule that a pointer belongs to."""
    section = passage.headings[-1].span.start if passage.headings else -1
    return (section, passage.block.bullet.start) if passage.block.bullet else (section,)


def _only_points(passage: Passage) -> bool:
    tokens = _with_links_joined(passage) if len(passage.block.text) <= _LONGEST_POINTER else ()
    found = _POINTER.match(tokens)
    if not found or not _is_topic(found.part("label"), found.part("sign")):
        return False
    target = found.part("target")
    if purpose := _PURPOSE.search(target):
        if not any_in(_STANDS_FOR_A_RULE, purpose.part("purpose")):
            return False
        target = target[: purpose.start]
    # A file that hands over to another instruction file keeps the policy in one place.
    if any_in(_GOES_ON, target) or any(is_instructions(token.text.strip("@.")) for token in target):
        return False
    return _sends_to_a_document(found.part("verb")[0].key, target)


def _sends_to_a_document(verb: str, target: Tokens) -> bool:
    """ "Follow" and "check" can be the duty itself, so they point only at a bare page."""
    keys = keys_of(target)
    if verb in WORDS["OPEN"]:
        return keys == ["the", "wiki"] or (len(keys) == 1 and keys[0].endswith(".md"))
    is_named = any(sign in key for key in keys for sign in "<_/.")
    return bool(keys) and (verb in WORDS["SEE"] or is_named or WORDS["DOCUMENT"].occurs_in(target))


def _is_topic(label: Tokens, sign: Tokens) -> bool:
    """Whether the words before a pointer only name its subject, and give neither a duty nor a condition."""
    if not label:
        return True
    subject = label[1:] if label[0].key == "for" else label
    is_short = len(subject) <= (1 if "(" in keys_of(sign) else _LONGEST_LABEL)
    return (
        bool(sign) and is_short and key_at(subject, 0) not in ("if", "when", "before") and not duties(Sentence(label))
    )


def _with_links_joined(passage: Passage) -> list[Token]:
    """A link is one name, whatever its text says."""
    tokens, text = passage.tokens, passage.block.text
    for _, start, end, _ in (mark for mark in passage.block.marks if mark.kind == "link"):
        tokens = with_token(tokens, Token(LINK, text[start:end], start, end))
    return tokens


def _is_for_depth(passage: Passage) -> bool:
    titles = (passage.lead_in, *(heading.text[:_LONGEST_POINTER] for heading in passage.headings[-1:]))
    return any(WORDS["READING_LIST"].occurs_in(read_sentence(title).tokens) for title in titles)
