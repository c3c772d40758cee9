from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, each

TRUNKS = "neutron/trunks"

resource = Resource("neutron", listed_at=TRUNKS)


def new_port(parents, name=None):
    return parents.project.port(parents.network["id"], name or unique(), fixed_ips=[])


@resource.case
def case(parents):
    parent, child = new_port(parents), new_port(parents)
    vlan = {"segmentation_type": "vlan", "segmentation_id": 7}
    change = {"description": "new", "sub_ports": [{"port": child["name"], **vlan}], "tags": ["b"]}
    changed = {**change, "sub_ports": [{"port_id": child["id"], **vlan}]}
    return named(TRUNKS, {"port": ByName(parent)}, change, {"port_id": parent["id"], "sub_ports": []}, changed)


@resource.export_sample
def export_sample(parents):
    subport = {"port_id": new_port(parents, "tagged")["id"], "segmentation_type": "vlan", "segmentation_id": 7}
    parents.project.api.create(TRUNKS, "trunk", name="trunk", port_id=new_port(parents)["id"], sub_ports=[subport])


def new_trunk(parents, **fields):
    return parents.project.api.create(TRUNKS, "trunk", name=unique(), port_id=new_port(parents)["id"], **fields)


@resource.sample
def sample(parents):
    subport = {"port": new_port(parents)["id"], "segmentation_type": "vlan", "segmentation_id": 7}
    create = {"port": ByName(new_port(parents)), "description": "text", "sub_ports": [subport], "tags": ["a"]}
    others = {"name": new_trunk(parents)["name"], "port": new_port(parents)["name"]}
    return Sample(TRUNKS, {"name": unique()}, create, others)


@resource.replacement
def other_parent(parents):
    subport = {"port_id": new_port(parents)["id"], "segmentation_type": "vlan", "segmentation_id": 7}
    trunk, port = new_trunk(parents, description="kept", sub_ports=[subport]), new_port(parents)
    parents.project.api.call("PUT", f"{TRUNKS}/{trunk['id']}/tags", {"tags": ["a"]})
    return Replacement(TRUNKS, trunk["id"], {"name": trunk["name"], "port": port["id"]}, {"port_id": port["id"]})


@resource.story
def trunk_subports(parents):
    _parent, _a, _b, other = (new_port(parents, name) for name in ("parent", "a", "b", "other"))

    def tagged(**vlans):
        return {"sub_ports": [{"port": name, "segmentation_id": number} for name, number in vlans.items()]}

    swapped = {"sub_ports": each("segmentation_id", 2, 3)}
    steps = [
        Step(tagged(a=1, b=2) | {"port": "parent"}, "create", {"sub_ports": each("segmentation_id", 1, 2)}),
        Step(tagged(a=2, b=2), "refused: only once"),
        Step(tagged(a=2, b=3) | {"admin_state_up": False}, "update", swapped | {"admin_state_up": False}),
        Step(tagged(a=2), "refused: disabled trunk"),
        Step(tagged(a=2) | {"admin_state_up": True}, "update", {"sub_ports": each("segmentation_id", 2)}),
        Step({"port": "other", "allow_replace": True}, "replace", {"port_id": other["id"], "sub_ports": len}),
    ]
    return Story(TRUNKS, {"name": "tagged"}, steps)
