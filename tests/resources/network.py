from support.contract import Resource, Switch, named
from support.stories import Step, Story

ADMIN = {"cloud": "admin"}
TEXTS = [
    "{{ x }}",
    "{% if %}",
    "{# c #}",
    "yes",
    "0123",
    "1e3",
    "~",
    "a: b # c",
    "'\"",
    "line\nbreak",
    "größe",
    "[1]",
    "12:30",
]


resource = Resource("neutron", listed_at="neutron/networks")


@resource.parent
def network(parents):
    return parents.project.network("parent")


@resource.case
def case(parents):
    return named("neutron/networks", {"mtu": 1400, "tags": ["a"]}, {"description": "new", "mtu": 1300, "tags": ["b"]})


@resource.export_sample
def export_sample(parents):
    net = parents.sdk.network
    net.set_tags(net.create_network(name="net", mtu=1400), ["a"])
    for number, text in enumerate(TEXTS):
        net.create_network(name=text if text.isprintable() else f"n{number}", description=text)


@resource.story
def network_options(parents):
    first = {
        "description": "a",
        "admin_state_up": False,
        "mtu_size": "1400",
        "port_security_enabled": False,
        "dns_domain": "A.example",
    }
    second = {"description": "b", "admin_state_up": True, "mtu": 1300, "port_security_enabled": True, "dns_domain": ""}
    steps = [
        Step(
            first | {"tags": ["a"], "value_specs": {"availability_zone_hints": []}},
            "create",
            {"mtu": 1400, "dns_domain": "a.example.", "port_security_enabled": False},
        ),
        Step(second | {"shared": False, "external": False, "is_default": False}, "update", second),
        Step({"is_vlan_transparent": True}, 'refused: needs the Neutron extension "vlan-transparent"'),
    ]
    return Story("neutron/networks", {"name": "options"}, steps)


@resource.story
def provider_network(parents):
    identity = ADMIN | {"project": parents.project.id, "name": "provider"}
    number = 3000 + int(parents.project.id[:5], 16)
    physical = f"net-{parents.project.id}"
    steps = [
        Step(
            {"provider_network_type": "VXLAN", "provider_segmentation_id": number, "mtu": 1400},
            "create",
            returns={"provider_segmentation_id": number},
        ),
        Step(
            {"provider_network_type": "flat", "provider_physical_network": physical},
            "refused: provider_network_type from .vxlan. to .flat.",
        ),
        Step(
            {"provider_network_type": "flat", "provider_physical_network": physical, "allow_replace": True},
            "replace",
            {"mtu": 1400},
            {"provider_physical_network": physical},
        ),
    ]
    return Story("neutron/networks", identity, steps)


@resource.story
def network_in_use(parents):
    made = parents.project.network("used")
    parents.project.port(made["id"], "user")
    return Story(
        "neutron/networks",
        {"name": "used"},
        [Step({"state": "absent"}, 'refused: in use by port "user"')],
        id=made["id"],
    )


# Really set, these three would show the network in every other test's project.
@resource.switch
def shared(parents):
    return Switch({"id": parents.network["id"], "shared": True})


@resource.switch
def external(parents):
    return Switch({"id": parents.network["id"], "external": True})


@resource.switch
def is_default(parents):
    return Switch({"name": "way-out", "external": True, "is_default": True})
