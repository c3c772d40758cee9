"""A Neutron address group."""

from __future__ import annotations

from ..._schema import spellings
from ..._schema.container_fields import Texts
from ..._schema.fields import Description, Name, updates
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import neutron_addresses
from ..._services.kind import Obj
from ..common import NEUTRON_OUTPUTS


class AddressGroup(Resource):
    """Manage a Neutron address group

    A security group rule can name an address group as its other end, and then follows the group's addresses.
    """

    kind = neutron_addresses.ADDRESS_GROUP
    info = Info("address_groups")

    name = Name()
    description = Description()
    addresses = Texts(
        "The exact set of addresses and CIDRs, of either IP version. New ones go in before old ones go.",
        spellings.network,
        item_label="address",
    )

    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name"),
        Output("addresses", list, "Its addresses, each as a CIDR."),
    )

    @updates(addresses)
    def _swap_addresses(self, live: Obj, changes: list[Change]) -> None:
        before, after = (self.addresses.key(side) for side in (changes[0].before, changes[0].after))
        for action, addresses in (("add", after - before), ("remove", before - after)):
            if addresses:
                body = {"addresses": sorted(addresses)}
                self.store.call(self.kind, live, "PUT", f"/{action}_addresses", body, repeatable=False)
