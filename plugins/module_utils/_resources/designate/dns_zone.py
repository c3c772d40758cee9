"""A Designate zone."""

from __future__ import annotations

import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, TextDictionary, Texts
from ..._schema.fields import Description, Integer, Name, OnlyIf, Setting, Text, updates
from ..._schema.options import Control, Empty, Params
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import designate
from ..._services.kind import Obj
from ..common import project_id


def _master(text: str) -> str:
    match = re.fullmatch(r"\[(.+)\](?::(\d+))?|([^:]+):(\d+)|(.+)", text.strip())
    address = spellings.ip_address(match[1] or match[3] or match[5]) if match else ""
    port = int(match[2] or match[4] or 53) if match else 53
    if port != 53 and ":" in address:
        raise ValueError("has a port, which Designate takes only after an IPv4 address")
    return address if port == 53 else f"{address}:{port}"


_email = spellings.matching(r"[^@\s]+@[^@\s]+", "is not an email address")


class _Projects(Texts):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        present = (live or {}).get(self.wire, ())
        ids = (typed if typed in present else project_id(typed, self.name, context) for typed in wanted)
        return list(dict.fromkeys(ids))

    def predict(self, after: Any) -> Obj:
        return {"shared": bool(after)}


class Zone(Resource):
    """Manage a Designate zone

    The task waits until the zone has left PENDING. Deleting a zone deletes its records.
    """

    kind = designate.ZONE
    result_keys = ("zone",)
    holds_data = True
    export = Export(objects=lambda zone: [zone._with_shares(obj) for obj in zone.store.list_all(zone.kind, {})])

    name = Name(
        "The zone's name, in any letter case, with or without the final dot. It may have non-ASCII letters.",
        immutable=True,
    )
    type = Text(
        "V(PRIMARY), the default for a new zone, or V(SECONDARY).",
        spellings.OneOf("PRIMARY", "SECONDARY"),
        aliases=["zone_type"],
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    # A secondary zone takes its email and TTL from the master.
    email = Text(
        "The address of the zone's administrator. A primary zone needs it.",
        _email,
        on_empty=Empty.OMITTED,
        only_if=OnlyIf(type, ["PRIMARY"]),
    )
    ttl = Integer(
        "The default time to live of its records, in seconds.", maximum=2**31 - 1, only_if=OnlyIf(type, ["PRIMARY"])
    )
    description = Description(longest=160)
    masters = Texts(
        "The exact set of servers to transfer from, as addresses, with an optional port after an IPv4 one. A "
        "secondary zone needs them.",
        _master,
        only_if=OnlyIf(type, ["SECONDARY"]),
    )
    attributes = TextDictionary("Hints for the choice of a pool of name servers.", immutable=True)
    shared_with = _Projects(
        "The exact set of other projects that may add records to it, by id. An admin may give names too.",
        str.strip,
        wire="_shared_with",
        after_creation=True,
    )
    value_specs = ExtraFields()
    delete_shares = Control(
        "With O(state=absent), delete a zone that is shared too, with the records that other projects have in it."
    )

    shared = Setting("shares with other projects", cannot_be_carried=True)

    info = Info("zones", by=[description, email, ttl, type], name_patterns=True)
    outputs = (
        *common_outputs("id name created_at description project_id status updated_at is_shared type"),
        Output("action", str, "What Designate is doing to it."),
        Output("attributes", dict, "Hints for the choice of its pool."),
        Output("delete_shares", bool, ALWAYS_NULL),
        Output("email", str, "The address of its administrator."),
        Output("links", dict, "Its URL."),
        Output("masters", list, "The servers that it is transferred from."),
        Output("pool_id", str, "Its pool of name servers."),
        Output("serial", int, "The serial number in its SOA record."),
        Output("transferred_at", str, "When it was last transferred."),
        Output("ttl", int, "The time to live, in seconds."),
        Output("version", int, "Rises with each change."),
    )

    def enrich(self, obj: Obj) -> Obj:
        return self._with_shares(obj) if self.shared_with in self.wanted else obj

    def check(self, plan: Plan) -> None:
        if self.store.project_id in plan.values.get(self.shared_with, ()):
            raise Failure("The option shared_with lists the project that owns the zone.")
        zone_type = plan.after(self.type) or "PRIMARY"
        needed = self.email if zone_type == "PRIMARY" else self.masters
        if not plan.after(needed):
            raise Failure(f"A {zone_type.lower()} zone needs {needed.name}.")

    def delete(self, live: Obj) -> None:
        if live.get("shared") and not self.wanted.get(self.delete_shares):
            raise Failure(
                f"Cannot delete {self.kind.describe(live)}: it is shared with other projects. "
                "Set delete_shares: true to delete it with their records."
            )
        self.store.delete(self.kind, live, designate.WITH_SHARES if live.get("shared") else None)

    def results(self, obj: Obj) -> Params:
        if obj["type"] == "SECONDARY" and obj["status"] == "ACTIVE" and obj.get("transferred_at") is None:
            self.warn(f"The {self.kind.describe(obj)} has had no transfer from its masters yet.")
        return super().results(obj)

    @updates(shared_with)
    def _share(self, live: Obj, changes: list[Change]) -> None:
        shares, wanted = {share["target_project_id"]: share for share in self._shares(live)}, changes[0].after
        for guest in wanted:
            if guest not in shares:
                self.store.create(designate.ZONE_SHARE, {"zone_id": live["id"], "target_project_id": guest})
        for guest in sorted(shares.keys() - set(wanted)):
            self.store.delete(designate.ZONE_SHARE, shares[guest])

    def _with_shares(self, zone: Obj) -> Obj:
        return {**zone, self.shared_with.wire: [share["target_project_id"] for share in self._shares(zone)]}

    def _shares(self, zone: Obj) -> list[Obj]:
        return self.store.list_all(designate.ZONE_SHARE, {"zone_id": zone["id"]}) if zone.get("shared") else []
