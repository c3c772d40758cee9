"""Manila: shares with their types, networks, snapshots and access rules."""

from __future__ import annotations

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .kind import Obj, Phase, States, Visibility
from .storage import StorageKind

MANILA = Service(
    "Manila",
    ("shared-file-system", "sharev2", "share"),
    "v2",
    newest=(2, 88),
    version_header=lambda version: {"X-OpenStack-Manila-API-Version": version},
)
HIDDEN = "******"  # stands for the client of an access rule that another user has locked
PAGE_SIZE = 1000
SMALLEST_PAGE_LIMIT = 10  # a page that is shorter was not cut by the operator's limit


class ManilaKind(StorageKind):
    service = MANILA
    message_filter = "resource_id"
    messages_since = "2.37"

    def availability_zones(self, operation: Operation) -> list[str]:
        return [zone["name"] for zone in self.request(operation, "GET", "/availability-zones")["availability_zones"]]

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
        try:
            return {"export_locations": self.call(operation, obj, "GET", "/export_locations", None)["export_locations"]}
        except Refused as error:
            if error.status != 404:
                raise
            return {"export_locations": []}


class ShareNetworkKind(PagedKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """From 2.51 these fields belong to the network's subnets. The first stands for the network."""
        subnets = sorted(raw.get("share_network_subnets", []), key=lambda subnet: subnet["created_at"])
        keys = ("neutron_net_id", "neutron_subnet_id", "availability_zone")
        return {**raw, **{key: subnet[key] for subnet in subnets[:1] for key in keys}}


class SecurityServiceKind(ManilaKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, **context}  # the reply does not repeat the share network


class AccessRuleKind(ManilaKind):
    def describe(self, obj: Obj) -> str:
        return f"{self.label} for {obj['access_to']} ({obj['id']})"

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {"share_id": context.get("share_id"), **raw}

    def list_all(
        self, operation: Operation, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        try:
            return super().list_all(operation, query, visibility, parameters)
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


SHARE_TYPE = ManilaKind(
    label="share type", path="/types", envelope="share_type", filters={}, project_key=None, is_shared=lambda _type: True
)
SHARE_NETWORK = ShareNetworkKind(
    label="share network",
    path="/share-networks",
    envelope="share_network",
    list_suffix="/detail",
    defaults={"description": None, "neutron_net_id": None, "neutron_subnet_id": None, "availability_zone": None},
)
SECURITY_SERVICE = SecurityServiceKind(
    label="security service",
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
