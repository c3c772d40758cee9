"""The attachment of a Cinder volume to a Nova server."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._reconcile.fields import Flag, Text, Values
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Resource
from .._services import cinder, nova
from .._services.kind import Obj
from .attachments import refuse_to_detach_boot_disk, with_attachments


class ServerVolume(Resource):
    module = "server_volume"
    kind = nova.ATTACHMENT
    result_keys = ("volume",)
    fields = (
        Reference("server", nova.SERVER, parent=True, needed=True),
        Reference("volume", cinder.VOLUME, wire="volumeId", parent=True, needed=True),
        Text("device", str.strip, creation_only=True, cleared=None),
        Flag("delete_on_termination", needs="2.85"),
    )
    found_by = (("server", "volume"),)
    has_id = False

    def title(self, obj: Obj) -> str:
        label = self.references.label
        return f"{label(cinder.VOLUME, obj['volumeId'])} on {label(nova.SERVER, obj['server_id'])}"

    def search(self, parents: Obj) -> list[Obj]:
        # Only Nova knows delete_on_termination, and naming it makes the kind ask there.
        asked = {"delete_on_termination": None} if "delete_on_termination" in self.wanted else {}
        found = self.cloud.get(self.kind, {**parents, **asked, "id": self.kind.id_of(parents)})
        return [found] if found else []

    def check(self, plan: Plan, live: Obj | None) -> None:
        volume = with_attachments(self.cloud, self.parent("volume"))
        if live is None and volume["attachments"] and not volume["multiattach"]:
            server = volume["attachments"][0]["server_id"]
            raise Failure(f"The {cinder.VOLUME.describe(volume)} is attached to server {server}, and its type allows "
                          "no second attachment.")  # fmt: skip

    def delete(self, live: Obj) -> None:
        refuse_to_detach_boot_disk(self.cloud, self.parent("volume"), live)
        super().delete(live)

    def results(self, obj: Obj) -> Values:
        volume = obj.get("_volume") or self.cloud.get(cinder.VOLUME, {"id": obj["volumeId"]})
        return {"volume": self.show(with_attachments(self.cloud, volume), cinder.VOLUME)} if volume else {}

    def existing(self) -> list[Obj]:
        attachments = [
            item for volume in self.cloud.list_all(cinder.VOLUME, {}) for item in self.kind.of_volume(volume)
        ]
        in_nova = (
            self.cloud.get(self.kind, {**item, "delete_on_termination": None})
            for item in attachments
            if item["server_id"]
        )
        return [attachment for attachment in in_nova if attachment]


MANAGE = Manage(ServerVolume)
