"""A Manila share."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._reconcile.container_fields import Metadata
from .._reconcile.fields import Flag, Integer, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.reference_fields import Reference, Source
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.spellings import one_of
from .._reconcile.unknown import placeholder
from .._services import manila
from .._services.kind import Obj
from .common import write_metadata

PROTOCOLS = one_of("NFS", "CIFS", "CEPHFS", "GLUSTERFS", "HDFS", "MAPRFS")
SERVICE_KEYS = {"__affinity_same_host", "__affinity_different_host", "__managed_at"}


class Share(Resource):
    def _resize(self, live: Obj, changes: list[Change]) -> None:
        action = "extend" if changes[0].after > changes[0].before else "shrink"
        self.cloud.call(self.kind, live, "POST", "/action", {action: {"new_size": changes[0].after}})

    module = "share"
    kind = manila.SHARE
    result_keys = ("share",)
    fields = (
        name_field(kind),
        Text("description"),
        Text("share_protocol", PROTOCOLS, wire="share_proto", aliases=["share_proto"], immutable=True),
        Integer("size", minimum=1, update=_resize),
        Reference(
            "share_type", manila.SHARE_TYPE, wire="share_type", also_reported_as="share_type_name", immutable=True
        ),
        Source("snapshot", manila.SHARE_SNAPSHOT, aliases=["snapshot_id"]),
        Flag("is_public"),
        Metadata("metadata", service_keys=SERVICE_KEYS, allows_empty_values=False, update=write_metadata),
        Reference("share_network", manila.SHARE_NETWORK, aliases=["share_network_id"], immutable=True),
        Text("availability_zone", str.strip, immutable=True, cleared=None, usual=["nova"]),
    )
    blocked_by = (Dependents(manila.SHARE_SNAPSHOT, "share_id"),)
    children = (Dependents(manila.ACCESS_RULE, "share_id"),)
    holds_data = True

    def check(self, plan: Plan, live: Obj | None) -> None:
        missing = [option for option in ("share_protocol", "size") if option not in plan.values]
        if live is None and missing and not self.given("snapshot"):
            raise Failure(f"To create the share, give {' and '.join(missing)}.")

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        values, snapshot = creation.values, self.given("snapshot")
        if zone := values.get("availability_zone"):
            self.kind.require_availability_zone(self.cloud.operation, zone)
        if snapshot and (values["size"] < snapshot["size"] or values["share_protocol"] != snapshot["share_proto"]):
            raise Failure(
                f"A share from this snapshot must be {snapshot['share_proto']} and at least {snapshot['size']} GB."
            )
        original = snapshot and self.cloud.get(self.kind, {"id": snapshot["share_id"]})
        for option in ("share_type", "availability_zone"):
            if original and values.get(option, original[option]) != original[option]:
                raise Failure(f"The new share must have the {option} of {self.kind.describe(original)}, its source.")
        share_type = self.cloud.get(manila.SHARE_TYPE, {"id": values.get("share_type") or "default"})
        needs_network = share_type and str(share_type["extra_specs"]["driver_handles_share_servers"]).lower() == "true"
        if share_type and not snapshot and needs_network != bool(values.get("share_network")):
            advice = "needs a share_network" if needs_network else 'takes no share network: set share_network: ""'
            raise Failure(f'The share type "{share_type["name"]}" {advice}.')

    def creation_fields(self, values: Values) -> Obj:
        """Manila takes neither from the snapshot by itself, and answers 500 without a size."""
        snapshot = self.given("snapshot") or {}
        inherited = {"size": "size", "share_protocol": "share_proto"}
        return {key: snapshot[key] for option, key in inherited.items() if option not in values}

    def server_defaults(self, obj: Obj) -> Obj:
        snapshot = self.given("snapshot")
        original = snapshot and self.cloud.get(self.kind, {"id": snapshot["share_id"]})
        if original:
            return {**self.kind.defaults, **{key: original[key] for key in ("share_type", "share_network_id")}}
        return {**self.kind.defaults, "share_type": (self.references.default_of(manila.SHARE_TYPE) or {}).get("id")}

    def predict(self, obj: Obj) -> Obj:
        return {"export_locations": [{"path": placeholder(), "preferred": True}]}


MANAGE = Manage(Share)
LIST = Listing(Share, "shares", by=["share_network"])
