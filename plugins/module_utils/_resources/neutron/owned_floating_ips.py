"""The floating IPs that a set's server or load balancer has allocated for itself. They go with it."""

from __future__ import annotations

from ..._schema.fallout import Affected, Fate, Subject
from ..._schema.marks import InDescription, part_mark_of
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Obj
from ..._store.unknown import placeholder

KIND = neutron.FLOATING_IP
DETACHED = {"port_id": None, "fixed_ip_address": None, "router_id": None}


def allocate(owner: Resource, live: Obj, body: Obj) -> None:
    if marks := owner.part_mark(live):
        body = {**body, "description": InDescription().with_marks("", marks)}
    address = body.get("floating_ip_address") or placeholder()
    made = owner.store.create(KIND, body, lambda: {"floating_ip_address": address, "name": address})
    if owner.task.set_name:
        owner.added.append(subject_of(made))


def going_with(owner: Resource, live: Obj, attached: list[Obj], *, all_attached: bool) -> list[Obj]:
    """In a set, those that it allocated, unless they now lead elsewhere. `all_attached`: the task asks for all."""
    going = []
    if owner.task.set_name and owner.is_absent and owner.store.offers(KIND, "router"):
        marked = ((ip, part_mark_of(ip)) for ip in (*attached, *owner.store.list_all(KIND, {"port_id": None})))
        going = [ip for ip, mark in marked if mark and mark.owner_id == live["id"]]
    return list({ip["id"]: ip for ip in (*going, *(attached if all_attached else ()))}.values())


def fallout(owner: Resource, live: Obj, attached: list[Obj], released: list[Obj]) -> list[Affected]:
    """`attached` lose their port. `released` go, because they are the owner's parts or because the task says so."""
    whole = owner.kind.key(live["id"])
    return [
        *(Affected(KIND, ip, Fate.DELETED, part_of=whole) for ip in released),
        *(
            Affected(
                KIND,
                ip,
                Fate.CUT_OFF,
                DETACHED,
                needs_no_mark=True,
                words=f"the floating IP {ip['floating_ip_address']}",
            )
            for ip in attached
        ),
    ]


def release(owner: Resource, floating_ips: list[Obj]) -> None:
    """Before the owner's own deletion, after which a rerun might not find them."""
    for ip in floating_ips:
        owner.store.delete(KIND, ip)
        owner.removed.append(subject_of(ip))


def subject_of(floating_ip: Obj) -> Subject:
    return Subject("floating_ip", floating_ip["floating_ip_address"], floating_ip["id"])
