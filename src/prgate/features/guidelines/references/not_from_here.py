"""Files that belong to another project, or that an earlier step of the text brings."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prgate.changes.kinds import words
from prgate.core.regex import Regex
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import read_sentence
from prgate.english.tokens import LINK, Token, Tokens
from prgate.features.guidelines.passages import Passage, matches, pattern, with_token
from prgate.features.guidelines.references.shell_lines import read_commands

_NEAR, _FAR = 12, 40  # tokens
_LONGEST_TITLE = 100
_OWNER_BEFORE = (
    pattern("name:PROPER|LINK 's WORD* in|at|under|(? $", "Tollgate's own"),
    pattern("in|from|inside|within|of|the name:PROPER|LINK CODEBASE ... $", "In the Tollgate sources, read"),
    pattern("^ in|inside|within name:PROPER|LINK COMMA ... $", "In Tollgate, read"),
    pattern("from|in|by name:PROPER|LINK (|: see? $", "copied from Tollgate ("),
    pattern("^ name:PROPER OWNS|DO ... its .. $", "Tollgate keeps its schema in"),
)
_OWNER_AFTER = (
    pattern("^ FILE? (? in|of|from the? name:PROPER|LINK CODEBASE|'s", "in the Tollgate codebase"),
    pattern("^ FILE? (? in|of|from name:PROPER|LINK !WORD", "in Tollgate."),
    pattern("^ FILE? (? in|of|from name:PROPER|LINK PREPOSITION|FINITE", "in Tollgate for"),
)
_IN_A_NAMED_PLACE = pattern("^ in|inside|within name:CODE COMMA", "In `acme/tollgate`, read")
_OWNER_AND_NAME = Regex(r"[\w-]+/[\w-]+")
_OWNER_IN_TITLE = pattern("^ name:PROPER 's", "Tollgate's files")
_OWNER_ANNOUNCED = pattern("the name:PROPER CODEBASE|app ... :|.|; its|their|there", "the Tollgate repo. Its")
_OWNS = pattern("^ name:PROPER AUXILIARY* OWNS !by|in", "Tollgate may have moved them")

# Commands that put files into the tree without naming them.
_UNPACKS = Regex(
    r"git (?:apply|am|cherry-pick|subtree|submodule add|stash (?:pop|apply))\b|unzip |tar -?[a-z]*x|patch "
    r"|(?:npx|bunx|pnpm dlx|uvx) (?:degit|create-|cookiecutter|copier)|(?:npm|pnpm|yarn|bun) create |cookiecutter "
    r"|copier |cp -[a-zA-Z]*[rRa]|rsync "
)
_STEPS_THAT_BRING = (
    pattern("DELIVER the|this|a WORD? DELIVERY", "Apply the patch"),
    pattern("^ merge in? the !main|master|base|default|target WORD branch", "Merge the coupons branch"),
    pattern("after|once the DELIVERY COMMA|BE", "After the merge,"),
)
_TAKES_A_BRANCH = words("merge pull checkout switch restore")
_USUAL_BRANCHES = words("main master develop dev trunk next HEAD")


def owner_said(before: Tokens, after: Tokens, passage: Passage) -> str:
    """The name of the project that the words around a path give it to, or ""."""
    if (place := _IN_A_NAMED_PLACE.match(before)) and _OWNER_AND_NAME.fullmatch(place.part("name")[0].text):
        return place.part("name")[0].text
    before, after = (_with_sites_joined(tokens, passage) for tokens in (before[-_FAR:], after[:_NEAR]))
    found = [*(one.search(before) for one in _OWNER_BEFORE), *(one.match(after) for one in _OWNER_AFTER)]
    return next((match.part("name")[0].text for match in found if match), "")


def _with_sites_joined(tokens: Tokens, passage: Passage) -> Tokens:
    """The label of a link that leaves the repository is one name."""
    for start, end in passage.outward_links if tokens else ():
        if tokens[0].start <= start and end <= tokens[-1].end:
            tokens = with_token(tokens, Token(LINK, passage.block.text[start:end], start, end))
    return tokens


def owner_of_passage(passage: Passage) -> str:
    """The project that a whole passage is about, by its heading or by an earlier sentence, or "".

    Any word is capitalised in a heading, so one there must also act as a project does in the passage.
    """
    title = _title_tokens(passage.headings[-1].text[:_LONGEST_TITLE]) if passage.headings else ()
    if said := _OWNER_IN_TITLE.match(title) or _OWNER_ANNOUNCED.search(passage.tokens):
        return said.part("name")[0].text
    named = {token.text for token in title if WORDS["PROPER"].length_at([token])}
    subjects = (found.part("name")[0].text for one in passage.sentences for found in matches([_OWNS], one))
    return next((name for name in subjects if name in named), "") if named else ""


@lru_cache(maxsize=8)
def _title_tokens(title: str) -> Tokens:
    return read_sentence(title).tokens


def after_a_delivery(passages: Sequence[Passage]) -> Iterator[bool]:
    """For each passage, whether a step in or above it brings files that the text does not list.

    Unpacking counts to the end of its section, and taking in a named branch of a remote to the end of the text.
    """
    section, for_good = None, False
    for passage in passages:
        block = passage.block
        spans = (block.text[mark.start : mark.end] for mark in block.marks if mark.kind == "code")
        for text in [block.text] if block.kind == "code" else (span for span in spans if " " in span):
            for command in read_commands(text):
                said = [word.text for word in command]
                for_good = for_good or _takes_in_a_branch(said)
                if _UNPACKS.match(" ".join(said[:4])):
                    section = passage.headings
        if any(any(matches(_STEPS_THAT_BRING, sentence)) for sentence in passage.sentences):
            section = passage.headings
        yield for_good or (section is not None and section[-1:] == passage.headings[-1:])


def _takes_in_a_branch(command: Sequence[str]) -> bool:
    """Catching up with the main branch brings nothing that the repository lacks."""
    if command[0] != "git" or not command[1:] or command[1] not in _TAKES_A_BRANCH or {"-b", "-c"} & set(command):
        return False
    refs = [word for word in command[2:] if not word.startswith("-")]
    if command[1] == "pull":
        refs = refs[1:]
    elif command[1] != "merge" and "--" not in command[3:]:
        return False
    return bool(refs) and "/" in refs[0] and "<" not in refs[0] and refs[0].rpartition("/")[2] not in _USUAL_BRANCHES
