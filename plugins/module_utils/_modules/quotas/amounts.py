"""What each object counts against its service's quotas. A number that only the real run knows counts as nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._services import cinder, designate, manila, neutron, neutron_addresses, neutron_policies, nova, octavia
from ..._services.kind import Keeper, Kind, Obj
from ..._store.unknown import holds_unknown, is_planned_id, is_unknown
from .peaks import Quota

Read = Callable[[Kind, str], "Obj | None"]  # another object, by its id
Children = Callable[[Kind, str], list[Obj]]  # those whose value under this key is the object's id
Amounts = dict[Quota, int]

GROUPS, RULES = Quota("Neutron", "security_group"), Quota("Neutron", "security_group_rule")
RULES_OF_THE_DEFAULT_GROUP = 4
GROUP_MEMBERS = Quota("Nova", "server_group_members")
# Neutron makes the group `default` along with a project's first of these.
BRING_THE_DEFAULT_GROUP = {Quota("Neutron", name) for name in ("network", "port", "security_group")}


def _server(obj: Obj, _read: Read) -> Obj:
    return {"instances": 1, "cores": obj["flavor"].get("vcpus"), "ram": obj["flavor"].get("ram")}


def _of_a_type(amounts: Obj, type_name: Any) -> Obj:
    is_known = type_name and not is_unknown(type_name)
    return {**amounts, **({f"{name}_{type_name}": amount for name, amount in amounts.items()} if is_known else {})}


def _volume(obj: Obj, _read: Read) -> Obj:
    return _of_a_type({"volumes": 1, "gigabytes": obj.get("size")}, obj.get("volume_type"))


def _volume_snapshot(obj: Obj, read: Read) -> Obj:
    volume = read(cinder.VOLUME, obj["volume_id"]) or {}
    return _of_a_type({"snapshots": 1, "gigabytes": obj.get("size")}, volume.get("volume_type"))


def _share(obj: Obj, _read: Read) -> Obj:
    """One of a replicated type is its own first replica."""
    is_replicated = obj.get("replication_type") and not is_unknown(obj["replication_type"])
    replica = {"share_replicas": 1, "replica_gigabytes": obj.get("size")} if is_replicated else {}
    return {"shares": 1, "gigabytes": obj.get("size"), **replica}


def _network(obj: Obj, _read: Read) -> Obj:
    """Neutron keeps each of these two flags as an RBAC policy."""
    return {"network": 1, "rbac_policy": sum(obj.get(flag) is True for flag in ("shared", "router:external"))}


def _one(name: str) -> Callable[[Obj, Read], Obj]:
    return lambda _obj, _read: {name: 1}


_BY_KIND: dict[Kind, Callable[[Obj, Read], Obj]] = {
    nova.SERVER: _server,
    nova.SERVER_GROUP: _one("server_groups"),
    nova.KEYPAIR: _one("key_pairs"),
    cinder.VOLUME: _volume,
    cinder.EXISTING_VOLUME: _volume,
    cinder.VOLUME_SNAPSHOT: _volume_snapshot,
    cinder.VOLUME_BACKUP: lambda obj, _read: {"backups": 1, "backup_gigabytes": obj.get("size")},
    manila.SHARE: _share,
    manila.SHARE_SNAPSHOT: lambda obj, _read: {"snapshots": 1, "snapshot_gigabytes": obj.get("size")},
    manila.SHARE_REPLICA: lambda obj, read: {
        "share_replicas": 1,
        "replica_gigabytes": (read(manila.SHARE, obj["share_id"]) or {}).get("size"),
    },
    manila.SHARE_NETWORK: _one("share_networks"),
    neutron.NETWORK: _network,
    **{
        kind: _one(kind.envelope)
        for kind in (
            *(neutron.SUBNET, neutron.PORT, neutron.ROUTER, neutron.FLOATING_IP, neutron.TRUNK),
            *(neutron.SECURITY_GROUP, neutron.SECURITY_GROUP_RULE),
            *(neutron_addresses.SUBNET_POOL, neutron_policies.RBAC_POLICY),
        )
    },
    octavia.LOAD_BALANCER: _one("load_balancer"),
    octavia.LISTENER: _one("listener"),
    octavia.POOL: _one("pool"),
    octavia.MEMBER: _one("member"),
    octavia.HEALTH_MONITOR: _one("health_monitor"),
    octavia.L7_POLICY: _one("l7policy"),
    octavia.L7_RULE: _one("l7rule"),
    designate.ZONE: _one("zones"),
}


def counts(kind: Kind) -> bool:
    return kind in _BY_KIND or kind in (designate.RECORDSET, nova.EXISTING_SERVER)


def amounts_of(kind: Kind, obj: Obj | None, read: Read) -> Amounts:
    if obj and kind is designate.RECORDSET:
        records = _records_in(obj) if kind.keeper(obj) is Keeper.USER else 0
        return _as_amounts(kind, {"zone_recordsets": 1, "zone_records": records}, obj["zone_id"])
    return _as_amounts(kind, _BY_KIND[kind](obj, read)) if obj and kind in _BY_KIND else {}


def is_checked(kind: Kind, obj: Obj, quota: Quota) -> bool:
    """A service counts, but does not check, some of what it makes by itself."""
    if kind is neutron.PORT:
        return not str(obj.get("device_owner")).startswith("network:")
    return kind not in (neutron.NETWORK, designate.ZONE) or quota.name in ("network", "zones")


def along(kind: Kind, before: Obj | None, after: Obj | None, children: Children) -> Amounts:
    """How the use changes through other objects, which a service makes or changes with this one."""
    if before and after:
        return _as_amounts(kind, _of_the_children(kind, before, after, children))
    if obj := kind is neutron.SECURITY_GROUP and (after or before):
        # A dry run has no objects for a new group's default rules, which have no id either.
        ids = (rule.get("id") for rule in obj["security_group_rules"])
        defaults = sum(is_unknown(one) and not is_planned_id(one) for one in ids)
        return _as_amounts(kind, {"security_group_rule": defaults if after else -defaults})
    is_a_new_zone = kind is designate.ZONE
    return _as_amounts(kind, {"zone_recordsets": 2}, after["id"]) if after and is_a_new_zone else {}  # SOA and NS


def _of_the_children(kind: Kind, before: Obj, after: Obj, children: Children) -> Obj:
    """Replicas grow with their share, and snapshots count under their volume's type."""
    sizes = before.get("size"), after.get("size")
    if kind is manila.SHARE and before.get("has_replicas") and sizes[0] != sizes[1] and not holds_unknown(list(sizes)):
        further = max(len(children(manila.SHARE_REPLICA, "share_id")) - 1, 1)
        return {"replica_gigabytes": further * (after["size"] - before["size"])}
    types = {before.get("volume_type"): -1, after.get("volume_type"): 1}
    if (
        kind not in (cinder.VOLUME, cinder.EXISTING_VOLUME)
        or len(types) == 1
        or not all(one and not is_unknown(one) for one in types)
    ):
        return {}
    snapshots = children(cinder.VOLUME_SNAPSHOT, "volume_id")
    totals = {
        "snapshots": len(snapshots),
        "gigabytes": sum(one["size"] for one in snapshots if not is_unknown(one["size"])),
    }
    return {f"{name}_{type_name}": sign * total for type_name, sign in types.items() for name, total in totals.items()}


def sizes_of(kind: Kind, obj: Obj | None, read: Read, is_gone: Callable[[Kind, str], bool]) -> Amounts:
    """For the limits on one object."""
    sizes: Obj = {}
    if obj and kind in (nova.SERVER, nova.EXISTING_SERVER):
        sizes = {"metadata_items": len(obj.get("metadata") or ())}
        if group := obj.get(nova.GROUP_ID) and is_unknown(obj["id"]) and read(nova.SERVER_GROUP, obj[nova.GROUP_ID]):
            sizes[GROUP_MEMBERS.name] = len({obj["id"], *(one for one in group["members"] if not is_gone(kind, one))})
    elif obj and kind in (cinder.VOLUME, manila.SHARE):
        sizes = {f"per_{kind.envelope}_gigabytes": obj.get("size")}
    elif obj and kind is designate.RECORDSET:
        sizes = {"recordset_records": _records_in(obj)}
    return _as_amounts(kind, sizes)


def places_in_a_group(kind: Kind, before: Obj | None, after: Obj | None) -> Amounts:
    """The place in a server group that a new server takes, or that a deleted one frees."""
    group_id = kind is nova.SERVER and not (before and after) and (after or before or {}).get(nova.GROUP_ID)
    return {GROUP_MEMBERS._replace(scope=group_id): 1 if after else -1} if group_id else {}


def _records_in(recordset: Obj) -> int:
    return len(recordset["records"]) if isinstance(recordset.get("records"), list) else 0


def _as_amounts(kind: Kind, numbers: Obj, scope: str = "") -> Amounts:
    return {Quota(kind.service.name, name, scope): one for name, one in numbers.items() if isinstance(one, int) and one}
