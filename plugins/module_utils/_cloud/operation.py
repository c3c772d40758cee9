"""The work on one object: its project and deadline, whether it wrote, its request ids and its warnings."""

from __future__ import annotations

import copy
import dataclasses
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from .connection import Connection
from .endpoints import Endpoint, Service, Version, parse_version, version_text
from .errors import Failure, LoginRefused, Refused
from .login import Login
from .run_folder import digest
from .transport import OpenStream, Reply, Request
from .waiting import Deadline

_READS = ("GET", "HEAD")


class Operation:
    """Belongs to one thread. Another thread takes a `sibling`."""

    def __init__(self, connection: Connection, deadline: Deadline, project_id: str, scope: str | None = None) -> None:
        self.connection = connection
        self.deadline = deadline
        self.project_id = project_id  # empty for a login to the system or to a domain
        self.written = False  # also true if a write got no clear answer
        self.write_request_ids: list[str] = []
        self.warnings: list[str] = []
        self.gaps: list[str] = []  # why the run's list of changes may lack some, each as a clause
        self._scope = scope  # the project to get tokens for, unless it is the credential's own

    @classmethod
    def start(cls, connection: Connection, deadline: Deadline) -> Operation:
        """An operation in the project of the credential."""
        return cls(connection, deadline, connection.login(None, deadline).project_id or "")

    def sibling(self, deadline: Deadline | None = None) -> Operation:
        """A fresh operation in the same project, at no request. By default it must end when this one must."""
        return Operation(self.connection, deadline or copy.copy(self.deadline), self.project_id, self._scope)

    @property
    def login(self) -> Login:
        return self.connection.login(self._scope, self.deadline)

    @property
    def acts_for_another_project(self) -> bool:
        return self.project_id != (self.login.project_id or "")

    def act_in(self, project_id: str, *, with_own_token: bool) -> None:
        """Move this operation, and siblings taken later, to a project. `with_own_token` gets a token for that one."""
        self.project_id = project_id
        self._scope = project_id if with_own_token else None

    def require_role_in_project(self, who: str) -> Login:
        try:
            return self.connection.login(self.project_id, self.deadline)
        except LoginRefused as error:
            raise Failure(
                f"{who} who has a role in the project. This login cannot get a token for {self.project_id}: "
                "give its user a role there, and do not log in with an application credential."
            ) from error

    def endpoint(self, service: Service, scope: str | None = None) -> Endpoint:
        return self.connection.endpoint(service, scope or self._scope, self.deadline)

    def version(self, service: Service) -> Version:
        """The newest version that the cloud is known to serve: the API's first one, if the cloud does not say."""
        return self.connection.version(service, self._scope, self.deadline) or parse_version(service.version_path)

    def require_version(self, service: Service, needed: str, what: str) -> None:
        if self.version(service) >= parse_version(needed):
            return
        lack = f"{what} needs {service.name} API version {needed}, and this cloud"
        if stated := self.connection.version(service, self._scope, self.deadline):
            raise Failure(f"{lack} has {version_text(stated)}.")
        # Without microversions a request gets all that the service has, so the service itself can accept or refuse.
        if service.newest:
            raise Failure(f"{lack} does not list its versions at {self.endpoint(service).root}/.")

    def discovered(self, service: Service, topic: str, ask: Callable[[], Any]) -> Any:
        """A fact about a service that holds for the whole run. Never use it for the state of a resource."""
        return self.connection.discovered(service, topic, ask, self._scope, self.deadline)

    def turn(self, topic: str, what: str) -> AbstractContextManager[object]:
        """Only one task of the run at a time is in this block, for each topic and project. `what` names the wait."""
        return self.connection.cache.lock(f"{topic}-{digest(self.project_id)}", self.deadline, what)

    def note_time(self, event: Any) -> None:
        """Remember that the event happened now, so that later tasks of the run can ask `seconds_since`."""
        self.connection.cache.write(f"time-{digest(self.project_id, event)}", time.time())

    def seconds_since(self, event: Any) -> float:
        return time.time() - (self.connection.cache.read(f"time-{digest(self.project_id, event)}") or 0)

    def request(
        self,
        service: Service,
        method: str,
        path: str,
        *,
        query: dict[str, Any] | None = None,
        body: Any = None,
        data: OpenStream | None = None,
        headers: dict[str, str] | None = None,
        version: str | None = None,
        repeatable: bool | None = None,
        scope: str | None = None,
        raw: bool = False,
        only_reads: bool = False,
        at_root: bool = False,
    ) -> Any:
        """Return the reply's JSON, or raise a `CloudError`.

        `body` is sent as JSON. `data` instead opens a stream of bytes, anew for each attempt: `lambda: open(f, "rb")`.
        `version` is the microversion to use in place of the service's `newest`. An older cloud gets the newest it has.
        `repeatable` says whether it is safe to send the request twice. By default all but a POST are.
        `scope` asks for a token of that project.
        `raw` returns the `Reply` itself, for its `headers`, and for `chunks` of a body that is not JSON.
        `only_reads` says that the request changes nothing, whatever its method, as with a preview.
        `at_root` takes the path from where the service lists its versions.
        """
        writes = method not in _READS and not only_reads
        offered = self.version(service)
        wanted = parse_version(version) if version else service.newest
        all_headers = {
            **(service.version_header(version_text(min(offered, wanted))) if wanted else {}),
            **({"Content-Type": "application/octet-stream"} if data else {}),
            **({"Accept": "*/*", "Accept-Encoding": "identity"} if raw else {}),
            **{name.title(): value for name, value in (headers or {}).items()},
        }
        endpoint = self.endpoint(service, scope)
        request = Request(
            service.name,
            method,
            (endpoint.root if at_root else endpoint.url) + path,
            {"headers": all_headers, "params": query, "json": body},
            repeatable=(method != "POST" or only_reads) if repeatable is None else repeatable,
            open_stream=data,
            is_raw=raw,
            proof_of_origin=service.proof_of_origin,
            has_secret_bodies=service.has_secret_bodies,
        )
        reply = self.send(request, scope, writes=writes)
        if reply.status >= 400:
            raise Refused(service.name, reply.status, reply.error_text, reply.request_id)
        if writes and reply.request_id:
            self.write_request_ids.append(reply.request_id)
        return reply if raw else reply.body

    def send(self, request: Request, scope: str | None = None, *, writes: bool) -> Reply:
        """For a request whose address and headers are settled. It returns a refusal too."""
        if writes and self.deadline.is_abandoned():
            raise Failure("Ansible has ended, so this task writes nothing more.")
        request = dataclasses.replace(request, on_possible_effect=self._mark_written if writes else None)
        return self.connection.send(request, scope or self._scope, self.deadline)

    def _mark_written(self) -> None:
        self.written = True
