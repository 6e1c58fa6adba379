"""Why a text may name something that is not there: an example, a ban, an option, or a thing yet to be made."""

from functools import lru_cache
from itertools import dropwhile
from typing import Literal

from prgate.core.regex import Regex
from prgate.english.lexicon.instructions import INSTRUCTION_WORDS as WORDS
from prgate.english.sentences import Sentence, read_sentence
from prgate.english.stems import parts_of
from prgate.english.tokens import CODE, LINK, Token, Tokens, key_at
from prgate.features.guidelines.passages import any_in, pattern

WhyAbsent = Literal["example", "forbidden", "optional", "made", "elsewhere"]

_PLACEHOLDER = Regex(
    r"[<>{}\[\]*?$%|…=,!^]|\.\.\.|(?:^|/)(?:path|some|your|my)/|(?:^|/):|(?:^|[/_.-])(?:foo|bar|baz|qux|xxx+|xyz)(?![a-z])"
    r"|(?:^|[/_])(?:[Mm]y[-_A-Z]|[Yy]our|[Ss]ome[-_A-Z]|a/)|NNN|XX|YYYY|X\.Y|Xxx|(?:^|/)[A-Z]+_(?:NAME|DIR|ID|ROOT|PATH|SLUG)\b"
    r"|(?:^|[/_-])(?:NAME|MODULE|PACKAGE|FEATURE|[A-Z])(?:[/.]|$)|(?:[a-z][-_]n|[a-z]N)ame(?:[/.]|$)|(?:^|/)(?:file|filename|example)\.\w+$"
)
_HUMP = Regex(r"(?<=[a-z])(?=[A-Z])")
_REACH = 200  # characters, beyond which "optional" or "upstream" is about something else
_IN_A_LIST = (CODE, LINK, ",", "and", "or")

# A pattern that ends in `$` is for the words before the name, and one that opens with `^` for those after it.
_MAKES = (
    pattern("CREATE ... $", "Generate a client in"),
    pattern("ADD NEW_FILE* :? $", "Add a new file"),
    pattern("a|an|the new|planned|future FILE? at|as|in|called|named? $", "the planned module"),
    pattern("SAVE ... to|into|as :? the? $", "Write your plan to"),
    pattern("LAND .. _? _? in|under|at|is :? the? $", "Reports land in"),
    pattern("PRODUCT BE? KEEP in|to|under|at :? the? $", "Results are stored in"),
    pattern("DESTINATION|report|summary BE in|under|at $", "The report is at"),
    pattern("the resulting|GENERATED FILE? $", "the resulting"),
    pattern("KEEP WORD? WORD? PRODUCT in|under|at :? the? $", "Record your progress in"),
    pattern("append|appends ... to the? $", "Append a row to"),
    pattern("BRINGS WORD* :? $", "The merge brings these files:"),
    pattern("^ WORD? DESTINATION :|—|–|-? $", "Output:"),
)
_NAMES_A_PRODUCT = pattern("SAVE|CREATE a|an|the WORD? PRODUCT|FILE $", "writes a summary")
_IS_MADE = (
    pattern("^ WORD? WORD? will? BE|get|gets|BREAK|( a|an|the? GENERATED", "is generated at build time"),
    pattern("^ ... create|creating it|them|one", "first, or create it"),
    pattern("^ WORD? will BE|hold|contain|house|live|exist|replace", "will hold the rates"),
    pattern("^ WORD? BE|(|BREAK FUTURE", "(planned)"),
    pattern("^ BE|HAVE|(|BREAK yet|still? to be WORD", "is yet to be built"),
    pattern("^ FILE? (? which|that? step NUMBER WORD", "which step 2 wrote"),
    pattern("^ FILE? (? WORD? from|in|by the THAT_STEP step|run|phase|command", "from the previous step"),
    pattern(
        "^ WORD? BE? BRINGS|added|installed by|with|in? the WORD? merge|step|patch|installer", "is added by the merge"
    ),
)
_IS_BANNED = (
    pattern("^ WORD? is|are|MUST NOT|forbidden|banned|prohibited", "must not exist"),
    pattern("^ WORD? DO not exist", "does not exist yet"),
)
_EXAMPLES = (
    pattern("SUCH_AS|say|suppose|imagine|hypothetical", "such as"),
    pattern("example|examples !is|are|live|lives|in", "An example:"),
    pattern("like !you|to", "a name like"),
    pattern("each|every WORD has|needs|gets", "Each skill needs a"),
    pattern("WAY_OF_WRITING ( $", "the short form ("),
    pattern("the WAY_OF_WRITING :? $", "in the form"),
)
_IS_AN_EXAMPLE = (
    pattern("^ SIGN? SUCH_AS .|)", ", for example."),
    pattern("^ SIGN? is|as only|just? an example", "is only an example"),
    pattern("^ SIGN? would", "would hold it"),
    pattern("^ SIGN where WORD? BE|stands|names the|your|a|for", ", where area is the part"),
    pattern("^ SIGN replace|replacing|substitute|substituting", "(replace widget with"),
)
_ANY_ONE = pattern("one|single|specific|particular|individual|given WORD? ANY_FILE", "a single test file")
_TO_COME = (
    pattern("^ SIGN* FUTURE WORD? WORD? :|(|)? $", "Planned work"),
    pattern("^ SIGN* WORD? DESTINATION :? $", "Output files"),
)
_EXAMPLES_TITLE = pattern("^ SIGN* WORD? example|examples|sample|samples", "Usage examples")
# These are for the words near the name on both sides, with the name as code.
_OPTIONAL = (
    pattern("IF_ANY", "if there is one"),
    pattern("LOOK_FOR a|an|any ... NAME", "Look for a plan in `a.md`"),
    pattern("LEFT_OVER PRODUCT|run|session :|in|at NAME", "the previous report in `a.md`"),
    pattern("if the WORD has", "if the package has one"),
    pattern("if .. one .|COMMA|)", "if a run left one."),
    pattern("whether NAME", "See whether `a.py` is imported"),
    pattern("once|until NAME lands|exists|arrives|ships", "Once `a.py` lands"),
    pattern("may|might not? exist|have|BE_ABSENT", "may not exist"),
    pattern("if|when|where|whether WORD* WORD? NAME WORD* WORD* EXISTS", "If `a.md` exists"),
    pattern("if|when|where|whether not? EXISTS", "if present"),
    pattern("if|when|where|whether the|that|this? it|they|one|FILE WORD* EXISTS", "if the file is missing"),
)
_ELSEWHERE = (
    pattern("ELSEWHERE", "no longer"),
    pattern("was|were|been|is|are|we GONE", "was removed"),
    pattern("branch|branches BRANCH_NAMING", "Branch naming"),
    pattern("name|prefix the|your? branch|branches", "Prefix branches with"),
    pattern("WILL|WOULD PLACE WORD? WORD? in|into|to|at|under NAME", "It will live in `a.py`"),
    pattern("TAKEN_FROM", "a port of"),
    pattern("^ FUTURE :|COMMA", "Planned: a cache"),
    pattern("OTHER REPOSITORY|project|app|application|codebase", "another repository"),
    pattern("in the !same|current|main|whole|git WORD REPOSITORY", "in the billing repository"),
)


def is_placeholder(name: str) -> bool:
    return bool(_PLACEHOLDER.search(name))


def is_worded_placeholder(name: str) -> bool:
    """Whether the file, or a folder above it, is named in words for "whichever you mean", as `changed-file.ts` is."""
    for part in name.split("/"):
        said = parts_of(_HUMP.sub(" ", part.partition(".")[0]))
        is_generic = all(word in WORDS["STAND_IN"] or word in WORDS["ANY_FILE"] for word in said)
        # One such word alone, as in `target` or `file.py`, is a common name for a real thing.
        is_vague = is_generic and len(said) > 1 and any(w in WORDS["STAND_IN"] or w in WORDS["UNIT"] for w in said)
        if is_vague or any(word in WORDS["WHICHEVER"] for word in said):
            return True
    return False


def is_about_any_one(tokens: Tokens) -> bool:
    """Whether the words announce how to run a command on one file, so that its argument is a sample."""
    return bool(_ANY_ONE.search(tokens))


def why_absent(before: Tokens, name: Token, after: Tokens) -> WhyAbsent | None:
    """What a sentence says of a name in it. `before` and `after` are its words on either side."""
    near = [t for t in (*before, name, *after) if name.start - _REACH <= t.start <= name.end + _REACH]
    scope = _scope(before)
    said_next = list(dropwhile(lambda token: token.key in _IN_A_LIST, after))
    is_product = key_at(before, len(before) - 1) == "," and _NAMES_A_PRODUCT.search(scope)
    if is_product or any_in(_MAKES, _after_last(",", scope)) or any_in(_IS_MADE, said_next):
        return "made"
    if any_in(_OPTIONAL, near):
        return "optional"
    if _is_ruled_out(scope, name) or any_in(_IS_BANNED, said_next):
        return "forbidden"
    if any_in(_ELSEWHERE, near):
        return "elsewhere"
    return "example" if any_in(_EXAMPLES, _after_last(")", before)) or any_in(_IS_AN_EXAMPLE, after) else None


@lru_cache(maxsize=8)
def why_absent_under(lead_in: str, heading: str) -> WhyAbsent | None:
    """What the line that announces a list or a block, or the heading over it, says of all that it holds."""
    if _EXAMPLES_TITLE.match(read_sentence(heading).tokens):
        return "example"
    if any_in(_TO_COME, read_sentence(heading).tokens):
        return "elsewhere"
    before = read_sentence(lead_in.rpartition(". ")[2]).tokens
    return why_absent(before, Token(CODE, "", len(lead_in), len(lead_in)), ()) if before else None


def _scope(before: Tokens) -> Tokens:
    """The words that govern the name: those since the last turn in the sentence, less the names listed before it."""
    end = len(before)
    while key_at(before, end - 1) in _IN_A_LIST:
        end -= 1
    for at in reversed(range(end)):
        opens_order = before[at].key == "," and key_at(before, at + 1) in WORDS["TURN_TO"]
        if length := WORDS["NEW_SCOPE"].length_at(before, at) or int(opens_order):
            return before[at + length : end]
    return before[:end]


def _after_last(key: str, tokens: Tokens) -> Tokens:
    return tokens[max((at + 1 for at, token in enumerate(tokens) if token.key == key), default=0) :]


def _is_ruled_out(scope: Tokens, name: Token) -> bool:
    if WORDS["GET_RID_OF"].occurs_in(scope):
        return True
    if not WORDS["NEGATION"].occurs_in(scope):
        return False
    sentence = Sentence([*(token for token in scope if token.key != ":"), name])
    clause = sentence.clause_of(name)
    if clause and clause.host and clause.role != "main":
        # In "tests that need no network live in X", the "no" is not about X.
        return clause.host.is_negated
    return bool(clause and clause.is_negated) or sentence.force_on(name) in ("forbidden", "denied")
