"""Gets a token and its catalog from Keystone, through keystoneauth1's plugins."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from .errors import CloudError, Failure, LoginRefused, Refused, doing
from .transport import USER_AGENT, Request, Transport
from .waiting import Deadline

# A service passes the token on to others while it works, as Cinder does to Glance. It must still be valid then.
RENEWAL_MARGIN_SECONDS = 120
RENEWAL_PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Login:
    token: str
    expires: float
    renew_at: float
    auth_url: str
    user_id: str
    user_domain_id: str | None
    project_id: str | None
    project_name: str | None
    project_domain_id: str | None
    domain_id: str | None  # of a login that is scoped to a domain
    is_above_projects: bool  # scoped to the system or to a domain
    roles: list[str]  # in lower case: the services' policies ignore the case too
    role_ids: list[str]
    credential_id: str | None  # of an application credential
    catalog: list[dict[str, Any]]

    @property
    def is_admin(self) -> bool:
        return "admin" in self.roles

    @property
    def is_bound_to_project(self) -> bool:
        return self.credential_id is not None

    @property
    def is_due_for_renewal(self) -> bool:
        return time.time() > self.renew_at

    def as_renewal(self) -> Login:
        """Some credentials only ever give short-lived tokens. Those must not cost a login for each request."""
        return replace(self, renew_at=max(self.renew_at, time.time() + RENEWAL_PAUSE_SECONDS))


def log_in(plugin: Any, transport: Transport, deadline: Deadline) -> Login:
    from keystoneauth1 import exceptions, session

    class RetryingSession(session.Session):
        """Gives the plugin's own requests the retries, deadline and log of all others."""

        def request(self, url: str, method: str, **options: Any) -> Any:  # type: ignore[override]
            is_keystone = urlsplit(url).netloc == urlsplit(plugin.auth_url).netloc
            server = "Keystone" if is_keystone or not hasattr(plugin, "identity_provider") else "the identity provider"
            reply = transport.send(Request(server, method, url, options, first_contact=True), deadline)
            if reply.status >= 400 and options.get("raise_exc", True):
                if method == "GET":  # the plugin knows how to go on without version discovery
                    raise exceptions.from_response(reply.response, method, url)
                text = _explain(plugin, reply.status, reply.error_text)
                refusal = LoginRefused(str(Refused(server, reply.status, text, reply.request_id)))
                refusal.names = _names_in(plugin)
                raise refusal
            return reply.response

    if not hasattr(plugin, "get_access"):
        raise Failure("This auth_type does not log in to Keystone, whose catalog and projects the modules need.")
    with doing("log in"):
        try:
            access = plugin.get_auth_ref(RetryingSession(user_agent=USER_AGENT))
        except (exceptions.ClientException, ValueError, KeyError) as error:
            raise CloudError(str(error)) from error
    return Login(
        token=access.auth_token,
        expires=access.expires.timestamp(),
        renew_at=access.expires.timestamp() - RENEWAL_MARGIN_SECONDS,
        auth_url=plugin.auth_url,
        user_id=access.user_id,
        user_domain_id=access.user_domain_id,
        project_id=access.project_id,
        project_name=access.project_name,
        project_domain_id=access.project_domain_id,
        domain_id=access.domain_id,
        is_above_projects=bool(access.system_scoped or access.domain_scoped),
        roles=[role.lower() for role in access.role_names or ()],
        role_ids=access.role_ids or [],
        credential_id=access.application_credential_id if type(plugin).__name__ == "ApplicationCredential" else None,
        catalog=access.service_catalog.catalog or [],
    )


def rescope(login: Login, project_id: str, transport: Transport, deadline: Deadline) -> Login:
    """Trade a token for one of the same user in another project."""
    from keystoneauth1.identity import Token

    return log_in(Token(login.auth_url, token=login.token, project_id=project_id), transport, deadline)


def _names_in(plugin: Any) -> dict[str, str]:
    """Each type of plugin spells its keys a little differently."""
    endings = {"user": ("username", "user_id"), "project": ("project_name", "project_id")}
    try:
        settings = plugin.get_cache_id_elements().items()
    except NotImplementedError:
        return {}
    return {what: str(value) for what in endings for key, value in settings if value and key.endswith(endings[what])}


def _explain(plugin: Any, status: int, text: str) -> str:
    """Keystone gives one message for every failed login, so add what is likely to be wrong."""
    if status not in (401, 404):
        return text
    if type(plugin).__name__ == "Token":
        return "the token has expired, was revoked or gives no role in the project"
    if type(plugin).__name__ == "ApplicationCredential":
        return "the application credential is unknown or has expired, or its secret is wrong"
    return f"{text.rstrip('.')}; check the user, the secret, the project and their domains"
