"""What a queue's run leaves for the next: one JSON file, which CI can restore anywhere."""

import os
from contextlib import suppress
from hashlib import sha256

import msgspec
from platformdirs import user_cache_dir

from prgate.core.errors import PrgateError
from prgate.core.forge import Project
from prgate.features.triage.result import Triage
from prgate.forges.cache import Cache
from prgate.system.files import DIFF_LIMIT, read_bytes, write_bytes

_FORMAT = "prgate-triage-cache"
_OPENING = b'{"format":"%b"' % _FORMAT.encode()


class _SavedQueue(msgspec.Struct):
    format: str
    results: msgspec.Raw
    forge: msgspec.Raw
    seen: dict[int, str] = {}


def default_path(project: Project) -> str:
    name = sha256(f"{project.host.name}/{project.path}".lower().encode()).hexdigest()[:16]
    return os.path.join(user_cache_dir("prgate", appauthor=False), "triage", f"{name}.json")


class TriageCache:
    """`results` is keyed by the PR, the guide and the policy; a linked issue is not read again.

    With no `path`, nothing is kept. `seen` holds, by number, a digest of each PR as the last report showed it.
    """

    def __init__(self, path: str | None) -> None:
        self.path = path
        self.results: dict[str, Triage] = {}
        self.seen: dict[int, str] = {}
        self.forge = Cache()
        data = read_bytes(path, DIFF_LIMIT) if path and os.path.exists(path) else b""
        if not _OPENING.startswith(data[: len(_OPENING)]):
            raise PrgateError(f"{path} is not a triage cache", "give --cache a file that does not exist yet")
        # Cut short, or from a version with other fields: starting over only costs requests.
        with suppress(ValueError, RecursionError):
            saved = msgspec.json.decode(data, type=_SavedQueue)
            self.seen, self.forge = saved.seen, Cache(bytes(saved.forge))
            self.results = msgspec.json.decode(saved.results, type=dict[str, Triage])

    def save(self) -> None:
        if self.path:
            # The file holds the descriptions of what may be a private repository.
            mask = os.umask(0o077)
            try:
                results, forge = msgspec.Raw(msgspec.json.encode(self.results)), msgspec.Raw(self.forge.dump())
                write_bytes(self.path, msgspec.json.encode(_SavedQueue(_FORMAT, results, forge, self.seen)))
            finally:
                os.umask(mask)
