"""Which of a server's ports Nova has made, and will delete with it."""

from __future__ import annotations

from ..._services.kind import Obj
from ..._store.unknown import is_unknown


def is_made_by_nova(port: Obj, server: Obj) -> bool:
    """Nova does not tell. Its own have no name, and are not older than the server."""
    times = port.get("created_at"), server.get("created")
    return not port["name"] and (not all(times) or is_unknown(times[0]) or str(times[0]) >= str(times[1]))
