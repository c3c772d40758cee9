"""Sends one HTTP request, again and again while that is safe and useful, and never beyond the deadline."""

from __future__ import annotations

import functools
import itertools
import logging
import queue
import re
import ssl
import threading
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from .errors import CloudError, Refused, Unclear
from .request_log import RequestLog
from .retry import PASSING_STATUSES, Fault, backoff, should_retry
from .waiting import PROGRESS_SECONDS, Deadline, Wait

IMPORT_ERROR: Exception | None = None
try:
    import requests
    import urllib3
    from keystoneauth1 import exceptions as keystoneauth_errors
    from keystoneauth1.session import Session as KeystoneSession
except Exception as import_error:  # mismatched libraries raise all sorts
    IMPORT_ERROR = import_error

USER_AGENT = "converge.openstack"
CONNECT_SECONDS = 5.0
FIRST_ANSWER_SECONDS = 15.0
ANSWER_SECONDS = 60.0
LAST_LOOK_SECONDS = 1.0  # a poll at the deadline still gets this long

# Without a handler, Python prints the libraries' warnings to stderr.
for _library in ("keystoneauth", "keystoneauth1", "openstack"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Tls:
    verify: bool | str
    certificate: str | tuple[str, str] | None


@dataclass(frozen=True)
class Reply:
    response: requests.Response
    body: Any

    @property
    def status(self) -> int:
        return self.response.status_code

    @property
    def request_id(self) -> str | None:
        headers = self.response.headers
        return headers.get("X-OpenStack-Request-Id") or headers.get("X-Compute-Request-Id")

    @property
    def error_text(self) -> str:
        return " ".join(_error_text(self.body).split())[:1000]


def _error_text(body: Any) -> str:
    """Each service wraps its message differently, but none has more than one."""
    if isinstance(body, list):
        return "; ".join(filter(None, map(_error_text, body)))
    if not isinstance(body, dict):
        return str(body or "")
    for key in ("errors", "message", "faultstring", "type"):
        if text := _error_text(body.get(key)):
            return text
    return _error_text(list(body.values())) if len(body) == 1 else ""


@functools.cache
def _connections(tls: Tls) -> KeystoneSession:
    """One pool for each process, which the items of a loop share."""
    if tls.verify is False:
        warnings.simplefilter("ignore", urllib3.exceptions.InsecureRequestWarning)
    return KeystoneSession(verify=tls.verify, cert=tls.certificate, user_agent=USER_AGENT)


class Transport:
    def __init__(self, tls: Tls, api_timeout: float | None, deadline: Deadline, log: RequestLog | None) -> None:
        self._http = _connections(tls)
        self._api_timeout = api_timeout
        self._deadline = deadline
        self._log = log
        self.attempts_that_may_have_acted = 0

    def send(
        self,
        server: str,
        method: str,
        url: str,
        *,
        repeatable: bool,
        first_contact: bool = False,
        **options: Any,
    ) -> Reply:
        """Return the first reply that is no passing fault. `options` go to keystoneauth's `request`.

        `first_contact` marks logins and discovery: their address may be wrong, and their bodies are never logged.
        """
        wait = Wait(self._deadline, f"{server} to answer")
        ever_answered = not first_contact
        for attempt in itertools.count():
            if self._deadline.remaining < -LAST_LOOK_SECONDS:
                break
            limit = self._api_timeout or (ANSWER_SECONDS if ever_answered else FIRST_ANSWER_SECONDS)
            if not repeatable and not self._api_timeout:
                limit = self._deadline.remaining  # giving up early would only leave the outcome unknown
            outcome = self._attempt(server, method, url, limit, first_contact, options)
            if isinstance(outcome, Reply):
                self.attempts_that_may_have_acted += outcome.status < 400
                return outcome
            self.attempts_that_may_have_acted += outcome.may_have_acted
            ever_answered |= outcome.status is not None
            if not should_retry(outcome, repeatable=repeatable, ever_answered=ever_answered, elapsed=wait.elapsed):
                raise (Unclear if outcome.may_have_acted and not repeatable else CloudError)(outcome.description)
            delay = backoff(attempt, outcome.retry_after)
            if delay > self._deadline.remaining:
                raise CloudError(f"{outcome.description}, and the task's timeout leaves no time for another try")
            wait.pause(outcome.description, delay)
        raise CloudError(f"the task's timeout of {self._deadline.seconds:g} s has run out")

    def _attempt(
        self, server: str, method: str, url: str, limit: float, first_contact: bool, options: dict[str, Any]
    ) -> Reply | Fault:
        limit = max(LAST_LOOK_SECONDS, min(limit, self._deadline.remaining))
        fixed = {"authenticated": False, "raise_exc": False, "log": False}
        started = time.monotonic()
        arguments = {**options, **fixed, "timeout": (min(CONNECT_SECONDS, limit), limit)}
        try:
            # A socket's timeout does not end a name look-up that hangs, or a reply that keeps trickling in.
            response = _within(
                max(limit, self._deadline.remaining) + LAST_LOOK_SECONDS,
                lambda: self._http.request(url, method, **arguments),
                Wait(self._deadline, f"{server} to answer"),
            )
        except (keystoneauth_errors.ConnectionError, OSError) as error:
            if self._log:
                self._log.record(f"{method} {url} failed: {_root_cause(error)}")
            return _connection_fault(f"{server} at {_origin(url)}", error, limit)
        try:
            reply, is_json = Reply(response, response.json()), True
        except ValueError:
            reply, is_json = Reply(response, re.sub(r"<[^>]*>", " ", response.text[:1000])), False
        if self._log:
            summary = f"{method} {response.url} {reply.status} {time.monotonic() - started:.3f} s {reply.request_id}"
            self._log.record(summary, *(() if first_contact else (options.get("json"), reply.body)))
        # A 200 or 404 in HTML comes from a proxy in front of the service. Believing it would report a false "gone".
        from_a_proxy = reply.status in (200, 404) and not is_json and "<html" in response.text[:1000].lower()
        if reply.status in PASSING_STATUSES or (from_a_proxy and not first_contact):
            description = str(Refused(server, reply.status, reply.error_text, reply.request_id)).rstrip(".")
            return Fault(description, reply.status, reply.status != 429, response.headers.get("Retry-After"))
        return reply


def _within(seconds: float, send: Callable[[], requests.Response], wait: Wait) -> requests.Response:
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
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _connection_fault(server: str, error: Exception, limit: float) -> Fault:
    cause = error.__context__ or error
    broke = isinstance(_root_cause(error), (ConnectionError, ssl.SSLEOFError))
    if isinstance(cause, requests.exceptions.SSLError) and not broke:
        raise CloudError(f"TLS with {server} failed ({_root_cause(error)}); check ca_cert and client_cert") from error
    if isinstance(cause, requests.exceptions.ReadTimeout):
        return Fault(f"{server} sent no answer within {limit:.0f} s")
    if isinstance(cause, ValueError) or not isinstance(cause, requests.exceptions.RequestException):
        raise CloudError(f"cannot call {server} ({_root_cause(error)})") from error
    reason = getattr(cause.args[0], "reason", None) if cause.args else None
    if isinstance(reason, (urllib3.exceptions.ConnectTimeoutError, urllib3.exceptions.ProxyError)):
        return Fault(f"{server} cannot be reached ({_root_cause(error)})", may_have_acted=False)
    return Fault(f"the connection to {server} broke ({_root_cause(error)})")


def _root_cause(error: BaseException) -> BaseException:
    cause = error.__cause__ or error.__context__
    return _root_cause(cause) if cause and not isinstance(error, (ConnectionError, TimeoutError)) else error


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
