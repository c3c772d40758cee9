"""A Designate zone."""

from __future__ import annotations

import re

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, TextDictionary, Texts
from ..._schema.fields import Description, Integer, Name, OnlyIf, Setting, Text
from ..._schema.options import Params
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import designate
from ..._services.kind import Obj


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
    """Manage a Designate zone

    The task waits until the zone has left PENDING. Deleting a zone deletes its records.
    """

    kind = designate.ZONE
    result_keys = ("zone",)
    holds_data = True

    name = Name(
        "The zone's name, in any letter case, with or without the final dot. It may have non-ASCII letters.",
        immutable=True,
    )
    type = Text(
        "V(PRIMARY), the default for a new zone, or V(SECONDARY).",
        spellings.OneOf("PRIMARY", "SECONDARY"),
        aliases=["zone_type"],
        immutable=True,
        server_fills_in=True,
    )
    # A secondary zone takes its email and TTL from the master.
    email = Text(
        "The address of the zone's administrator. A primary zone needs it.",
        _email,
        server_fills_in=True,
        only_if=OnlyIf(type, ["PRIMARY"]),
    )
    ttl = Integer(
        "The default time to live of its records, in seconds.", maximum=2**31 - 1, only_if=OnlyIf(type, ["PRIMARY"])
    )
    description = Description()
    masters = Texts(
        "The exact set of servers to transfer from, as addresses, with an optional port after an IPv4 one. A "
        "secondary zone needs them.",
        _master,
        only_if=OnlyIf(type, ["SECONDARY"]),
    )
    attributes = TextDictionary("Hints for the choice of a pool of name servers.", immutable=True)
    value_specs = ExtraFields()

    shared = Setting("shares with other projects", cannot_be_carried=True)

    info = Info("zones", by=[description, email, ttl, type], name_patterns=True)
    outputs = (
        *common_outputs("id name created_at description project_id status updated_at"),
        Output("action", str, "What Designate is doing to it."),
        Output("attributes", dict, "Hints for the choice of its pool."),
        Output("delete_shares", bool, "Always null. It is there because openstacksdk has it."),
        Output("email", str, "The address of its administrator."),
        Output("is_shared", bool, "Whether other projects may use it.", wire="shared"),
        Output("links", dict, "Its URL."),
        Output("masters", list, "The servers that it is transferred from."),
        Output("pool_id", str, "Its pool of name servers."),
        Output("serial", int, "The serial number in its SOA record."),
        Output("transferred_at", str, "When it was last transferred."),
        Output("ttl", int, "The time to live, in seconds."),
        Output("type", str, "Its type."),
        Output("version", int, "Rises with each change."),
    )

    def check(self, plan: Plan) -> None:
        zone_type = plan.after(self.type) or "PRIMARY"
        needed = self.email if zone_type == "PRIMARY" else self.masters
        if not plan.after(needed):
            raise Failure(f"A {zone_type.lower()} zone needs {needed.name}.")

    def results(self, obj: Obj) -> Params:
        if obj["type"] == "SECONDARY" and obj["status"] == "ACTIVE" and obj.get("transferred_at") is None:
            self.warn(f"The {self.kind.describe(obj)} has had no transfer from its masters yet.")
        return super().results(obj)
