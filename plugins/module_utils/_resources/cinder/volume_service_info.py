"""Cinder's services on each host."""

from __future__ import annotations

from typing import Any

from ..._schema.fields import Text
from ..._schema.outputs import Output
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import hosts
from ..._services.kind import Obj
from ..host_services import SERVICE_OUTPUTS


class _HostOrBackEnd(Text):
    def agrees(self, wanted: Any, obj: Obj) -> bool:
        return wanted in (obj["host"], obj["host"].partition("@")[0])


_HOST = _HostOrBackEnd(
    "Only those on this host, with any back end, or of this C(host@backend).", str.strip, name="host"
)
_BINARY = Text("Only those with this program, such as V(cinder-volume).", str.strip, name="binary")


class VolumeService(Resource):
    kind = hosts.VOLUME_SERVICE
    needs_project = False
    info = Info("volume_services", by=(_HOST, _BINARY))
    outputs = (
        *SERVICE_OUTPUTS,
        Output("active_backend_id", str, "The back end that it has failed over to."),
        Output("backend_state", str, "Whether its back end is V(up) or V(down)."),
        Output("cluster", str, "Its cluster."),
        Output("is_frozen", bool, "Whether its volumes take no changes.", wire="frozen"),
        Output("replication_status", str, "The state of its replication."),
    )
