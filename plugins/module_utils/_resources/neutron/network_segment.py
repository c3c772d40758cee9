"""A segment of a Neutron network."""

from __future__ import annotations

from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Description, Integer, Name, Text
from ..._schema.options import Empty, Params
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Info
from ..._schema.reference_fields import Parent
from ..._schema.resource import Resource
from ..._schema.spellings import lower
from ..._services import neutron
from ..._services.kind import Obj, Visibility


class NetworkSegment(Resource):
    """Manage a segment of a Neutron network

    For admins. Every network already has one segment without a name, which only O(id) finds. For a network that
    another project does not share, set O(project). A segment that a subnet is on is neither deleted nor replaced.
    """

    kind = neutron.SEGMENT
    needs_project = False

    name = Name("The name, which finds the segment. A UUID here is taken for its id.")
    network = Parent("The name or id of its network.", neutron.NETWORK, immutable=True)
    description = Description()
    network_type = Text(
        "Its type, such as V(vlan) or V(flat).",
        lower,
        required_to_create=True,
        immutable=True,
        identifies=True,
    )
    physical_network = Text("Its physical network.", str.strip, immutable=True, identifies=True, on_empty=Empty.REFUSED)
    segmentation_id = Integer(
        "Its VLAN or tunnel id. Without it, Neutron chooses one.", minimum=1, immutable=True, identifies=True
    )

    info = Info("network_segments", needs_parent=False)
    further_results = (Output("id", str, "Its id."),)
    outputs = (
        *common_outputs("id name description created_at updated_at revision_number"),
        Output("network_id", str, "Its network."),
        Output("network_type", str, "Its type."),
        Output("physical_network", str, "Its physical network."),
        Output("segmentation_id", int, "Its VLAN or tunnel id."),
    )

    def fallout(self, live: Obj) -> list[Affected]:
        subnets = self.store.list_all(neutron.SUBNET, {"network_id": live["network_id"]}, Visibility.ALL_PROJECTS)
        return [Affected(neutron.SUBNET, one, Fate.BLOCKING) for one in subnets if one.get("segment_id") == live["id"]]

    def attached_to(self, live: Obj) -> list[str]:
        return list(map(str, self.fallout(live)))

    def results(self, obj: Obj) -> Params:
        return {**super().results(obj), "id": obj["id"]}
