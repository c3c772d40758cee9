"""A disk of a back end, as a Cinder volume."""

from __future__ import annotations

from ..._cloud.errors import Failure, doing
from ..._schema.container_fields import TextDictionary
from ..._schema.fields import Flag, Name, Text
from ..._schema.options import Empty
from ..._schema.plan import Plan
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.spellings import first_few
from ..._services import cinder
from ..._services.cinder_operators import MANAGED_VOLUME, disks_on
from ..._services.kind import Obj, Phase, Visibility
from ..._store.unknown import holds_unknown, is_unknown
from .volume import Volume

_HOST = "os-vol-host-attr:host"


def _given_once(doc: str, wire: str = "") -> Text:
    return Text(doc, str.strip, wire=wire, creation_only=True, on_empty=Empty.REFUSED if wire else None)


def _has_another_host(volume: Obj, host: str) -> bool:
    """A host without a pool means any of that back end's."""
    actual = volume.get(_HOST)
    return bool(actual) and not holds_unknown([actual, host]) and host not in (actual, str(actual).partition("#")[0])


class VolumeManage(Resource):
    """Make a volume of a disk that a back end has, or give the disk back

    For admins. O(state=absent) removes the volume from Cinder and leaves its data on the back end, where most drivers
    have renamed the disk after the volume's id. To change the volume later, use M(converge.openstack.volume).

    The tests run Cinder with a driver that stores no data, so they do not show what a real back end does to a disk.
    """

    kind = MANAGED_VOLUME
    result_keys = ("volume",)
    outputs = Volume.outputs
    needs_project = False  # so it is no entry of a set, whose pruning would delete the disk

    name = Name(
        "The name of the volume, which finds it in the project. A UUID here is taken for its id.", is_final=True
    )
    host = Text(
        "The back end, as C(host@backend#pool). A volume on another one is not the task's.",
        str.strip,
        creation_only=True,
        required_to_create=True,
    )
    source_name = _given_once("The disk's name on the back end.", "source-name")
    source_id = _given_once("The disk's id on the back end.", "source-id")
    description = _given_once("A description.")
    metadata = TextDictionary("Its metadata.", creation_only=True)
    bootable = Flag("Whether a server can boot from it.", creation_only=True)
    volume_type = Reference(
        "The name or id of the volume type.", cinder.VOLUME_TYPE, wire="volume_type", stores="name", creation_only=True
    )
    availability_zone = _given_once("The availability zone.")

    def candidates(self, parents: Obj) -> list[Obj]:
        found = super().candidates(parents)
        host = self.wanted.get(self.host)
        elsewhere = [one for one in found if host and _has_another_host(one, host)]
        for one in elsewhere:
            problem = f"The {self.kind.describe(one)} is on {one[_HOST]}, and not on {host}"
            if not self.is_absent:
                raise Failure(f"{problem}.")
            self.warn(f"{problem}, so it stays.")
        found = [one for one in found if one not in elsewhere]
        whole = [one for one in found if self.kind.phase(one) is Phase.READY and not is_unknown(one["id"])]
        if whole and not self.is_absent and (self._listed_disk() or {}).get("safe_to_manage"):
            self.refuse(f"The {self.kind.describe(whole[0])} has that name, and is not made of the task's disk.")
        return found

    def check(self, plan: Plan) -> None:
        if plan.live:
            return
        if not self._reference():
            raise Failure("To manage a disk, give source_name or source_id.")
        if (disk := self._listed_disk()) and not disk["safe_to_manage"]:
            volume = f", as volume {disk['cinder_id']}" if disk.get("cinder_id") else ""
            raise Failure(f"Cinder says that the disk is not safe to manage: {disk['reason_not_safe']}{volume}.")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**{key: body[key] for key in body if not key.startswith("source-")}, "ref": self._reference()}

    def delete(self, live: Obj) -> None:
        snapshots = self.store.list_all(cinder.VOLUME_SNAPSHOT, {"volume_id": live["id"]}, Visibility.VISIBLE)
        users = [f"server {one['server_id']}" for one in self.other(Volume).enrich(live)["attachments"]]
        if users := users + list(map(cinder.VOLUME_SNAPSHOT.describe, snapshots)):
            raise Failure(f"Cannot unmanage {self.kind.describe(live)}: it is in use by {first_few(users)}.")
        super().delete(live)

    def _reference(self) -> Obj:
        return {field.wire: self.wanted[field] for field in (self.source_name, self.source_id) if field in self.wanted}

    def _listed_disk(self) -> Obj | None:
        """Drivers differ in the keys of a reference, so only its values count."""
        names, host = set(self._reference().values()), self.wanted.get(self.host)
        with doing(f"list the disks of {host}"):
            disks = self.store.ask(disks_on, host) if names and host and not is_unknown(host) else []
        return next((disk for disk in disks if names.intersection(map(str, disk["reference"].values()))), None)
