"""Requests that change something on a forge. Only `prgate post` is given this client."""

import time
from collections.abc import Mapping
from time import sleep

import httpx
import msgspec

from prgate.core.forge import ForgeError, NotFoundError
from prgate.forges.cache import CachedResponse
from prgate.forges.client import ANSWER_LIMIT, Client, wait_asked_for
from prgate.forges.commenter import Permission, UncertainWriteError

_MOST_WAITS = 3
_LONGEST_WAIT = 300


class WritingClient(Client):
    _last_write = float("-inf")

    def write(
        self, method: str, path: str, body: Mapping[str, object] | None, permission: Permission
    ) -> CachedResponse:
        """One write, at the forge's pace. It is sent again only after a rate limit, when it was surely not made."""
        url, content = self.host.api_url + path, None if body is None else msgspec.json.encode(body)
        waits = 0
        while True:
            sleep(max(0.0, self._last_write + permission.seconds_apart - time.monotonic()))
            try:
                response, answer, _ = self._follow(
                    method, url, {"Content-Type": "application/json"}, ANSWER_LIMIT, content
                )
            except (httpx.HTTPError, httpx.InvalidURL) as fault:
                raise _uncertain(self._unreachable(fault)) from None
            finally:
                self._last_write = time.monotonic()
            if response.is_success:
                return CachedResponse(response.status_code, answer, "", "", False)
            wait = wait_asked_for(response, answer)
            if wait is None:
                raise self._failure(url, response, answer, permission.name)
            if waits == _MOST_WAITS or wait > _LONGEST_WAIT:
                raise self._rate_limit(wait)
            sleep(wait * 2**waits)
            waits += 1

    def _failure(self, url: str, response: httpx.Response, answer: bytes, permission: str) -> ForgeError:
        refusal = self._refusal(url, response, answer, permission)
        if response.is_server_error:
            return _uncertain(refusal)
        if response.status_code == httpx.codes.NOT_FOUND:  # which is also how a forge refuses a stranger
            return NotFoundError(refusal.cause, f"check that the token has {permission}")
        return refusal


def _uncertain(fault: ForgeError) -> UncertainWriteError:
    return UncertainWriteError(fault.cause, fault.remedy)
