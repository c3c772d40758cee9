"""A Neutron router."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, Items, Structure
from ..._schema.fallout import Affected
from ..._schema.fields import Description, Flag, Labeller, Name, NotReproducible, Text, updates
from ..._schema.marks import InDescription
from ..._schema.options import Empty, Params, Values, is_blank
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Action, Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron
from ..._services.kind import Obj, Visibility
from ..._store.lookup import NotFound
from ..._store.unknown import UNKNOWN, holds_unknown, placeholder
from ..common import NEUTRON_OUTPUTS, admin_state, neutron_tags
from . import addresses, router_interface, router_parts
from .router_interface import interfaces_of, leads_through, subnet_of

_GATEWAY_KEYS = ("network_id", "enable_snat", "external_fixed_ips")


class _Interfaces(Items):
    """An item may also be just the subnet."""

    def type_spec(self) -> Params:
        return {"type": "list", "elements": "raw"}

    def parse(self, typed: Any) -> Any:
        items = [item if isinstance(item, dict) else {"subnet": item} for item in typed]
        for item in items:
            if unknown := item.keys() - self.keys.keys():
                raise Failure(
                    f'Invalid interfaces: an item takes subnet, net and portip, not "{min(map(str, unknown))}".'
                )
            if item.get("subnet") is None or any(is_blank(value) for value in item.values()):
                raise Failure("The option interfaces holds an item with no subnet, or with an empty value.")
        return super().parse([{key: str(value) for key, value in item.items() if value is not None} for item in items])

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """The network only helps to find the subnet."""
        subnet, net = self.keys["subnet"], self.keys["net"]
        joined = {"subnet_id": {one["subnet_id"] for one in (live or {}).get(self.wire, ())}}
        resolved: dict[str, Obj] = {}
        for item in wanted:
            if "network_id" in item:
                query = {"network_id": net.resolve(item["network_id"], context, None)}
                if not (found := context.lookup.by_name_or_id(neutron.SUBNET, item["subnet_id"], query)):
                    raise NotFound(f'No subnet "{item["subnet_id"]}" was found in network "{item["network_id"]}".')
                subnet_id = found["id"]
            else:
                subnet_id = subnet.resolve(item["subnet_id"], context, joined)
            one = {"subnet_id": subnet_id, **({"ip_address": item["ip_address"]} if "ip_address" in item else {})}
            if resolved.setdefault(subnet_id, one) != one:
                raise Failure(f'The option interfaces gives two addresses in subnet "{item["subnet_id"]}".')
        return list(resolved.values())

    def show(self, value: Any, label: Labeller) -> Any:
        return [item if "portip" in item else item["subnet"] for item in super().show(value, label)]


class _GatewayInfo(NotReproducible, Structure):
    """Another way to write three options. `Router.parse` hands its parts to them."""


def _external_fixed_ips(**settings: Any) -> Items:
    return Items(
        "The exact set of the gateway's addresses. For admins.",
        {
            "ip_address": Text("The address.", spellings.ip_address, aliases=["ip"]),
            "subnet_id": Reference(
                "The name or id of the subnet.",
                neutron.SUBNET,
                wire="subnet_id",
                aliases=["subnet"],
                required_to_create=True,
            ),
        },
        **settings,
    )


def _with_interfaces(router: Router) -> list[Obj]:
    listed = router.store.list_all(router.kind, {})
    return [{**obj, "_interfaces": router._as_items(interfaces_of(router, obj["id"]))} for obj in listed]


class Router(Resource):
    """Manage a Neutron router

    Manages the router with its gateway, interfaces and routes. Only those that differ are touched.

    Deleting a router removes its interfaces, and Neutron deletes their ports.
    """

    kind = neutron.ROUTER
    info = Info("routers", name_patterns=True, other_names=["routers_info"])
    export = Export(objects=_with_interfaces)

    name = Name()
    description = Description()
    is_admin_state_up = admin_state()
    network = Reference(
        "The name or id of the external network of its gateway.",
        neutron.NETWORK,
        wire=neutron.GATEWAY_NETWORK,
        aliases=["external_network_id"],
        on_delete=OnDelete.BLOCK,
        blocks=lambda network: bool(network.get("router:external")),
    )
    enable_snat = Flag("Whether the gateway translates source addresses. For admins.", wire=neutron.GATEWAY_SNAT)
    external_fixed_ips = _external_fixed_ips(wire=neutron.GATEWAY_IPS, aliases=["external_fixed_ip"], exported=False)
    external_gateway_info = _GatewayInfo(
        "Another way to give O(network), O(enable_snat) and O(external_fixed_ips).",
        {
            "network": Reference("The name or id of the external network.", neutron.NETWORK),
            "enable_snat": Flag("Whether the gateway translates source addresses. For admins."),
            "external_fixed_ips": _external_fixed_ips(),
        },
        wire="_gateway",
    )
    interfaces = _Interfaces(
        "The exact set of subnets that it joins. An item is a subnet's name or id, or a dictionary with C(subnet), and "
        "perhaps its network as C(net) and the router's address as C(portip). Without C(portip), a new interface takes "
        "the subnet's gateway address.",
        {
            "subnet": Reference("", neutron.SUBNET),
            "portip": Text("", spellings.ip_address, wire="ip_address"),
            "net": Reference("", neutron.NETWORK, wire="network_id"),
        },
        wire="_interfaces",
        item_label="interface",
        after_creation=True,
        on_empty=Empty.REFUSED,
    )
    routes = Items(
        "The exact set of static routes.",
        {
            "destination": Text("A CIDR.", spellings.network, aliases=["destination_cidr"], required_to_create=True),
            "nexthop": Text(
                "An address in one of its subnets.", spellings.ip_address, aliases=["next_hop"], required_to_create=True
            ),
        },
        after_creation=True,
        requires="extraroute",
    )
    tags = neutron_tags()
    value_specs = ExtraFields()
    further_options = (router_parts.MARKS,)

    exclusive = (
        (external_gateway_info, network),
        (external_gateway_info, enable_snat),
        (external_gateway_info, external_fixed_ips),
    )
    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name is_admin_state_up status tags if_match"),
        Output("availability_zone_hints", list, "The zones that were asked for."),
        Output("availability_zones", list, "The zones that serve it."),
        Output("enable_ndp_proxy", bool, "Whether it answers neighbour discovery for inner addresses."),
        Output("evpn_vni", int, "Its EVPN network identifier."),
        Output("external_gateway_info", dict, "Its gateway: C(network_id), C(enable_snat) and C(external_fixed_ips)."),
        Output("flavor_id", str, "Its flavor."),
        Output("is_distributed", bool, "Whether it is distributed. For admins.", wire="distributed"),
        Output("is_ha", bool, "Whether it is highly available. For admins.", wire="ha"),
        Output("routes", list, "Its static routes."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if cls.external_gateway_info in wanted:
            gateway = wanted.pop(cls.external_gateway_info) or {"network_id": None}
            fields = zip(_GATEWAY_KEYS, (cls.network, cls.enable_snat, cls.external_fixed_ips), strict=True)
            wanted.update({field: gateway[key] for key, field in fields if key in gateway})
        if wanted.get(cls.external_fixed_ips) == []:  # a gateway always has an address
            del wanted[cls.external_fixed_ips]
        return {**wanted, router_parts.MARKS: []} if cls.interfaces in wanted else wanted

    def enrich(self, obj: Obj) -> Obj:
        if self.interfaces not in self.wanted:
            return obj
        interfaces, unmarked = interfaces_of(self, obj["id"]), []
        obj = {**obj, "_interfaces": self._as_items(interfaces)}
        if self.part_mark(obj):
            stated = {item["subnet_id"] for item in self.resolve(obj, [self.interfaces])[self.interfaces]}
            unmarked = router_parts.unmarked_ports(self, [one for one in interfaces if one["subnet_id"] in stated])
        return {**obj, router_parts.MARKS.wire: unmarked}

    def check(self, plan: Plan) -> None:
        if not plan.after(self.network) and self.wanted.keys() & {self.enable_snat, self.external_fixed_ips}:
            raise Failure("The options enable_snat and external_fixed_ips need a gateway: give network.")
        if (gateway := plan.change_of(self.network)) and plan.live:
            for used in self.store.list_all(neutron.FLOATING_IP, {"router_id": plan.live["id"]}, Visibility.VISIBLE):
                raise Failure(f"The gateway cannot change: the floating IP {used['floating_ip_address']} uses it.")
        if gateway and gateway.after and not self.required(self.network).get("router:external"):
            raise Failure(f"The {neutron.NETWORK.describe(self.required(self.network))} is not an external network.")
        if change := plan.change_of(self.interfaces):
            self._check_interfaces(plan, change)
        if plan.change_of(self.routes):
            self._check_routes(plan)

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        gateway = {key: body[f"_{key}"] for key in _GATEWAY_KEYS if f"_{key}" in body}
        fields = {key: value for key, value in body.items() if not key.startswith("_")}
        return {**fields, "external_gateway_info": gateway} if gateway else fields

    def fallout(self, live: Obj) -> list[Affected]:
        return router_parts.fallout(self, live) if self.task.set_name else []

    def delete(self, live: Obj) -> None:
        interfaces = interfaces_of(self, live["id"])
        router_interface.refuse_leaving(self, interfaces, ())
        if interfaces and live.get("routes"):
            self.store.call(self.kind, live, "PUT", "", {"router": {"routes": []}})
        for interface in interfaces:
            router_interface.remove(self, interface)
        super().delete(live)

    def results(self, obj: Obj) -> Params:
        gateway = {key: obj[f"_{key}"] for key in _GATEWAY_KEYS}
        gateway["external_fixed_ips"] = gateway["external_fixed_ips"] or (UNKNOWN if holds_unknown(obj["id"]) else [])
        whole = {**(obj.get("external_gateway_info") or {}), **gateway} if gateway["network_id"] else None
        return super().results({**obj, "external_gateway_info": whole})

    @updates(network, enable_snat, external_fixed_ips, interfaces, routes)
    def _rewire(self, live: Obj, changes: list[Change]) -> None:
        """A route needs its subnet, so routes go first and come last."""
        plan = Plan(Action.UPDATE, tuple(changes), live)
        leaving, joining = self._moves(plan)
        routes, gateway_changes = live.get("routes", []), [c for c in changes if c.field.wire[1:] in _GATEWAY_KEYS]
        if plan.change_of(self.routes) and (leaving or gateway_changes):
            subnets = [subnet_of(self, interface) for interface in leaving]
            staying = [
                route
                for route in routes
                if route in plan.after(self.routes) and not any(leads_through(route, subnet) for subnet in subnets)
            ]
            if staying != routes:
                live, routes = self.store.update(self.kind, live, {"routes": staying}) or live, staying
        if gateway_changes:
            live = self._change_gateway(plan, live)
        for interface in leaving:
            router_interface.remove(self, interface)
        for item in joining:
            self._join(live, item)
        if self.routes in self.wanted and self.routes.key(routes) != self.routes.key(plan.after(self.routes)):
            current = (self.store.get(self.kind, live) or live) if leaving or joining else live  # for its revision
            self.store.update(self.kind, current, {"routes": plan.after(self.routes)})

    def _as_items(self, interfaces: list[Obj]) -> list[Obj]:
        """With `ip_address` if the task gives any `portip`; in an export, only where it is not the subnet's gateway."""
        stated = self.wanted.get(self.interfaces)
        names_addresses = stated is None or any("ip_address" in item for item in stated)
        items = []
        for one in interfaces:
            is_telling = names_addresses and (stated or subnet_of(self, one).get("gateway_ip") != one["ip_address"])
            items.append({"subnet_id": one["subnet_id"], **({"ip_address": one["ip_address"]} if is_telling else {})})
        return items

    def _change_gateway(self, plan: Plan, live: Obj) -> Obj:
        changed = self.store.update(self.kind, live, {"external_gateway_info": self._gateway(plan)}) or live
        should_stay_on = (
            live[neutron.GATEWAY_NETWORK] and live[neutron.GATEWAY_SNAT] and not plan.change_of(self.enable_snat)
        )
        if should_stay_on and not changed[neutron.GATEWAY_SNAT]:
            raise Failure(
                f"The {self.kind.describe(live)} has its new gateway, but this cloud has turned its SNAT off with "
                "that. An administrator can turn it on again, with enable_snat: true."
            )
        return changed

    def _gateway(self, plan: Plan) -> Obj:
        """Neutron refuses a member who sends more than the network, and resets SNAT unless that is sent."""
        if not plan.after(self.network):
            return {}
        gateway = {"network_id": plan.after(self.network)}
        has_a_setting = self.enable_snat in self.wanted or bool(plan.live and plan.live[neutron.GATEWAY_NETWORK])
        may_send_it = has_a_setting and self.store.login.is_admin
        if plan.change_of(self.enable_snat) or plan.after(self.enable_snat) is False or may_send_it:
            gateway["enable_snat"] = plan.after(self.enable_snat)
        if change := plan.change_of(self.external_fixed_ips):
            gateway["external_fixed_ips"] = change.after
        return gateway

    def _moves(self, plan: Plan) -> tuple[list[Obj], list[Obj]]:
        """The interfaces that go, and the items that come."""
        change = plan.change_of(self.interfaces)
        if change is None:
            return [], []
        before = change.before or []
        going = {item["subnet_id"] for item in before if item not in change.after}
        present = interfaces_of(self, plan.live["id"]) if plan.live and going else []
        return [one for one in present if one["subnet_id"] in going], [i for i in change.after if i not in before]

    def _check_interfaces(self, plan: Plan, change: Change) -> None:
        leaving, joining = self._moves(plan)
        # Routes that the task states are taken off and put back, if their subnet only gets another address.
        router_interface.refuse_leaving(
            self, leaving, () if plan.change_of(self.routes) else plan.after(self.routes) or ()
        )
        for item in joining:
            if subnet := subnet_of(self, item):
                others = [other for other in change.after if other is not item]
                router_interface.refuse_joining(self, subnet, others, at_its_gateway=self._takes_gateway(item))
                if not self._takes_gateway(item):
                    if not addresses.may_hold(subnet, item["ip_address"]):
                        raise Failure(f"The address {item['ip_address']} is not in {neutron.SUBNET.describe(subnet)}.")
                    self._free_port(item)

    def _check_routes(self, plan: Plan) -> None:
        joined = plan.after(self.interfaces)
        if joined is None:
            joined = interfaces_of(self, plan.live["id"]) if plan.live else []
        subnets = [subnet_of(self, item) for item in joined]
        if network_id := plan.after(self.network):
            subnets += self.lookup.listed(neutron.SUBNET, "network_id", network_id) or [{}]
        for route in plan.after(self.routes) if all(subnets) else ():  # an unseen subnet may hold any address
            if not any(addresses.may_hold(subnet, route["nexthop"]) for subnet in subnets):
                raise Failure(f"The next hop {route['nexthop']} is in none of the router's subnets.")

    def _takes_gateway(self, item: Obj) -> bool:
        return item.get("ip_address") in (None, subnet_of(self, item).get("gateway_ip")) and not (
            "ip_address" in item and self._free_port(item)
        )

    def _free_port(self, item: Obj) -> Obj | None:
        """The port that already has the address, as an interrupted run leaves it."""
        for port in self.store.list_all(neutron.PORT, item, Visibility.VISIBLE):
            if port["device_id"] or self.store.is_foreign(neutron.PORT, port):
                raise Failure(f"The address {item['ip_address']} belongs to {neutron.PORT.describe(port)}.")
            return port
        return None

    def _join(self, router: Obj, item: Obj) -> None:
        body = {"router_id": router["id"], "subnet_id": item["subnet_id"]}
        if not self._takes_gateway(item):
            new = {"network_id": subnet_of(self, item)["network_id"], "fixed_ips": [item]}
            if marks := self.part_mark(router):
                new["description"] = InDescription().with_marks("", marks)
            port = self._free_port(item) or self.store.create(neutron.PORT, new, lambda: {"mac_address": placeholder()})
            body["port_id"] = port["id"]
        made = self.store.create(
            neutron.ROUTER_INTERFACE, body, lambda: router_interface.predicted_interface(self, body)
        )
        router_interface.expect_its_port(self, made)
