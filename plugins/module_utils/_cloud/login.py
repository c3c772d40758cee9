"""Gets a token and its catalog from Keystone, through keystoneauth1's plugins."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from .errors import CloudError, Failure, LoginRefused, Refused, doing
from .transport import USER_AGENT, Transport

EXPIRY_MARGIN_SECONDS = 10


@dataclass
class Login:
    token: str
    expires: float
    auth_url: str
    project_id: str | None
    project_name: str | None
    is_admin: bool
    is_bound_to_project: bool  # an application credential
    catalog: list[dict[str, Any]]

    @property
    def is_expiring(self) -> bool:
        return self.expires - time.time() < EXPIRY_MARGIN_SECONDS


def log_in(plugin: Any, transport: Transport) -> Login:
    from keystoneauth1 import exceptions, session

    class RetryingSession(session.Session):
        """Gives the plugin's own requests the retries, deadline and log of all others."""

        def request(self, url: str, method: str, **options: Any) -> Any:  # type: ignore[override]
            reply = transport.send("Keystone", method, url, repeatable=True, first_contact=True, **options)
            if reply.status >= 400 and options.get("raise_exc", True):
                if method == "GET":  # the plugin knows how to go on without version discovery
                    raise exceptions.from_response(reply.response, method, url)
                text = _explain(plugin, reply.status, reply.error_text)
                raise LoginRefused(str(Refused("Keystone", reply.status, text, reply.request_id)))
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
        auth_url=plugin.auth_url,
        project_id=access.project_id,
        project_name=access.project_name,
        is_admin="admin" in (access.role_names or ()),
        is_bound_to_project=type(plugin).__name__ == "ApplicationCredential",
        catalog=access.service_catalog.catalog or [],
    )


def rescope(login: Login, project_id: str, transport: Transport) -> Login:
    """Trade a token for one of the same user in another project."""
    from keystoneauth1.identity import Token

    return log_in(Token(login.auth_url, token=login.token, project_id=project_id), transport)


def _explain(plugin: Any, status: int, text: str) -> str:
    """Keystone says the same to every failed login."""
    if status not in (401, 404):
        return text
    if type(plugin).__name__ == "Token":
        return "the token has expired, was revoked or gives no role in the project"
    if type(plugin).__name__ == "ApplicationCredential":
        return "the application credential is unknown or has expired, or its secret is wrong"
    return f"{text.rstrip('.')}; check the user, the secret, the project and their domains"
