"""Reads a project's limits and use, as a member may. Octavia and Designate report no use, so theirs is counted."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import CloudError
from ..._services import cinder, designate, nova, octavia, quotas
from ..._services.kind import Keeper, Obj, path_segment
from ..._store.live import LiveStore
from ..._store.unknown import is_unknown
from .peaks import Quota

# By service: its kind, and what follows the project's id in the path that also reports the use.
METERS = {
    kind.service.name: (kind, suffix)
    for kind, suffix in (
        (quotas.COMPUTE, "/detail"),
        (quotas.VOLUME, "?usage=true"),
        (quotas.NETWORK, "/details"),
        (quotas.SHARE, "/detail"),
        (quotas.LOAD_BALANCER, ""),
        (quotas.DNS, ""),
    )
}
_NOT_REPORTED = ("key_pairs",)  # Nova says 0, since they are counted for each user


def read(store: LiveStore, service: str) -> Obj:
    """`limits` by name, with -1 for none, and `used` for those that the service reports."""
    kind, suffix = METERS[service]
    if is_unknown(store.project_id):  # Nova shows the defaults only for a project that exists
        reply = store.details(kind, {"id": store.login.project_id or ""})
    else:
        reply = store.read(kind, f"{kind.path}/{path_segment(store.project_id)}{suffix}")
        reply = reply.get(kind.envelope, {}) if kind.envelope else reply
    if not (reply and isinstance(reply, dict)):
        raise CloudError(f"the reply of {service} holds no quota")
    detailed = {name: one for name, one in reply.items() if isinstance(one, dict) and name not in _NOT_REPORTED}
    return {
        "limits": limits_in(reply),
        "used": {
            name: (one.get("in_use") or one.get("used") or 0) + (one.get("reserved") or 0)
            for name, one in detailed.items()
        },
    }


def limits_in(reply: Obj) -> dict[str, int]:
    limits: dict[str, Any] = {name: one.get("limit") if isinstance(one, dict) else one for name, one in reply.items()}
    return {name: limit for name, limit in limits.items() if isinstance(limit, int)}


def count(store: LiveStore, quota: Quota) -> int:
    """The use of a quota that `read` has none for."""
    if quota.name == "key_pairs":
        return len(store.list_all(nova.KEYPAIR, {}))
    if is_unknown(store.project_id) or is_unknown(quota.scope):
        return 0
    if quota.service == cinder.VOLUME.service.name:  # it reports every volume type, except one that is only planned
        return 0
    if quota.name == "zones":
        return len(store.list_all(designate.ZONE, {}))
    if quota.service == designate.DESIGNATE.name:
        recordsets = store.list_all(designate.RECORDSET, {"zone_id": quota.scope})
        own = (one for one in recordsets if designate.RECORDSET.keeper(one) is Keeper.USER)
        return len(recordsets) if quota.name == "zone_recordsets" else sum(len(one["records"]) for one in own)
    # One list shows its objects' children too.
    kind, children = {
        "load_balancer": (octavia.LOAD_BALANCER, None),
        "listener": (octavia.LISTENER, None),
        "pool": (octavia.POOL, None),
        "member": (octavia.POOL, "members"),
        "health_monitor": (octavia.HEALTH_MONITOR, None),
        "l7policy": (octavia.L7_POLICY, None),
        "l7rule": (octavia.L7_POLICY, "rules"),
    }.get(quota.name, (None, None))
    if kind is None:
        raise CloudError(f"it does not report the use of {quota.name}")
    return sum(len(obj[children]) if children else 1 for obj in store.list_all(kind, {}))
