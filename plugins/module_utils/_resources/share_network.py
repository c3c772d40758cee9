"""A Manila share network."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._reconcile.fields import Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Dependents, Resource, name_field
from .._services import manila, neutron
from .._services.kind import Obj, Reach

NETWORK = Reference("network", neutron.NETWORK, wire="neutron_net_id", immutable=True, group="place")


class ShareNetwork(Resource):
    module = "share_network"
    kind = manila.SHARE_NETWORK
    result_keys = ("share_network",)
    fields = (
        name_field(kind),
        Text("description"),
        NETWORK,
        Reference("subnet", neutron.SUBNET, wire="neutron_subnet_id", within=NETWORK, immutable=True, group="place"),
        Text("availability_zone", str.strip, immutable=True, cleared=None, needs="2.51"),
    )
    blocked_by = (Dependents(manila.SHARE, "share_network_id"),)
    children = (Dependents(manila.SECURITY_SERVICE, "share_network_id"),)

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        if zone := creation.values.get("availability_zone"):
            self.kind.require_availability_zone(self.cloud.operation, zone)

    def creation_fields(self, values: Values) -> Obj:
        """Manila wants both of Neutron's ids or neither."""
        if values.get("subnet") and not values.get("network"):
            return {"neutron_net_id": self.parent("subnet")["network_id"]}
        if values.get("network") and not values.get("subnet"):
            subnets = self.cloud.list_all(neutron.SUBNET, {"network_id": values["network"]}, Reach.VISIBLE)
            if len(subnets) != 1:
                raise Failure(f"The network has {len(subnets)} subnets, so the share network needs the option subnet.")
            return {"neutron_subnet_id": subnets[0]["id"]}
        return {}


MANAGE = Manage(ShareNetwork)
LIST = Listing(ShareNetwork, "share_networks", by=["network"])
