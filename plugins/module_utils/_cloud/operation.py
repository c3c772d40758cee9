"""A task's access to one project of one cloud: logs in once a run, finds services and calls them."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from . import transport
from .config import Credential, load_credential
from .endpoints import (
    Endpoint,
    Service,
    Version,
    best_endpoint,
    choose_endpoint,
    newest_version,
    parse_version,
    version_text,
)
from .errors import CloudError, Failure, LoginRefused, Refused, doing
from .libraries import MissingLibrary
from .login import Login, log_in, rescope
from .profile import Profile, settings_id
from .request_log import RequestLog
from .run_folder import Cache, digest
from .secrets import Secrets
from .transport import Reply, Tls, Transport
from .waiting import Deadline


class Operation:
    def __init__(self, options: dict[str, Any], cache: Cache, deadline: Deadline, secrets: Secrets) -> None:
        if transport.IMPORT_ERROR:
            raise MissingLibrary(transport.IMPORT_ERROR)
        self.deadline = deadline
        self.written = False  # or possibly so
        self.write_request_ids: list[str] = []
        self._options = options
        self._cache = cache
        self._secrets = secrets
        self._logins: dict[str | None, Login] = {}
        self._versions: dict[Service, Version] = {}
        self._profile = profile = Profile(
            **cache.once(
                f"profile-{settings_id(options)}",
                lambda: asdict(self._credential.profile),
                deadline,
                usable=lambda stored: Profile(**stored).is_current,
            )
        )
        path = options.get("sdk_log_path")
        log = RequestLog(path, options.get("sdk_log_level") == "DEBUG", secrets) if path else None
        certificate = profile.certificate
        tls = Tls(profile.verify, tuple(certificate) if isinstance(certificate, list) else certificate)
        self._transport = Transport(tls, profile.api_timeout, deadline, log)
        self._scope: str | None = None  # the project to get tokens for, unless it is the credential's own
        self.project_id = self.login.project_id or ""
        if profile.expected_project not in (None, self.project_id, self.login.project_name):
            raise Failure(
                f'The application credential belongs to project "{self.login.project_name}", '
                f'not to "{profile.expected_project}".'
            )

    @property
    def login(self) -> Login:
        return self._login(self._scope)

    @property
    def acts_for_another_project(self) -> bool:
        return self.project_id != self.login.project_id

    def act_in(self, project_id: str, *, with_own_token: bool) -> None:
        self.project_id = project_id
        self._scope = project_id if with_own_token else None

    def require_role_in_project(self, who: str) -> None:
        try:
            self._login(self.project_id)
        except LoginRefused as error:
            raise Failure(
                f"{who} who has a role in the project. This login cannot get a token for {self.project_id}: "
                "give its user a role there, and do not log in with an application credential."
            ) from error

    def endpoint(self, service: Service, scope: str | None = None) -> Endpoint:
        login = self._login(scope or self._scope)
        if "identity" in service.types:
            # An unscoped token has no catalog, and many clouds list Keystone in one region only.
            return best_endpoint(service, [(login.auth_url, None)])
        return choose_endpoint(service, login.catalog, self._profile, login.project_id or "")

    def version(self, service: Service) -> Version:
        """The newest version that the cloud serves."""
        if service not in self._versions:
            self._versions[service] = tuple(self.discovered(service, "version", lambda: self._discover(service)))
        return self._versions[service]

    def require_version(self, service: Service, needed: str, what: str) -> None:
        if self.version(service) < parse_version(needed):
            offered = version_text(self.version(service))
            raise Failure(f"{what} needs {service.name} API version {needed}, and this cloud has {offered}.")

    def discovered(self, service: Service, topic: str, ask: Callable[[], Any]) -> Any:
        """A fact about a service that holds for the whole run. Never use it for the state of a resource."""
        return self._cache.once(f"{topic}-{digest(service.name, self.endpoint(service).root)}", ask, self.deadline)

    def note_time(self, event: Any) -> None:
        """For later tasks of the run."""
        self._cache.write(f"time-{digest(self.project_id, event)}", time.time())

    def seconds_since(self, event: Any) -> float:
        return time.time() - (self._cache.read(f"time-{digest(self.project_id, event)}") or 0)

    def request(
        self,
        service: Service,
        method: str,
        path: str,
        *,
        query: dict[str, Any] | None = None,
        body: Any = None,
        headers: dict[str, str] | None = None,
        repeatable: bool | None = None,
        scope: str | None = None,
    ) -> Any:
        """Return the reply's JSON, or raise a `CloudError`. `scope` asks for a token of that project."""
        headers = dict(headers or {})
        version = self.version(service)
        if service.newest:
            headers.update(service.version_header(version_text(min(version, service.newest))))
        url = self.endpoint(service, scope).url + path
        repeatable = method != "POST" if repeatable is None else repeatable
        reply = self._send(service, method, url, headers, scope, repeatable=repeatable, params=query, json=body)
        if reply.status >= 400:
            raise Refused(service.name, reply.status, reply.error_text, reply.request_id)
        if method != "GET" and reply.request_id:
            self.write_request_ids.append(reply.request_id)
        return reply.body

    def _send(
        self, service: Service, method: str, url: str, headers: dict[str, str], scope: str | None, **options: Any
    ) -> Reply:
        def send(login: Login) -> Reply:
            before = self._transport.attempts_that_may_have_acted
            all_headers = {**headers, "Accept": "application/json", "X-Auth-Token": login.token}
            try:
                return self._transport.send(service.name, method, url, headers=all_headers, **options)
            finally:
                self.written |= method != "GET" and self._transport.attempts_that_may_have_acted > before

        scope = scope or self._scope
        login = self._login(scope)
        reply = send(login)
        return send(self._login(scope, rejected=login.token)) if reply.status == 401 else reply

    @functools.cached_property
    def _credential(self) -> Credential:
        return load_credential(self._options, self._secrets)

    def _login(self, scope: str | None, rejected: str | None = None) -> Login:
        if rejected or scope not in self._logins:
            stored = self._cache.once(
                f"login-{digest(self._profile.credential_id, scope)}",
                lambda: asdict(self._new_login(scope)),
                self.deadline,
                usable=lambda stored: stored["token"] != rejected and not Login(**stored).is_expiring,
            )
            self._secrets.learn({"token": stored["token"]})
            self._logins[scope] = Login(**stored)
        return self._logins[scope]

    def _new_login(self, scope: str | None) -> Login:
        if scope is None:
            return log_in(self._credential.plugin, self._transport) if self._logins else self._first_login()
        try:
            return rescope(self._login(None), scope, self._transport)
        except LoginRefused:  # the first token may have ended since it was last used
            return rescope(self._login(None, rejected=self._login(None).token), scope, self._transport)

    def _first_login(self) -> Login:
        """Forks that queued behind a failed login share its failure: they would each wait as long, or lock the user."""
        name = f"failure-{self._profile.credential_id}"
        failure = self._cache.read(name)
        if failure and failure["time"] > time.time() - self.deadline.spent:
            raise Failure(failure["message"])
        try:
            return log_in(self._credential.plugin, self._transport)
        except CloudError as error:
            self._cache.write(name, {"time": time.time(), "message": self._secrets.mask(str(error))})
            raise

    def _discover(self, service: Service) -> Version:
        root = self.endpoint(service).root
        # Some clouds publish only the versioned path.
        for url in (f"{root}/", f"{root}/{service.version_path}/"):
            with doing(f"reach {service.name}"):
                reply = self._send(service, "GET", url, {}, None, repeatable=True, first_contact=True)
            if reply.status < 400 and (version := newest_version(service, reply.body)):
                return version
        return parse_version(service.version_path)
