"""Designate: zones and recordsets. Its bodies have no envelope."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.operation import Operation
from .claims import Claim, destination_claim
from .dns_names import absolute_name
from .kind import Keeper, Kind, ListedIn, Obj, Phase, States, Visibility, is_uuid

DESIGNATE = Service("Designate", ("dns",), "v2")
WITH_SHARES = {"delete_shares": True}  # the query of a zone's deletion

_STATES = States(ready="ACTIVE", gone="DELETED", failed="ERROR")


@dataclass(eq=False, repr=False, kw_only=True)
class DesignateKind(Kind):
    service = DESIGNATE
    updates_repair: bool = True

    def phase(self, obj: Obj) -> Phase:
        phase = super().phase(obj)
        return Phase.DELETING if phase is Phase.BUSY and obj.get("action") == "DELETE" else phase

    def matches(self, obj: Obj, key: str, value: Any) -> bool:
        return obj["name"].lower() == value.lower() if key == "name" else super().matches(obj, key, value)

    def list_parameters(self, filters: Obj) -> Obj:
        # Only a pattern is sure to ignore case.
        return {**filters, **({"name": f"{filters['name']}*"} if "name" in filters else {}), "limit": "max"}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {}

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        return super().get(operation, known) if is_uuid(known["id"]) else None  # Designate would answer 400

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        if options.get("visibility") is Visibility.ALL_PROJECTS:
            options["headers"] = {"X-Auth-All-Projects": "true"}
        elif operation.acts_for_another_project:
            options["headers"] = {**options.get("headers", {}), "X-Auth-Sudo-Project-ID": operation.project_id}
        return super().request(operation, method, path, **options)


class ZoneKind(DesignateKind):
    def canonical_name(self, name: str) -> str:
        return absolute_name(name)

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        """Designate takes this switch as a header."""
        headers = {"X-Designate-Delete-Shares": "true"} if query == WITH_SHARES else {}
        self.request(operation, "DELETE", self.url(obj, obj["id"]), headers=headers)


class RecordsetKind(DesignateKind):
    def describe(self, obj: Obj) -> str:
        return f"{obj['type']} {super().describe(obj)}"

    def holds(self, obj: Obj) -> list[Claim]:
        """A CNAME spans all types, since it cannot share its name with any."""
        number = int.from_bytes(obj["type"].encode(), "big")
        span = (0, 2**128) if obj["type"] == "CNAME" else (number, number)
        return [Claim("name of a record", (obj["zone_id"], obj["name"].lower()), span)]

    def relies_on(self, obj: Obj) -> list[Claim]:
        is_an_address = obj["type"] in ("A", "AAAA") and isinstance(obj.get("records"), list)
        return [destination_claim(record) for record in obj["records"]] if is_an_address else []

    def keeper(self, obj: Obj) -> Keeper:
        is_managed = obj["type"] == "SOA" or (obj["type"] == "NS" and obj["name"] == obj["zone_name"])
        return Keeper.SERVICE if is_managed else Keeper.USER


ZONE = ZoneKind(
    label="zone",
    path="/zones",
    list_envelope="zones",
    update_method="PATCH",
    states=_STATES,
    is_shared=lambda zone: bool(zone.get("shared")),
    unique=True,
    defaults={"description": None, "ttl": 3600, "type": "PRIMARY", "attributes": {}, "masters": [],
              "action": "NONE", "shared": False},
)  # fmt: skip
RECORDSET = RecordsetKind(
    label="recordset",
    path="/zones/{zone_id}/recordsets",
    list_envelope="recordsets",
    listed_in=[ListedIn(ZONE, "zone_id")],
    filters={"name": "name", "type": "type"},
    states=_STATES,
    unique=True,
    defaults={"description": None, "action": "NONE"},
)
ZONE_SHARE = DesignateKind(
    label="zone share",
    path="/zones/{zone_id}/shares",
    list_envelope="shared_zones",
    update_method="PATCH",
    filters={},
    project_key=None,
    unique=True,
)
