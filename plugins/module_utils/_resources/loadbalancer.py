"""An Octavia load balancer."""

from __future__ import annotations

from collections.abc import Sequence

from .._cloud.errors import Failure, doing
from .._reconcile import spellings
from .._reconcile.fields import Flag, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.unknown import placeholder
from .._services import neutron, octavia
from .._services.kind import Obj
from . import addresses, floating_ip
from .common import ADMIN_STATE, OCTAVIA_TAGS

_VIP: Values = {"immutable": True, "group": "vip"}
VIP_NETWORK = Reference("vip_network", neutron.NETWORK, **_VIP)
FLOATING_OPTIONS = ("assign_floating_ip", "floating_ip_address", "floating_ip_network")


class LoadBalancer(Resource):
    def _set_floating_ip(self, live: Obj, changes: list[Change]) -> None:
        chosen, old = self._chosen_floating_ip(live), live["_floating_ip"]
        if chosen:
            floating_ip.attach(self.cloud, chosen, live, instead_of=old)
        if old and self.params["delete_floating_ip"]:
            self.cloud.delete(floating_ip.KIND, old)
        elif old and not chosen:
            floating_ip.detach(self.cloud, old)

    _floating: Values = {"after_creation": True, "update": _set_floating_ip}

    module = "loadbalancer"
    kind = octavia.LOAD_BALANCER
    result_keys = ("load_balancer",)
    fields = (
        name_field(kind),
        Text("description"),
        ADMIN_STATE,
        VIP_NETWORK,
        Reference("vip_subnet", neutron.SUBNET, within=VIP_NETWORK, **_VIP),
        Reference("vip_port", neutron.PORT, within=VIP_NETWORK, **_VIP),
        Text("vip_address", spellings.ip_address, cleared=None, **_VIP),
        Reference("flavor", octavia.FLAVOR, immutable=True, needs="2.6"),
        Text("provider", spellings.lower, immutable=True, cleared=None, usual=["amphora", "octavia"]),
        Text("availability_zone", str.strip, immutable=True, cleared=None, needs="2.14"),
        OCTAVIA_TAGS,
        Flag("assign_floating_ip", wire="_has_floating_ip", aliases=["auto_public_ip"], **_floating),
        Text("floating_ip_address", spellings.ip_address, wire="_floating_ip_address", aliases=["public_ip_address"],
             exported=False, **_floating),
        Reference("floating_ip_network", neutron.NETWORK, wire="_floating_network_id", aliases=["public_network"],
                  **_floating),
    )  # fmt: skip
    switches = {
        "delete_floating_ip": {"type": "bool", "default": False, "aliases": ["delete_public_ip"]},
        "cascade": {"type": "bool", "default": True},
    }
    children = (Dependents(octavia.LISTENER, "loadbalancer_id"), Dependents(octavia.POOL, "loadbalancer_id"))
    unblocking = " Set cascade: true to delete those too."

    @classmethod
    def parse(cls, params: Values) -> Values:
        wanted = {
            name: value for name, value in super().parse(params).items() if value != "" or name not in FLOATING_OPTIONS
        }
        if params.get("delete_floating_ip"):
            wanted.setdefault("assign_floating_ip", False)
        if wanted.get("floating_ip_address") or wanted.get("floating_ip_network"):
            wanted.setdefault("assign_floating_ip", True)
        if not wanted.get("assign_floating_ip"):
            return {name: value for name, value in wanted.items() if name not in FLOATING_OPTIONS[1:]}
        return wanted

    def complete(self, obj: Obj) -> Obj:
        return floating_ip.with_floating_ip(self.cloud, obj) if "assign_floating_ip" in self.wanted else obj

    def check(self, plan: Plan, live: Obj | None) -> None:
        if live is None and not any(map(plan.values.get, ("vip_network", "vip_subnet", "vip_port"))):
            raise Failure("To create the load balancer, give vip_network, vip_subnet or vip_port.")
        if any(map(plan.change_of, FLOATING_OPTIONS)):
            self._chosen_floating_ip(live or {})

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        values = creation.values
        if values.get("vip_address") and not values.get("vip_port"):
            subnet = self.references.by_id(neutron.SUBNET, values["vip_subnet"]) if values.get("vip_subnet") else None
            vip = {"ip_address": values["vip_address"], "subnet_id": values.get("vip_subnet")}
            network_id = subnet["network_id"] if subnet else values["vip_network"]
            addresses.refuse_unavailable(self.cloud, network_id, [vip], old["vip_port_id"])
        for option, path in (("provider", "providers"), ("availability_zone", "availabilityzones")):
            if value := values.get(option):
                with doing(f"check {option}"):
                    reply = self.kind.request(self.cloud.operation, "GET", f"/lbaas/{path}")
                if value not in (names := [item["name"] for item in reply[f"{option}s"]]):
                    raise Failure(f'Octavia has no {option} "{value}", only: {", ".join(names) or "none"}.')

    def server_defaults(self, obj: Obj) -> Obj:
        """A VIP port of the user's decides the rest of the VIP. Octavia's own port follows from the subnet."""
        port = obj.get("vip_port_id") and self.references.by_id(neutron.PORT, obj["vip_port_id"])
        if port and not port["name"].startswith("octavia-") and port["fixed_ips"]:
            address = port["fixed_ips"][0]
            vip = {
                "vip_network_id": port["network_id"],
                "vip_subnet_id": address["subnet_id"],
                "vip_address": address["ip_address"],
            }
        else:
            subnet = obj.get("vip_subnet_id") and self.references.by_id(neutron.SUBNET, obj["vip_subnet_id"])
            vip = {
                "vip_port_id": obj.get("vip_port_id") or placeholder(),
                **({"vip_network_id": subnet["network_id"]} if subnet else {}),
            }
        return {**self.kind.defaults, **vip}

    def predict(self, obj: Obj) -> Obj:
        return {"vip_address": obj.get("vip_address") or placeholder()}

    def attached_to(self, live: Obj) -> str | None:
        address = floating_ip.with_floating_ip(self.cloud, live)["_floating_ip_address"]
        return address and f"the floating IP {address}"

    def blockers(self, live: Obj) -> Sequence[Dependents]:
        return () if self.params["cascade"] else self.children

    def delete(self, live: Obj) -> None:
        # First, because once the VIP is gone nothing would tell a rerun which floating IP it had.
        if self.params["delete_floating_ip"] and live["_floating_ip"]:
            self.cloud.delete(floating_ip.KIND, live["_floating_ip"])
        self.cloud.delete(self.kind, live, {"cascade": "true"} if self.params["cascade"] else None)

    def results(self, obj: Obj) -> Values:
        found = obj.get("_floating_ip")
        return {**super().results(obj), **({"floating_ip": self.show(found, floating_ip.KIND)} if found else {})}

    def existing(self) -> list[Obj]:
        return [floating_ip.with_floating_ip(self.cloud, balancer) for balancer in super().existing()]

    def _chosen_floating_ip(self, live: Obj) -> Obj | None:
        if not self.wanted["assign_floating_ip"]:
            return None
        values = self.resolve(None, FLOATING_OPTIONS)
        return floating_ip.choose(
            self.cloud, values.get("floating_ip_address"), values.get("floating_ip_network"), live.get("vip_port_id")
        )


MANAGE = Manage(LoadBalancer)
LIST = Listing(LoadBalancer, "load_balancers")
