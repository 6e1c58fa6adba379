"""Requests that read from one forge: its token, redirects, paging, ETags, retries and rate limits."""

import time
import weakref
from collections.abc import Iterator, Mapping
from contextlib import closing
from time import sleep
from typing import Literal, NamedTuple, TypeVar

import httpx
import msgspec

from prgate.core.forge import ForgeError, Host, NotFoundError, RateLimitError
from prgate.forges.cache import Cache, CachedResponse
from prgate.forges.interface import AccessToken, Patience
from prgate.system.deadline import give_up_after
from prgate.system.files import DIFF_LIMIT, Limit

Decoded = TypeVar("Decoded")
Keep = Literal["never", "while unchanged", "forever"]

ANSWER_LIMIT = Limit(64, "one answer of a forge")
_MOST_REDIRECTS = 5
_MOST_PAGES = 1000
_REDIRECTS = (301, 302, 303, 307, 308)
_MISSING = (404, 410)
_SECONDARY_LIMIT_WAIT = 60  # what GitHub asks for when it names no time
_TIMEOUTS_PER_DOWNLOAD = 15  # a timeout is for silence; this ends an answer that only trickles


class RefusedError(ForgeError):
    """An answer with an error status, for the callers that have another way to ask."""

    def __init__(self, status: int, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.status = status


class Access(NamedTuple):
    """What a host wants with a request. `token_headers` go to that host alone, never along a redirect."""

    headers: Mapping[str, str]
    token: AccessToken | None
    token_headers: Mapping[str, str]
    token_advice: str  # how to give this host a token


class Client:
    """Reads from one host's API, by GET requests and GraphQL queries."""

    def __init__(self, host: Host, access: Access, cache: Cache, patience: Patience) -> None:
        self.host = host
        self.requests = 0
        self._token = access.token
        self._token_headers = access.token_headers
        self._token_advice = access.token_advice
        self._cache = cache
        self._patience = patience
        self._limited: RateLimitError | None = None
        try:
            self._origin = _origin(httpx.URL(host.api_url))
            self._http = httpx.Client(headers={"User-Agent": "prgate", **access.headers}, timeout=patience.timeout)
        except (httpx.InvalidURL, ImportError, OSError, ValueError) as fault:
            remedy = "check its `api-url`, and the proxy and certificate variables"
            raise ForgeError(f"cannot set up a connection to {host.name}: {fault}", remedy) from None
        weakref.finalize(self, self._http.close).atexit = False

    @property
    def has_token(self) -> bool:
        return self._token is not None

    def get(self, path: str, *, accept: str = "", keep: Keep = "while unchanged") -> CachedResponse:
        """One response.

        `path` follows the API's base URL, and includes the query. With `keep="forever"`, a "not found" is cached too.
        """
        return self._get(self.host.api_url + path, accept, keep)

    def json(self, path: str, shape: type[Decoded], *, keep: Keep = "while unchanged") -> Decoded:
        return self.decode(self.get(path, keep=keep), shape)

    def pages(self, path: str, shape: type[Decoded], *, keep: Keep = "while unchanged") -> Iterator[Decoded]:
        url, seen = self.host.api_url + path, set[str]()
        while url:
            if url in seen or len(seen) >= _MOST_PAGES:
                raise ForgeError(f"the pages of {self._name(url)} do not end", "check any proxy in front of the forge")
            seen.add(url)
            answer = self._get(url, "", keep)
            yield self.decode(answer, shape)
            url = answer.next_page

    def query(self, url: str, document: str, variables: Mapping[str, object], shape: type[Decoded]) -> Decoded:
        """A GraphQL query. It travels as a POST, so anything that could write is refused here."""
        if not document.startswith("query ") or "mutation" in document:
            raise ValueError("only a query may be sent by a client that reads")
        body = msgspec.json.encode({"query": document, "variables": variables})
        answer = self._fetch(url, {"Content-Type": "application/json"}, ANSWER_LIMIT, body)
        if answer.status in _MISSING:
            raise NotFoundError(f"{self.host.name} has no GraphQL API")
        return self.decode(answer, shape)

    def decode(self, answer: CachedResponse, shape: type[Decoded]) -> Decoded:
        try:
            return msgspec.json.decode(answer.body, type=shape)
        except (ValueError, RecursionError) as fault:
            cause = f"{self.host.name} did not answer as {self.host.kind} does ({fault})"
            raise ForgeError(cause, "check the host's `kind` and `api-url`, and any proxy or login page") from None

    def _get(self, url: str, accept: str, keep: Keep) -> CachedResponse:
        key = f"{url} {accept}"
        answer = known = None if keep == "never" else self._cache.get(key)
        if known and known.status == 304:  # an earlier release kept such answers, which have no content
            answer = known = None
        if answer is None or keep != "forever":
            headers = {"Accept": accept, "If-None-Match": known.etag if known else ""}
            limit = DIFF_LIMIT if keep == "never" else ANSWER_LIMIT
            answer = self._fetch(url, {name: value for name, value in headers.items() if value}, limit)
            if known and answer.status == 304:
                # A full last page keeps its ETag when a next page appears, so the cached copy would lack the link.
                answer = msgspec.structs.replace(known, next_page=answer.next_page or known.next_page)
            if keep == "forever" or (keep != "never" and answer.etag and answer.status == 200):
                self._cache.put(key, answer)
        if answer.status in _MISSING:
            remedy = "check the name, and that the token may read it" if self._token else self._token_advice
            raise NotFoundError(f"{self._name(url)} does not exist or is private", remedy)
        return answer

    def _fetch(self, url: str, headers: Mapping[str, str], limit: Limit, query: bytes | None = None) -> CachedResponse:
        """A response that is a success, "not modified" or "not found". Any other is tried again or raised."""
        tries = 0
        while not self._limited:
            last, pause = tries >= self._patience.retries, 0.5 * 2**tries
            tries += 1
            try:
                response, body, moved = self._follow("POST" if query else "GET", url, headers, limit, query)
            except (httpx.HTTPError, httpx.InvalidURL) as fault:
                if last or isinstance(fault, httpx.TimeoutException):
                    raise self._unreachable(fault) from None
                sleep(pause)
                continue
            status = response.status_code
            if status == 304 and "If-None-Match" not in headers:
                cause = f"{self._name(url)} gave HTTP 304 (not modified), which was not asked for"
                raise ForgeError(cause, "check any proxy or cache in front of the forge")
            if status in (200, 304, *_MISSING):
                return CachedResponse(status, body, response.headers.get("etag", ""), _next_page(response), moved)
            wait = wait_asked_for(response, body)
            if wait is None and (last or status < 500):
                raise self._refusal(url, response, body)
            if wait is not None and (last or wait > self._patience.longest_wait):
                self._limited = self._rate_limit(wait)
            else:
                sleep(pause if wait is None else wait)
        raise RateLimitError(self._limited.cause, self._limited.remedy)

    def _follow(
        self, method: str, url: str, headers: Mapping[str, str], limit: Limit, content: bytes | None
    ) -> tuple[httpx.Response, bytes, bool]:
        """Redirects are followed here, since httpx would carry GitLab's token header to another host."""
        target = httpx.URL(url)
        for hop in range(_MOST_REDIRECTS + 1):
            secret = self._token_headers if _origin(target) == self._origin else {}
            self.requests += 1
            self._http.cookies.clear()
            request = self._http.build_request(method, target, headers={**headers, **secret}, content=content)
            with closing(self._send(request)) as response:
                if response.status_code not in _REDIRECTS or "location" not in response.headers:
                    return response, self._download(response, limit), hop > 0
            target = target.join(response.headers["location"])
        raise ForgeError(f"{self._name(url)} redirects without end", "check the host's `api-url`")

    def _send(self, request: httpx.Request) -> httpx.Response:
        """A response whose body is yet to be read. httpx's timeout is for silence, so headers could drip for ever."""
        outcome: list[httpx.Response | Exception] = []

        def send() -> None:
            try:
                outcome.append(self._http.send(request, stream=True))
            except Exception as fault:
                outcome.append(fault)

        give_up_after(self._patience.timeout, send)
        answer = outcome[0] if outcome else httpx.ReadTimeout("the headers trickle")
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _download(self, response: httpx.Response, limit: Limit) -> bytes:
        deadline = time.monotonic() + self._patience.timeout * _TIMEOUTS_PER_DOWNLOAD
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > limit.size:
                name = self._name(str(response.url))
                raise ForgeError(f"{name} is over the {limit.mebibytes} MiB limit for {limit.what}")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the answer trickles")
        return bytes(body)

    def _name(self, url: str) -> str:
        path = url.removeprefix(self.host.api_url).partition("?")[0].replace("%2F", "/")
        return f"{path.removeprefix('/repos/').removeprefix('/projects/')} on {self.host.name}"

    def _unreachable(self, fault: Exception) -> ForgeError:
        if isinstance(fault, httpx.TimeoutException):
            return ForgeError(f"{self.host.name} did not answer in time", "try again later")
        return ForgeError(f"cannot reach {self.host.name}: {fault}", "check the network and the host's `api-url`")

    def _rate_limit(self, wait: float) -> RateLimitError:
        until = time.strftime("%H:%M UTC", time.gmtime(time.time() + min(wait, 86_400) + 59))
        remedy = f"try again at {until}" + ("" if self._token else f", or get a larger quota: {self._token_advice}")
        return RateLimitError(f"the rate limit of {self.host.name} is reached", remedy)

    def _refusal(self, url: str, response: httpx.Response, body: bytes, needed: str = "read access") -> RefusedError:
        status, said = response.status_code, _message(body)
        if self._token:
            said = said.replace(self._token.secret, "***")
        remedy = "try again later"
        if status in (401, 403) and self._token:
            needed = response.headers.get("x-accepted-github-permissions", needed)
            remedy = f"check that the token in {self._token.source} is valid and has {needed}"
        elif status in (401, 403):
            remedy = self._token_advice
        return RefusedError(status, f"{self._name(url)} gave HTTP {status}{f' ({said[:200]})' if said else ''}", remedy)


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _next_page(response: httpx.Response) -> str:
    try:
        if link := response.links.get("next", {}).get("url"):
            return str(response.url.join(link))
    except httpx.InvalidURL:
        raise ForgeError(f"{response.url.host} links to a next page that is no URL") from None
    page = response.headers.get("x-next-page")
    return str(response.url.copy_set_param("page", page)) if page else ""


def wait_asked_for(response: httpx.Response, body: bytes) -> float | None:
    """Seconds until a rate limit ends, or None for any other refusal."""
    status, headers = response.status_code, response.headers
    if status not in (403, 429):
        return None
    if headers.get("retry-after", "").isdecimal():
        return float(headers["retry-after"])
    spent = headers.get("x-ratelimit-remaining") == "0"
    reset = headers.get("x-ratelimit-reset" if spent else "ratelimit-reset", "")
    if reset.isdecimal() and (spent or status == 429):
        return max(1.0, float(reset) - time.time())
    return _SECONDARY_LIMIT_WAIT if spent or status == 429 or "rate limit" in _message(body).lower() else None


class _Complaint(msgspec.Struct):
    message: str = ""
    error: str = ""


def _message(body: bytes) -> str:
    try:
        complaint = msgspec.json.decode(body, type=_Complaint)
    except (ValueError, RecursionError):
        return ""
    return " ".join((complaint.message or complaint.error).split())
