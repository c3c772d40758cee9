"""A server's security groups. They belong to its ports, each of which may have others."""

from __future__ import annotations

import contextlib
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import UNREPORTED, Labeller, PredictedByItsStep
from ..._schema.plan import Change
from ..._schema.reference_fields import ReferenceSet
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron, nova
from ..._services.kind import Obj
from ..._store.lookup import NotFound
from ..._store.unknown import is_unknown
from .interfaces import Nics, attach, ports_of, secured_ports

UNLISTED_DEFAULT = "_unlisted_default_group"  # in a server: see `unlisted_default`


class _ByPort(list[Obj]):
    """For each port that can have groups: its `id`, its `title` for a plan, and its `groups`."""


class SecurityGroups(PredictedByItsStep, ReferenceSet):
    """The groups of all ports together. A change leaves each port those of its groups that are still listed."""

    def read(self, obj: Obj) -> Any:
        return sorted({group for port in _ports_to_be(obj) for group in port["security_groups"]})

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return super().resolve(wanted, context, live and {self.wire: self.read(live)})

    def current(self, wanted: Any, obj: Obj) -> Any:
        return _ByPort(
            {"id": port["id"], "title": _title(port), "groups": sorted(port["security_groups"])}
            for port in _ports_to_be(obj)
        )

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        if not isinstance(current, _ByPort):
            return wanted
        listed = set(wanted)
        missing = listed - set(self.read(obj))

        def after(groups: list[str]) -> set[str]:
            return listed if groups == [obj.get(UNLISTED_DEFAULT)] else (listed & set(groups)) | missing

        return _ByPort({**port, "groups": sorted(after(port["groups"]))} for port in current)

    def key(self, value: Any) -> Any:
        return list(value) if isinstance(value, _ByPort) else super().key(value)

    def portable(self, obj: Obj) -> Any:
        sets = {frozenset(port["security_groups"]) for port in secured_ports(obj)}
        return sorted(sets.pop()) if len(sets) == 1 else UNREPORTED

    def show(self, value: Any, label: Labeller) -> Any:
        if not isinstance(value, _ByPort):
            return super().show(value, label)
        shown = {port["title"]: self.show(port["groups"], label) for port in value}
        return shown if len(shown) > 1 else next(iter(shown.values()), [])

    def attach_with_groups(self, resource: Resource, server: Obj, item: Obj) -> None:
        """Nova takes no groups for a port that it makes now. Those that the server lacks follow in their own step."""
        is_stated = self in resource.wanted and "network_id" in item
        listed = self.resolve(resource.wanted[self], resource, server) if is_stated else []
        groups = [group for group in self.read(server) if group in listed] if _ports_to_be(server) else listed
        if not is_stated or (_ports_to_be(server) and not groups):
            attach(resource, server, item)
            return
        before = {port["id"] for port in ports_of(resource, server)}
        attach(resource, server, item)
        for port in ports_of(resource, server):
            if port["id"] not in before and _is_secured(port):
                resource.store.update(neutron.PORT, port, {"security_groups": groups})

    def unlisted_default(self, context: Context, server: Obj) -> str | None:
        """Neutron gives a port the group "default" where nobody chose one. Such a port gets all that the task lists."""
        with contextlib.suppress(NotFound):  # it is reported when the task is compared
            listed = self.resolve(context.wanted[self], context, server)
            sole = (port["security_groups"][0] for port in _ports_to_be(server) if len(port["security_groups"]) == 1)
            for group in (group for group in sole if group not in listed):
                found = context.lookup.by_id(self.to, group)
                if found["name"] == "default" if found else is_unknown(group):
                    return str(group)
        return None


def with_ports_to_be(resource: Resource, server: Obj, nics: Nics) -> Obj:
    """The groups are compared on the ports that `nics` leaves the server with, so that a plan shows what they lose."""
    ports = server[nova.PORTS]
    with contextlib.suppress(NotFound):  # it is reported when the task is compared
        if nics in resource.wanted:
            items = nics.target(nics.resolve(resource.wanted[nics], resource, server), nics.read(server), server)
            ports = list(filter(None, (item.get(nova.ITS_PORT) or _port_of(resource, item) for item in items)))
    return {**server, "_ports_to_be": ports}


def _ports_to_be(server: Obj) -> list[Obj]:
    return secured_ports({nova.PORTS: server["_ports_to_be"]} if "_ports_to_be" in server else server)


def _title(port: Obj) -> str:
    address = next((item["ip_address"] for item in port["fixed_ips"]), None)
    return " ".join(filter(None, ["port", port["name"], address, f"({port['id']})"]))


def write(resource: Resource, server: Obj, changes: list[Change]) -> None:
    groups = {port["id"]: port["groups"] for port in changes[0].after}
    for port in secured_ports(server):
        if sorted(port["security_groups"]) != groups.get(port["id"], sorted(port["security_groups"])):
            resource.store.update(neutron.PORT, port, {"security_groups": groups[port["id"]]})


def can_be_sent_at_boot(resource: Resource, items: list[Obj]) -> bool:
    """Nova fails the build if any network lacks port security, even that of a port which exists already."""
    networks = (_port_of(resource, item).get("network_id") or item.get("network_id") for item in items)
    return all(_is_secured(resource.lookup.by_id(neutron.NETWORK, one)) for one in networks if one)


def has_other_groups(resource: Resource, item: Obj, groups: list[str]) -> bool:
    port = _port_of(resource, item)
    return bool(port) and _is_secured(port) and set(port["security_groups"]) != set(groups)


def refuse_if_none_applies(resource: Resource, items: list[Obj]) -> None:
    def holder(item: Obj) -> Obj | None:
        return (
            _port_of(resource, item)
            if "port_id" in item
            else resource.lookup.by_id(neutron.NETWORK, item["network_id"])
        )

    if items and not any(_is_secured(holder(item)) for item in items):
        raise Failure(
            "None of the server's interfaces has port security, so security_groups would filter nothing. "
            "Omit that option, or give a port that has port security."
        )


def _port_of(resource: Resource, item: Obj) -> Obj:
    return ("port_id" in item and resource.lookup.by_id(neutron.PORT, item["port_id"])) or {}


def _is_secured(port_or_network: Obj | None) -> bool:
    return (port_or_network or {}).get("port_security_enabled") is not False
