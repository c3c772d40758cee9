"""openstacksdk's own clients, for objects that have no module. They use the task's login, retries and deadline."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any

from .errors import Failure, MissingLibrary, Refused
from .operation import Operation
from .transport import Request


class _Wire:
    """Stands where keystoneauth expects a session of `requests`."""

    def __init__(self, operation: Operation, server: str, *, may_write: bool) -> None:
        self._operation, self._server, self._may_write = operation, server, may_write

    def request(self, method: str, url: str, **options: Any) -> Any:
        writes = method not in ("GET", "HEAD")
        if writes and not self._may_write:
            raise Failure(f"openstacksdk would send a {method} request for this, and the task may only read.")
        headers = {name: text for name, text in options["headers"].items() if name.lower() != "user-agent"}
        sent = {"headers": headers, "params": options.get("params"), "data": options.get("data")}
        request = Request(self._server, method, url, sent, repeatable=method != "POST", has_secret_bodies=True)
        return self._operation.send(request, writes=writes).response


@contextlib.contextmanager
def sdk_client(operation: Operation, service: str, *, may_write: bool) -> Iterator[Any]:
    """The SDK's errors leave the block as `Failure`."""
    try:
        import openstack
        from keystoneauth1 import access, exceptions, session
        from keystoneauth1.identity.access import AccessInfoPlugin
    except Exception as error:
        raise MissingLibrary(error) from error
    login, profile = operation.login, operation.connection.profile
    token = {
        "catalog": login.catalog,
        "expires_at": datetime.fromtimestamp(login.expires, timezone.utc).isoformat(),
        "user": {"id": login.user_id},
        **({"project": {"id": login.project_id}} if login.project_id else {}),
    }
    plugin = AccessInfoPlugin(access.create(body={"token": token}, auth_token=login.token), auth_url=login.auth_url)
    wire: Any = _Wire(operation, f"The {service} service", may_write=may_write)
    settings: dict[str, Any] = {"region_name": profile.region, "interface": profile.interface.split(",")}
    settings.update(profile.per_service)
    # Many clouds list Keystone in one region only.
    settings["identity_endpoint_override"] = login.auth_url.rstrip("/").removesuffix("/v3") + "/v3"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            cloud = openstack.connection.Connection(session=session.Session(auth=plugin, session=wire), **settings)
            if not isinstance(getattr(type(cloud), service, None), openstack.service_description.ServiceDescription):
                raise Failure(f'openstacksdk has no service "{service}".')
            yield getattr(cloud, service)
        except openstack.exceptions.HttpException as error:
            if not error.status_code:
                raise Failure(f"{str(error).rstrip('.')}.") from error
            raise Refused(f"The {service} service", error.status_code, str(error.details), error.request_id) from error
        except (openstack.exceptions.SDKException, exceptions.ClientException) as error:
            raise Failure(f"openstacksdk says: {str(error).rstrip('.')}.") from error
