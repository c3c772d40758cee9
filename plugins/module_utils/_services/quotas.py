"""A project's limits in six services. Each service has its own path and envelope for them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .cinder import CINDER
from .designate import DESIGNATE
from .keystone import KeystoneKind
from .kind import Conflict, Kind, Obj
from .manila import MANILA
from .neutron import NEUTRON
from .nova import NOVA
from .octavia import OCTAVIA

_NO_PROJECT = "0" * 32


class QuotaKind(KeystoneKind):
    """It is read as its project, to which the resource adds the limits of the services that a task names."""

    deletes_at_once = True  # a deletion only resets the limits, so there is nothing to wait for


@dataclass(eq=False, repr=False, kw_only=True)
class LimitsKind(Kind):
    """An object is one project's limits in one service, and has the project's id."""

    of: Service
    defaults_suffix: str | None = "/defaults"  # None: the service shows them for any project that it does not know
    version: str | None = None
    project_key: str | None = None

    def __post_init__(self) -> None:
        self.service = self.of  # type: ignore[misc]

    def conflict(self, error: Refused) -> Conflict | None:
        return Conflict.UNSURE if error.status == 409 else None

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        return self._limits(self.call(operation, known, "GET", "", None), known)

    def details(self, operation: Operation, obj: Obj) -> Obj:
        """The limits of a project that has none of its own."""
        asked = obj if self.defaults_suffix else {"id": _NO_PROJECT}
        return self._limits(self.call(operation, asked, "GET", self.defaults_suffix or "", None), obj)

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        is_foreign_dns = self.of is DESIGNATE and operation.login.is_admin
        headers = {"X-Auth-All-Projects": "true"} if is_foreign_dns else {}
        return super().request(operation, method, path, headers=headers, version=self.version, **options)

    def _limits(self, body: Obj, project: Obj) -> Obj:
        return {**(body[self.envelope] if self.envelope else body), "id": project["id"]}


QUOTA = QuotaKind(label="quota", path="/projects", envelope="project")
# From 2.57 Nova hides the limits on injected files.
COMPUTE = LimitsKind(of=NOVA, label="Nova quota", path="/os-quota-sets", envelope="quota_set", version="2.56")
VOLUME = LimitsKind(of=CINDER, label="Cinder quota", path="/os-quota-sets", envelope="quota_set")
NETWORK = LimitsKind(of=NEUTRON, label="Neutron quota", path="/quotas", envelope="quota", defaults_suffix="/default")
SHARE = LimitsKind(of=MANILA, label="Manila quota", path="/quota-sets", envelope="quota_set")
LOAD_BALANCER = LimitsKind(
    of=OCTAVIA, label="Octavia quota", path="/lbaas/quotas", envelope="quota", defaults_suffix="/default"
)
DNS = LimitsKind(of=DESIGNATE, label="Designate quota", path="/quotas", update_method="PATCH", defaults_suffix=None)
