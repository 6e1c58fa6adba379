"""Which instruction files one agent has in front of it at once."""

import posixpath
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from prgate.changes.instruction_files import CODEX_FILES
from prgate.changes.kinds import is_instructions, words
from prgate.core.regex import Regex
from prgate.features.guidelines.checkout import Checkout, folders_above, joined

# Whose a file is, by its name or by the hidden folder that holds it. "shared" is every agent that reads AGENTS.md.
_BY_NAME = {
    "AGENTS.md": "shared", "AGENT.md": "shared", "AGENTS.override.md": "shared", "CLAUDE.md": ".claude",
    "CLAUDE.local.md": ".claude", "GEMINI.md": ".gemini", "copilot-instructions.md": ".github",
    ".cursorrules": ".cursor", ".windsurfrules": ".windsurf", ".clinerules": ".clinerules",
}  # fmt: skip
_READ_SHARED = words(".agents .codex .cursor .github .windsurf .clinerules .kiro")
_HOMES = _READ_SHARED | {".claude", ".gemini"}
_RULE_FOLDERS = ("rules/", "instructions/", "steering/")
_OWN_PROJECTS = words("example examples sample samples demo demos template templates starters")
_FIXTURES = words("fixture fixtures __fixtures__ testdata test-data test_data snapshots __snapshots__ golden vendor")
_FRONT_MATTER = Regex(r"(?s)---\r?\n(.{0,4000}?)\n---")
_ALWAYS = Regex(r"""(?m)^(?:alwaysApply: *true|applyTo: *["']?\*\*(?:/\*)?["']?\s*$|trigger: *always_on)""")
_SOMETIMES = Regex(r"(?m)^(?:paths:|inclusion: *(?!always)\w)")
_IMPORT = Regex(r"(?<!\S)@([\w./-]+\.md)\b")


class _Loading(NamedTuple):
    """When a file is loaded: by which `agents`, at work in which `folder`, and whether `always` or only on demand.

    `project` is the fixture, sample or published skill that it belongs to, and "" for the repository itself.
    """

    agents: frozenset[str]
    folder: str
    always: bool
    project: str


class Loadings:
    def __init__(self, checkout: Checkout, paths: Iterable[str]) -> None:
        self._checkout = checkout
        names: dict[str, list[str]] = {path: [path] for path in paths}
        for link in filter(is_instructions, checkout.links):
            names.get(checkout.real_path(link) or "", []).append(link)
        self._loadings = {path: [self._loading(name) for name in aliases] for path, aliases in names.items()}
        self._brought: dict[str, set[str]] = {path: set() for path in names}
        self._always: dict[str, set[str]] = {}
        for path in names:
            for imported in self._imports(path, names):
                self._brought[path].add(imported)
                self._brought[imported].add(path)
                self._loadings[imported] = list(dict.fromkeys([*self._loadings[imported], *self._loadings[path]]))
            if (skill := self._skill_of(path)) in names and skill != path:
                self._brought[path].add(skill)
        for path, loadings in self._loadings.items():
            for loading in (loading for loading in loadings if loading.always):
                self._always.setdefault(loading.folder, set()).add(path)

    def beside(self, path: str) -> set[str]:
        """The other files that an agent surely has when it has this one."""
        found = set(self._brought[path])
        for own in self._loadings[path]:
            for folder in folders_above(posixpath.join(own.folder, "_")):
                found.update(
                    other
                    for other in self._always.get(folder, ())
                    if any(_comes_with(own, theirs) for theirs in self._loadings[other])
                )
        folder, name = posixpath.split(path)
        # Codex reads the override in place of the AGENTS.md beside it.
        return found - {path, *(posixpath.join(folder, rival) for rival in CODEX_FILES if name in CODEX_FILES)}

    def imports(self, one: str, other: str) -> bool:
        """Whether either of two files brings the other in."""
        return other in self._brought[one]

    def is_standing(self, path: str) -> bool:
        """Whether an agent loads the file without being asked."""
        return any(loading.always for loading in self._loadings[path])

    def stands_apart(self, path: str) -> bool:
        """Whether the file is part of a fixture, a sample or a published skill, and so not about this repository."""
        return all(loading.project for loading in self._loadings[path])

    def _loading(self, path: str) -> _Loading:
        *folders, name = path.split("/")
        at = next((at for at, folder in enumerate(folders) if folder in _HOMES), None)
        skill = self._skill_of(path)
        if at is None:
            project = posixpath.dirname(skill) or _project_of(folders)
            if name in _BY_NAME:
                return _Loading(_agents(_BY_NAME[name]), "/".join(folders), True, project)
            return _Loading(_HOMES, "", False, project)
        inner = "/".join([*folders[at + 1 :], name])
        is_rule = inner.startswith(_RULE_FOLDERS) or folders[at] == ".clinerules"
        always = inner in _BY_NAME or (is_rule and self._is_unconditional(path, folders[at]))
        return _Loading(_agents(folders[at]), "/".join(folders[:at]), always, _project_of(folders[:at]))

    def _is_unconditional(self, path: str, home: str) -> bool:
        """Cursor's, Copilot's and Windsurf's rules must ask to be always on. The others are unless they say not."""
        front = _FRONT_MATTER.match(self._checkout.text(path) or "")
        said = front[1] if front else ""
        return (
            bool(_ALWAYS.search(said)) if home in (".cursor", ".github", ".windsurf") else not _SOMETIMES.search(said)
        )

    def _skill_of(self, path: str) -> str:
        """The SKILL.md that a file belongs to, or ""."""
        places = (f"{folder}/SKILL.md" for folder in folders_above(path) if folder)
        return next((place for place in places if place in self._checkout.files), "")

    def _imports(self, path: str, known: Mapping[str, object]) -> set[str]:
        names = _IMPORT.findall(self._checkout.text(path) or "")
        places = {self._checkout.real_path(joined(posixpath.dirname(path), name) or "") for name in names}
        return {place for place in places if place and place in known and place != path}


def owner_of(path: str) -> str:
    """The agent for which a file is written, by the name of its hidden folder."""
    *folders, name = path.split("/")
    return next(
        (folder for folder in folders if folder in _HOMES - {".agents", ".codex"}), _BY_NAME.get(name, "shared")
    )


def _agents(owner: str) -> frozenset[str]:
    return _READ_SHARED if owner == "shared" else frozenset((owner,))


def _project_of(folders: list[str]) -> str:
    """`examples/AGENTS.md` is about the repository's examples, and `examples/chat/AGENTS.md` is part of one."""
    for at, folder in enumerate(folders):
        if folder in _FIXTURES or (folder in _OWN_PROJECTS and folders[at + 1 :]):
            return "/".join(folders[: at + 2])
    return ""


def _comes_with(own: _Loading, other: _Loading) -> bool:
    is_above = not other.folder or f"{own.folder}/".startswith(f"{other.folder}/")
    return other.always and is_above and own.project == other.project and not own.agents.isdisjoint(other.agents)
