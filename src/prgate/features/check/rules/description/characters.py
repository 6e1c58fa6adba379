"""Em dashes and emoji."""

from bisect import bisect_right
from collections.abc import Iterator

from prgate.core.document import Block, Mark, Span
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, OFF, Edit, Hit, Options, rule
from prgate.english.sentences import sentences
from prgate.features.check.rules.description.emoji_table import EMOJI_PRESENTATION

_DASH = Regex("—+")
_CONTINUES = ("and ", "but ", "or ", "so ", "which ", "not ", "because ", "though ", "even ", "e.g.", "i.e.", "with")

_ONE_EMOJI = rf"(?:[{EMOJI_PRESENTATION}](?!\ufe0e)\ufe0f?|[#*0-9]\ufe0f?\u20e3|[^\w\s\0-\x7f]\ufe0f|\u2139\ufe0f)"
_EMOJI = Regex(rf"(?:{_ONE_EMOJI}[\u200d\U000e0020-\U000e007f]*)+")
_SHORTCODE = Regex(r"(?<![\w:/])(?::[a-z0-9_+-]{1,40}:)+(?![\w:\0])")
_GITHUBS_OWN = (
    ":shipit:",
    ":octocat:",
    ":trollface:",
    ":bowtie:",
    ":atom:",
    ":electron:",
    ":dependabot:",
    ":technologist:",
)
# These answer yes or no, warn or count, so taking them out would lose a fact.
_MEANINGFUL = (*"❌❎✖🚫⛔⚠❗❓🔴🟡🟢👎\u20e3", ":x:", ":warning:", ":no_entry", ":-1:")
# An emoji after one of these words, or in a text about emoji, is a word of its sentence.
_AWAITS_A_WORD = (
    ":", "=", " i", " is", " are", " a", " the", " with", " as", " to", " from", " of", " by", " or", " and",
    " becomes", " shows",
)  # fmt: skip
_ABOUT_EMOJI = ("emoji", "icon", "reaction")
_TICKS = ("✅", "✔", "☑", "👍", "check", ":+1:")


@rule("em-dash", standard=OFF, strict=BLOCK, style=True)
def em_dash(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """An em dash in prose.

    A house style: a dash joins two thoughts without saying how they relate, where a colon, a comma or a new sentence
    would. `--fix` puts other punctuation in its place.

    Bad:
        Orders lock at noon — the kitchen needs the count.

    Good:
        Orders lock at noon, because the kitchen needs the count.
    """
    for block in pr.description.prose:
        for start, end in sentences(block) if "—" in block.prose else ():
            dashes = list(_DASH.compiled.finditer(block.prose, start, end))
            joiner = "," if len(dashes) > 1 or ":" in block.prose[start:end] else ":"
            for dash in dashes:
                edit = _repunctuating(pr.description.source, block, *dash.span(), joiner)
                yield Hit(block.locate(*dash.span()), "an em dash", "use a comma, a colon or a new sentence", edit)


def _repunctuating(source: str, block: Block, start: int, end: int, joiner: str) -> Edit:
    dash = block.locate(start, end)
    before, after = block.text[max(0, start - 2) : start].rstrip(), block.text[end : end + 12].lstrip()
    left = dash.start - source.endswith(" ", 0, dash.start)
    right = dash.end + (source.startswith(" ", dash.end) and not source.startswith("  ", dash.end))
    if not (before and after) or source[left - 1] in " \t\n>" or before[-1] in ".,:;!?(—" or after[0] in ".,:;!?)—":
        return Edit(dash, "–")  # a filler or a bullet: it joins nothing
    if before[-1].isdigit() and after[0].isdigit() and (left, right) == dash:
        return Edit(dash, "-")
    is_range = before[-1].isdigit() and after.lstrip("$€£")[:1].isdigit()
    edges_a_mark = any(mark.start == start or mark.end == end for mark in _marks_near(block, start))
    if is_range or edges_a_mark or after[0] == "#":  # `**Note: **` is not bold, and `close: #12` closes an issue
        return Edit(dash, "–")
    if after.startswith(_CONTINUES) or source[left - 1] == "]":  # `[label]:` would define a link
        joiner = ","
    return Edit(Span(left, right), joiner if source[right : right + 1] in ("\n", " ") else f"{joiner} ")


def _marks_near(block: Block, at: int) -> tuple[Mark, ...]:
    """The last few that start by an offset. Looking at all of them for each dash would take quadratic time."""
    following = bisect_right(block.marks, at, key=lambda mark: mark.start)
    return block.marks[max(0, following - 4) : following]


@rule("emoji", standard=OFF, strict=BLOCK, style=True)
def emoji(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """An emoji by Unicode's data, or a GitHub shortcode. Text symbols such as ✓, → and © are not emoji.

    A house style: emoji cannot be searched for, and they decorate without informing. `--fix` takes out those that
    open or close a line, and leaves any that stand for a word or a result.

    Bad:
        Saved searches now sync between all your devices 🚀

    Good:
        Saved searches now sync between all your devices.
    """
    source = pr.description.source
    contrasted = any(sign in source for sign in _MEANINGFUL)
    for block in pr.description.prose:
        for start, end in _runs(block):
            edit = _removal(source, block, start, end, contrasted)
            yield Hit(block.locate(start, end), "an emoji", "take it out, or say in words what it stands for", edit)


def _runs(block: Block) -> list[tuple[int, int]]:
    """Emoji that stand side by side on one line are one decoration."""
    runs: list[tuple[int, int]] = []
    breaks = set(block.breaks)
    for start, end in sorted(_emoji_in(block.prose)):
        follows = runs and block.prose[runs[-1][1] : start] in ("", " ") and runs[-1][1] not in breaks
        runs.append((runs.pop()[0] if follows else start, end))
    return runs


def _emoji_in(prose: str) -> Iterator[tuple[int, int]]:
    if not prose.isascii() and max(prose) >= "\u20e3":
        yield from (found.span() for found in _EMOJI.finditer(prose))
    if prose.count(":") > 1:
        yield from (found.span() for found in _SHORTCODE.finditer(prose) if _is_shortcode(found[0]))


def _is_shortcode(text: str) -> bool:
    from unicodedata import lookup

    from rich.emoji import Emoji

    if text in _GITHUBS_OWN or Emoji.replace(text) != text:
        return True
    try:  # emoji newer than rich's table go by their names in Unicode
        return bool(_EMOJI.match(lookup(text.strip(":").replace("_", " "))))
    except KeyError:
        return False


def _removal(source: str, block: Block, start: int, end: int, contrasted: bool) -> Edit | None:
    shown = block.text[start:end]
    is_tick = any(tick in shown for tick in _TICKS)
    if block.kind == "cell" or any(sign in shown for sign in _MEANINGFUL) or (is_tick and contrasted):
        return None
    span = block.locate(start, end)
    before, after = block.text[max(0, start - 60) : start], block.text[end : end + 20]
    opens_line = not before or "\n" in source[block.starts[start - 1] : span.start]
    closes_line = not after or source.startswith("\n", span.end)
    next_word = after.lstrip().partition(" ")[0]
    is_subject = next_word.islower() and (next_word.endswith("s") or next_word in ("now", "will", "and", "or"))
    leads_words = next_word[:1].isalpha() or source.startswith(" `", span.end)
    if opens_line and leads_words and not (closes_line or is_subject):
        return Edit(Span(span.start, span.end + source.startswith(" ", span.end)), "")
    clause = " " + before.lower().rpartition(". ")[2].rstrip()
    is_about_emoji = clause[-1] not in ".!" and any(word in clause for word in _ABOUT_EMOJI)
    stands_for_a_word = is_tick or is_about_emoji or clause.endswith(_AWAITS_A_WORD)
    if not opens_line and (closes_line or before.endswith((". ", "! "))) and not stands_for_a_word:
        return Edit(Span(span.start - source.endswith(" ", 0, span.start), span.end), "")
    return None
