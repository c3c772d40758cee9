"""One of Cinder's services on one host."""

from __future__ import annotations

from typing import Any

from ..._schema.fields import Text
from ..._schema.outputs import Output
from ..._schema.policies import Info
from ..._services import hosts
from ..._services.kind import Obj
from ..host_services import SERVICE_OUTPUTS, HostService, service_fields


class _HostOrBackEnd(Text):
    def agrees(self, wanted: Any, obj: Obj) -> bool:
        return wanted in (obj["host"], obj["host"].partition("@")[0])


_HOST = _HostOrBackEnd(
    "Only those on this host, with any back end, or of this C(host@backend).", str.strip, name="host"
)


class VolumeService(HostService):
    """Enable or disable one of Cinder's services

    For admins. The host of a back end is written as C(host@backend). A disabled one gets no new volumes, and those
    that it has keep working.
    """

    kind = hosts.VOLUME_SERVICE

    host, binary, status, disabled_reason = service_fields("cinder-volume")

    found_by = ((host, binary),)
    info = Info("volume_services", by=(_HOST, binary))
    outputs = (
        *SERVICE_OUTPUTS,
        Output("active_backend_id", str, "The back end that it has failed over to."),
        Output("backend_state", str, "Whether its back end is V(up) or V(down)."),
        Output("cluster", str, "Its cluster."),
        Output("is_frozen", bool, "Whether its volumes take no changes.", wire="frozen"),
        Output("replication_status", str, "The state of its replication."),
    )
