"""A project's access to a private Nova flavor."""

from __future__ import annotations

from ..._schema.options import Params
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.reference_fields import OnDelete
from ..._schema.resource import Resource
from ..._services.kind import Obj
from ..._services.nova_operators import FLAVOR_ACCESS
from ..access import access_options, access_result, access_title, find_access, require_private
from .compute_flavor import Flavor


class FlavorAccess(Resource):
    """Let a project use a private Nova flavor

    For admins. Taking the access away leaves the servers that have the flavor as they are.
    """

    kind = FLAVOR_ACCESS
    result_keys = ()
    further_results = (
        Output("flavor", dict, "The flavor.", contains=Flavor.outputs, returned="when the project has access"),
    )
    takes_id = False
    needs_project = False
    export = None

    # A replacement of the flavor keeps the access, so it must not count as an obstacle.
    name, project_domain, project = access_options(
        FLAVOR_ACCESS, aliases=["flavor", "flavor_id"], on_delete=OnDelete.KEEP
    )

    found_by = ((name, project),)

    def candidates(self, parents: Obj) -> list[Obj]:
        return find_access(self, parents, self.name, self.project)

    def check(self, plan: Plan) -> None:
        require_private(self, self.name)

    def title(self, obj: Obj) -> str:
        return access_title(self, obj, self.name)

    def results(self, obj: Obj) -> Params:
        return access_result(self, obj, self.name, Flavor.outputs)
