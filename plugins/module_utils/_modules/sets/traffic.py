"""The pool members that lead to a server, and how a roll pauses them.

A paused member has the memo `paused` as a tag, with the text `<set>:<digest of the server's name>:<stage>`. It is sent
in the request that disables the member, so a member that somebody else has disabled never has it.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from ..._cloud.errors import Failure, doing
from ..._cloud.run_folder import digest
from ..._cloud.waiting import TimedOut
from ..._schema import spellings
from ..._schema.fallout import Subject
from ..._schema.marks import InTags
from ..._services import neutron, octavia
from ..._services.kind import Obj, Phase, Visibility
from ..._store.live import LiveStore, Stale
from .entries import TheSet

KIND = octavia.MEMBER
_TAGS = InTags()


class Stage(Enum):
    OUT = "out"
    WAS_ONLINE = "out-was-online"  # and must be so again
    RETURNING = "returning"  # enabled, and not yet online


@dataclass(frozen=True)
class Pause:
    set_name: str
    server: str  # see `server_key`
    stage: Stage


def server_key(name: str) -> str:
    """By name, since a replacement has another id, and may have another address."""
    return digest(name.strip())[:12]


def pause_of(member: Obj, *set_names: str) -> Pause | None:
    parts = (_TAGS.memo_in(member.get("tags"), octavia.PAUSED) or "").split(":")
    stage = next((stage for stage in Stage if stage.value == parts[-1]), None)
    return Pause(parts[0], parts[1], stage) if stage and len(parts) == 3 and parts[0] in set_names else None


def subject_of(member: Obj) -> Subject:
    return Subject("lb_member", member["name"] or f"{member['address']} port {member['protocol_port']}", member["id"])


def all_members(store: LiveStore) -> list[Obj]:
    pools = (pool for pool in store.list_if_offered(octavia.POOL, {}) if pool["members"])
    members = (member for pool in pools for member in store.list_all(KIND, {"pool_id": pool["id"]}))
    return [member for member in members if KIND.phase(member) is not Phase.DELETING]


def leading_to(store: LiveStore, server: Obj, members: list[Obj]) -> list[Obj]:
    ports = store.list_all(neutron.PORT, {"device_id": server["id"]}, Visibility.VISIBLE) if members else []
    subnets = {fixed["ip_address"]: fixed["subnet_id"] for port in ports for fixed in port["fixed_ips"]}
    floating = {
        ip["floating_ip_address"]
        for port in ports
        for ip in store.list_if_offered(neutron.FLOATING_IP, {"port_id": port["id"]})
    }

    def leads_here(member: Obj) -> bool:
        address = spellings.comparable(spellings.ip_address, member["address"])
        return address in floating or (address in subnets and _reaches(store, member, address, subnets[address]))

    return list(filter(leads_here, members))


def _reaches(store: LiveStore, member: Obj, address: str, subnet_id: str) -> bool:
    """Staging and production may use the same addresses, in networks of their own."""
    start = member.get("subnet_id") or _vip_subnet_of(store, member)
    ports = [] if start == subnet_id else store.list_all(neutron.PORT, {"ip_address": address})
    others = {one["subnet_id"] for port in ports for one in port["fixed_ips"] if one["ip_address"] == address}
    if not (others := others - {subnet_id}) or start is None:
        return True

    def routers(subnet: str) -> set[str]:
        return {leg["router_id"] for leg in store.list_all(neutron.ROUTER_INTERFACE, {"subnet_id": subnet})}

    near = routers(start)
    return start not in others and bool(near & routers(subnet_id) or not any(near & routers(one) for one in others))


def _vip_subnet_of(store: LiveStore, member: Obj) -> str | None:
    pool = store.get(octavia.POOL, {"id": member["pool_id"]})
    balancer = pool and store.get(octavia.LOAD_BALANCER, {"id": pool["loadbalancer_id"]})
    return balancer["vip_subnet_id"] if balancer else None


def take_out(store: LiveStore, member: Obj, the_set: TheSet, server_name: str) -> None:
    earlier = pause_of(member, the_set.name, *the_set.take_from)
    was_online = member.get("operating_status") == "ONLINE" or (earlier and earlier.stage is not Stage.OUT)
    stage = Stage.WAS_ONLINE if was_online else Stage.OUT
    with doing(f"disable {KIND.describe(member)}"):
        store.require(KIND, "2.5", "Taking a member out of its pool for a roll")
        _write(store, member, Pause(the_set.name, server_key(server_name), stage), is_enabled=False)


def put_back(store: LiveStore, members: list[Obj], the_set: TheSet, *, awaits_health: bool) -> None:
    """The tag stays until the member is online, so that the next run too waits for it, and disrupts no other server."""
    returning = []
    for member in filter(None, (store.get(KIND, one) for one in members)):
        if not (pause := pause_of(member, the_set.name, *the_set.take_from)):
            continue
        is_enabled = member["admin_state_up"] or pause.stage is not Stage.RETURNING
        is_awaited = awaits_health and is_enabled and pause.stage is not Stage.OUT
        after = Pause(the_set.name, pause.server, Stage.RETURNING) if is_awaited else None
        with doing(f"enable {KIND.describe(member)}"):
            member = member if after == pause else _write(store, member, after, is_enabled=is_enabled)
        returning += [member] if is_awaited else []
    for member in returning:
        if current := _await_health(store, member):
            with doing(f"take the roll's tag off {KIND.describe(member)}"):
                _write(store, current, None, is_enabled=current["admin_state_up"])


def _await_health(store: LiveStore, member: Obj) -> Obj | None:
    wait = store.wait(f"{KIND.describe(member)} to be ONLINE again")
    while (current := store.get(KIND, member)) and current["admin_state_up"]:
        if current["operating_status"] in ("ONLINE", "NO_MONITOR"):  # the same run may have removed the monitor
            break
        try:
            wait.pause(current["operating_status"])
        except TimedOut as error:
            raise Failure(
                f"{error} If only a later play makes the server healthy, set wait_for_health: false."
            ) from error
    return current


def _write(store: LiveStore, member: Obj, pause: Pause | None, *, is_enabled: bool) -> Obj:
    text = f"{pause.set_name}:{pause.server}:{pause.stage.value}" if pause else None
    state = {} if is_enabled == member["admin_state_up"] else {"admin_state_up": is_enabled}
    while True:
        try:
            store.update(KIND, member, {**state, "tags": _TAGS.with_memo(member["tags"], octavia.PAUSED, text)})
            return store.await_outcome(KIND, member, is_current=False)
        except Stale:  # somebody else has just changed it
            member = store.await_outcome(KIND, member, is_current=False)
