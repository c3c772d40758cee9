from support.contract import Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, unordered

PATH = "neutron/address-groups"
resource = Resource("neutron", listed_at=PATH)


def new_address_group(parents):
    return parents.project.api.create(PATH, "address_group", name=unique(), addresses=["192.0.2.0/24"])


@resource.parent
def address_group(parents):
    return new_address_group(parents)


@resource.case
def case(parents):
    return named(PATH, {"addresses": ["192.0.2.0/24"]}, {"description": "new", "addresses": ["2001:db8::/64"]})


@resource.export_sample
def export_sample(parents):
    rule = {"security_group_id": parents.project.security_group("office")["id"], "direction": "ingress"}
    rule |= {"remote_address_group_id": parents.address_group["id"]}
    parents.project.api.create("neutron/security-group-rules", "security_group_rule", **rule)


@resource.story
def its_addresses(parents):
    def name_it_in_a_rule(path):
        rule = {"security_group_id": parents.security_group["id"], "remote_address_group_id": path.rsplit("/", 1)[1]}
        parents.project.api.create("neutron/security-group-rules", "security_group_rule", direction="ingress", **rule)

    stored = {"addresses": unordered("192.0.2.1/32", "10.0.0.0/8", "2001:db8::a/128")}
    steps = [
        Step({"addresses": ["192.0.2.1", "10.0.0.5/8", "2001:DB8:0::A", "192.0.2.1/32"]}, "create", stored),
        Step({"addresses": ["10.0.0.0/8", "office"]}, 'refused: "office" is neither', stored),
        Step({"addresses": []}, "update", {"addresses": []}),
        Step({"state": "absent"}, "refused: in use by security group rule", before=name_it_in_a_rule),
    ]
    return Story(PATH, {"name": "office"}, steps)


@resource.sample
def sample(parents):
    options = {"description": "Text", "addresses": ["2001:db8:a::/64"]}
    return Sample(PATH, {"name": unique()}, options, {"name": parents.address_group["name"]})
