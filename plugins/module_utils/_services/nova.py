"""Nova: servers, and the attachments of volumes to them."""

from __future__ import annotations

import re

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .cinder import VOLUME
from .kind import Conflict, Kind, ListedIn, Obj, Phase, States, Visibility

NOVA = Service(
    "Nova",
    ("compute",),
    "v2.1",
    newest=(2, 85),
    version_header=lambda version: {"X-OpenStack-Nova-API-Version": version},
)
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


class ServerKind(NovaKind):
    def list_parameters(self, filters: Obj) -> Obj:
        # The filter is a regular expression, in the dialect of whichever database Nova uses.
        return {key: f"^{re.sub(r'[^A-Za-z0-9_-]+', '.+', value)}$" for key, value in filters.items()}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {"all_tenants": 1, "project_id": operation.project_id} if operation.acts_for_another_project else {}


class AttachmentKind(NovaKind):
    """Nova knows that an attachment exists, and only Cinder knows whether it is finished. This kind joins the two."""

    def describe(self, obj: Obj) -> str:
        return f"attachment of volume {obj['volumeId']} to server {obj['server_id']}"

    def of_volume(self, volume: Obj) -> list[Obj]:
        """What Cinder alone shows."""
        return [self._joined(volume, item["server_id"], {"device": item["device"]}) for item in volume["attachments"]]

    def list_all(
        self, operation: Operation, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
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

    def _joined(self, volume: Obj, server_id: str, fields: Obj) -> Obj:
        status = volume["status"]
        if VOLUME.phase(volume) is Phase.FAILED:
            status = "error"
        elif status == "detaching" and len(volume["attachments"]) > 1:
            status = "changing"  # the volume may be leaving another server
        elif status == "in-use" and any(item["server_id"] == server_id for item in volume["attachments"]):
            status = "attached"
        ends = {"server_id": server_id, "volumeId": volume["id"]}
        return {**fields, **ends, "id": self.id_of(ends), "status": status, "_volume": volume}


SERVER = ServerKind(label="server", path="/servers", envelope="server", list_suffix="/detail", project_key="tenant_id")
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

    def list_all(
        self, operation: Operation, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        if "name" in query and "user_id" not in query:
            return [found] if (found := self.get(operation, {"id": query["name"]})) else []
        return super().list_all(operation, query, visibility, parameters)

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
