"""Nova: servers, their flavors, groups and key pairs, and the attachments of volumes to them."""

from __future__ import annotations

import dataclasses
import re
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, Failure, Refused
from .._cloud.operation import Operation
from .._cloud.waiting import Wait
from .cinder import VOLUME
from .claims import Claim, destination_claim
from .kind import Conflict, Kind, ListedIn, Obj, Phase, States, Visibility

NOVA = Service(
    "Nova",
    ("compute",),
    "v2.1",
    newest=(2, 85),
    version_header=lambda version: {"X-OpenStack-Nova-API-Version": version},
)
TASK_STATE = "OS-EXT-STS:task_state"
LAUNCHED_AT = "OS-SRV-USG:launched_at"
PORTS = "_ports"  # in a server: Neutron's ports, which only some tasks read
IPS = "_floating_ips"  # in a server: the floating IPs on those
ITS_PORT = "_port"  # in an item of `nics`: the port, if the server has that interface
BOOT = "_boot"  # in a creation: the fields that read back in another form, or not at all
CONFIRMS = "_confirms"  # in a server: the task will confirm its pending resize
GROUP_ID = "_server_group_id"  # in a server
ITS_VOLUME = "_volume"  # in an attachment
EPHEMERAL = "OS-FLV-EXT-DATA:ephemeral"
IS_DISABLED = "OS-FLV-DISABLED:disabled"
IS_PUBLIC = "os-flavor-access:is_public"
VOLUMES = "os-extended-volumes:volumes_attached"
FOR_GOOD = "_for_good"  # in a server: its deletion must not end as a soft one
SOFT_DELETED = ("soft-deleting", "SOFT_DELETED")  # a cloud may keep a deleted server, so that it can be restored
PROBABLY_GONE = {"_probably_gone": True}  # as the parameters of a search by name: saves a request if it finds nothing
# Cinder lists "in-use" among the states that it wants only for a volume that several servers may share.
_ANOTHER_SERVER_IS_ATTACHING = re.compile(r"in-use.*status is (reserved|attaching|detaching)")


class NovaKind(Kind):
    service = NOVA

    def conflict(self, error: Refused) -> Conflict | None:
        if error.status == 409 and ("task_state" in error.text or "building" in error.text):
            return Conflict.BUSY
        if error.status == 400 and _ANOTHER_SERVER_IS_ATTACHING.search(error.text):
            return Conflict.BUSY
        return Conflict.UNSURE if error.status in (400, 409) and "status" in error.text else None


def _is_in_a_down_cell(server: Obj) -> bool:
    return server.get("status") == "UNKNOWN" and "name" not in server


def has_never_run(server: Obj) -> bool:
    """Such a server has no disk yet, and Nova refuses to reboot or rebuild it."""
    return server["status"] == "ERROR" and server.get(LAUNCHED_AT, "hidden") is None


class ServerKind(NovaKind):
    creates_only_in_own_project = True
    keeps_reasons = True
    tag_filter = "tags"

    def state(self, obj: Obj) -> str:
        """The status hides work: it stays ACTIVE while a server is being stopped, shelved or deleted."""
        return str(obj.get(TASK_STATE) or obj["status"])

    def provides(self, obj: Obj) -> list[Claim]:
        return [destination_claim(one["addr"]) for listed in obj["addresses"].values() for one in listed]

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        return super().request(operation, method, path, **{"version": "2.100", **options})

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """Secrets go no further than this. The reply to a creation has hardly any fields."""
        if _is_in_a_down_cell(raw):
            raise CloudError(
                f"Nova cannot reach the cell of server {raw['id']}, so it does not show all servers. "
                "Try again when that part of the cloud is back."
            )
        shown = {key: value for key, value in raw.items() if key not in ("adminPass", "OS-EXT-SRV-ATTR:user_data")}
        return {"name": "", "addresses": {}, "image": "", "flavor": {}, VOLUMES: [], **shown}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """A list with a filter or a limit omits the servers of a cell that is down, in silence. Others have stubs."""
        expects_none = parameters == PROBABLY_GONE
        parameters = {key: value for key, value in parameters.items() if key not in ("limit", *PROBABLY_GONE)}
        name = query.get("name")
        is_filtered = name is not None or parameters or "project_id" in self.project_filter(operation, visibility)
        if not is_filtered or operation.version(self.service) < (2, 69):
            return super()._list(operation, query, visibility, parameters)
        if name is not None and not expects_none:
            found = super()._list(operation, query, visibility, parameters)
            if not any(one["name"] == name for one in found):
                self._all_names(operation, visibility)
            return found
        names = self._all_names(operation, visibility)
        # Other filters may ask for deleted servers too.
        if names is not None and (name not in names if expects_none else not names and parameters.keys() <= {"tags"}):
            return []
        return super()._list(operation, query, visibility, parameters)

    def _all_names(self, operation: Operation, visibility: Visibility) -> set[str] | None:
        """Fail if a cell with some of these servers is down. None if there are more than fit on a page."""
        scope = self.project_filter(operation, visibility)
        project_id = scope.pop("project_id", None)
        body = self.request(operation, "GET", self.path, query=scope)
        listed = self._open(body, "servers")
        if project_id and any(map(_is_in_a_down_cell, listed)):  # only the long form tells whose they are
            detailed = self._open(self.request(operation, "GET", self.path + self.list_suffix, query=scope), "servers")
            listed = [one for one in detailed if one["tenant_id"] == project_id]
        names = {self.adapt(one, {})["name"] for one in listed}
        return None if any(self.next_links(body)) else names

    def list_parameters(self, filters: Obj) -> Obj:
        # The filter is a regular expression, in the dialect of whichever database Nova uses.
        return {key: f"^{re.sub(r'[^A-Za-z0-9_-]+', '.+', value)}$" for key, value in filters.items()}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        if visibility is Visibility.ALL_PROJECTS:
            return {"all_tenants": 1}
        return {"all_tenants": 1, "project_id": operation.project_id} if operation.acts_for_another_project else {}

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        server = {**{key: value for key, value in fields.items() if key != BOOT}, **fields[BOOT]}
        hints = server.pop("scheduler_hints", None)
        return {self.envelope: server, **({"os:scheduler_hints": hints} if hints else {})}

    def create(self, operation: Operation, body: Obj) -> Obj:
        """The reply has little more than the id."""
        made = super().create(operation, body)
        return {**made, "name": body.get("name"), "status": "BUILD", "tenant_id": operation.project_id}

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        super().delete(operation, obj, query)
        if not (obj.get(FOR_GOOD) and (current := self.get(operation, obj)) and self.state(current) in SOFT_DELETED):
            return
        wait = Wait(operation.deadline, f"{self.describe(obj)} to be shut down")
        while (current := self.get(operation, obj)) and self.state(current) == "soft-deleting":
            wait.pause(self.state(current))
        try:
            self.call(operation, obj, "POST", "/action", {"forceDelete": None}, repeatable=True)
        except Refused as error:
            if error.status != 403:
                raise
            raise Failure(
                f"Nova keeps the deleted {self.describe(obj)} for a while, with its ports and volumes, and does not "
                f"let this login end that. To have it back, run: openstack server restore {obj['id']}"
            ) from error

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        """A failed resize or shelve leaves no fault: only the server's log of actions tells of it."""
        if obj["status"] == "ERROR" and (fault := obj.get("fault", {}).get("message")):
            return str(fault)
        for action in self.call(operation, obj, "GET", "/os-instance-actions", None)["instanceActions"]:
            if action["message"] and (action["request_id"] in operation.write_request_ids or not this_task_only):
                hint = ", often because no host has room" if action["action"] in ("resize", "unshelve") else ""
                return f'its action {action["action"]} ended with "{action["message"]}"{hint}'
        return None


class ServerGroupKind(NovaKind):
    """Before 2.64, a group has a list of one policy, and no rules."""

    creates_only_in_own_project = True

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {"policy": next(iter(raw.get("policies") or ()), None), "rules": {}, **raw}

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        if operation.version(self.service) < (2, 64):
            fields = {"name": fields["name"], "policies": [fields["policy"]]}
        return super().creation_request(operation, fields)

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        is_wide = visibility is Visibility.ALL_PROJECTS or operation.acts_for_another_project
        return {"all_projects": "true"} if is_wide else {}

    def next_page(self, body: Obj, page_size: int, total: int) -> Obj | None:
        """There is no next link, and clouds hardly set their page limit below 100."""
        return {"offset": total} if page_size >= 100 else None


class FlavorKind(NovaKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, "swap": raw.get("swap") or 0}  # before 2.75, none is ""

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {"is_public": "None"}  # or an administrator sees no private ones


class AttachmentKind(NovaKind):
    """Nova knows that an attachment exists, and only Cinder knows whether it is finished. This kind joins the two."""

    def describe(self, obj: Obj) -> str:
        return f"attachment of volume {obj['volumeId']} to server {obj['server_id']}"

    def of_volume(self, volume: Obj) -> list[Obj]:
        """What Cinder alone shows."""
        return [self._joined(volume, item["server_id"], {"device": item["device"]}) for item in volume["attachments"]]

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        found = self.get(operation, query)
        return [found] if found else []

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        volume = VOLUME.get(operation, {"id": known["volumeId"]})
        if volume is None:
            return None
        if volume["status"] == "in-use" and "delete_on_termination" not in known:
            for attachment in self.of_volume(volume):
                if attachment["server_id"] == known["server_id"]:
                    return attachment
        in_nova = super().get(operation, {**known, "id": known["volumeId"]})
        if in_nova is None:
            return None
        attachment = self._joined(volume, known["server_id"], in_nova)
        if volume["status"] == "reserved":
            server = SERVER.get(operation, {"id": known["server_id"]})
            if server and server["status"] == "SHELVED_OFFLOADED":  # it gets no further until the server returns
                return {**attachment, "status": "attached"}
        return attachment

    def create(self, operation: Operation, body: Obj) -> Obj:
        return {**super().create(operation, body), "id": self.id_of(body), "status": "attaching"}

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        return super().update(operation, obj, {**fields, "volumeId": obj["volumeId"]})

    def url(self, parents: Obj, object_id: str | None = None) -> str:
        return super().url(parents, object_id and parents["volumeId"])

    def id_of(self, fields: Obj) -> str:
        return f"{fields['server_id']}/{fields['volumeId']}"

    def from_id(self, object_id: str) -> Obj:
        server_id, _slash, volume_id = object_id.partition("/")
        return {"id": object_id, "server_id": server_id, "volumeId": volume_id}

    def holds(self, obj: Obj) -> list[Claim]:
        return [Claim("volume", VOLUME.key(obj["volumeId"]), holder=obj["server_id"])]

    def narrowing(self, query: Obj) -> Obj:
        return query

    def _joined(self, volume: Obj, server_id: str, fields: Obj) -> Obj:
        status = volume["status"]
        if VOLUME.phase(volume) is Phase.FAILED:
            status = "error"
        elif status == "detaching" and len(volume["attachments"]) > 1:
            status = "changing"  # the volume may be leaving another server
        elif status == "in-use" and any(item["server_id"] == server_id for item in volume["attachments"]):
            status = "attached"
        ends = {"server_id": server_id, "volumeId": volume["id"]}
        return {**fields, **ends, "id": self.id_of(ends), "status": status, ITS_VOLUME: volume}


FLAVOR = FlavorKind(
    label="flavor",
    path="/flavors",
    envelope="flavor",
    list_suffix="/detail",
    filters={},
    has_free_form_ids=True,
    project_key=None,
    is_shared=lambda _flavor: True,
    unique=True,
    defaults={"description": None, "extra_specs": {}, "swap": 0, "rxtx_factor": 1.0, EPHEMERAL: 0, IS_DISABLED: False,
              IS_PUBLIC: True},
)  # fmt: skip
SERVER_GROUP = ServerGroupKind(
    label="server group",
    path="/os-server-groups",
    envelope="server_group",
    filters={},
    defaults={"members": [], "rules": {}, "policies": None, "metadata": None},
)
SERVER = ServerKind(
    label="server",
    path="/servers",
    envelope="server",
    list_suffix="/detail",
    project_key="tenant_id",
    secret_keys=["user_data"],
    listed_in=[ListedIn(SERVER_GROUP, GROUP_ID, "members", "ids")],
    states=States(
        ready="ACTIVE SHUTOFF PAUSED SUSPENDED RESCUE SHELVED SHELVED_OFFLOADED VERIFY_RESIZE",
        lasting="MIGRATING migrating image_snapshot image_snapshot_pending image_pending_upload image_uploading "
        "image_backup",
        # Not a snapshot, a shelving or a move, which is worth finishing or spans two hosts.
        abortable="BUILD scheduling block_device_mapping networking spawning powering-on powering-off pausing "
        "unpausing suspending resuming rebooting reboot_pending reboot_started rebooting_hard reboot_pending_hard "
        "reboot_started_hard rebuilding rebuild_block_device_mapping rebuild_spawning rescuing unrescuing unshelving",
        deleting="deleting soft-deleting DELETED",  # until the 404 that follows, it still counts against the quota
        gone="SOFT_DELETED",
        failed="ERROR",
    ),
    defaults={"status": "ACTIVE", TASK_STATE: None, "description": None, "metadata": {}, "tags": [], "locked": False,
              "key_name": None, "accessIPv4": "", "accessIPv6": "", "OS-DCF:diskConfig": "MANUAL", VOLUMES: [],
              "trusted_image_certificates": None, "fault": None, "locked_reason": None},
)  # fmt: skip
# The same servers, for the modules that only act on one. Some actions bring a server out of its error state.
EXISTING_SERVER = dataclasses.replace(SERVER, listed_in=(), updates_repair=True)
ATTACHMENT = AttachmentKind(
    label="attachment",
    path="/servers/{server_id}/os-volume_attachments",
    envelope="volumeAttachment",
    project_key=None,
    states=States(ready="attached", deleting="detaching", failed="error"),
    waits_for=("volumeId", VOLUME),
    listed_in=[ListedIn(VOLUME, "volumeId")],
    unique=True,
    defaults={"delete_on_termination": False},
)


class KeypairKind(NovaKind):
    """A key pair belongs to a user, in all projects. Its name is its id, and no list can be filtered by it."""

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        owner = {"user_id": context["user_id"]} if "user_id" in context else {}
        return super().adapt({**owner, **raw.get("keypair", raw)}, context)  # a list wraps each of its items

    def narrowing(self, query: Obj) -> Obj:
        return query

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "name" in query and "user_id" not in query:
            return [found] if (found := self.get(operation, {"id": query["name"]})) else []
        return super()._list(operation, query, visibility, parameters)

    def create(self, operation: Operation, body: Obj) -> Obj:
        # From 2.92 a name may hold "." and "@", but Nova no longer generates keys.
        version = "2.92" if "public_key" in body else "2.91"
        reply = self.request(operation, "POST", self.path, body={self.envelope: body}, version=version)
        return self.adapt(reply, body)


KEYPAIR = KeypairKind(
    label="key pair",
    path="/os-keypairs",
    envelope="keypair",
    id_key="name",
    filters={"user_id": "user_id"},
    project_key=None,
    is_shared=lambda _keypair: True,
    secret_keys=["private_key"],
    unique=True,
    defaults={"type": "ssh", "deleted": False, "deleted_at": None, "updated_at": None},
)
