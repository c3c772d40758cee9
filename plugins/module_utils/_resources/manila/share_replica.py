"""A replica of a Manila share."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Flag, Text, updates
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import manila
from ..._services.kind import Keeper, Obj
from ..._store.unknown import UNKNOWN
from ..common import refuse_unknown_zone


class _Active(Flag):
    def predict(self, after: Any) -> Obj:
        return {self.wire: after, "replica_state": "active" if after else UNKNOWN}


def _exported(resource: Resource) -> list[Obj]:
    shares = (share for share in resource.store.list_all(manila.SHARE, {}) if share["has_replicas"])
    return [one for share in shares for one in resource.store.list_all(resource.kind, {"share_id": share["id"]})]


class ShareReplica(Resource):
    """Manage a replica of a Manila share

    The share and the availability zone together find a replica, so a zone holds one. The share's type needs the extra
    spec C(replication_type). Manila counts the share's first copy as a replica too, which is the active one until
    another is promoted.

    The task waits until the replica is available. Its data may take longer, which C(replica_state) shows.

    It is tested with C(readable) replication and no share servers, on a driver that copies no data. It has no options
    for another share network, for a resync, or for promoting a replica that is out of sync.
    """

    kind = manila.SHARE_REPLICA
    holds_data = True
    affects_siblings = True
    export = Export(objects=_exported)

    share = Parent(
        "The name or id of the share.",
        manila.SHARE,
        immutable=True,
        on_delete=OnDelete.BLOCK,
        blocks=lambda share: share["has_replicas"],
    )
    availability_zone = Text(
        "The availability zone.", str.strip, required_to_create=True, immutable=True, identifies=True
    )
    is_active = _Active(
        "V(true) promotes it, if it is in sync. Clients must then mount it, and the share reports this replica's "
        "availability zone as its own. V(false) only checks that it is not the active one.",
        wire=manila.IS_ACTIVE,
        after_creation=True,
        exported=False,
    )

    found_by = ((share, availability_zone),)
    info = Info("share_replicas", by=[availability_zone])
    outputs = (
        *common_outputs("id created_at status updated_at availability_zone"),
        Output("cast_rules_to_readonly", bool, "Whether all clients get it read-only. For admins."),
        Output("host", str, "The back end that holds it. For admins."),
        Output("is_active", bool, "Whether clients write to it.", wire=manila.IS_ACTIVE),
        Output("replica_state", str, "V(active), V(in_sync), V(out_of_sync) or V(error)."),
        Output("share_id", str, "Its share."),
        Output("share_network_id", str, "Its share network."),
        Output("share_server_id", str, "Its share server. For admins."),
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        replicas = self.store.list_all(self.kind, parents)
        found = [one for one in replicas if one["availability_zone"] == self.wanted[self.availability_zone]]
        if len(found) == len(replicas) == 1 and not self.wanted.get(self.is_active):
            problem = f"The {self.kind.describe(found[0])} is the share's only copy"
            if not self.is_absent:
                raise Failure(f"{problem}. A replica needs another zone. To mean this copy, set is_active: true.")
            self.warn(f"{problem}, and stays.")
            return []
        return found

    def check(self, plan: Plan) -> None:
        if plan.live is None:
            share = self.required(self.share)
            if not share["replication_type"]:
                raise Failure(
                    f"The {manila.SHARE.describe(share)} cannot have replicas: "
                    "its type had no extra spec replication_type when the share was made."
                )
        elif change := plan.change_of(self.is_active):
            self._require_promotable(plan.live, change)

    def foresee(self, plan: Plan) -> None:
        refuse_unknown_zone(self, plan.values.get(self.availability_zone))

    def predict(self, obj: Obj) -> Obj:
        share = self.lookup.by_id(manila.SHARE, obj["share_id"]) or {}
        return {manila.IS_ACTIVE: share.get("replication_type") == "writable"}

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        self._expect_of_share(obj, {"has_replicas": True})
        return obj

    def delete(self, live: Obj) -> None:
        others = self._others(live)
        if live[manila.IS_ACTIVE] and not any(other[manila.IS_ACTIVE] for other in others):
            raise Failure(
                f"Cannot delete {self.kind.describe(live)}: it is the active one. Promote another first, with "
                "is_active: true."
            )
        super().delete(live)
        self._expect_of_share(live, {"has_replicas": any(self.kind.keeper(one) is Keeper.USER for one in others)})

    def title(self, obj: Obj) -> str:
        return f"{self.lookup.label(manila.SHARE, obj['share_id'])} in {obj['availability_zone']}"

    @updates(is_active)
    def _promote(self, live: Obj, changes: list[Change]) -> None:
        self._require_promotable(live, changes[0])  # for a new replica, `check` could not know
        demoted = [other for other in self._others(live) if other[manila.IS_ACTIVE]]
        self.store.call(self.kind, live, "POST", "/action", {"promote": {}})
        for other in demoted:
            self.store.expect(self.kind, other, {manila.IS_ACTIVE: False, "replica_state": UNKNOWN})
        self._expect_of_share(live, {"availability_zone": live["availability_zone"], "host": UNKNOWN})

    def _require_promotable(self, live: Obj, change: Change) -> None:
        """Manila would let an administrator promote a replica that lacks the latest data."""
        what = self.kind.describe(live)
        if not change.after:
            raise Failure(f"The {what} is active, and stays so until another one is promoted with is_active: true.")
        if live["replica_state"] == "out_of_sync":
            raise Failure(
                f"Cannot promote {what}: it is out of sync, so data would be lost. Try again once it is in sync."
            )

    def _others(self, replica: Obj) -> list[Obj]:
        replicas = self.store.list_all(self.kind, {"share_id": replica["share_id"]})
        return [other for other in replicas if other["id"] != replica["id"]]

    def _expect_of_share(self, replica: Obj, fields: Obj) -> None:
        if share := self.store.get(manila.SHARE, {"id": replica["share_id"]}):
            self.store.expect(manila.SHARE, share, fields)
