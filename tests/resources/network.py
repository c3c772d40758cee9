from support.contract import Replacement, Resource, Sample, Switch, named
from support.sandbox import unique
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
        Step(
            second | {"dns_domain": "none", "shared": False, "external": False, "is_default": False}, "update", second
        ),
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


@resource.sample
def sample(parents):
    options = {"description": "Text", "admin_state_up": False, "mtu": 1400, "port_security_enabled": False}
    options |= {"dns_domain": "a.example.", "tags": ["a"]}
    other = parents.project.network(unique())
    return Sample("neutron/networks", {"name": unique()}, options, {"name": other["name"]})


@resource.sample
def physical(parents):
    options = {"provider_network_type": "flat", "provider_physical_network": unique()}
    return Sample("neutron/networks", {"name": unique()}, options, admin=True)


def _replacement(parents, may_refuse=False, **fields):
    name, physical = unique(), unique()
    fields = {"name": name, "project_id": parents.project.id, "mtu": 1400, **fields}
    admin = parents.project.sandbox.admin
    made = admin.create("neutron/networks", "network", **fields)
    admin.call("PUT", f"neutron/networks/{made['id']}/tags", {"tags": ["a", "b"]})
    options = {"name": name, "provider_network_type": "flat", "provider_physical_network": physical}
    changed = {"provider:network_type": "flat", "provider:physical_network": physical, "provider:segmentation_id": None}
    return Replacement(
        "neutron/networks",
        made["id"],
        options,
        changed,
        more=lambda network_id: {
            "shared with": [
                policy["target_tenant"] for policy in admin.list("neutron/rbac-policies", object_id=network_id)
            ]
        },
        admin=True,
        may_refuse=may_refuse,
    )


@resource.replacement
def every_option(parents):
    """Not shared or external, which would show in every other test's project."""
    return _replacement(
        parents, description="kept", admin_state_up=False, port_security_enabled=False, dns_domain="a.example."
    )


@resource.replacement
def qos_policy(parents):
    return _replacement(
        parents, may_refuse=True, qos_policy_id=parents.project.api.list("neutron/qos/policies", name="gold")[0]["id"]
    )


@resource.replacement
def shared_with_one_project(parents):
    trial, sandbox = _replacement(parents, may_refuse=True), parents.project.sandbox
    policy = {"object_type": "network", "object_id": trial.id, "action": "access_as_shared"}
    parents.project.api.create("neutron/rbac-policies", "rbac_policy", target_tenant=sandbox.new_project().id, **policy)
    return trial


def _off_its_physical_network(parents, **options):
    flat = {"provider:network_type": "flat", "provider:physical_network": unique(), "mtu": 1500}
    trial = _replacement(parents, may_refuse=True, **flat)
    trial.options = {"name": trial.options["name"], **options}
    return trial


@resource.replacement
def too_large_for_a_tunnel(parents):
    return _off_its_physical_network(parents, provider_network_type="vxlan")


@resource.replacement
def physical_network_without_a_type(parents):
    return _off_its_physical_network(parents, provider_physical_network=unique())


@resource.story
def a_qos_policy(parents):
    (gold,) = parents.project.api.list("neutron/qos/policies", name="gold")
    steps = [
        Step({"qos_policy": "gold"}, "create", {"qos_policy_id": gold["id"]}),
        Step({"qos_policy": "none"}, "update", {"qos_policy_id": None}),
    ]
    return Story("neutron/networks", {"name": "limited"}, steps)
