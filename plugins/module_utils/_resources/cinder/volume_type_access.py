"""A project's access to a private Cinder volume type."""

from __future__ import annotations

from ..._schema.options import Params
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.resource import Resource
from ..._services import cinder
from ..._services.kind import Obj
from ..access import access_options, access_result, access_title, find_access, require_private
from .volume_type import VolumeType


class VolumeTypeAccess(Resource):
    """Let a project use a private Cinder volume type

    For admins. A project that loses its access keeps the volumes that it has.
    """

    kind = cinder.VOLUME_TYPE_ACCESS
    result_keys = ()
    further_results = (
        Output(
            "volume_type", dict, "The volume type.", contains=VolumeType.outputs, returned="when the project has access"
        ),
    )
    takes_id = False
    needs_project = False
    export = None

    name, project_domain, project = access_options(cinder.VOLUME_TYPE_ACCESS)

    found_by = ((name, project),)

    def candidates(self, parents: Obj) -> list[Obj]:
        return find_access(self, parents, self.name, self.project)

    def check(self, plan: Plan) -> None:
        require_private(self, self.name)

    def title(self, obj: Obj) -> str:
        return access_title(self, obj, self.name)

    def results(self, obj: Obj) -> Params:
        return access_result(self, obj, self.name, VolumeType.outputs)
