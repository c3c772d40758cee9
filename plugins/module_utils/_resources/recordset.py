"""The records of one type at one name in a Designate zone."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._reconcile.container_fields import Texts
from .._reconcile.fields import Clears, Integer, Text, respell
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.references import References
from .._reconcile.resource import Resource
from .._reconcile.spellings import one_of
from .._services import designate
from .._services.dns_names import ascii_name, name_in_zone
from .._services.kind import Obj
from . import dns_records

ZONE = Reference("zone", designate.ZONE, parent=True, needed=True)
TYPE = Text("recordset_type", one_of(*dns_records.TYPES), wire="type", aliases=["type"], needed=True, immutable=True)


def _full_name(name: str, zone_name: str) -> str:
    return respell("name", lambda text: name_in_zone(text, zone_name), name)


class NameInZone(Text):
    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        return _full_name(
            wanted, live["zone_name"] if live else references.require(ZONE, ZONE.parse(references.params))["name"]
        )

    def portable(self, obj: Obj) -> Any:
        relative = obj["name"].removesuffix(obj["zone_name"]).removesuffix(".") or "@"
        return relative if name_in_zone(relative, obj["zone_name"]).lower() == obj["name"].lower() else obj["name"]


class Records(Texts):
    """What a record means depends on its type, so the live spelling stands in for any that means the same."""

    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        if not (live or TYPE.is_given(references.params)):
            return wanted
        record_type = live["type"] if live else TYPE.parse(references.params)
        spelled = [respell(self.name, dns_records.spelling_for(record_type), record) for record in wanted]
        return list({dns_records.meaning(record_type, record): record for record in spelled}.values())

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        meanings = {dns_records.meaning(obj["type"], record): record for record in wanted}
        kept = [record for record in current or () if dns_records.meaning(obj["type"], record) in meanings]
        present = {dns_records.meaning(obj["type"], record) for record in kept}
        return kept + [record for meaning, record in meanings.items() if meaning not in present]


class Recordset(Resource):
    module = "recordset"
    kind = designate.RECORDSET
    result_keys = ("recordset",)
    fields = (
        ZONE,
        NameInZone("name", ascii_name, immutable=True),
        TYPE,
        Records("records", needed=True),
        Integer("ttl", maximum=2**31 - 1, default=300),
        Clears("inherit_ttl", wire="ttl"),
        Text("description"),
    )
    found_by = (("zone", "name"),)
    told_apart_by = ("type",)

    def title(self, obj: Obj) -> str:
        return f"{obj['name']} {obj['type']}"

    def search(self, parents: Obj) -> list[Obj]:
        query = {**parents, **({"type": self.wanted["recordset_type"]} if "recordset_type" in self.wanted else {})}
        name = self.wanted.get("name") or self.params["name"]
        if name != "@" and parents["zone_id"] == self.wanted["zone"]:
            # A zone that was given by id need not be read: each recordset tells its name.
            similar = self.cloud.list_all(self.kind, query, parameters={"name": f"{name.removesuffix('.')}.*"})
            if found := [obj for obj in similar if self.is_named_as_given(obj)]:
                return found
        return self.cloud.list_all(self.kind, {**query, "name": _full_name(name, self.parent("zone")["name"])})

    def check(self, plan: Plan, live: Obj | None) -> None:
        if live and designate.is_managed(live):
            raise Failure(f"The {self.kind.describe(live)} belongs to Designate and cannot be changed.")

    def delete(self, live: Obj) -> None:
        if designate.is_managed(live):
            raise Failure(f"The {self.kind.describe(live)} belongs to Designate and goes only with its zone.")
        super().delete(live)

    def predict(self, obj: Obj) -> Obj:
        return {"zone_name": self.parent("zone")["name"]}

    def existing(self) -> list[Obj]:
        zones = [zone for zone in self.cloud.list_all(designate.ZONE, {}) if zone["type"] == "PRIMARY"]
        recordsets = (item for zone in zones for item in self.cloud.list_all(self.kind, {"zone_id": zone["id"]}))
        return [item for item in recordsets if not designate.is_managed(item)]


class RecordsetListing(Listing):
    def full_name(self, name: str, references: References) -> str:
        return _full_name(name, references.require(ZONE, ZONE.parse(references.params))["name"])


MANAGE = Manage(Recordset)
LIST = RecordsetListing(Recordset, "recordsets", by=["recordset_type"])
