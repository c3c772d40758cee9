from support.contract import ByName, Resource, named
from support.stories import Step, Story, each

resource = Resource("manila", listed_at="manila/share-networks/detail")


@resource.case
def case(parents):
    create = {"subnet": ByName(parents.subnet), "description": "old"}
    return named("manila/share-networks/detail", create, {"description": "new"}, {"description": "old"})


@resource.export_sample
def export_sample(parents):
    ids = {"neutron_net_id": parents.network["id"], "neutron_subnet_id": parents.subnet["id"]}
    parents.sdk.shared_file_system.create_share_network(name="servers", **ids)


@resource.story
def share_network_options(parents):
    other = parents.project.subnet(parents.project.network("second"), "second")
    steps = [
        Step(
            {"network": "parent", "subnet": "parent", "description": "kept", "availability_zone": "nova"},
            "create",
            returns={"neutron_subnet_id": parents.subnet["id"]},
        ),
        Step({"subnet": "second"}, 'refused: subnet from "parent" to "second"'),
        Step(
            {"subnet": "second", "allow_replace": True},
            "replace",
            {"description": "kept", "share_network_subnets": each("neutron_net_id", other["network_id"])},
            {"availability_zone": "nova"},
        ),
    ]
    return Story("manila/share-networks", {"name": "moving"}, steps)
