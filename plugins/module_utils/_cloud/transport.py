"""Sends one HTTP request, again and again while that is safe and useful, and never beyond the deadline."""

from __future__ import annotations

import itertools
import json
import logging
import os
import queue
import re
import ssl
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from .errors import CloudError, Refused, Unclear
from .request_log import RequestLog
from .retry import PASSING_STATUSES, Fault, backoff, should_retry
from .secrets import Secrets
from .waiting import PROGRESS_SECONDS, Deadline, Wait

IMPORT_ERROR: Exception | None = None
try:
    import requests
    import urllib3
    from keystoneauth1 import exceptions as keystoneauth_errors
    from keystoneauth1.session import Session as KeystoneSession
    from keystoneauth1.session import TCPKeepAliveAdapter
except Exception as import_error:  # mismatched libraries raise all sorts
    IMPORT_ERROR = import_error

USER_AGENT = "converge.openstack"
CONNECT_SECONDS = 5.0
FIRST_ANSWER_SECONDS = 15.0
ANSWER_SECONDS = 60.0
LAST_LOOK_SECONDS = 1.0  # a poll at the deadline still gets this long
POOL_SIZE = 64  # connections kept open to each server, one for each thread that is calling it
CHUNK_BYTES = 1 << 20
MESSAGE_LENGTH = 1000
LONG_SECRET = 20  # a shorter one may be an ordinary word, by which a caller recognises a server's error

OpenStream = Callable[[], AbstractContextManager[Any]]

# Without a handler, Python prints the libraries' warnings to stderr.
for _library in ("keystoneauth", "keystoneauth1", "openstack"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Tls:
    verify: bool | str
    certificate: str | tuple[str, str] | None


@dataclass(frozen=True)
class Request:
    server: str  # its name in messages
    method: str
    url: str
    options: dict[str, Any] = field(default_factory=dict)  # for keystoneauth's `request`
    repeatable: bool = True
    first_contact: bool = False  # a login or discovery: the address may be wrong, and the bodies are never logged
    final_statuses: frozenset[int] = frozenset()  # returned to the caller, where they would otherwise be retried
    open_stream: OpenStream | None = None  # gives a body that is not JSON
    is_raw: bool = False  # the body of a successful reply is left to `Reply.chunks`: not parsed, and never logged
    proof_of_origin: str = ""  # see `Service`
    has_secret_bodies: bool = False  # the same
    on_possible_effect: Callable[[], None] | None = None  # called for each attempt that the server may have carried out


@dataclass(frozen=True)
class Reply:
    response: requests.Response
    body: Any
    secrets: Secrets

    @property
    def status(self) -> int:
        return self.response.status_code

    @property
    def headers(self) -> Mapping[str, str]:
        return self.response.headers

    @property
    def request_id(self) -> str | None:
        return self.headers.get("X-OpenStack-Request-Id") or self.headers.get("X-Compute-Request-Id")

    def chunks(self) -> Iterator[bytes]:
        """The body of a raw GET, byte for byte as it is stored."""
        self.response.raw.enforce_content_length = True  # not the default before urllib3 2
        try:
            with self.response:
                yield from self.response.raw.stream(CHUNK_BYTES, decode_content=False)
        except urllib3.exceptions.HTTPError as error:
            raise CloudError(f"the download broke off ({_root_cause(error)})") from error

    @property
    def error_text(self) -> str:
        # A server may quote the request. Once shortened, a long secret in the quote could no longer be recognised.
        return " ".join(self.secrets.mask(_error_text(self.body), LONG_SECRET).split())[:MESSAGE_LENGTH]

    def as_clause(self, server: str) -> str:
        return str(Refused(server, self.status, self.error_text, self.request_id)).rstrip(".")


def _error_text(body: Any) -> str:
    """Each service wraps its message differently, but none has more than one."""
    if isinstance(body, list):
        return "; ".join(filter(None, map(_error_text, body)))
    if not isinstance(body, dict):
        return str(body or "")
    with suppress(KeyError, TypeError, ValueError):  # Ironic's is JSON inside a text
        return _error_text(json.loads(body["error_message"]))
    for key in ("errors", "message", "faultstring", "detail", "description", "error", "type"):
        if text := _error_text(body.get(key)):
            return text
    return _error_text(list(body.values())) if len(body) == 1 else ""


_pools: dict[Tls, KeystoneSession] = {}
_inherited_pools: list[KeystoneSession] = []


def _pool(tls: Tls) -> KeystoneSession:
    """The process's open connections, which its threads and the items of a loop share."""
    if tls not in _pools:
        if tls.verify is False:
            warnings.simplefilter("ignore", urllib3.exceptions.InsecureRequestWarning)
        pool = KeystoneSession(verify=tls.verify, cert=tls.certificate, user_agent=USER_AGENT)
        for scheme in ("http://", "https://"):
            pool.session.mount(scheme, TCPKeepAliveAdapter(pool_connections=POOL_SIZE, pool_maxsize=POOL_SIZE))
        _pools.setdefault(tls, pool)
    return _pools[tls]


def _abandon_pools() -> None:
    """Two processes on one socket would read each other's replies.

    The parent's pools are kept from being closed, which takes locks that one of its threads may have held at the fork.
    """
    _inherited_pools.extend(_pools.values())
    _pools.clear()


os.register_at_fork(after_in_child=_abandon_pools)


class Transport:
    """Keeps nothing from one request to the next, so threads can share it."""

    def __init__(self, tls: Tls, api_timeout: float | None, secrets: Secrets, log: RequestLog | None) -> None:
        self._tls = tls
        self._api_timeout = api_timeout
        self._secrets = secrets
        self._log = log

    def send(self, request: Request, deadline: Deadline) -> Reply:
        """Return the first reply that is not a temporary fault."""
        wait = Wait(deadline, f"{request.server} to answer")
        repeatable, ever_answered = request.repeatable, not request.first_contact
        if not request.first_contact:
            self._secrets.learn(request.options.get("json"))
        for attempt in itertools.count():
            if deadline.remaining < -LAST_LOOK_SECONDS:
                break
            limit = self._api_timeout or (ANSWER_SECONDS if ever_answered else FIRST_ANSWER_SECONDS)
            if (not repeatable or request.open_stream) and not self._api_timeout:
                limit = deadline.remaining  # giving up early would leave the outcome unknown, or waste an upload
            with _opened(request) as stream:
                outcome = self._attempt(request, stream, limit, deadline)
            may_have_acted = outcome.status < 400 if isinstance(outcome, Reply) else outcome.may_have_acted
            if may_have_acted and request.on_possible_effect:
                request.on_possible_effect()
            if isinstance(outcome, Reply):
                return outcome
            ever_answered |= outcome.status is not None
            # A server may close a kept connection just as it is used again, which says nothing about its address.
            elapsed = 0.0 if attempt == 0 and outcome.connection_broke else wait.elapsed
            if not should_retry(outcome, repeatable=repeatable, ever_answered=ever_answered, elapsed=elapsed):
                raise (Unclear if outcome.may_have_acted and not repeatable else CloudError)(outcome.description)
            delay = backoff(attempt, outcome.retry_after)
            if delay > deadline.remaining:
                raise CloudError(f"{outcome.description}, and the task's timeout leaves no time for another try")
            wait.pause(outcome.description, delay)
        raise CloudError(f"the task's timeout of {deadline.seconds:g} s has run out")

    def _attempt(self, request: Request, stream: Any, limit: float, deadline: Deadline) -> Reply | Fault:
        server, method, url = request.server, request.method, request.url
        limit = max(LAST_LOOK_SECONDS, min(limit, deadline.remaining))
        is_download = request.is_raw and method == "GET"
        fixed = {"authenticated": False, "raise_exc": False, "log": False, "stream": is_download}
        arguments = {**request.options, **fixed, "timeout": (min(CONNECT_SECONDS, limit), limit)}
        if request.open_stream:
            # The time allowed for connecting also limits each write to the socket. And a redirect would be followed
            # with the stream already read, which uploads nothing.
            arguments.update(data=stream, timeout=limit, redirect=False)

        def exchange() -> tuple[requests.Response, tuple[Any, bool]]:
            response = _pool(self._tls).request(url, method, **arguments)
            return response, self._body_of(request, response)

        started = time.monotonic()
        # A socket's timeout does not end a name look-up that hangs, or a reply that keeps trickling in.
        result = _within(
            max(limit, deadline.remaining) + LAST_LOOK_SECONDS, exchange, Wait(deadline, f"{server} to answer")
        )
        if isinstance(result, (keystoneauth_errors.ConnectionError, OSError)):
            if self._log:
                self._log.record(f"{method} {_without_password(url)} failed: {_root_cause(result)}")
            return _connection_fault(request, result, limit)
        if isinstance(result, Exception):
            raise result
        response, (body, is_a_page) = result
        reply = Reply(response, body, self._secrets)
        if self._log:
            outcome = f"{reply.status} {time.monotonic() - started:.3f} s {reply.request_id}"
            bodies = () if request.first_contact or request.has_secret_bodies else (request.options.get("json"), body)
            self._log.record(f"{method} {_without_password(response.url)} {outcome}", *bodies)
        if request.open_stream and response.is_redirect:
            raise CloudError(f"{server} redirects the upload to {_origin(response.headers['Location'])}")
        # A proxy in front of the service may answer with a page of its own. Believing that would report a false "gone".
        from_a_proxy = reply.status in (200, 404) and is_a_page and request.proof_of_origin not in reply.headers
        may_be_the_database = reply.status == 500 or (reply.status == 400 and "database" in reply.error_text)
        if may_be_the_database and (character := self._four_byte_character(request)):
            hint = f"The cloud's database may be unable to store the character {character}"
            return Fault(
                f"{reply.as_clause(server)}. {hint}", reply.status, reply.status == 500, is_likely_our_input=True
            )
        if reply.status in PASSING_STATUSES - request.final_statuses or (from_a_proxy and not request.first_contact):
            return Fault(
                reply.as_clause(server), reply.status, reply.status != 429, response.headers.get("Retry-After")
            )
        return reply

    def _body_of(self, request: Request, response: requests.Response) -> tuple[Any, bool]:
        """The JSON, or else the beginning of the text, and whether that is a page of HTML."""
        if request.is_raw and (response.ok or request.method == "HEAD"):
            return None, "html" in response.headers.get("Content-Type", "")
        try:
            return response.json(), False
        except ValueError:
            text = self._secrets.mask(response.text, LONG_SECRET)[:MESSAGE_LENGTH]
            return re.sub(r"<[^>]*>", " ", text), "<html" in text.lower()

    def _four_byte_character(self, request: Request) -> str | None:
        """Most clouds use MySQL's "utf8", which holds three bytes a character at most, and so no emoji."""
        sent = json.dumps([request.options.get(part) for part in ("json", "params")], ensure_ascii=False, default=str)
        return next((character for character in self._secrets.mask(sent) if ord(character) > 0xFFFF), None)


def _opened(request: Request) -> AbstractContextManager[Any]:
    try:
        return request.open_stream() if request.open_stream else nullcontext()
    except OSError as error:
        raise CloudError(f"the data to send cannot be read ({error})") from error


def _within(seconds: float, send: Callable[[], Any], wait: Wait) -> Any:
    """The result or the error. Raising that anew would replace its cause with any error that the caller is handling."""
    outcomes: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def work() -> None:
        try:
            outcomes.put(send())
        except Exception as error:
            outcomes.put(error)

    threading.Thread(target=work, daemon=True).start()
    outcome = None
    while outcome is None:
        try:
            outcome = outcomes.get(timeout=max(0.0, min(PROGRESS_SECONDS, seconds - wait.elapsed)))
        except queue.Empty:
            if wait.elapsed >= seconds:
                outcome = requests.exceptions.ReadTimeout()
            else:
                wait.report("request sent")
    return outcome


def _connection_fault(request: Request, error: Exception, limit: float) -> Fault:
    server = f"{request.server} at {_origin(request.url)}"
    cause = error.__context__ or error
    broke = isinstance(_root_cause(error), (ConnectionError, ssl.SSLEOFError))
    if isinstance(cause, requests.exceptions.SSLError) and not broke:
        raise CloudError(f"TLS with {server} failed ({_root_cause(error)}); check ca_cert and client_cert") from error
    if isinstance(cause, requests.exceptions.ReadTimeout):
        return Fault(f"{server} sent no answer within {limit:.0f} s")
    if isinstance(cause, ValueError) or not isinstance(cause, requests.exceptions.RequestException):
        raise CloudError(f"cannot call {server} ({_root_cause(error)})") from error
    reason = getattr(cause.args[0], "reason", None) if cause.args else None
    if isinstance(reason, urllib3.exceptions.ProxyError):
        proxy = requests.utils.select_proxy(request.url, requests.utils.get_environ_proxies(request.url)) or ""
        return Fault(
            f"the proxy {_without_password(proxy)} gives no connection to {server} ({_root_cause(error)}); "
            f"check the variables {urlsplit(request.url).scheme}_proxy and no_proxy",
            may_have_acted=False,
        )
    if isinstance(reason, urllib3.exceptions.ConnectTimeoutError):
        return Fault(f"{server} cannot be reached ({_root_cause(error)})", may_have_acted=False)
    return Fault(f"the connection to {server} broke ({_root_cause(error)})", connection_broke=True)


def _root_cause(error: BaseException) -> BaseException:
    cause = error.__cause__ or error.__context__
    return _root_cause(cause) if cause and not isinstance(error, (ConnectionError, TimeoutError)) else error


def _without_password(url: str) -> str:
    return re.sub(r"^(\w+://)?[^/]*@", r"\1", url)


def _origin(url: str) -> str:
    parts = urlsplit(_without_password(url))
    return f"{parts.scheme}://{parts.netloc}"
