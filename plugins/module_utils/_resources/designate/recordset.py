"""The records of one type at one name in a Designate zone."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Texts
from ..._schema.fields import Clears, Description, Integer, Name, Text
from ..._schema.options import Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import designate
from ..._services.dns_names import ascii_name, name_in_zone
from ..._services.kind import Keeper, Obj
from ..._store.unknown import is_unknown, known
from . import dns_records


def _full_name(name: str, zone_name: str) -> str:
    return spellings.respell("name", lambda text: name_in_zone(text, zone_name), name)


class _NameInZone(Name):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if live:
            return _full_name(wanted, live["zone_name"])
        return _full_name(wanted, Recordset.zone.find(context.wanted[Recordset.zone], context)["name"])

    def respelled(self, value: Any, obj: Obj) -> Any:
        """Without the object, the zone is not known."""
        if isinstance(value, list):
            return [self.respelled(one, obj) for one in value]
        return obj and spellings.comparable(lambda text: name_in_zone(text, obj["zone_name"]).lower(), value)

    def portable(self, obj: Obj) -> Any:
        relative = obj["name"].removesuffix(obj["zone_name"]).removesuffix(".") or "@"
        return relative if name_in_zone(relative, obj["zone_name"]).lower() == obj["name"].lower() else obj["name"]


class _Records(Texts):
    """What a record means depends on its type, so the live spelling stands in for any that means the same."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        record_type = live["type"] if live else context.wanted.get(Recordset.recordset_type)
        if not record_type:
            return wanted
        zone_name = live["zone_name"] if live else Recordset.zone.find(context.wanted[Recordset.zone], context)["name"]
        full = [one if is_unknown(one) else dns_records.with_full_target(record_type, one, zone_name) for one in wanted]
        spelled = [spellings.respell(self.name, dns_records.spelling_for(record_type), record) for record in full]
        return list({dns_records.meaning(record_type, record): record for record in spelled}.values())

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        meanings = {dns_records.meaning(obj["type"], record): record for record in wanted}
        kept = [record for record in current or () if dns_records.meaning(obj["type"], record) in meanings]
        present = {dns_records.meaning(obj["type"], record) for record in kept}
        return kept + [record for meaning, record in meanings.items() if meaning not in present]

    def respelled(self, value: Any, obj: Obj) -> Any:
        records, record_type = value if isinstance(value, list) else [value], obj.get("type", "")
        records = [dns_records.with_full_target(record_type, str(one), obj.get("zone_name", "")) for one in records]
        spelled = (spellings.comparable(dns_records.spelling_for(record_type), record) for record in records)
        return [dns_records.meaning(record_type, record) for record in spelled]


def _in_primary_zones(recordset: Recordset) -> list[Obj]:
    store = recordset.store
    zones = [zone for zone in store.list_all(designate.ZONE, {}) if zone["type"] == "PRIMARY"]
    return [obj for zone in zones for obj in store.list_all(recordset.kind, {"zone_id": zone["id"]})]


def _unless_refused(recordset: Recordset, values: Values, obj: Obj) -> Values:
    try:
        recordset.records.resolve(obj["records"], recordset, obj)
    except Failure as error:
        recordset.warn(f"The {recordset.kind.describe(obj)} has a record that its task would refuse. {error}")
        return {}
    return values


class Recordset(Resource):
    """Manage the records of one name and type in a Designate zone

    The zone, the name and the type together find a recordset, so several types can stand at one name.

    With O(records), O(state=absent) removes only those, and the set goes with its last one. Without, it deletes the
    whole set.
    """

    kind = designate.RECORDSET

    zone = Parent("The name or id of the zone.", designate.ZONE, on_delete=OnDelete.CASCADE)
    name = _NameInZone(
        "A name relative to the zone, a full one, or V(@) for the zone itself.", ascii_name, immutable=True
    )
    recordset_type = Text(
        "The type of the records. Without it, the name must have only one type.",
        spellings.OneOf(*dns_records.TYPES),
        wire="type",
        aliases=["type"],
        required_to_create=True,
        immutable=True,
        identifies=True,
    )
    records = _Records(
        "The exact set of records. A host name with a dot is full, with or without the final one. One with no dot "
        "lies in the zone, and V(@) is the zone itself. TXT values are quoted "
        "and split as needed. A value that Designate would not serve whole, such as a CAA record with parameters, is "
        "refused.",
        required_to_create=True,
        item_label="record",
        null_is_empty=True,
    )
    ttl = Integer("The time to live, in seconds.", maximum=2**31 - 1, default=300)
    inherit_ttl = Clears("V(true) uses the zone's time to live, and V(false) does nothing.", wire="ttl")
    description = Description(longest=160)

    found_by = ((zone, name),)
    info = Info("recordsets", by=[recordset_type])
    export = Export(objects=_in_primary_zones, tidy=_unless_refused, told_apart_by=[recordset_type])
    outputs = (
        *common_outputs("id name created_at description project_id status updated_at type"),
        Output("action", str, "What Designate is doing to it."),
        Output("links", dict, "Its URL."),
        Output("records", list, "Its records."),
        Output("ttl", int, "The time to live, in seconds."),
        Output("version", int, "Rises with each change."),
        Output("zone_id", str, "Its zone."),
        Output("zone_name", str, "The name of its zone."),
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        record_type = self.wanted.get(self.recordset_type)
        query = {**parents, **({"type": record_type} if record_type else {})}
        name = self.wanted.get(self.name) or self.typed(self.name)
        if name != "@" and parents["zone_id"] == self.wanted[self.zone]:
            # A zone that was given by id need not be read: each recordset tells its name.
            similar = self.store.list_all(self.kind, query, parameters={"name": f"{name.removesuffix('.')}.*"})
            if found := [obj for obj in similar if self.name.agrees(_full_name(name, obj["zone_name"]), obj)]:
                return found
        return self.store.list_all(self.kind, {**query, "name": _full_name(name, self.required(self.zone)["name"])})

    def check(self, plan: Plan) -> None:
        if plan.live and self.kind.keeper(plan.live) is Keeper.SERVICE:
            raise Failure(f"The {self.kind.describe(plan.live)} belongs to Designate and cannot be changed.")

    def foresee(self, plan: Plan) -> None:
        if plan.live:
            return
        name, record_type = plan.values[self.name], plan.values[self.recordset_type]
        for other in self.store.list_all(self.kind, {"zone_id": plan.values[self.zone], "name": name}):
            if "CNAME" in (record_type, other["type"]) and not plan.concerns(other):
                raise Failure(
                    f"A CNAME cannot share its name with other records, and there is the {self.kind.describe(other)}."
                )

    def predict(self, obj: Obj) -> Obj:
        zone = self.lookup.by_id(designate.ZONE, obj["zone_id"])
        return {"zone_name": zone["name"]} if zone else {}

    def delete(self, live: Obj) -> None:
        if self.kind.keeper(live) is Keeper.SERVICE:
            raise Failure(f"The {self.kind.describe(live)} belongs to Designate and goes only with its zone.")
        super().delete(live)

    def instead_of_deleting(self, live: Obj) -> Values | None:
        if self.records not in self.wanted or self.kind.keeper(live) is Keeper.SERVICE:
            return None
        if not self.wanted[self.records]:
            raise Failure("The option records lists none to remove. Omit it to delete the whole recordset.")
        listed = self.records.respelled(known(self.wanted[self.records]), live)
        staying = [one for one in known(live["records"]) if self.records.respelled(one, live)[0] not in listed]
        return {self.records: staying} if staying else None

    def title(self, obj: Obj) -> str:
        return f"{obj['name']} {obj['type']}"
