"""A project's access to a private Manila share type."""

from __future__ import annotations

from ..._schema.options import Params
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.resource import Resource
from ..._services import manila
from ..._services.kind import Obj
from ..access import access_options, access_result, access_title, find_access, require_private
from .share_type import ShareType


class ShareTypeAccess(Resource):
    """Let a project use a private Manila share type

    For admins. A project that loses its access keeps the shares that it has.
    """

    kind = manila.SHARE_TYPE_ACCESS
    result_keys = ()
    further_results = (
        Output(
            "share_type", dict, "The share type.", contains=ShareType.outputs, returned="when the project has access"
        ),
    )
    takes_id = False
    needs_project = False
    export = None

    name, project_domain, project = access_options(manila.SHARE_TYPE_ACCESS)

    found_by = ((name, project),)

    def candidates(self, parents: Obj) -> list[Obj]:
        return find_access(self, parents, self.name, self.project)

    def check(self, plan: Plan) -> None:
        require_private(self, self.name)

    def title(self, obj: Obj) -> str:
        return access_title(self, obj, self.name)

    def results(self, obj: Obj) -> Params:
        return access_result(self, obj, self.name, ShareType.outputs)
