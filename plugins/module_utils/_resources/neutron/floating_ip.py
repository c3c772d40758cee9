"""A Neutron floating IP."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Description, Setting, Text, updates
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._services import neutron, nova
from ..._services.kind import Obj, Visibility
from ..._services.spare_addresses import ONLY_IF_SPARE, is_spare
from ..._store.lookup import NotFound
from ..._store.unknown import UNKNOWN, is_unknown, placeholder
from ..common import NEUTRON_OUTPUTS, neutron_tags
from . import floating_ip_choice
from .port_facts import may_be_ipv4

FLOATING_IP_OUTPUTS = (
    *NEUTRON_OUTPUTS,
    *common_outputs("status tags if_match"),
    Output("dns_domain", str, "Its DNS domain."),
    Output("dns_name", str, "Its host name."),
    Output("fixed_ip_address", str, "The address that it leads to."),
    Output("floating_ip_address", str, "The floating address."),
    Output("floating_network_id", str, "Its external network."),
    Output("name", str, "The same as C(floating_ip_address).", wire="floating_ip_address"),
    Output("port_details", dict, "Details of its port."),
    Output("port_forwardings", list, "The ports that it forwards."),
    Output("port_id", str, "Its port."),
    Output("qos_policy_id", str, "Its QoS policy."),
    Output("router_id", str, "The router that carries it."),
    Output("subnet_id", str, "Its subnet."),
)


@dataclass(eq=False, repr=False, kw_only=True)
class _Destination(Reference):
    """Where the floating IP leads. One that leads nowhere agrees with any, so that it can still be released."""

    on_empty: Empty | None = Empty.REFUSED
    instead_of_empty: str = "To detach a floating IP, set state: absent."

    def agrees(self, wanted: Any, obj: Obj) -> bool:
        return not obj["port_id"] or super().agrees(wanted, obj)

    def predict(self, after: Any) -> Obj:
        return {self.wire: after} if after else {"port_id": None, "fixed_ip_address": None, "router_id": None}


class _FixedAddress(Text):
    def agrees(self, wanted: Any, obj: Obj) -> bool:
        return not obj["port_id"] or super().agrees(wanted, obj)


def _not_those_of_vips(resource: FloatingIp) -> list[Obj]:
    """A load balancer's task states those."""
    found = []
    for obj in resource.store.list_all(resource.kind, {}):
        port = obj["port_id"] and resource.lookup.by_id(neutron.PORT, obj["port_id"])
        if not (port and neutron.is_made_for_a_vip(port)):
            found.append(obj)
    return found


def _found_without_its_address(resource: FloatingIp, values: Values, obj: Obj) -> Values:
    """Only an administrator may choose the address, so it is stated only where nothing else finds the floating IP."""
    port = obj["port_id"] and resource.lookup.by_id(neutron.PORT, obj["port_id"])
    values = dict(values)
    if not port:
        namesakes = resource.lookup.listed(resource.kind, "description", obj["description"], Visibility.OWN)
        if values.get(resource.description) and len(namesakes) == 1 and not obj.get("port_forwardings"):
            del values[resource.floating_ip_address]
        return values
    del values[resource.floating_ip_address]
    ports = [port]
    if port["device_owner"].startswith("compute:") and not port["name"]:
        del values[resource.port]
        values.update({resource.server: port["device_id"], resource.nat_destination: port["network_id"]})
        on_the_server = resource.lookup.listed(neutron.PORT, "device_id", port["device_id"])
        ports = [one for one in on_the_server if one["network_id"] == port["network_id"]]
    if sum(":" not in address["ip_address"] for one in ports for address in one["fixed_ips"]) == 1:
        del values[resource.fixed_address]
    return values


class FloatingIp(Resource):
    """Manage a Neutron floating IP

    It has no name. The task finds it by O(floating_ip_address), or else by the port that O(port), O(server) or
    O(fixed_address) names, or else by O(description). With only O(network), it is the project's one floating IP there.

    O(state=absent) takes it off its port. Only with O(purge=true) does the project give up the address.
    """

    kind = neutron.FLOATING_IP
    comes_after = (neutron.ROUTER, neutron.ROUTER_INTERFACE)
    holds_data = True  # the address cannot be had again
    outputs = FLOATING_IP_OUTPUTS
    export = Export(objects=_not_those_of_vips, tidy=_found_without_its_address)

    floating_ip_address = Text(
        "The floating address. Most clouds let only an administrator choose a new one.",
        spellings.ip_address,
        aliases=["address"],
        immutable=True,
        identifies=True,
        on_empty=Empty.OMITTED,
        group="address",
    )
    network = Reference(
        "The name or id of the external network. Creation needs it if the cloud has several and none is the default.",
        neutron.NETWORK,
        wire="floating_network_id",
        aliases=["pool"],
        immutable=True,
        identifies=True,
        on_empty=Empty.OMITTED,
        group="address",
        on_delete=OnDelete.BLOCK,
        blocks=lambda network: bool(network.get("router:external")),
    )
    subnet = Reference(
        "The name or id of the external subnet to take the address from.",
        neutron.SUBNET,
        aliases=["subnet_id"],
        within=network,
        creation_only=True,
    )
    nat_destination = _Destination(
        "The name or id of the network of the port, for a server with several.",
        neutron.NETWORK,
        wire="_fixed_network_id",
        aliases=["fixed_network", "internal_network"],
        identifies=True,
    )
    server = _Destination(
        "The name or id of the server that it leads to.", nova.SERVER, wire="_server_id", identifies=True
    )
    port = _Destination(
        "The name or id of the port that it leads to.",
        neutron.PORT,
        aliases=["port_id"],
        within=nat_destination,
        identifies=True,
        on_delete=OnDelete.UNLINK,
    )
    fixed_address = _FixedAddress(
        "The address that it leads to, for a port or server with several.",
        spellings.ip_address,
        wire="fixed_ip_address",
        aliases=["fixed_ip_address", "fixed_ip"],
        identifies=True,
        on_empty=Empty.OMITTED,
    )
    description = Description()
    tags = neutron_tags()
    allow_move = Control("Whether it may be taken from another port.")
    reuse = Control(
        "Give the port a floating IP that the project already has, if one has no port, forwarding, description or tag."
    )
    purge = Control("With O(state=absent), release the address.")

    qos_policy_id = Setting()
    dns_name = Setting()
    dns_domain = Setting()

    found_by = ((floating_ip_address,), (port,), (server,), (fixed_address,), (description,), (network,))
    exclusive = ((server, port),)
    info = Info(
        "floating_ips",
        by=[
            floating_ip_address,
            description,
            Reference("", neutron.NETWORK, name="floating_network", wire="floating_network_id", aliases=["network"]),
            Reference("", neutron.PORT, name="port", wire="port_id"),
            Reference("", neutron.ROUTER, name="router", wire="router_id"),
            Text("", spellings.ip_address, name="fixed_ip_address"),
            Text("", spellings.OneOf("ACTIVE", "DOWN", "ERROR"), name="status"),
        ],
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if cls.nat_destination in wanted and not wanted.keys() & {cls.server, cls.port, cls.fixed_address}:
            raise Failure("The option nat_destination needs server, port or fixed_address.")
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        wanted, store = self.wanted, self.store
        if address := wanted.get(self.floating_ip_address):
            return store.list_all(self.kind, {"floating_ip_address": address})
        if self._has_destination() and (found := self._at_the_destination()):
            return found
        if description := wanted.get(self.description):
            # A run that was cut off leaves the set's mark in the description.
            marked = [self.description.with_interim_mark(description, self.task.set_name)] if self.task.set_name else []
            found = [ip for text in (description, *marked) for ip in store.list_all(self.kind, {"description": text})]
            if found or not self._has_destination():
                return found
        if self._has_destination():
            return self._spare_for_a_set()
        if self.is_absent:
            raise Failure("To remove a floating IP, give floating_ip_address, port, server, description or id.")
        return store.list_all(self.kind, {"floating_network_id": self.required(self.network)["id"]})

    def enrich(self, obj: Obj) -> Obj:
        if not self.wanted.keys() & {self.server, self.nat_destination}:
            return obj
        if not obj["port_id"]:
            return {**obj, "_server_id": None, "_fixed_network_id": None}
        port = self.lookup.by_id(neutron.PORT, obj["port_id"])
        ends = {"_server_id": port["device_id"] or None, "_fixed_network_id": port["network_id"]} if port else {}
        return {"_server_id": None, "_fixed_network_id": None, **obj, **ends}

    def check(self, plan: Plan) -> None:
        if plan.live and self._is_redirected(plan):
            self._refuse_taking(plan.live, self._destination(plan.live))

    def foresee(self, plan: Plan) -> None:
        if self._is_redirected(plan):
            subnet = self.lookup.by_id(neutron.SUBNET, self._destination(plan.live or {})["_subnet_id"])
            # The router of another project's subnet may be out of sight.
            if subnet and not self.store.is_foreign(neutron.SUBNET, subnet) and not self._is_routed(subnet["id"]):
                raise NotFound(
                    f"No router joins {neutron.SUBNET.describe(subnet)} to an external network.", neutron.ROUTER
                )

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        body = {**body, "floating_network_id": body.get("floating_network_id") or self._external_network_id()}
        if not self._has_destination():
            return body
        return {**body, **self._destination({}), neutron.REUSE: self._may_reuse() and not self.task.set_name}

    def predict(self, obj: Obj) -> Obj:
        if "id" in obj:
            return {}
        address = obj.get("floating_ip_address") or placeholder()
        return {"floating_ip_address": address, "name": address, **({} if obj.get("port_id") else {"router_id": None})}

    def attached_to(self, live: Obj) -> list[str]:
        return [f"port {live['port_id']}"] if live["port_id"] else []

    def fallout(self, live: Obj) -> list[Affected]:
        port = self.task.set_name and live["port_id"] and self.lookup.by_id(neutron.PORT, live["port_id"])
        is_a_servers = port and port["device_owner"].startswith("compute:")
        return [Affected(nova.SERVER, {"id": port["device_id"]}, Fate.SERVED)] if port and is_a_servers else []

    def instead_of_deleting(self, live: Obj) -> Values | None:
        if self.task.is_leftover or self.wanted.get(self.purge, True):
            return None
        # Without `purge`, only detach it. In a set, remove its mark too: an entry that finds it by its port will not
        # find it again, so the next run would prune it.
        return self.marked({self.port: None}, None, live) if self.task.set_name else {self.port: None}

    def title(self, obj: Obj) -> str:
        """The same before and after the address is known."""
        for field in (self.floating_ip_address, self.server, self.port, self.fixed_address, self.description):
            if typed := self.wanted.get(field):
                return (
                    self.lookup.label(field.to, obj[field.wire])
                    if isinstance(field, Reference) and obj.get(field.wire)
                    else typed
                )
        if self.wanted:
            return obj.get("floating_ip_address") or ""
        port = obj.get("port_id") and self.lookup.by_id(neutron.PORT, obj["port_id"])
        if port and port["device_owner"].startswith("compute:") and not port["name"]:
            return self.lookup.label(nova.SERVER, port["device_id"])
        description = self.description.mark_format.without_marks(obj.get("description"))
        return (port and port["name"]) or description or obj.get("floating_ip_address") or ""

    @updates(nat_destination, server, port, fixed_address)
    def _redirect(self, live: Obj, changes: list[Change]) -> Obj | None:
        if self.is_absent:
            return self.store.update(self.kind, live, {"port_id": None})
        destination = self._destination(live)
        self._refuse_taking(live, destination)  # again, since another may have been faster
        fields = {key: destination[key] for key in ("port_id", "fixed_ip_address")}
        if not (self._may_reuse() and not self.given_id and is_spare(live)):
            return self.store.update(self.kind, live, fields)
        if taken := self.store.update(self.kind, live, {**fields, ONLY_IF_SPARE: True}):
            return taken
        raise Failure(f"Another run has just taken the floating IP {live['floating_ip_address']}. Run the task again.")

    def _may_reuse(self) -> bool:
        return self.wanted[self.reuse] and not any(map(self.wanted.get, (self.floating_ip_address, self.subnet)))

    def _spare_for_a_set(self) -> list[Obj]:
        """A set picks the spare now, so that its plan names it. An ordinary task picks as it writes, under a lock."""
        if not (self.task.set_name and self._may_reuse()) or self.is_absent:
            return []
        network = self.given(self.network)
        return floating_ip_choice.spares(self.store, network["id"] if network else self._external_network_id())[:1]

    def _has_destination(self) -> bool:
        return bool(self.wanted.keys() & {self.server, self.port, self.fixed_address})

    def _is_redirected(self, plan: Plan) -> bool:
        return any(map(plan.change_of, (self.nat_destination, self.server, self.port, self.fixed_address)))

    def _refuse_taking(self, live: Obj, destination: Obj) -> None:
        port = live["port_id"] not in (None, destination["port_id"]) and live["port_id"]
        if port and not self.wanted[self.allow_move]:
            raise Failure(
                f"The floating IP {live['floating_ip_address']} is in use by port {port}. "
                "Set allow_move: true to take it from there."
            )

    def _ports(self) -> list[Obj]:
        """Those that the task may mean."""
        if port := self.given(self.port):
            return [port]
        if server := self.given(self.server):
            ports = self.lookup.listed(neutron.PORT, "device_id", server["id"])
        else:
            ports = self.lookup.listed(neutron.PORT, "ip_address", self.wanted[self.fixed_address], Visibility.OWN)
        network = self.given(self.nat_destination)
        for port in ports:
            self.lookup.remember(neutron.PORT, port)
        return [port for port in ports if not network or port["network_id"] == network["id"]]

    def _at_the_destination(self) -> list[Obj]:
        """A port can have one for each of its addresses and each external network."""
        port_id = self.wanted.get(self.port) or ""
        try:
            port_ids = [port_id] if neutron.PORT.is_id(port_id) else [port["id"] for port in self._ports()]
        except NotFound:
            if self.is_absent:
                return []  # its description may still find it
            raise
        narrowing = [field for field in (self.network, self.fixed_address) if field in self.wanted]
        return [
            obj
            for port_id in port_ids
            for obj in self.store.list_all(self.kind, {"port_id": port_id})
            if all(field.agrees(field.resolve(self.wanted[field], self, obj), obj) for field in narrowing)
        ]

    def _destination(self, live: Obj) -> Obj:
        fixed, server = self.wanted.get(self.fixed_address), self.given(self.server)
        choices = [
            {"port_id": port["id"], "fixed_ip_address": fixed or one["ip_address"], "_subnet_id": one["subnet_id"]}
            for port in self._ports()
            for one in port["fixed_ips"]
            if may_be_ipv4(self.lookup, one, fixed)
        ]
        if not choices and server and is_unknown(server["id"]):
            return {"port_id": UNKNOWN, "fixed_ip_address": fixed or UNKNOWN, "_subnet_id": UNKNOWN}
        if len(choices) > 1:
            choices = [one for one in choices if fixed and one["port_id"] == live.get("port_id")] or choices
            choices = [one for one in choices if self._is_routed(one["_subnet_id"])] or choices
        if len(choices) == 1:
            return choices[0]
        given = (self.server, self.port, self.nat_destination, self.fixed_address)
        place = " and ".join(f'{field.name} "{self.wanted[field]}"' for field in given if field in self.wanted)
        if not choices:
            raise NotFound(f"No port with an IPv4 address matches {place}.")
        listed = ", ".join(sorted(one["fixed_ip_address"] for one in choices))
        raise Failure(f"Several addresses match {place} ({listed}): give fixed_address, nat_destination or port.")

    def _is_routed(self, subnet_id: str) -> bool:
        return bool(self.lookup.listed(neutron.ROUTER_INTERFACE, "subnet_id", subnet_id))

    def _external_network_id(self) -> str:
        if subnet := self.given(self.subnet):
            return subnet["network_id"]
        networks = self.lookup.listed(neutron.NETWORK, "router:external", True)
        chosen = [network for network in networks if network["is_default"]] or networks
        if len(chosen) != 1:
            raise Failure(f"The cloud has {len(networks)} external networks, so give network.")
        return chosen[0]["id"]
