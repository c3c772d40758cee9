"""The attachment of a Cinder volume to a Nova server."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Flag, Text
from ..._schema.options import Params
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.policies import Export, MarkedOn
from ..._schema.reference_fields import Parent
from ..._schema.resource import Resource
from ..._services import cinder, nova
from ..._services.kind import Obj
from ..cinder.attachments import refuse_to_detach_boot_disk, with_attachments
from ..cinder.volume import Volume
from .power import refuse_if_locked


def _attachments(resource: ServerVolume) -> list[Obj]:
    kind, store = resource.kind, resource.store
    in_cinder = [item for volume in store.list_all(cinder.VOLUME, {}) for item in kind.of_volume(volume)]
    in_nova = (store.get(kind, {**item, "delete_on_termination": None}) for item in in_cinder if item["server_id"])
    return [attachment for attachment in in_nova if attachment]


class ServerVolume(Resource):
    """Attach a Cinder volume to a server

    Attaches or detaches through Nova, and waits until Cinder shows the outcome.
    """

    kind = nova.ATTACHMENT
    result_keys = ()
    further_results = (
        Output(
            "volume",
            dict,
            "The volume. A dry run predicts it.",
            contains=Volume.outputs,
            returned="when the attachment exists",
        ),
    )
    takes_id = False
    marked_on = MarkedOn(cinder.VOLUME, "metadata", lambda attachment: [attachment["volumeId"]])
    export = Export(objects=_attachments)

    server = Parent("The name or id of the server.", nova.SERVER)
    volume = Parent("The name or id of the volume.", cinder.VOLUME, wire="volumeId")
    device = Text(
        "The device to ask for, such as V(/dev/vdb). Nova may choose another.",
        str.strip,
        creation_only=True,
        cleared=None,
    )
    delete_on_termination = Flag("Whether the volume is deleted with the server.", requires="2.85")

    found_by = ((server, volume),)

    def candidates(self, parents: Obj) -> list[Obj]:
        # Only Nova knows delete_on_termination, and naming it makes the kind ask there.
        asked = {"delete_on_termination": None} if self.delete_on_termination in self.wanted else {}
        found = self.store.get(self.kind, {**parents, **asked, "id": self.kind.id_of(parents)})
        return [found] if found else []

    def check(self, plan: Plan) -> None:
        volume = with_attachments(self.store, self.required(self.volume))
        if plan.live is None and volume["attachments"] and not volume["multiattach"]:
            server = volume["attachments"][0]["server_id"]
            raise Failure(
                f"The {cinder.VOLUME.describe(volume)} is attached to server {server}, "
                "and its type allows no second attachment."
            )

    def foresee(self, plan: Plan) -> None:
        self._refuse_if_locked()

    def fallout(self, live: Obj) -> list[Affected]:
        return [Affected(nova.SERVER, {"id": live["server_id"]}, Fate.JOINED)]

    def delete(self, live: Obj) -> None:
        refuse_to_detach_boot_disk(self.store, self.required(self.volume), live)
        self._refuse_if_locked()
        super().delete(live)

    def title(self, obj: Obj) -> str:
        label = self.lookup.label
        return f"{label(cinder.VOLUME, obj['volumeId'])} on {label(nova.SERVER, obj['server_id'])}"

    def results(self, obj: Obj) -> Params:
        volume = obj.get(nova.ITS_VOLUME) or self.store.get(cinder.VOLUME, {"id": obj["volumeId"]})
        return (
            {"volume": self.to_result(with_attachments(self.store, volume), Volume.kind, Volume.outputs)}
            if volume
            else {}
        )

    def _refuse_if_locked(self) -> None:
        if not self.store.login.is_admin:  # whom Nova lets through
            refuse_if_locked(self.required(self.server), "change the volumes of")
