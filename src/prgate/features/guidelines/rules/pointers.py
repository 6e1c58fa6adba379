"""Rules that only send the reader elsewhere."""

from collections import Counter
from collections.abc import Iterator

from prgate.changes.kinds import CODE_EXTENSIONS, extension_of, is_instructions, kinds_of
from prgate.core.rule import WARN, Hit, Options, rule
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import Sentence, read_sentence
from prgate.english.stems import stems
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
    introduced: set[int] = set()  # the sections in which a paragraph has stated a duty so far
    listed: set[int] = set()  # those in which a list item has done more than point
    for passage in file.passages:
        block, bullet = passage.block, passage.block.bullet
        section = _holders(passage)[0]
        if section in introduced or (section in listed and _deepens_its_section(passage)):
            continue
        is_item = bullet is not None and block.kind == "paragraph"
        if block.kind != "cell" and not _only_points(passage) and (is_item or _gives_an_order(passage)):
            (listed if bullet else introduced).add(block.span.start if block.kind == "heading" else section)
        stands_alone = blocks[_holders(passage)[-1]] == 1 and not (bullet and (bullet.depth or bullet.start in parents))
        if block.kind == "paragraph" and stands_alone and _only_points(passage) and not _is_for_depth(passage):
            fix = "State the duty here in one sentence, and keep the link for depth."
            yield Hit(block.span, "this only points elsewhere, and states no duty", fix)


def _gives_an_order(passage: Passage) -> bool:
    """A heading such as "Release process" can be read as an order, so there only a plain one counts."""
    is_plain = passage.block.kind != "heading" or WORDS["PLAIN_DUTY"].occurs_in(passage.tokens)
    return is_plain and any(map(duties, passage.sentences))


def _deepens_its_section(passage: Passage) -> bool:
    """Whether a pointer has no subject of its own, and offers more detail or a page named after the heading."""
    found = _POINTER.match(_with_links_joined(passage)) if len(passage.block.text) <= _LONGEST_POINTER else None
    if not found:
        return False
    topic = set(stems(passage.headings[-1].text[:_LONGEST_POINTER])) if passage.headings else set()
    label = [token for token in found.part("label") if token.key != "for"]
    if label:
        return WORDS["DEPTH"].occurs_in(label) or topic >= set(stems(" ".join(token.text for token in label)))
    return WORDS["DEPTH"].occurs_in(found.tokens) or (bool(topic) and topic <= set(stems(passage.block.text)))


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
    # Code is an example, or the place where something is.
    if any(map(_is_code, target)):
        return False
    # A file that hands over to another instruction file keeps the policy in one place.
    if any_in(_GOES_ON, target) or any(is_instructions(token.text.strip("@.")) for token in target):
        return False
    return _sends_to_a_document(found.part("verb")[0].key, target)


def _is_code(name: Token) -> bool:
    path = name.text.partition(":")[0]
    is_folder_of_code = path.endswith("/") and "docs" not in kinds_of(f"{path}page")
    return is_folder_of_code or name.text.endswith("()") or extension_of(path) in CODE_EXTENSIONS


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
    if ";" in keys_of(sign):
        return False
    subject = label[1:] if label[0].key == "for" else label
    is_short = len(subject) <= (1 if "(" in keys_of(sign) else _LONGEST_LABEL)
    return bool(sign) and is_short and key_at(subject, 0) not in WORDS["OCCASION"] and not duties(Sentence(label))


def _with_links_joined(passage: Passage) -> list[Token]:
    """A link is one name, whatever its text says."""
    tokens, text = passage.tokens, passage.block.text
    for _, start, end, _ in (mark for mark in passage.block.marks if mark.kind == "link"):
        tokens = with_token(tokens, Token(LINK, text[start:end], start, end))
    return tokens


def _is_for_depth(passage: Passage) -> bool:
    titles = (passage.lead_in, *(heading.text[:_LONGEST_POINTER] for heading in passage.headings[-1:]))
    return any(WORDS["READING_LIST"].occurs_in(read_sentence(title).tokens) for title in titles)
