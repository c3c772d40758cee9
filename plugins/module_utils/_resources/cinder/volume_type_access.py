"""A project's access to a private Cinder volume type."""

from __future__ import annotations

from ..._schema.outputs import Output
from ..._services import cinder
from ..access import ProjectAccess, access_options
from .volume_type import VolumeType


class VolumeTypeAccess(ProjectAccess):
    """Let a project use a private Cinder volume type

    For admins. A project that loses its access keeps the volumes that it has.
    """

    kind = cinder.VOLUME_TYPE_ACCESS
    further_results = (
        Output(
            "volume_type", dict, "The volume type.", contains=VolumeType.outputs, returned="when the project has access"
        ),
    )

    name, project_domain, project = access_options(cinder.VOLUME_TYPE_ACCESS)

    found_by = ((name, project),)
