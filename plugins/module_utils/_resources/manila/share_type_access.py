"""A project's access to a private Manila share type."""

from __future__ import annotations

from ..._schema.outputs import Output
from ..._services import manila
from ..access import ProjectAccess, access_options
from .share_type import ShareType


class ShareTypeAccess(ProjectAccess):
    """Let a project use a private Manila share type

    For admins. A project that loses its access keeps the shares that it has.
    """

    kind = manila.SHARE_TYPE_ACCESS
    further_results = (
        Output(
            "share_type", dict, "The share type.", contains=ShareType.outputs, returned="when the project has access"
        ),
    )

    name, project_domain, project = access_options(manila.SHARE_TYPE_ACCESS)

    found_by = ((name, project),)
