"""Finds the definitions of the names that added lines use, and the names that have none."""

import builtins
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from prgate.changes.numbered import shown_path
from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.features.review.context.imports import Import, Modules, imports_of
from prgate.features.review.context.search import Wanted, is_compound, search
from prgate.features.review.outline import STATEMENT_WORDS, Definition, language_of
from prgate.features.review.source import Source

_MOST_NAMES_PER_FILE = 300
_MOST_NAMESAKES = 2
_MOST_OUTLINED = 1_500_000  # characters of imported files
_USE = Regex(r"(\.|->|::)?\b([^\W\d]\w*+)(\()?")
_WORD = Regex(r"\w+")
_BARE_NAME = Regex(r"(?<![\w.])\w++(?!\.)")
# Ways in which a module gets names that its text does not spell out.
_OPEN_ENDED = Regex(
    r"import \*|def __getattr__\(name|(?m:^def __getattr__)|\b(?:globals|locals|vars)\(\)|sys\.modules|\bexec\(|"
    r"export (?:type )?\*|export =|module\.exports *=(?! *\{)|exports\[|\(exports\b|\(module\.exports|\.\.\.require"
)
_PYTHONS_OWN = frozenset(vars(builtins)) | {"_", "exit", "quit", "help", "reveal_type"}


class Use(NamedTuple):
    """`owner` is as in `Wanted`. It is a variable or an import, and no member itself, if `has_plain_owner`."""

    name: str
    owner: str
    is_call: bool
    has_plain_owner: bool


class Lookup:
    """`definitions` has the surest first: the imported, the file's own, then those matched by name alone.

    `undefined` has a sentence for each name that is not where it must be. Only Python and JavaScript say where that is.
    """

    def __init__(self, source: Source, files: Sequence[FileChange]) -> None:
        self._source, self._modules = source, Modules(source.paths)
        self._imported: dict[str, int] = {}  # the size of each file that has been outlined
        self._bare_names = cache(self._names_without_a_dot)
        self._wanted: list[Wanted] = []
        self._own: list[tuple[str, Definition]] = []
        self.definitions: list[tuple[str, Definition]] = []
        self.undefined: list[str] = []
        for file in files:
            self._read(file)
        self.definitions += [*self._own, *search(source, self._wanted, self._imported)]

    def _read(self, file: FileChange) -> None:
        path = file.path
        imports, outline = imports_of(self._source, path), self._source.outline(path)
        unbound = _unbound_calls(outline.code) if language_of(path) == "python" else set()
        for use in islice(dict.fromkeys(_uses(file, outline.code)), _MOST_NAMES_PER_FILE):
            if use.has_plain_owner and use.owner in imports:
                self._follow_member(path, use, imports[use.owner])
            elif not use.owner and use.name in imports:
                self._follow(path, use.name, imports[use.name])
            elif own := outline.named(use.name):
                if use.owner in ("", "self", "this", "cls") or is_compound(use.name):
                    self._own += [(path, each) for each in own[:_MOST_NAMESAKES]]
            elif not use.owner and use.name in unbound:
                self.undefined.append(
                    f"`{use.name}` is defined nowhere in {shown_path(path)}, which calls it and does not import it."
                )
                self._wanted.append(Wanted(use.name, path, is_ours=True))
            elif (use.is_call or use.name[0].isupper()) and (use.owner or language_of(path) != "python"):
                self._wanted.append(Wanted(use.name, path, use.owner))

    def _follow_member(self, user: str, use: Use, owner: Import) -> None:
        """`owner.name`, where the owner is an imported module, or an imported thing that has members."""
        inner = f"{owner.module}{'' if owner.module.endswith('.') else '.'}{owner.name}"
        module = self._modules.find(inner if owner.name else owner.module, user)
        if module.path and language_of(user) == "python":
            must_exist = use.is_call and use.owner not in self._bare_names(user)
            self._follow(user, use.name, Import(inner if owner.name else owner.module, use.name), must_exist=must_exist)
        elif path := self._modules.find(owner.module, user).path:
            self._take(path, use.name, members=True)

    def _names_without_a_dot(self, path: str) -> set[str]:
        """The names that a Python file uses by themselves, outside its imports. A variable may hide such a module."""
        lines = (line for line in self._source.outline(path).code if not line.lstrip().startswith(("import ", "from ")))
        return set(_BARE_NAME.findall("\n".join(lines)))

    def _follow(self, user: str, local_name: str, imported: Import, *, must_exist: bool = True) -> None:
        module, name = self._modules.find(imported.module, user), imported.name or local_name
        if module.is_absent:
            self.undefined.append(
                f"`{shown_path(imported.module)}`, which {shown_path(user)} imports, is defined nowhere in the commit. "
                "A build could still generate it."
            )
        elif not module.path:
            if language_of(user) == "javascript" and imported.module.startswith(("@/", "~", "#", "src/")):
                self._wanted.append(Wanted(name, user, is_ours=True))  # an alias for one of our folders
        elif not self._take(module.path, name) and imported.name and not self._modules.has_submodule(module.path, name):
            if must_exist and self._lacks(module.path, name):
                self.undefined.append(
                    f"`{name}` is defined nowhere in {shown_path(module.path)}, where {shown_path(user)} looks for it."
                )
            self._wanted.append(Wanted(name, user, is_ours=True))

    def _take(self, path: str, name: str, *, members: bool = False) -> bool:
        """Takes a file's definition of a name, and says whether it has one."""
        if path not in self._imported and sum(self._imported.values()) > _MOST_OUTLINED:
            return False
        if path not in self._imported:
            self._imported[path] = sum(map(len, self._source.lines(path) or ()))
        found = [each for each in self._source.outline(path).named(name) if members or not each.owner]
        self.definitions += [(path, each) for each in found[-_MOST_NAMESAKES:]]
        return bool(found)

    def _lacks(self, path: str, name: str) -> bool:
        """Whether a module surely lacks a name. A mention anywhere in its text leaves doubt."""
        if path not in self._imported or not language_of(path) or name == "default" or name.startswith("__"):
            return False
        lines = self._source.lines(path)
        text = "\n".join(lines or ())
        return lines is not None and name not in _WORD.findall(text) and not _OPEN_ENDED.search(text)


def _uses(file: FileChange, code: Sequence[str]) -> Iterator[Use]:
    for hunk in file.hunks:
        for number, line in hunk.numbered():
            if number and number <= len(code) and line[0] == "+":
                yield from _uses_in(code[number - 1])


def _uses_in(line: str) -> Iterator[Use]:
    before, end, starts_chain = "", -1, False
    for found in _USE.finditer(line):
        owner = "" if not found[1] else before if found.start() == end else "."
        if found[2] not in STATEMENT_WORDS:
            yield Use(found[2], owner, bool(found[3]), bool(owner) and starts_chain)
        before, end, starts_chain = found[2], found.end(2), not found[1]


def _unbound_calls(code: Sequence[str]) -> set[str]:
    """The names that a Python file only ever calls. Whatever binds a name would mention it in some other way."""
    text = "\n".join(code)
    if _OPEN_ENDED.search(text) or "NameError" in text:  # it expects a name that only some hosts supply
        return set()
    called, bound, before = set[str](), set[str](), ""
    for dot, name, call in (found.groups() for found in _USE.finditer(text)):
        if dot != ".":
            (called if call and before not in ("def", "class") else bound).add(name)
        before = name
    return called - bound - _PYTHONS_OWN - {"lambda", "del", "async", "as"}
