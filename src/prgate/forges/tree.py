"""A repository's files at one ref, read through a forge's API."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from prgate.core.forge import NotFoundError, is_commit_id
from prgate.forges.client import Keep
from prgate.system.files import TEXT_LIMIT


class Files(Protocol):
    def list_folder(self, ref: str, folder: str, keep: Keep) -> list[str]: ...

    def read_file(self, ref: str, path: str, keep: Keep) -> bytes | None: ...


class ForgeTree(NamedTuple):
    files: Files
    ref: str

    def entries(self, folders: Sequence[str]) -> list[str]:
        paths = []
        for folder in folders:
            try:
                paths += self.files.list_folder(self.ref, folder, self._keep)
            except NotFoundError:
                # Every commit has a root. Calling it empty would put the default policy in place of the real one.
                if not folder:
                    raise
        return sorted(paths)

    def read(self, path: str) -> bytes | None:
        try:
            data = self.files.read_file(self.ref, path, self._keep)
        except NotFoundError:
            return None
        TEXT_LIMIT.enforce(len(data or b""), path)
        return data

    @property
    def _keep(self) -> Keep:
        return "forever" if is_commit_id(self.ref) else "while unchanged"
