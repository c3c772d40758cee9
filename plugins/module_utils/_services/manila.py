"""Manila: shares with their types, networks, security services, snapshots, replicas and access rules."""

from __future__ import annotations

from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Refused, suppress_status
from .._cloud.operation import Operation
from .access import AccessKind
from .kind import Conflict, Keeper, Obj, Phase, States, Visibility
from .storage import StorageKind

MANILA = Service(
    "Manila",
    ("shared-file-system", "sharev2", "share"),
    "v2",
    newest=(2, 88),
    version_header=lambda version: {"X-OpenStack-Manila-API-Version": version},
)
HIDDEN = "******"  # stands for the client of an access rule that another user has locked
IS_ACTIVE = "_is_active"  # in a replica
PAGE_SIZE = 1000
SMALLEST_PAGE_LIMIT = 10  # a page that is shorter was not cut by the operator's limit
HANDLES_SERVERS = "driver_handles_share_servers"  # the one extra spec that every share type must have
SECURITY_SERVICES = "_security_service_ids"  # of a share network, whose own reply does not name them
_IS_PUBLIC = "share_type_access:is_public"


class ManilaKind(StorageKind):
    service = MANILA
    message_filter = "resource_id"
    messages_since = "2.37"

    def next_page(self, body: Obj, page_size: int, total: int) -> Obj | None:
        return None


class PagedKind(ManilaKind):
    """Manila ignores the marker in its own next link, and cuts some lists short without any link."""

    def list_parameters(self, filters: Obj) -> Obj:
        return {**filters, "limit": PAGE_SIZE, "offset": 0}

    def next_page(self, body: Obj, page_size: int, total: int) -> Obj | None:
        return {"offset": total} if page_size >= SMALLEST_PAGE_LIMIT else None


class DisplayedKind(PagedKind):
    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """An update of `name` or `description` answers 200 and does nothing."""
        renamed = {f"display_{key}" if key in ("name", "description") else key: fields[key] for key in fields}
        return super().update(operation, obj, renamed)


class ShareKind(DisplayedKind):
    def phase(self, obj: Obj) -> Phase:
        # A share in the recycle bin still says "available".
        return Phase.GONE if obj.get("is_soft_deleted") else super().phase(obj)

    def details(self, operation: Operation, obj: Obj) -> Obj:
        with suppress_status(404):
            return {"export_locations": self.call(operation, obj, "GET", "/export_locations", None)["export_locations"]}
        return {"export_locations": []}


class ShareTypeKind(ManilaKind):
    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {"is_public": "all"}  # or an administrator sees no private ones

    def conflict(self, error: Refused) -> Conflict | None:
        return None  # 409 means that the name is taken

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        specs = raw["extra_specs"]
        return {
            **{key: value for key, value in raw.items() if key not in (_IS_PUBLIC, "extra_specs")},
            "is_public": raw.get(_IS_PUBLIC),
            HANDLES_SERVERS: is_true(specs.get(HANDLES_SERVERS)),
            "optional_extra_specs": {key: value for key, value in specs.items() if key != HANDLES_SERVERS},
        }

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        specs = {**fields.pop("optional_extra_specs", {}), HANDLES_SERVERS: str(fields.pop(HANDLES_SERVERS))}
        return {self.envelope: {**self._spelled(fields), "extra_specs": specs}}

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        return super().update(operation, obj, self._spelled(fields))

    def _spelled(self, fields: Obj) -> Obj:
        return {_IS_PUBLIC if key == "is_public" else key: value for key, value in fields.items()}


def is_true(spec: object) -> bool:
    """As Manila reads a boolean extra spec, which it stores as it was typed."""
    return str(spec).strip().lower() in ("1", "t", "true", "on", "y", "yes")


class ShareNetworkKind(PagedKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """From 2.51 these fields belong to the network's subnets. The first stands for the network."""
        subnets = sorted(raw.get("share_network_subnets", []), key=lambda subnet: subnet["created_at"])
        keys = ("neutron_net_id", "neutron_subnet_id", "availability_zone")
        asked_for = (
            {SECURITY_SERVICES: [context[SECURITY_SERVICES]]} if isinstance(context.get(SECURITY_SERVICES), str) else {}
        )
        return {**raw, **asked_for, **{key: subnet[key] for subnet in subnets[:1] for key in keys}}


class SecurityServiceKind(PagedKind):
    """For an administrator, Manila takes `limit` and `offset` for fields to filter by, and then finds nothing."""

    def list_parameters(self, filters: Obj) -> Obj:
        return filters

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        return super()._list(operation, query, visibility, {})

    def details(self, operation: Operation, obj: Obj) -> Obj:
        if "share_networks" in obj:  # only a list has them
            return {}
        networks = SHARE_NETWORK.list_all(operation, {SECURITY_SERVICES: obj["id"]})
        return {"share_networks": [network["id"] for network in networks]}


class SecurityServiceLinkKind(ManilaKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, **context}  # the reply does not repeat the share network


class ReplicaKind(PagedKind):
    """Manila lists the share itself among its replicas, as the active one."""

    def describe(self, obj: Obj) -> str:
        return f"{self.label} in {obj.get('availability_zone')} ({obj['id']})"

    def state(self, obj: Obj) -> str:
        has_lost_its_source = obj.get("status") == "available" and obj.get("replica_state") == "error"
        return "error" if has_lost_its_source else super().state(obj)

    def keeper(self, obj: Obj) -> Keeper:
        return Keeper.SERVICE if obj[IS_ACTIVE] and obj.get("_is_the_oldest_active", True) else Keeper.USER

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, IS_ACTIVE: raw["replica_state"] == "active"}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """With writable replication all are active. The oldest then stands for the share."""
        replicas = sorted(super()._list(operation, query, visibility, parameters), key=lambda one: one["created_at"])
        oldest = {one["share_id"]: one["id"] for one in reversed(replicas) if one[IS_ACTIVE]}
        return [{**one, "_is_the_oldest_active": oldest.get(one["share_id"]) == one["id"]} for one in replicas]

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        experimental = {"X-OpenStack-Manila-API-Experimental": "true"}  # before 2.56, replicas are hidden without it
        return super().request(operation, method, path, headers=experimental, **options)


class AccessRuleKind(ManilaKind):
    def describe(self, obj: Obj) -> str:
        return f"{self.label} for {obj['access_to']} ({obj['id']})"

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {"share_id": context.get("share_id"), **raw}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        try:
            return super()._list(operation, query, visibility, parameters)
        except Refused as error:
            if error.status == 400 and "not found" in error.text:  # the share
                return []
            raise

    def create(self, operation: Operation, body: Obj) -> Obj:
        rule = {key: value for key, value in body.items() if key != "share_id"}
        return self.adapt(self._act(operation, body, {"allow_access": rule}, repeatable=False)["access"], body)

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        self.call(operation, obj, "PUT", "", {"update_access": fields})
        return None

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        self._act(operation, obj, {"deny_access": {"access_id": obj["id"]}}, repeatable=True)

    def _act(self, operation: Operation, rule: Obj, action: Obj, *, repeatable: bool) -> Obj:
        return SHARE.call(operation, {"id": rule["share_id"]}, "POST", "/action", action, repeatable=repeatable)


SHARE_TYPE = ShareTypeKind(
    label="share type",
    path="/types",
    envelope="share_type",
    filters={},
    project_key=None,
    is_shared=lambda _type: True,
    unique=True,
    defaults={"description": None, "is_public": True, "optional_extra_specs": {}},
)
SHARE_TYPE_ACCESS = AccessKind(
    of=SHARE_TYPE,
    label="share type access",
    path="/types/{share_type_id}/share_type_access",
    list_envelope="share_type_access",
)
SHARE_NETWORK = ShareNetworkKind(
    label="share network",
    path="/share-networks",
    envelope="share_network",
    list_suffix="/detail",
    filters={"name": "name", SECURITY_SERVICES: "security_service_id"},
    defaults={"description": None, "neutron_net_id": None, "neutron_subnet_id": None, "availability_zone": None,
              SECURITY_SERVICES: []},
)  # fmt: skip
SECURITY_SERVICE = SecurityServiceKind(
    label="security service",
    path="/security-services",
    envelope="security_service",
    list_suffix="/detail",
    secret_keys=["password"],
    defaults={"description": None, "dns_ip": None, "server": None, "domain": None, "user": None, "ou": None,
              "default_ad_site": None, "status": "new", "share_networks": []},
)  # fmt: skip
SECURITY_SERVICE_LINK = SecurityServiceLinkKind(
    label="linked security service",
    path="/security-services",
    envelope="security_service",
    filters={"share_network_id": "share_network_id"},
    project_key=None,
)
SHARE = ShareKind(
    label="share",
    path="/shares",
    envelope="share",
    list_suffix="/detail",
    filters={"name": "name", "status": "status", "share_network_id": "share_network_id"},
    states=States(
        ready="available inactive",
        lasting="migrating server_migrating replication_change backup_creating ensuring awaiting_transfer",
        deleting="deleting",
        gone="deleted deferred_deleting error_deferred_deleting",  # only an admin still sees these
        failed="error",
        undeletable="""error_deleting extending_error shrinking_error shrinking_possible_data_loss_error
            reverting_error backup_restoring_error manage_error unmanage_error""",
    ),
    defaults={"description": None, "metadata": {}, "is_public": False, "share_network_id": None, "snapshot_id": None,
              "is_soft_deleted": False, "has_replicas": False, "share_group_id": None},
)  # fmt: skip
SHARE_GROUP = PagedKind(label="share group", path="/share-groups", envelope="share_group", list_suffix="/detail")
SHARE_SNAPSHOT = DisplayedKind(
    label="share snapshot",
    path="/snapshots",
    envelope="snapshot",
    list_suffix="/detail",
    filters={"name": "name", "status": "status", "share_id": "share_id"},
    states=States(
        ready="available",
        deleting="deleting",
        gone="deleted deferred_deleting error_deferred_deleting",
        failed="error",
        undeletable="error_deleting manage_error unmanage_error",
    ),
    waits_for=("share_id", SHARE),
    defaults={"description": None},
)
SHARE_REPLICA = ReplicaKind(
    label="share replica",
    path="/share-replicas",
    envelope="share_replica",
    list_suffix="/detail",
    filters={"share_id": "share_id"},
    project_key=None,
    states=States(ready="available inactive", deleting="deleting", gone="deleted", failed="error error_deleting"),
    waits_for=("share_id", SHARE),
    requires="2.11",
    defaults={IS_ACTIVE: False},
)
ACCESS_RULE = AccessRuleKind(
    label="access rule",
    path="/share-access-rules",
    envelope="access",
    list_envelope="access_list",
    filters={"share_id": "share_id"},
    project_key=None,
    states=States(key="state", ready="active", deleting="queued_to_deny denying", gone="deleted", failed="error"),
    waits_for=("share_id", SHARE),
    secret_keys=["access_key"],
    unique=True,
    requires="2.45",
    defaults={"access_level": "rw", "metadata": {}},
)
