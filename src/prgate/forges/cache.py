"""A cache of a forge's responses, which can be saved between runs."""

import msgspec

_VERSION = 1


class CachedResponse(msgspec.Struct, frozen=True, array_like=True):
    """One response. `moved` says that a redirect led here, and `next_page` is "" on the last page."""

    status: int
    body: bytes
    etag: str = ""
    next_page: str = ""
    moved: bool = False


class _SavedResponses(msgspec.Struct):
    version: int
    answers: dict[str, CachedResponse]


class Cache:
    """Responses by URL, starting from an earlier `dump()`.

    Bytes that are no dump give an empty cache, which only costs requests.
    """

    def __init__(self, saved: bytes = b"") -> None:
        self._used: dict[str, CachedResponse] = {}
        try:
            earlier = msgspec.json.decode(saved, type=_SavedResponses)
        except (ValueError, RecursionError):
            earlier = _SavedResponses(_VERSION, {})
        self._earlier = earlier.answers if earlier.version == _VERSION else {}

    def get(self, key: str) -> CachedResponse | None:
        if key in self._earlier:
            self._used.setdefault(key, self._earlier[key])
        return self._used.get(key)

    def put(self, key: str, answer: CachedResponse) -> None:
        self._used[key] = answer

    def dump(self) -> bytes:
        """ASCII JSON of what this run used, so that it does not grow from run to run. It holds no token or diff."""
        return msgspec.json.encode(_SavedResponses(_VERSION, self._used))
