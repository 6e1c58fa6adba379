"""TOML, JSON, YAML and INI as a flat list of values, each with the keys above it.

A whole TOML or JSON file goes to a real parser. No parser takes a hunk, so that is read by its brackets and indents.
"""

from collections.abc import Iterator
from typing import NamedTuple

from prgate.changes.manifests.excerpt import ManifestText
from prgate.core.regex import Regex

UNSEEN = "?"
"""Stands for keys above the first line of a hunk."""

_MOST_DEPTH = 8
_TOKEN = Regex(r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'|#[^\n]*|[\[\]{}=:,\n]|[^\s\[\]{}=:,"'#]+""")
_TABLE = Regex(r"\s*+\[\[?+([A-Za-z][^\]]*+)\]\]?\s*+(?:#.*)?$")
_DOTTED = Regex(r""""[^"]*"|'[^']*'|[^.\s]+""")
_YAML_KEY = Regex(r"([\w.-]++):(?:\s++|$)")
_INI_KEY = Regex(r"([\w.-]++)\s*+=(?!=)\s*+")


class KeyedValue(NamedTuple):
    """One value with the keys above it. A list's items all have the list's keys."""

    keys: tuple[str, ...]
    value: str


def toml_entries(excerpt: ManifestText) -> Iterator[KeyedValue]:
    if excerpt.whole:
        import tomllib

        try:
            return _flattened(tomllib.loads(excerpt.text), ())
        except (ValueError, RecursionError):
            pass
    first = next((line.strip() for line in excerpt.text.split("\n") if line.strip()[:1] not in ("", "#")), "")
    in_list = first[:1] in ('"', "'", "]", "{") and '" = ' not in first and excerpt.heading.rstrip().endswith("[")
    return _bracketed(f"{excerpt.heading}\n{excerpt.text}" if in_list else excerpt.text, excerpt.from_top)


def json_entries(excerpt: ManifestText) -> Iterator[KeyedValue]:
    if excerpt.whole:
        import json

        try:
            return _flattened(json.loads(excerpt.text), ())
        except (ValueError, RecursionError):
            pass
    return _bracketed(excerpt.text, excerpt.from_top)


def yaml_entries(excerpt: ManifestText) -> Iterator[KeyedValue]:
    return _indented(excerpt, _YAML_KEY, ())


def ini_entries(excerpt: ManifestText) -> Iterator[KeyedValue]:
    return _indented(excerpt, _INI_KEY, () if excerpt.from_top else (UNSEEN,))


def _flattened(data: object, keys: tuple[str, ...], depth: int = 0) -> Iterator[KeyedValue]:
    if depth > _MOST_DEPTH:
        return
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _flattened(value, (*keys, key), depth + 1)
    elif isinstance(data, list):
        for value in data:
            yield from _flattened(value, keys, depth + 1)
    else:
        yield KeyedValue(keys, str(data).lower() if isinstance(data, bool) else str(data))


def _bracketed(text: str, from_top: bool) -> Iterator[KeyedValue]:
    levels: list[tuple[str, ...]] = [() if from_top else (UNSEEN,)]
    for line in text.split("\n"):
        if table := _TABLE.match(line):
            levels = [_dotted(table[1])]
            continue
        key: tuple[str, ...] = ()
        tokens = [token for token in _TOKEN.findall(line) if token[0] != "#"]
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
            if token in ("[", "{"):
                levels.append((*levels[-1], *key)[:_MOST_DEPTH])
                key = ()
            elif token in ("]", "}"):
                levels = levels if len(levels) > 1 else [levels[0], levels[0]]
                levels.pop()
            elif following in ("=", ":"):
                key = _dotted(token)
            elif token not in ("=", ":", ","):
                yield KeyedValue((*levels[-1], *key), token.strip("\"'"))
                key = ()


def _dotted(key: str) -> tuple[str, ...]:
    return tuple(part.strip("\"'") for part in _DOTTED.findall(key)[:_MOST_DEPTH])


def _indented(excerpt: ManifestText, key_pattern: Regex, section: tuple[str, ...]) -> Iterator[KeyedValue]:
    above: list[tuple[int, str]] = []
    for line in (excerpt.heading, *excerpt.text.split("\n")):
        text = line.partition(" #")[0].strip()
        if not text or text[0] == "#":
            continue
        if table := _TABLE.match(line):
            section, above = _dotted(table[1]), []
            continue
        indent = len(line) - len(line.lstrip()) + text.startswith("- ")
        text = text.removeprefix("- ")
        above = [(depth, key) for depth, key in above if depth < indent][:_MOST_DEPTH]
        if indent and not above:
            above = [(0, UNSEEN)]
        if found := key_pattern.match(text):
            above.append((indent, found[1]))
            text = text[found.end() :]
        yield KeyedValue((*section, *(key for _, key in above)), text.strip("\"'"))
