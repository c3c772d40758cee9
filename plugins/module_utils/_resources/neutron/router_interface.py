"""One interface of a Neutron router."""

from __future__ import annotations

import ipaddress
from collections.abc import Sequence

from ..._cloud.errors import Failure
from ..._schema.fallout import Affected, Fate
from ..._schema.marks import InDescription, InTags
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.policies import MarkedOn
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Obj
from ..._store.unknown import holds_unknown, placeholder
from . import addresses

KIND = neutron.ROUTER_INTERFACE


def interfaces_of(resource: Resource, router_id: str) -> list[Obj]:
    return resource.store.list_all(KIND, {"router_id": router_id})


def subnet_of(resource: Resource, interface: Obj) -> Obj:
    """Empty for a subnet that this user cannot see."""
    return resource.lookup.by_id(neutron.SUBNET, interface["subnet_id"]) or {}


def leads_through(route: Obj, subnet: Obj) -> bool:
    return bool(subnet) and not holds_unknown([route, subnet["cidr"]]) and addresses.may_hold(subnet, route["nexthop"])


def refuse_joining(resource: Resource, subnet: Obj, others: Sequence[Obj], *, at_its_gateway: bool) -> None:
    """`others` are the interfaces that the router has beside the new one."""
    described = neutron.SUBNET.describe(subnet)
    if at_its_gateway and not subnet["gateway_ip"]:
        raise Failure(f"The {described} has no gateway address for the router to take.")
    for other in filter(None, (subnet_of(resource, interface) for interface in others)):
        cidrs = (subnet["cidr"], other["cidr"])
        if not holds_unknown(cidrs) and ipaddress.ip_network(cidrs[0]).overlaps(ipaddress.ip_network(cidrs[1])):
            raise Failure(f"The {described} overlaps the router's {neutron.SUBNET.describe(other)}.")
    for taken in resource.store.list_all(KIND, {"subnet_id": subnet["id"]}) if at_its_gateway else ():
        if taken["ip_address"] == subnet["gateway_ip"]:
            raise Failure(f"The gateway address of {described} belongs to router {taken['router_id']}.")


def refuse_leaving(resource: Resource, interfaces: Sequence[Obj], routes: Sequence[Obj]) -> None:
    """Neutron would refuse too, but only after other interfaces and routes have gone."""
    store = resource.store
    for interface in interfaces:
        subnet = subnet_of(resource, interface)
        problem = f"The router cannot leave {neutron.SUBNET.describe(subnet or {'id': interface['subnet_id']})}"
        for route in routes:
            if leads_through(route, subnet):
                raise Failure(f"{problem}: its route to {route['destination']} leads through it.")
        for floating_ip in resource.lookup.listed(neutron.FLOATING_IP, "router_id", interface["router_id"]):
            port = floating_ip["port_id"] and store.get(neutron.PORT, {"id": floating_ip["port_id"]})
            address = {"subnet_id": interface["subnet_id"], "ip_address": floating_ip["fixed_ip_address"]}
            # A VIP's port goes with its load balancer, at a moment that only Octavia knows.
            if port and not neutron.is_made_for_a_vip(port) and address in port["fixed_ips"]:
                raise Failure(f"{problem}: the floating IP {floating_ip['floating_ip_address']} leads there.")


def predicted_interface(resource: Resource, body: Obj) -> Obj:
    subnet = subnet_of(resource, body)
    port = body.get("port_id") and resource.lookup.by_id(neutron.PORT, body["port_id"])
    own = (one["ip_address"] for one in (port or {}).get("fixed_ips", ()) if one["subnet_id"] == body["subnet_id"])
    return {
        "port_id": body.get("port_id") or placeholder(is_id=True),
        "network_id": subnet.get("network_id"),
        "ip_address": next(own, subnet.get("gateway_ip")),
    }


def expect_its_port(resource: Resource, interface: Obj) -> None:
    """Tell a dry run of the port that Neutron has made, or taken over."""
    device = {"device_id": interface["router_id"], "device_owner": "network:router_interface"}
    made = {
        "id": interface["port_id"],
        "name": "",
        "network_id": interface["network_id"],
        "mac_address": placeholder(),
        "security_groups": [],
        "fixed_ips": [{"subnet_id": interface["subnet_id"], "ip_address": interface["ip_address"]}],
    }

    def predict() -> list[tuple[Obj | None, Obj]]:
        port = resource.store.get(neutron.PORT, made)
        return [(port, device if port else {**made, **device})]

    resource.store.expect_along(neutron.PORT, predict)


def remove(resource: Resource, interface: Obj) -> None:
    """Neutron deletes the port with its last subnet."""
    resource.store.delete(KIND, interface)
    port = resource.store.get(neutron.PORT, {"id": interface["port_id"]})
    if port and len(port["fixed_ips"]) == 1:
        resource.store.expect_gone(neutron.PORT, port)


def is_bare(port: Obj) -> bool:
    """Whether the port has nothing that a user would have given it."""
    own = [InDescription().without_marks(port.get("description")), InTags().without_marks(port.get("tags"))]
    return not any([port["name"], *own])


class RouterInterface(Resource):
    """Join a subnet to a Neutron router

    Manages one interface and leaves the router's others alone, so several plays can share a router. The router's own
    task must then omit C(interfaces).

    Neutron deletes an interface's port with it, also one that O(port) named.
    """

    kind = KIND
    takes_id = False
    marked_on = MarkedOn(
        neutron.PORT, "tags", lambda interface: [interface["port_id"]] if interface.get("port_id") else []
    )

    router = Parent("The name or id of the router.", neutron.ROUTER, aliases=["router_id"], on_delete=OnDelete.CASCADE)
    subnet = Parent(
        "The name or id of a subnet, whose gateway address the router takes.",
        neutron.SUBNET,
        aliases=["subnet_id"],
        on_delete=OnDelete.BLOCK,
        required_to_create=False,
    )
    port = Parent(
        "The name or id of a free port, whose address the router takes.",
        neutron.PORT,
        aliases=["port_id"],
        required_to_create=False,
    )

    found_by = ((router, subnet), (router, port))
    exclusive = ((subnet, port),)
    export = None  # the router's task states them
    outputs = (
        Output("id", str, "The ids of its router and its subnet, joined by a slash."),
        Output("ip_address", str, "The router's address in the subnet."),
        Output("network_id", str, "Its network."),
        Output("port_id", str, "Its port."),
        Output("router_id", str, "Its router."),
        Output("subnet_id", str, "Its subnet."),
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        return self.store.list_all(KIND, parents)[:1]  # the subnets of one port come and go together

    def check(self, plan: Plan) -> None:
        body = self.creation_body(plan, {field.wire: plan.after(field) for field in self.fields})
        port = self.given(self.port)
        if port and port["device_id"]:
            raise Failure(f"The {neutron.PORT.describe(port)} is in use by device {port['device_id']}.")
        others = interfaces_of(self, self.required(self.router)["id"])
        if subnet := subnet_of(self, body):
            refuse_joining(self, subnet, others, at_its_gateway=port is None)

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        if port := self.given(self.port):
            if not port["fixed_ips"]:
                raise Failure(f"The {neutron.PORT.describe(port)} has no address.")
            return {**body, "subnet_id": port["fixed_ips"][0]["subnet_id"]}
        return body

    def predict(self, obj: Obj) -> Obj:
        return predicted_interface(self, obj) if "id" not in obj else {}

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        expect_its_port(self, obj)
        return obj

    def fallout(self, live: Obj) -> list[Affected]:
        port = live.get("port_id") and self.lookup.by_id(neutron.PORT, live["port_id"])
        if not port or len(port["fixed_ips"]) > 1:
            return []
        # The port that Neutron makes for a subnet has its gateway address. Any other was there before the interface.
        is_named = self.is_absent and not self.task.is_leftover
        is_its_own = is_bare(port) and (is_named or live["ip_address"] == subnet_of(self, live).get("gateway_ip"))
        return [Affected(neutron.PORT, port, Fate.DELETED, part_of=KIND.key(live["id"]) if is_its_own else None)]

    def delete(self, live: Obj) -> None:
        leaving = self.store.list_all(KIND, {"port_id": live["port_id"]}) if self.port in self.wanted else [live]
        refuse_leaving(self, leaving, self.required(self.router).get("routes", ()))
        for interface in leaving:
            remove(self, interface)

    def title(self, obj: Obj) -> str:
        label = self.lookup.label
        return f"{label(neutron.SUBNET, obj['subnet_id'])} on {label(neutron.ROUTER, obj['router_id'])}"
