"""A Nova host aggregate."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure, suppress_status
from ..._schema.container_fields import Metadata, Texts
from ..._schema.fields import Name, Text, updates
from ..._schema.options import Control, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import nova_operators
from ..._services.hosts import COMPUTE_SERVICE
from ..._services.kind import Obj
from ..._store.unknown import known
from .settable_keys import SettableKeys

_ZONE = "availability_zone"  # Nova stores it as this key of the metadata


def _zone(text: str) -> str:
    if ":" in text:
        raise ValueError("has a colon, which in a server's zone comes before the host")
    return text.strip()


class _Hosts(Texts):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        staying = [] if live is None or context.wanted[HostAggregate.purge_hosts] else live[self.wire]
        return list(dict.fromkeys([*staying, *wanted]))


class _Metadata(SettableKeys, Metadata):
    pass


def _number(aggregate: Obj) -> int | str:
    return int(aggregate["id"]) if aggregate["id"].isdecimal() else aggregate["id"]


class HostAggregate(Resource):
    """Manage a Nova host aggregate

    For admins. An aggregate gives its compute hosts metadata for the scheduler, and may make them an availability zone.
    Nova refuses any change that would move a host with servers to another zone.

    Deleting an aggregate first takes its hosts out of it, one at a time. If Nova refuses one, those before it stay out.
    """

    kind = nova_operators.AGGREGATE
    result_keys = ("aggregate",)
    needs_project = False
    info = Info("aggregates")

    name = Name("The name, which finds the host aggregate. A UUID here is taken for its C(uuid).")
    availability_zone = Text("The zone that its hosts are in. Once set, it cannot be removed.", _zone, cleared=None)
    metadata = _Metadata(is_service_key=lambda key: key == _ZONE, after_creation=True)
    hosts = _Hosts("The exact set of compute hosts. See O(purge_hosts).", str.strip, after_creation=True)
    purge_hosts = Control("V(false) leaves the hosts that O(hosts) does not list in the aggregate.", default=True)

    outputs = (
        *common_outputs("name created_at metadata updated_at availability_zone"),
        Output("id", int, "Its id.", computed=_number),
        Output("deleted_at", str, "Null while it exists."),
        Output("hosts", list, "Its hosts."),
        Output("is_deleted", bool, "False while it exists.", wire="deleted"),
        Output("uuid", str, "Its id in Placement."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        zone = wanted.get(cls.availability_zone)
        if wanted.get(cls.metadata, {}).pop(_ZONE, zone) != zone:
            raise Failure(f"The key {_ZONE} of metadata is the aggregate's zone: give it in the option {_ZONE}.")
        return wanted

    def enrich(self, obj: Obj) -> Obj:
        return {**obj, "metadata": {**obj["metadata"], _ZONE: obj[_ZONE]}} if obj[_ZONE] else obj

    def check(self, plan: Plan) -> None:
        if plan.live and plan.live[_ZONE] and not plan.after(self.availability_zone):
            raise Failure(f"Nova cannot take the availability zone off {self.kind.describe(plan.live)}.")
        if not (hosts := plan.change_of(self.hosts)):
            return
        if joining := set(known(hosts.after)) - set(hosts.before or ()):
            services = self.store.list_all(COMPUTE_SERVICE, {"binary": "nova-compute"})
            if unknown := joining - {service["host"] for service in services}:
                raise Failure(f'No compute host "{min(unknown)}" was found, for the option hosts.')

    def delete(self, live: Obj) -> None:
        self._remove_hosts(live, live["hosts"])
        super().delete(live)

    @updates(metadata)
    def _write_metadata(self, live: Obj, changes: list[Change]) -> None:
        """Nova merges, and null removes a key."""
        before, after = changes[0].before, changes[0].after
        changed = {key: after.get(key) for key in {**before, **after} if before.get(key) != after.get(key)}
        self.store.call(self.kind, live, "POST", "/action", {"set_metadata": {"metadata": changed}}, repeatable=True)

    @updates(hosts)
    def _swap_hosts(self, live: Obj, changes: list[Change]) -> None:
        """New hosts come first, so that the aggregate is never without any in between."""
        before, after = changes[0].before, changes[0].after
        for host in after:
            if host not in before:
                self.store.call(self.kind, live, "POST", "/action", {"add_host": {"host": host}})
        self._remove_hosts(live, [host for host in before if host not in after])

    def _remove_hosts(self, live: Obj, hosts: list[str]) -> None:
        for host in hosts:
            with suppress_status(404):
                self.store.call(self.kind, live, "POST", "/action", {"remove_host": {"host": host}}, repeatable=True)
