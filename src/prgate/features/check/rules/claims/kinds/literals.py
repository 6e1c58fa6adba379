"""Literal text in a report of work, which some line of the diff should hold: a name, a file, a quoted string."""

from collections.abc import Iterator

from prgate.core.regex import Regex
from prgate.english.patterns import Pattern
from prgate.english.tokens import CODE, LINK, Tokens, key_at, keys_of
from prgate.features.check.rules.claims.claim import UNKNOWN, Claim, Standing, doubted
from prgate.features.check.rules.claims.claim_kind import claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.kinds.symbols import is_among
from prgate.features.check.rules.claims.names import WORDS, file_in, is_spelt_as_name
from prgate.features.check.rules.claims.placed_sentence import PlacedSentence

_CHECK_OR_CORRECT = "check it against the diff, and correct it if the change was made another way"
_IDENTIFIER = Regex(r"[A-Za-z_][\w-]*+")
_CAMEL_CASE = Regex(r"(?:[A-Z][a-z]++|I)(?:[A-Z][a-z]++)++")
_QUOTED = Regex(r"""(?<!\w)(?:"([^"\n]{4,80})"|“([^”\n]{4,80})”|'([^'\n]{4,80})')(?!\w)""")
_WORD = Regex(r"[^\W_]+")
_LINKS_TO = Pattern(WORDS, "link|links|linking|points|pointing|redirects .. to address:CODE|LINK", "links to `/desk`")
_IN_FILE = Pattern(WORDS, "in|into|to DETERMINER? file:FILE_OR_TYPE", "in `holds.py`")
_PHRASE_LENGTH = 3
_SHORTEST_NAME = 4
_LONGEST_CODE = 200


def _own_words(report: Tokens) -> Tokens:
    """A report up to where it turns to something else, as "instead of" and "like" do."""
    end = WORDS["BESIDE"].find(report[1:])
    own = report if end is None else report[: end + 1]
    return () if report[0].key in WORDS["KEEP"] or report[0].key in WORDS["BESIDE"] else own


def _read_names(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in map(_own_words, placed.reports):
        for at, token in enumerate(own):
            if at and (name := _name_in(own, at)):
                yield Claim(name=name, loose=_may_be_place(own, at)), [token]


def _may_be_place(report: Tokens, at: int) -> bool:
    """Whether a name may be that of the function or class in which the work is done, or which is tested."""
    before = report[max(1, at - _PHRASE_LENGTH) : at]
    if "new" in keys_of(before):
        return False
    if WORDS["WHERE"].occurs_in(before) or WORDS["TESTS"].occurs_in(report[at : at + _PHRASE_LENGTH]):
        return True
    is_edited = any(report[0].key in WORDS[name] for name in ("CHANGE", "FIX", "DOCUMENT"))
    return is_edited and not WORDS["USE"].occurs_in(report[1:at])


def _name_in(report: Tokens, at: int) -> str | None:
    token = report[at]
    if file_in(token) or token.key == LINK or "/" in token.text or len(token.text) > _LONGEST_CODE:
        return None
    if key_at(report, at + 1) in WORDS["DO"]:
        return None  # "as `extend_loan` did"
    if token.text.endswith(("Error", "Exception")):
        return None  # what a fix prevents is not in it
    # Outside code, a word with capitals inside is as often a product's name: "uses GitHub".
    is_typed = key_at(report, at + 1) in WORDS["SYMBOL"] or report[at - 1].key in ("implement", "implements")
    is_plain_name = is_spelt_as_name(token) or (is_typed and _CAMEL_CASE.fullmatch(token.text))
    return token.text if token.key == CODE or is_plain_name else None


@claim_kind(read=_read_names, says="the change involves `{name}`", fix=_CHECK_OR_CORRECT)
def named_in_passing(claim: Claim, diff: DiffIndex) -> Standing:
    """Some line that the diff shows has each part of a name that the change is said to use.

    Says:     Changed the job to use `next_due_date`.
    Does not: Changed the job, like `next_due_date`.
    True of:  library/loans.py: due = next_due_date()
    """
    parts = [part for part in _IDENTIFIER.findall(claim.name) if len(part) >= _SHORTEST_NAME]
    absent = [part for part in parts if not is_among(part, diff.all_names)]
    if not absent or not diff.facts.is_readable:
        return UNKNOWN  # a name that is there does not make its sentence true
    # The class or the function in which a change is made may lie outside the hunks.
    return Standing("unknown" if claim.loose else "doubted", f"has no line with `{absent[-1]}`", missing=absent[-1])


def _read_files(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    openings = [own.clause.opening for own in placed.clauses if placed.reports and own.clause.tense == "past"]
    for own in (*openings, *map(_own_words, placed.reports)):
        for found in _IN_FILE.finditer(own):
            (file,) = found.part("file")
            yield Claim(name=file_in(file) or file.text), [file]


@claim_kind(read=_read_files, says="something changes in {name}", fix=_CHECK_OR_CORRECT)
def file_in_passing(claim: Claim, diff: DiffIndex) -> Standing:
    """The diff has, or names, the file in which some work is said to be done.

    Says:     Sorted the queue in `holds.py`.
    Does not: Sorted the queue as in `holds.py`.
    True of:  library/holds.py
    """
    name = claim.name.rpartition("/")[2].lower()
    if (
        diff.files_named(claim.name)
        or name in diff.words
        or any(name in file.path.lower() for file in diff.files if "/" not in claim.name)
    ):
        return UNKNOWN
    return doubted(f"has no such file, {diff.holdings}", missing=claim.name)


def _is_literal(report: Tokens, quoted: Tokens) -> bool:
    """Not the name of something, as in: the "Build" step. In code, only a value: `label="Due"`."""
    if quoted[0].key == CODE:
        return not quoted[0].text.startswith(('"', "'"))
    first, last = report.index(quoted[0]), report.index(quoted[-1])
    return key_at(report, first - 1) != "the" or key_at(report, last + 1) in WORDS["TEXT"]


def _read_quotations(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
    for own in filter(None, map(_own_words, placed.reports)):
        if (
            WORDS["SHOW"].occurs_in(own)
            or WORDS["TEXT"].occurs_in(own)
            or own[0].key in WORDS["EDIT"] - WORDS["FIX"]
            or own[0].key in WORDS["USE"]
        ):
            said = placed.text[own[0].start : own[-1].end + 2]
            for found in _QUOTED.finditer(said):
                inside = [
                    one
                    for one in own
                    if one.start - own[0].start < found.end() and found.start() < one.end - own[0].start
                ]
                text = found[found.lastindex or 1]
                if inside and "`" not in text and _is_literal(own, inside):
                    yield Claim(name=text), inside
        for link in _LINKS_TO.finditer(own):
            (address,) = link.part("address")
            if "://" in address.text:
                yield Claim(name=address.text.partition("://")[2].rstrip("./"), loose=True), [address]


@claim_kind(read=_read_quotations, says='the change has the text "{name}"', fix=_CHECK_OR_CORRECT)
def quoted_text(claim: Claim, diff: DiffIndex) -> Standing:
    """Some line has the words of a text that the change is said to show, in their order.

    Says:     Added a label reading "Due this week".
    Does not: Fixed the error "Due this week".
    True of:  library/card.html: <b>Due this week</b>
    """
    if not diff.facts.is_readable or any(sign in claim.name for sign in "{<[…") or "..." in claim.name.rstrip("."):
        return UNKNOWN  # a text with a blank in it is put together as the program runs
    if claim.loose:  # an address, in which each sign counts
        return UNKNOWN if claim.name.lower() in diff.words else doubted("has no such address")
    said = "".join(_WORD.findall(claim.name.lower()))
    return UNKNOWN if said in diff.letters else doubted("has no such text")
