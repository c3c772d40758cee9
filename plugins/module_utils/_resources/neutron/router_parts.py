"""Which interfaces go with a set's router: those in the set's own subnets, and those that its entry states."""

from __future__ import annotations

from typing import Any

from ..._schema.fallout import Affected, Fate
from ..._schema.fields import OMITTED, Labeller, Setting
from ..._schema.marks import InDescription, InTags, part_mark_of
from ..._schema.plan import Change
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron
from ..._services.kind import Obj
from .router_interface import interfaces_of, is_bare, subnet_of


class _PartMarks(Setting):
    """Its value is the ports of the stated interfaces that still lack their mark. A plan shows it as `set`."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return OMITTED if context.task.set_name is None or context.task.is_kept else wanted

    def show(self, value: Any, label: Labeller) -> Any:
        return "without its interfaces" if value else "with its interfaces"


def _mark(router: Resource, live: Obj, changes: list[Change]) -> None:
    description = InDescription().with_marks("", router.part_mark(live))
    for port in filter(None, (router.store.get(neutron.PORT, {"id": one}) for one in changes[0].before)):
        router.store.update(neutron.PORT, port, {"description": description})


MARKS = _PartMarks(name="set", wire="_unmarked_ports", update=_mark, after_creation=True)


def unmarked_ports(router: Resource, interfaces: list[Obj]) -> list[str]:
    """Neutron's own port in one of the set's subnets needs no mark. A port that somebody has named gets none."""
    unsure = (one for one in interfaces if not (_joins_a_member(router, one) and _has_the_gateway(router, one)))
    ports = (router.store.get(neutron.PORT, {"id": one["port_id"]}) for one in unsure)
    return [port["id"] for port in ports if port and is_bare(port) and not part_mark_of(port)]


def fallout(router: Resource, live: Obj) -> list[Affected]:
    def is_its_own(interface: Obj) -> bool:
        if _joins_a_member(router, interface):
            return True
        mark = part_mark_of(router.lookup.by_id(neutron.PORT, interface["port_id"]) or {})
        return mark is not None and mark.owner_id == live["id"]

    whole = router.kind.key(live["id"])
    return [
        Affected(neutron.ROUTER_INTERFACE, one, Fate.DELETED, part_of=whole if is_its_own(one) else None)
        for one in interfaces_of(router, live["id"])
    ]


def _joins_a_member(router: Resource, interface: Obj) -> bool:
    return InTags().sets_of(subnet_of(router, interface).get("tags"), interface["subnet_id"]) == [router.task.set_name]


def _has_the_gateway(router: Resource, interface: Obj) -> bool:
    return bool(interface["ip_address"] == subnet_of(router, interface).get("gateway_ip"))
