"""What the title and the description tell a reader: their words, less those that are denied."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from prgate.core.document import Block
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.english.language import is_other_language
from prgate.english.lexicon.omissions import OMISSIONS
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence, read_block, read_sentence
from prgate.english.tokens import LINK, Token, keys_of, tokenize

_NAME_PART = Regex(r"[^\W_]+")
_MOST_PARTS = 5  # a longer name is known by its first parts
_ANSWERS_NO = Pattern(OMISSIONS, "COLON REFUSAL _? _? $", "Migrations: none needed.")
_ABSENT = ("denied", "waived", "supposed")

_Place = tuple[Sentence | None, Token]
"""A word and its sentence. One in a code block has none."""


def name_parts(name: str) -> list[str]:
    return _NAME_PART.findall(name.lower())


class Told:
    """Ticked boxes and what the author quotes count. The template's words, empty boxes and a bot's summary do not."""

    def __init__(self, pr: PullRequest) -> None:
        self.pr = pr
        self._answers: dict[object, bool] = {}

    @cached_property
    def blocks(self) -> list[Block]:
        return list(filter(_is_told, self.pr.description.blocks))

    @cached_property
    def sentences(self) -> list[Sentence]:
        in_body = (sentence for block in self.blocks if block.kind != "code" for sentence in read_block(block))
        return [read_sentence(self.pr.title), *in_body]

    def says(self, *classes: str) -> bool:
        """Whether one sentence has a word of each class. Yes for another language, in which no absence is known."""
        if classes not in self._answers:
            self._answers[classes] = self._is_foreign or any(
                all(next(words_in(sentence, name), None) for name in classes) for sentence in self.sentences
            )
        return self._answers[classes]

    def matches(self, pattern: Pattern) -> bool:
        if pattern not in self._answers:
            self._answers[pattern] = self._is_foreign or any(
                not is_denied(sentence, found.tokens[-1])
                for sentence in self.sentences
                for found in pattern.finditer(sentence.tokens)
            )
        return self._answers[pattern]

    def names(self, name: str) -> bool:
        """Whether the name is there, in any case and with any separators: "flock map" names `FlockMap`."""
        key = "".join(name_parts(name)[:_MOST_PARTS])
        if key not in self._answers:
            places = self._spellings.get(key, ())
            self._answers[key] = any(not sentence or not is_denied(sentence, token) for sentence, token in places)
        return self._answers[key]

    def names_file(self, paths: Iterable[str]) -> bool:
        """Whether any of the files is named, with its extension, or by a stem that is no single plain word."""
        for path in paths:
            name = path.rpartition("/")[2]
            stem = name.rpartition(".")[0]
            is_distinct = len(name_parts(stem)) > 1 or not (stem.isupper() or stem[1:].islower())
            if self.names(name) or (is_distinct and self.names(stem)):
                return True
        return False

    @cached_property
    def _is_foreign(self) -> bool:
        return is_other_language(" ".join(block.prose for block in self.pr.description.prose))

    @cached_property
    def _spellings(self) -> dict[str, list[_Place]]:
        runs: list[list[_Place]] = [[(sentence, token) for token in sentence.tokens] for sentence in self.sentences]
        runs += [[(None, token) for token in tokenize(block.text)] for block in self.blocks if block.kind == "code"]
        spellings: dict[str, list[_Place]] = {}
        for run in runs:
            parts = [(part, place) for place in run if place[1].key != LINK for part in name_parts(place[1].text)]
            for at, (_, place) in enumerate(parts):
                key = ""
                for part, _ in parts[at : at + _MOST_PARTS]:
                    key += part
                    spellings.setdefault(key, []).append(place)
        return spellings


def words_in(sentence: Sentence, name: str) -> Iterator[Token]:
    """The first token of each member of the class that the sentence does not deny."""
    words, tokens = OMISSIONS[name], sentence.tokens
    return (token for at, token in enumerate(tokens) if words.length_at(tokens, at) and not is_denied(sentence, token))


def is_denied(sentence: Sentence, token: Token) -> bool:
    """Whether the thing is said to be absent or left alone. "CI did not run on forks" denies only the running."""
    clause = sentence.clause_of(token)
    if clause and (OMISSIONS["LEFT_ALONE"].occurs_in(clause.tokens) or _is_answered_no(sentence, clause.tokens[-1])):
        return True
    if not clause or clause.force_on(token) not in _ABSENT or "longer" in keys_of(clause.helpers):
        return False
    verb = clause.verb.key if clause.verb else ""
    is_about_edit = not verb or verb in OMISSIONS["MAKES_CHANGE"]
    return is_about_edit or clause.force not in ("denied", "waived")


def _is_answered_no(sentence: Sentence, last: Token) -> bool:
    """As the label is in "Migrations: none"."""
    return bool(_ANSWERS_NO.match(sentence.tokens, sentence.tokens.index(last) + 1))


def _is_told(block: Block) -> bool:
    ticked = block.bullet.ticked if block.bullet else None
    return block.origin != "tool" and bool(ticked or (ticked is None and block.origin in ("author", "quote")))
