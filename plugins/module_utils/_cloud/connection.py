"""One credential's way into one cloud: its settings, logins, endpoints and API versions.

Any number of threads may share a connection, and a forked process may go on using it. It holds nothing about the work
on an object: that is in `Operation`, which passes its own deadline to each call.
"""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from . import transport
from .config import Credential, load_credential
from .endpoints import Endpoint, Service, Version, best_endpoint, choose_endpoint, newest_version
from .errors import CloudError, Failure, LoginRefused, MissingLibrary, doing
from .login import Login, log_in, rescope
from .profile import Profile, settings_id
from .request_log import RequestLog
from .retry import SERVER_ERRORS
from .run_folder import Cache, digest
from .secrets import Secrets
from .transport import Reply, Request, Tls, Transport
from .waiting import Deadline

EARLY_RENEWAL_SECONDS = 10.0  # how long to try for a new token while the old one still works


class Connection:
    """Where a method takes a `scope`, that is the project to use a token for. None means the credential's own."""

    def __init__(self, options: dict[str, Any], cache: Cache, deadline: Deadline, secrets: Secrets) -> None:
        if transport.IMPORT_ERROR:
            raise MissingLibrary(transport.IMPORT_ERROR)
        self.cache = cache
        self._options = options
        self.secrets = secrets
        self.secrets_in_results = Secrets()  # a ref may copy one into any option of another object
        # Copies of what is in the cache, which may be on disk. Only the cache's locks decide who fetches a value.
        self._logins: dict[str | None, Login] = {}
        self._versions: dict[Service, Version | None] = {}
        self.profile = profile = Profile(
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
        self._transport = Transport(tls, profile.api_timeout, secrets, log)
        login = self.login(None, deadline)
        if profile.expected_project not in (None, login.project_id, login.project_name):
            raise Failure(
                f'The application credential belongs to project "{login.project_name}", '
                f'not to "{profile.expected_project}".'
            )

    def login(self, scope: str | None, deadline: Deadline, rejected: str | None = None) -> Login:
        """A login that is not about to expire, and whose token is not the `rejected` one."""

        def usable(login: Login) -> bool:
            return login.token != rejected and not login.is_due_for_renewal

        if (known := self._logins.get(scope)) and usable(known):
            return known
        name = f"login-{digest(self.profile.credential_id, scope)}"
        needed_since = time.time() - (0 if self._logins else deadline.spent)

        def fetch() -> dict[str, Any]:
            stored = self.cache.read(name)
            if stored and stored["token"] != rejected:
                return asdict(self._renewed(Login(**stored), scope, deadline, needed_since))
            return asdict(self._new_login(scope, deadline, needed_since))

        login = Login(**self.cache.once(name, fetch, deadline, usable=lambda stored: usable(Login(**stored))))
        self.secrets.learn({"token": login.token})
        self._logins[scope] = login
        return login

    def endpoint(self, service: Service, scope: str | None, deadline: Deadline) -> Endpoint:
        login = self.login(scope, deadline)
        if "identity" in service.types:
            # An unscoped token has no catalog, and many clouds list Keystone in one region only.
            return best_endpoint(service, [(login.auth_url, None)])
        if self._options.get("region_name") == "":
            # An unset variable must not pick the default one of several regions, so this fails if there is a choice.
            choose_endpoint(service, login.catalog, replace(self.profile, region=None), login.project_id)
        return choose_endpoint(service, login.catalog, self.profile, login.project_id)

    def version(self, service: Service, scope: str | None, deadline: Deadline) -> Version | None:
        """The newest version that the service says it has, or None if it does not say."""
        if service not in self._versions:
            stated = self.discovered(
                service, "version", lambda: self._discover(service, scope, deadline) or [], scope, deadline
            )
            self._versions[service] = tuple(stated) or None
        return self._versions[service]

    def discovered(
        self, service: Service, topic: str, ask: Callable[[], Any], scope: str | None, deadline: Deadline
    ) -> Any:
        root = self.endpoint(service, scope, deadline).root
        return self.cache.once(f"{topic}-{digest(service.name, root)}", ask, deadline)

    def send(self, request: Request, scope: str | None, deadline: Deadline) -> Reply:
        """Send the request with a token. If the service rejects that, log in again and send it once more."""

        def send_with(login: Login) -> Reply:
            headers = {"Accept": "application/json", **request.options.get("headers", {}), "X-Auth-Token": login.token}
            return self._transport.send(replace(request, options={**request.options, "headers": headers}), deadline)

        login = self.login(scope, deadline)
        reply = send_with(login)
        return send_with(self.login(scope, deadline, rejected=login.token)) if reply.status == 401 else reply

    @functools.cached_property
    def _credential(self) -> Credential:
        return load_credential(self._options, self.secrets)

    def _renewed(self, old: Login, scope: str | None, deadline: Deadline, needed_since: float) -> Login:
        if old.expires <= time.time():
            return self._new_login(scope, deadline, needed_since).as_renewal()
        try:
            brief = Deadline(min(EARLY_RENEWAL_SECONDS, deadline.remaining), deadline.report)
            return self._new_login(scope, brief, needed_since).as_renewal()
        except Failure:  # Keystone is down, or the secret was a one-time passcode
            return replace(old, renew_at=old.expires)

    def _new_login(self, scope: str | None, deadline: Deadline, needed_since: float) -> Login:
        if scope is None:
            return self._log_in_with_credential(deadline, needed_since)
        own = self.login(None, deadline)
        try:
            return rescope(own, scope, self._transport, deadline)
        except LoginRefused:  # the credential's own token may have been revoked since it was last used
            return rescope(self.login(None, deadline, rejected=own.token), scope, self._transport, deadline)

    def _log_in_with_credential(self, deadline: Deadline, needed_since: float) -> Login:
        """Forks and threads that waited for a login which then failed report that failure, and do not try again.

        Otherwise each would wait for a dead Keystone in turn, or send a wrong password until the user is locked out.
        """
        name = f"failure-{self.profile.credential_id}"
        failure = self.cache.read(name)
        if failure and failure["time"] > needed_since:
            raise Failure(failure["message"])
        try:
            return log_in(self._credential.plugin, self._transport, deadline)
        except CloudError as error:
            self.cache.write(name, {"time": time.time(), "message": self.secrets.mask(str(error))})
            raise

    def _discover(self, service: Service, scope: str | None, deadline: Deadline) -> Version | None:
        """Ask `/`, and then the versioned path, which is all that some clouds route to the service."""
        root = self.endpoint(service, scope, deadline).root

        def ask(path: str, final_statuses: frozenset[int]) -> tuple[int, Version | None]:
            request = Request(service.name, "GET", root + path, first_contact=True, final_statuses=final_statuses)
            with doing(f"reach {service.name}"):
                reply = self.send(request, scope, deadline)
            return reply.status, newest_version(service, reply.body) if reply.status < 400 else None

        root_status, version = ask("/", SERVER_ERRORS)
        if not version:
            _status, version = ask(f"/{service.version_path}/", frozenset())
        if not version and root_status in SERVER_ERRORS:
            # The whole service may have been down until just now, and some list their versions only at `/`.
            _status, version = ask("/", SERVER_ERRORS)
        return version
