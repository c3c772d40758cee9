"""A Cinder volume type."""

from __future__ import annotations

from ..._cloud.errors import Failure, doing, suppress_status
from ..._schema.fallout import Subject
from ..._schema.fields import Flag, Name, Text
from ..._schema.options import Empty, Params
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import cinder
from ..._services.kind import Obj, Visibility
from ..storage_types import ACCESS_PROJECT_IDS, ExtraSpecs, access_results, is_default, refuse_while_used

ENCRYPTION_OUTPUTS = (
    Output("id", str, "The same as C(encryption_id).", wire="encryption_id"),
    Output("name", str, ALWAYS_NULL),
    *common_outputs("created_at updated_at"),
    Output("cipher", str, "The cipher."),
    Output("control_location", str, "Whether the V(front-end) or the V(back-end) encrypts."),
    Output("deleted", bool, "Whether it was removed."),
    Output("deleted_at", str, "When it was removed."),
    Output("encryption_id", str, "Its id."),
    Output("key_size", int, "The size of the key in bits."),
    Output("provider", str, "The format, such as V(luks)."),
    Output("volume_type_id", str, "Its volume type."),
)


def _encryption_of(resource: Resource, live: Obj) -> Obj:
    """Empty for a type without encryption, and for a user who may not see it."""
    with doing(f"read {resource.kind.describe(live)}"), suppress_status(403):
        return resource.store.read(resource.kind, "/encryption", of=live)
    return {}


def refuse_while_volumes_have(resource: Resource, action: str, volume_type: Obj) -> None:
    store = resource.store
    narrowing = {"volume_type_id": volume_type["id"]} if store.login.is_admin else None  # others get 400
    volumes = store.list_all(cinder.VOLUME, {"volume_type": volume_type["name"]}, Visibility.ALL_PROJECTS, narrowing)
    refuse_while_used(resource.other(VolumeType), action, volume_type, cinder.VOLUME, volumes)


def _about_one(resource: Resource, live: Obj) -> Params:
    return {
        "volume_type": resource.to_result(live),
        "encryption": resource.to_result(_encryption_of(resource, live), outputs=ENCRYPTION_OUTPUTS),
        **access_results(resource, cinder.VOLUME_TYPE_ACCESS, live),
    }


class VolumeType(Resource):
    """Manage a Cinder volume type

    For admins. M(converge.openstack.volume_type_access) lets projects use a private one.

    A type that volumes have is not deleted, and the task names them. Otherwise the projects' access goes with it, and
    the plan and RV(removes) list that.
    """

    kind = cinder.VOLUME_TYPE
    needs_project = False

    # The specs come first, so that nothing is written if Cinder refuses one.
    extra_specs = ExtraSpecs("What it asks of the back end. Cinder allows no change while a volume has the type.")
    name = Name()
    description = Text("A description.", on_empty=Empty.CLEARS)
    is_public = Flag("Whether all projects may use it. A new one is public unless this is V(false).")

    outputs = (
        *common_outputs("id name description"),
        Output("extra_specs", dict, "What it asks of the back end. Only admins see all keys."),
        Output("is_public", bool, "Whether all projects may use it."),
        Output("qos_specs_id", str, "Its QoS specification. For admins."),
    )
    info = Info(
        "volume_types",
        about_one=_about_one,
        results_about_one=[
            Output("volume_type", dict, "That type.", contains=outputs, returned=ACCESS_PROJECT_IDS.returned),
            Output(
                "encryption",
                dict,
                "How its volumes are encrypted. The fields are null if they are not, and for all but admins.",
                contains=ENCRYPTION_OUTPUTS,
                returned=ACCESS_PROJECT_IDS.returned,
            ),
            ACCESS_PROJECT_IDS,
        ],
    )

    def check(self, plan: Plan) -> None:
        if plan.live and plan.change_of(self.name) and is_default(self, plan.live):
            raise Failure(f"Cannot rename {self.kind.describe(plan.live)}: Cinder finds its default type by that name.")
        if plan.live and plan.change_of(self.extra_specs):
            refuse_while_volumes_have(self, "change extra_specs of", plan.live)

    def delete(self, live: Obj) -> None:
        if is_default(self, live):
            raise Failure(f"Cannot delete {self.kind.describe(live)}: it is the default type.")
        refuse_while_volumes_have(self, "delete", live)
        if encryption := _encryption_of(self, live):
            self.removed.append(Subject("encryption", encryption["provider"], encryption["encryption_id"]))
        super().delete(live)
