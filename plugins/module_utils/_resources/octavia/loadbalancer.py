"""An Octavia load balancer."""

from __future__ import annotations

from ..._cloud.errors import Failure, doing
from ..._schema import spellings
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Description, Flag, Name, Setting, Text, updates
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._services import neutron, octavia
from ..._services.kind import Obj
from ..._store.unknown import is_planned_id, is_unknown, known, placeholder
from ..common import OCTAVIA_OUTPUTS, admin_state, octavia_tags
from ..neutron import addresses, owned_floating_ips
from ..neutron.floating_ip import FLOATING_IP_OUTPUTS
from . import vip_floating_ip

_VIP: Params = {"immutable": True, "on_empty": Empty.OMITTED, "group": "vip"}


def _with_floating_ips(balancer: LoadBalancer) -> list[Obj]:
    store = balancer.store
    return [vip_floating_ip.with_floating_ip(store, obj) for obj in store.list_all(balancer.kind, {})]


def _further_vips(balancer: Obj) -> list[Obj]:
    vips = balancer.get("additional_vips")
    return [{key: vip[key] for key in ("subnet_id", "ip_address")} for vip in vips] if isinstance(vips, list) else []


class LoadBalancer(Resource):
    """Manage an Octavia load balancer

    Creation needs O(vip_network), O(vip_subnet) or O(vip_port).

    The floating IP is left alone unless the task gives one of the options about it.
    """

    kind = octavia.LOAD_BALANCER
    takes_along = (neutron.PORT_FORWARDING,)
    result_keys = ("load_balancer",)
    comes_after = (neutron.SUBNET, neutron.ROUTER, neutron.ROUTER_INTERFACE)
    further_results = (
        Output(
            "floating_ip",
            dict,
            "Its floating IP.",
            contains=FLOATING_IP_OUTPUTS,
            returned="when it has one and the task gives an option about it",
        ),
    )
    info = Info("load_balancers")
    export = Export(objects=_with_floating_ips)

    name = Name()
    description = Description()
    is_admin_state_up = admin_state()
    vip_network = Reference("The name or id of the network for the VIP.", neutron.NETWORK, **_VIP)
    vip_subnet = Reference("The name or id of the subnet for the VIP.", neutron.SUBNET, within=vip_network, **_VIP)
    vip_port = Reference(
        "The name or id of an existing port to use as the VIP.", neutron.PORT, within=vip_network, **_VIP
    )
    vip_address = Text("The address of the VIP.", spellings.ip_address, identifies=True, **_VIP)
    flavor = Reference("The name or id of an Octavia flavor.", octavia.FLAVOR, immutable=True, requires="2.6")
    provider = Text(
        "The provider driver, such as V(amphora) or V(ovn).",
        spellings.lower,
        immutable=True,
        on_empty=Empty.OMITTED,
        typical_values=["amphora", "octavia"],
    )
    availability_zone = Text("The availability zone.", str.strip, immutable=True, cleared=None, requires="2.14")
    tags = octavia_tags()
    assign_floating_ip = Flag(
        "V(true) gives the VIP a floating IP. V(false) takes it off, and the project keeps it.",
        wire=vip_floating_ip.HAS_ONE,
        aliases=["auto_public_ip"],
        after_creation=True,
    )
    floating_ip_address = vip_floating_ip.Address(
        "The floating IP to use. It implies O(assign_floating_ip=true). Without it, a new one is allocated.",
        spellings.ip_address,
        wire=vip_floating_ip.ADDRESS,
        aliases=["public_ip_address"],
        after_creation=True,
        on_empty=Empty.OMITTED,
        exported=False,
    )
    floating_ip_network = Reference(
        "The name or id of the external network, if there are several. It implies O(assign_floating_ip=true).",
        neutron.NETWORK,
        wire=vip_floating_ip.NETWORK_ID,
        aliases=["public_network"],
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    delete_floating_ip = Control(
        "Release the floating IP that the load balancer gives up. Without O(assign_floating_ip=true), it gives up the "
        "one it has.",
        aliases=["delete_public_ip"],
    )
    cascade = Control("With O(state=absent), delete its listeners, pools, members and monitors too.", default=True)

    additional_vips = Setting(reads=_further_vips)
    vip_qos_policy_id = Setting()
    vip_sg_ids = Setting()

    outputs = (
        *OCTAVIA_OUTPUTS,
        *common_outputs("description availability_zone operating_status"),
        Output("additional_vips", list, "Its further VIPs."),
        Output("flavor_id", str, "Its flavor."),
        Output("listeners", list, "Its listeners, each with an C(id)."),
        Output("pools", list, "Its pools, each with an C(id)."),
        Output("provider", str, "Its provider driver."),
        Output("vip_address", str, "The address of its VIP."),
        Output("vip_network_id", str, "The network of its VIP."),
        Output("vip_port_id", str, "The port of its VIP."),
        Output("vip_qos_policy_id", str, "The QoS policy of its VIP."),
        Output("vip_sg_ids", list, "The security groups of the VIP port."),
        Output("vip_subnet_id", str, "The subnet of its VIP."),
        Output("vip_vnic_type", str, "The type of the VIP's virtual NIC."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        details = (cls.floating_ip_address, cls.floating_ip_network)
        if wanted[cls.delete_floating_ip]:
            wanted.setdefault(cls.assign_floating_ip, False)
        if any(map(wanted.get, details)):
            wanted.setdefault(cls.assign_floating_ip, True)
        if not wanted.get(cls.assign_floating_ip):
            return {option: value for option, value in wanted.items() if option not in details}
        return wanted

    def enrich(self, obj: Obj) -> Obj:
        return vip_floating_ip.with_floating_ip(self.store, obj) if self.assign_floating_ip in self.wanted else obj

    def check(self, plan: Plan) -> None:
        values = plan.values
        if plan.live is None and not any(map(values.get, (self.vip_network, self.vip_subnet, self.vip_port))):
            raise Failure("To create the load balancer, give vip_network, vip_subnet or vip_port.")
        if any(map(plan.change_of, (self.assign_floating_ip, self.floating_ip_address, self.floating_ip_network))):
            self._chosen_floating_ip(plan.live or {})

    def foresee(self, plan: Plan) -> None:
        if plan.live:
            return
        values = plan.values
        for field, path in ((self.provider, "providers"), (self.availability_zone, "availabilityzones")):
            if value := values.get(field):
                with doing(f"check {field.name}"):
                    reply = self.store.read(self.kind, f"/lbaas/{path}")
                if known(value) not in (names := [item["name"] for item in reply[f"{field.name}s"]]):
                    raise Failure(f'Octavia has no {field.name} "{value}", only: {", ".join(names) or "none"}.')
        network_id = self._vip_network_id(values)
        if values.get(self.vip_address) and not values.get(self.vip_port):
            vip = {"ip_address": values[self.vip_address], "subnet_id": values.get(self.vip_subnet)}
            addresses.refuse_unavailable(self, network_id, [vip], (plan.replaces or {}).get("vip_port_id"))
        for vip in values.get(self.additional_vips, ()):
            if (self.lookup.by_id(neutron.SUBNET, vip["subnet_id"]) or {}).get("network_id") != network_id:
                raise Failure(
                    f"The new load balancer would lack the additional VIP {vip['ip_address']}, of another network."
                )

    def predict(self, obj: Obj) -> Obj:
        """A VIP port of the user's decides the rest of the VIP. One that Octavia makes follows from the subnet."""
        port = obj.get("vip_port_id") and self.lookup.by_id(neutron.PORT, obj["vip_port_id"])
        if port and not neutron.is_made_for_a_vip(port) and port["fixed_ips"]:
            address = port["fixed_ips"][0]
            return {
                "vip_network_id": port["network_id"],
                "vip_subnet_id": address["subnet_id"],
                "vip_address": address["ip_address"],
            }
        subnet = obj.get("vip_subnet_id") and self.lookup.by_id(neutron.SUBNET, obj["vip_subnet_id"])
        return {
            "vip_address": placeholder(),
            "vip_port_id": obj.get("vip_port_id") or placeholder(is_id=True),
            **({"vip_network_id": subnet["network_id"]} if subnet else {}),
        }

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        if not plan.values.get(self.vip_port):
            self.store.expect_along(neutron.PORT, lambda: [(None, self._vip_port_of(obj))])
        return obj

    def fallout(self, live: Obj) -> list[Affected]:
        affected = owned_floating_ips.fallout(self, live, self._attached_ips(live), self._allocated_ips(live))
        if port := self.lookup.by_id(neutron.PORT, live["vip_port_id"]):
            is_its_own, whole = neutron.is_made_for_a_vip(port), self.kind.key(live["id"])
            made = Affected(neutron.PORT, port, Fate.DELETED, part_of=whole)
            affected.append(made if is_its_own else Affected(neutron.PORT, port, Fate.RELEASED, neutron.UNBOUND))
        return affected

    def delete(self, live: Obj) -> None:
        owned_floating_ips.release(self, self._allocated_ips(live))
        self.store.delete(self.kind, live, {"cascade": "true"} if self.cascades else None)

    def results(self, obj: Obj) -> Params:
        results = super().results(obj)
        if found := obj.get(vip_floating_ip.WHOLE):
            results["floating_ip"] = self.to_result(found, neutron.FLOATING_IP, FLOATING_IP_OUTPUTS)
        return results

    @updates(assign_floating_ip, floating_ip_address, floating_ip_network)
    def _set_floating_ip(self, live: Obj, changes: list[Change]) -> None:
        chosen, old = self._chosen_floating_ip(live), live[vip_floating_ip.WHOLE]
        if chosen:
            vip_floating_ip.attach(self, chosen, live, instead_of=old)
        if old and self.wanted[self.delete_floating_ip]:
            owned_floating_ips.release(self, [old])
        elif old and not chosen:
            vip_floating_ip.detach(self.store, old)

    def _allocated_ips(self, live: Obj) -> list[Obj]:
        """The floating IPs that go with the load balancer."""
        is_asked = self.is_absent and self.wanted[self.delete_floating_ip]
        attached = self._attached_ips(live) if is_asked or self.task.set_name else []
        return owned_floating_ips.going_with(self, live, attached, all_attached=is_asked)

    def _attached_ips(self, live: Obj) -> list[Obj]:
        whole = live if self.assign_floating_ip in self.wanted else vip_floating_ip.with_floating_ip(self.store, live)
        return [whole[vip_floating_ip.WHOLE]] if whole[vip_floating_ip.WHOLE] else []

    def _chosen_floating_ip(self, live: Obj) -> Obj | None:
        if not self.wanted[self.assign_floating_ip]:
            return None
        values = self.resolve(None, [self.floating_ip_address, self.floating_ip_network])
        address, network_id = values.get(self.floating_ip_address), values.get(self.floating_ip_network)
        return vip_floating_ip.choose(self.store, address, network_id, live.get("vip_port_id"))

    def _vip_port_of(self, planned: Obj) -> Obj:
        """Given only a network, Octavia takes its first subnet, and IPv4 before IPv6."""
        network_id, subnet_id = planned["vip_network_id"], planned["vip_subnet_id"]
        if is_unknown(subnet_id) and not is_planned_id(subnet_id):
            subnets = self.lookup.listed(neutron.SUBNET, "network_id", network_id)
            subnet_id = next((one["id"] for one in sorted(subnets, key=lambda one: one["ip_version"])), subnet_id)
        return {
            "id": planned["vip_port_id"],
            "name": f"octavia-lb-{planned['id']}",
            "network_id": network_id,
            "mac_address": placeholder(),
            "security_groups": [placeholder(is_id=True)],
            "device_id": f"lb-{planned['id']}",
            "device_owner": "Octavia",
            "fixed_ips": [{"subnet_id": subnet_id, "ip_address": planned["vip_address"]}],
        }

    def _vip_network_id(self, values: Values) -> str:
        for field in (self.vip_subnet, self.vip_port):
            if values.get(field) and (obj := self.lookup.by_id(field.to, values[field])):
                return obj["network_id"]
        return values[self.vip_network]
