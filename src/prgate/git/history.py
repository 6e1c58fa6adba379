"""Looks for names in a branch: in its last tree, and in the commits that led there."""

from collections.abc import Sequence
from functools import cached_property

from prgate.core.errors import PrgateError
from prgate.core.text import decode_mixed
from prgate.git import Repository
from prgate.system.files import Limit

_LIMIT = Limit(16, "a search of the branch")
_GREP = ("grep", "--no-color", "--no-line-number", "--no-column", "--no-textconv", "--text", "-h", "-o", "-i", "-F")
_LOG = (
    "log", "--reverse", "--no-merges", "-p", "-U0", "--no-renames", "--no-color", "--no-ext-diff", "--no-textconv",
    "--no-show-signature", "--format=%x00%h",
)  # fmt: skip


class BranchHistory:
    """A failure of git costs only a warning or a detail of one, so it is not raised."""

    def __init__(self, repository: Repository, merge_base: str, head: str) -> None:
        self._repository = repository
        self._merge_base = merge_base
        self._head = head

    def absent(self, names: Sequence[str]) -> set[str]:
        wanted = [argument for name in names for argument in ("-e", name)]
        try:
            found = self._repository.run(*_GREP, *wanted, self._head, "--", limit=_LIMIT, missing=[1])
        except PrgateError:
            return set()
        text = " ".join(set(decode_mixed(found or b"").lower().split()))
        return {name for name in names if name.lower() not in text}

    def came_and_went(self, name: str) -> tuple[str, str] | None:
        added_by = removed_by = ""
        for entry in (entry for entry in self._log if name in entry):
            commit, _, patch = entry.partition("\n")
            signs = {line[0] for line in patch.split("\n") if name in line and line[0] in "+-"}
            if "+" in signs and not added_by:
                added_by = commit
            elif "-" in signs and added_by:
                removed_by = commit
        return (added_by, removed_by) if removed_by else None

    @cached_property
    def _log(self) -> list[str]:
        """Each commit's name and patch, oldest first. One commit alone has no history."""
        try:
            parent = self._repository.objects.read(f"{self._head}^")
            if not parent or parent.id == self._merge_base:
                return []
            log = self._repository.run(*_LOG, f"{self._merge_base}..{self._head}", "--", limit=_LIMIT)
        except PrgateError:
            return []
        return decode_mixed(log or b"").split("\0")[1:]
