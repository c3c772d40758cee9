"""A Designate zone."""

from __future__ import annotations

import re

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.container_fields import TextDictionary, Texts
from .._reconcile.fields import Integer, OnlyIf, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.resource import Dependents, Resource, name_field
from .._services import designate
from .._services.kind import Obj
from .common import VALUE_SPECS

PRIMARY = OnlyIf("type", ("PRIMARY",))  # a secondary zone takes its email and TTL from the master


def _master(text: str) -> str:
    match = re.fullmatch(r"\[(.+)\](?::(\d+))?|([^:]+):(\d+)|(.+)", text.strip())
    address = spellings.ip_address(match[1] or match[3] or match[5]) if match else ""
    port = int(match[2] or match[4] or 53) if match else 53
    if port != 53 and ":" in address:
        raise ValueError("has a port, which Designate takes only after an IPv4 address")
    return address if port == 53 else f"{address}:{port}"


def _email(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", text.strip()):
        raise ValueError("is not an email address")
    return text.strip()


class Zone(Resource):
    module = "dns_zone"
    kind = designate.ZONE
    result_keys = ("zone",)
    fields = (
        name_field(kind, immutable=True),
        Text(
            "type", spellings.one_of("PRIMARY", "SECONDARY"), aliases=["zone_type"], immutable=True, cleared="PRIMARY"
        ),
        Text("email", _email, only_if=PRIMARY),
        Integer("ttl", maximum=2**31 - 1, only_if=PRIMARY),
        Text("description"),
        Texts("masters", _master, only_if=OnlyIf("type", ("SECONDARY",))),
        TextDictionary("attributes", immutable=True),
        VALUE_SPECS,
    )
    children = (Dependents(designate.RECORDSET, "zone_id", counts=lambda item: not designate.is_managed(item)),)
    holds_data = True

    def check(self, plan: Plan, live: Obj | None) -> None:
        values = {**(live or {}), **plan.values}
        zone_type = values.get("type", "PRIMARY")
        needed = "email" if zone_type == "PRIMARY" else "masters"
        if not values.get(needed):
            raise Failure(f"A {zone_type.lower()} zone needs {needed}.")

    def results(self, obj: Obj) -> Values:
        if obj["type"] == "SECONDARY" and obj["status"] == "ACTIVE" and obj.get("transferred_at") is None:
            self.warnings.append(f"The {self.kind.describe(obj)} has had no transfer from its masters yet.")
        return super().results(obj)


MANAGE = Manage(Zone)
LIST = Listing(Zone, "zones", by=["description", "email", "ttl", "type"], name_patterns=True)
