"""Descriptions that speak in paths and symbols instead of behaviour."""

import re
from collections.abc import Iterator

from prgate.changes.file_names import is_file_name, is_path, without_place
from prgate.core.document import Block, Item, Span
from prgate.core.pull_request import PullRequest
from prgate.core.regex import Regex
from prgate.core.rule import BLOCK, OFF, WARN, Edit, Hit, Options, rule
from prgate.core.settings import About, Option

_TOKEN = Regex(r"[\w./@~+:#$À-ÖØ-öø-ɏ-]+(?:\(\))?", re.ASCII)
_SYMBOL = Regex(r"(?<![\w$])[A-Za-z_]\w*+(?:(?:\.|::)[A-Za-z_]\w*+)*+(?:\(\))?", re.ASCII)
_CAMEL = Regex(r"[a-z]{2}[a-z\d]*(?:[A-Z][a-z]|(?:ID|URL|URI|JSON|HTML|XML)s?$)")
_PLATFORM_OR_LOCALE = Regex(r"x86_64|x86_32|[a-z]{2}_[A-Z]{2}")
_PRODUCTS = frozenset(
    ("mmHg", "inHg", "pgAdmin", "phpMyAdmin", "reStructuredText", "macBook", "easyJet", "gitHub", "openId", "libFuzzer")
)


@rule("path-in-prose", standard=OFF, strict=BLOCK, style=True)
def path_in_prose(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A file path, with a slash and an extension, outside code.

    The diff shows where the change is; the description is for what it does. Versions, product pairs, packages, hosts
    and media types are not paths.

    Bad:
        The upload limit is now read from config/limits.yaml at start.

    Good:
        Operators can now set the upload limit without a rebuild.
    """
    for block in pr.description.prose:
        for token in _TOKEN.finditer(block.prose) if "/" in block.prose else ():
            is_issue = token[0].rstrip(".").partition("#")[2].isdigit()  # as in vercel/next.js#12
            if "/" in token[0] and not is_issue and is_path(token[0]):
                path = without_place(token[0])
                yield Hit(
                    block.locate(token.start(), token.start() + len(path)),
                    f"the path {path[:80]} stands in prose",
                    "say what that part does, or put the path in backticks if the reader needs it",
                )


@rule(
    "bullet-per-file",
    standard=OFF,
    strict=BLOCK,
    style=True,
    options=[
        Option("min-items", 3, About("Shorter lists are left alone.", minimum=1)),
        Option("ratio", 0.6, About("The share of items that must lead with a file.", minimum=0, maximum=1)),
    ],
)
def bullet_per_file(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A list with one bullet for each file.

    It repeats what any diff view shows, and leaves out the purpose that ties the files together.

    Bad:
        - returns.py adds the form
        - orders.py links to it
        - mail.py sends the label

    Good:
        Customers can start a return from the order page, and get the label by mail.
    """
    for items in pr.description.lists:
        own = [item for item in items if item.blocks[0].origin == "author"]
        led = [item for item in own if is_file_name(_first_word(item))]
        if led and len(own) >= options.values["min-items"] and len(led) / len(own) >= options.values["ratio"]:
            yield Hit(
                led[0].blocks[0].span,
                f"{len(led)} of this list's {len(own)} items lead with a file",
                "say what the files do together; the diff already lists them",
            )


def _first_word(item: Item) -> str:
    return item.blocks[0].text[:300].replace("—", " ").partition(" ")[0].strip("[]()\"',;")


@rule(
    "symbol-in-prose",
    standard=OFF,
    strict=WARN,
    style=True,
    options=[Option("allow", (), About("Names that are not symbols, such as your products'."))],
)
def symbol_in_prose(pr: PullRequest, options: Options) -> Iterator[Hit]:
    """A snake_case or camelCase name, or a call such as drain(), outside code.

    A bare symbol reads as a typing error, and Markdown can eat its underscores. Product names, units and addresses
    are not symbols. `--fix` puts symbols in code spans.

    Bad:
        The pump now stops when tank_level passes the upper mark.

    Good:
        The pump now stops when the tank is filled to the upper mark.
    """
    source = pr.description.source
    for block in pr.description.prose:
        symbols = list(_symbols(block.prose))
        # A stray backtick would pair with a new one.
        can_quote = symbols and "`" not in block.prose and not _is_raw_html(source, block)
        for start, end in symbols:
            name, span = block.text[start:end], block.locate(start, end)
            if name not in options.values["allow"]:
                edit = _quoting(source, span) if can_quote and source[slice(*span)] == name else None
                yield Hit(span, f"the symbol {name[:80]} stands in prose", "name the behaviour, or use backticks", edit)


def _is_raw_html(source: str, block: Block) -> bool:
    """Markdown is not rendered between a line that opens with a tag and the next blank one."""
    passage = "\n" + source[max(0, block.span.start - 2000) : block.span.start].rpartition("\n\n")[2]
    return passage.count("\n<") > passage.count("\n<!--")


def _quoting(source: str, span: Span) -> Edit | None:
    start = span.start - 2 * source.endswith("--", 0, span.start)  # a flag's dashes belong to it
    before, after = source[start - 1 : start], source[span.end : span.end + 2]
    is_link_label = (before == "[" or after[:1] == "]") and after != "]("  # it must stay as its definition has it
    if before in ("`", "\\") or after[:1] == "`" or is_link_label:
        return None
    return Edit(Span(start, span.end), f"`{source[start : span.end]}`")


def _symbols(prose: str) -> Iterator[tuple[int, int]]:
    for token in _TOKEN.finditer(prose):
        word = token[0]
        if word.isalpha() and word[1:].islower():
            continue
        is_shortcode = word.startswith(":") and word.rstrip(".").endswith(":")
        is_reference = "@" in word or word.startswith("#") or word.rstrip(".").partition("#")[2].isdigit()
        if is_reference or is_shortcode or ("/" in word and "." in word.rstrip(".")):
            continue
        yield from (found.span() for found in _SYMBOL.compiled.finditer(prose, *token.span()) if _is_symbol(found[0]))


def _is_symbol(name: str) -> bool:
    if name in _PRODUCTS or _PLATFORM_OR_LOCALE.fullmatch(name):
        return False
    return name.endswith("()") or "_" in name.strip("_") or any(_CAMEL.match(part) for part in name.split("."))
