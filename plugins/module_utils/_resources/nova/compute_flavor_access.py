"""A project's access to a private Nova flavor."""

from __future__ import annotations

from ..._schema.outputs import Output
from ..._schema.reference_fields import OnDelete
from ..._services.nova_operators import FLAVOR_ACCESS
from ..access import ProjectAccess, access_options
from .compute_flavor import Flavor


class FlavorAccess(ProjectAccess):
    """Let a project use a private Nova flavor

    For admins. Taking the access away leaves the servers that have the flavor as they are.
    """

    kind = FLAVOR_ACCESS
    further_results = (
        Output("flavor", dict, "The flavor.", contains=Flavor.outputs, returned="when the project has access"),
    )

    # A replacement of the flavor keeps the access, so it must not count as an obstacle.
    name, project_domain, project = access_options(
        FLAVOR_ACCESS, aliases=["flavor", "flavor_id"], on_delete=OnDelete.KEEP
    )

    found_by = ((name, project),)
