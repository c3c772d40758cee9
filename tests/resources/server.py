from support.contract import ByName, Case, Replacement, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story, each

from resources.keypair import create as create_keypair
from resources.server_group import create as create_group
from resources.server_group import member_of

PATH = "nova/servers"
VOLUMES = "os-extended-volumes:volumes_attached"
BOOT = {"flavor": "tiny", "image": "blank"}
# Beside the server: its group, and its ports.
resource = Resource("nova", listed_at=f"{PATH}/detail", extra_requests=(2, 2), holds_data=True)


def addresses(*wanted):
    return lambda shown: sorted(one["addr"] for network in shown.values() for one in network) == sorted(wanted)


def on_networks(*names):
    return lambda shown: sorted(shown) == sorted(names)


def flavor_is(name):
    return lambda flavor: flavor["original_name"] == name


def floating_count(count):
    return lambda shown: sum(one["OS-EXT-IPS:type"] == "floating" for net in shown.values() for one in net) == count


def floating_ip(project, **fields):
    (public,) = project.api.list("neutron/networks", name="public")
    return project.api.create("neutron/floatingips", "floatingip", floating_network_id=public["id"], **fields)


def network_with(project, name, cidr):
    network = project.network(name)
    return {**network, "subnet": project.subnet(network, name, cidr)}


@resource.parent
def server_network(parents):
    return network_with(parents.project, "servers", "10.20.0.0/24")


@resource.parent
def routed_network(parents):
    network = network_with(parents.project, "routed-servers", "10.21.0.0/24")
    parents.project.router(network["subnet"])
    return network


@resource.case
def case(parents):
    name, api = unique("case"), parents.project.api
    flavor = next(flavor for flavor in api.list("nova/flavors") if flavor["name"] == "tiny")
    references = {
        "flavor": flavor,
        "image": api.list("glance/images", name="blank")[0],
        "network": parents.server_network,
    }
    create = {**{option: ByName(obj) for option, obj in references.items()}, "description": "old"}
    change = {"description": "new", "metadata": {"a": "1"}, "tags": ["web"]}
    created = {"description": "old", "status": "ACTIVE"}
    return Case({"name": name}, create, change, created, change, f"{PATH}/detail", {"name": name})


@resource.sample
def sample(parents):
    project, name = parents.project, unique("sample")
    create = {
        **BOOT,
        "description": "text",
        "hostname": "guest",
        "key_name": create_keypair(project.api, unique("key"))["name"],
        "availability_zone": "nova",
        "config_drive": True,
        "server_group": create_group(project.api, unique())["name"],
        "metadata": {"a": "1"},
        "tags": ["web"],
        "nics": [{"network": parents.server_network["name"]}],
        "security_groups": [project.security_group(unique())["name"]],
        "userdata": "#cloud-config",
    }
    unlisted = ("flavor", "image", "config_drive", "server_group", "nics", "security_groups", "userdata")
    others = {"name": parents.server["name"]}
    return Sample(
        f"{PATH}/detail", {"name": name}, create, others, where={"name": name}, result_keys=dict.fromkeys(unlisted)
    )


@resource.export_sample
def export_sample(parents):
    project, network = parents.project, parents.server_network
    port = project.port(network["id"], "server-port")
    nics = [{"uuid": network["id"], "fixed_ip": "10.20.0.9"}, {"port": port["id"]}]
    wired = project.server("wired", nics, metadata={"a": "{{ x }}"}, tags=["web"], config_drive=True)
    project.api.call("POST", f"{PATH}/{wired['id']}/action", {"lock": None})
    member_of(project, create_group(project.api, "together"), "grouped")
    disk = project.volume("boot-disk", imageRef=project.api.list("glance/images", name="blank")[0]["id"])
    mapping = {"uuid": disk["id"], "source_type": "volume", "destination_type": "volume", "boot_index": 0}
    project.server("on-disk", imageRef="", block_device_mapping_v2=[mapping])

    def with_all_that_can_be_read(tasks):
        plain = {"flavor": "tiny", "nics": ["none"], "auto_ip": False}
        assert {"name": "grouped", **plain, "image": "blank", "server_group": "together"} in tasks
        assert {"name": "on-disk", **plain, "boot_volume": "boot-disk"} in tasks
        assert {
            **plain,
            **BOOT,
            "name": "wired",
            "config_drive": True,
            "metadata": {"a": "{{ x }}"},
            "tags": ["web"],
            "nics": [{"network": "servers", "fixed_ip": "10.20.0.9"}, {"port": "server-port"}],
            "security_groups": ["default"],
            "is_locked": True,
        } in tasks

    return with_all_that_can_be_read


@resource.replacement
def another_key(parents):
    project, api = parents.project, parents.project.api
    old, new = (create_keypair(api, unique("key"))["name"] for _each in range(2))
    settings = {"description": "text", "metadata": {"a": "1"}, "tags": ["web"], "config_drive": True}
    settings |= {"accessIPv4": "192.0.2.1", "OS-DCF:diskConfig": "AUTO", "user_data": "I2Nsb3VkLWNvbmZpZw=="}
    groups = [{"name": project.security_group(unique())["id"]}]
    networks = [{"uuid": parents.server_network["id"]}]
    server = project.server(unique(), networks, key_name=old, security_groups=groups, **settings)

    def fixed_ips(server_id):
        return {"fixed_ips": [port["fixed_ips"] for port in api.list("neutron/ports", device_id=server_id)]}

    options = {"name": server["name"], "key_name": new, "userdata": "#cloud-config"}
    volatile = ("created", "updated", "addresses", "OS-SRV-USG:launched_at")
    volatile += ("OS-EXT-SRV-ATTR:instance_name", "OS-EXT-SRV-ATTR:reservation_id")
    return Replacement(PATH, server["id"], options, {"key_name": new}, volatile=volatile, more=fixed_ips)


@resource.story
def interfaces(parents):
    project = parents.project
    first, second = parents.server_network, network_with(project, "second", "10.22.0.0/24")
    port = project.port(second["id"], "own", fixed_ips=[{"ip_address": "10.22.0.5"}])
    project.security_group("web")
    fixed = "net-name=servers,v4-fixed-ip=10.20.0.5,tag=front"
    only_web = each("name", "web", "web")
    steps = [
        Step({**BOOT, "nics": fixed, "security_groups": ["web"]}, "create", {"addresses": addresses("10.20.0.5")}),
        Step({"nics": [{"net-id": first["id"]}]}, "none"),
        Step({"nics": [{"port-name": "own"}]}, "update", returns={"addresses": addresses("10.20.0.5", "10.22.0.5")}),
        Step({"security_groups": ["web"]}, "update", {"security_groups": only_web}),
        Step(
            {"nics": [{"port": port["id"]}], "purge_nics": True},
            "update",
            returns={"addresses": addresses("10.22.0.5")},
        ),
        Step({"network": "servers"}, "update", returns={"addresses": on_networks("servers", "second")}),
    ]
    return Story(PATH, {"name": "wired"}, steps)


@resource.story
def power_and_size(parents):
    stopped = {"status": "SHUTOFF", "locked": True}
    resize = {"flavor": "small", "allow_restart": True}
    steps = [
        Step(
            {"flavor_ram": 1, "image": "bl*k", "nics": "none", "power_state": "stopped", "locked": True},
            "create",
            stopped,
        ),
        Step({"flavor": "small"}, "refused: Set allow_restart: true"),
        Step(resize, "refused: it is locked"),
        Step({**resize, "is_locked": False}, "update", {"status": "SHUTOFF", "flavor": flavor_is("small")}),
        Step({"power_state": "shelved", "hostname": "renamed"}, "update", returns={"hostname": "renamed"}),
        Step({"power_state": "running", "meta": "a=1"}, "update", {"status": "ACTIVE", "metadata": {"a": "1"}}),
    ]
    return Story(PATH, {"name": "sized"}, steps)


@resource.story
def from_a_volume(parents):
    project = parents.project
    image, first, second = project.image("short-lived"), project.volume("first"), project.volume("second")
    boot = {"flavor": "tiny", "image": "short-lived", "boot_from_volume": True, "volume_size": 1}
    boot |= {"terminate_volume": True, "nics": ["none"], "volumes": [first["name"]], "metadata": {"a": "1"}}
    steps = [
        Step(boot, "create", {"image": "", VOLUMES: each("delete_on_termination", True, False)}),
        Step(
            {**boot, "metadata": {"b": "2"}, "purge_metadata": True},
            "update",
            {"metadata": {"b": "2"}},
            before=lambda _path: project.api.delete(f"glance/images/{image['id']}"),
        ),
        Step({"config_drive": True, "allow_replace": True}, "refused: Nova does not show its user data"),
        Step({"volumes": [second["id"]]}, "update", {VOLUMES: each("delete_on_termination", True, False, False)}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": "on-a-volume"}, steps)


@resource.story
def placed(parents):
    project = parents.project
    group, key = create_group(project.api, "placed"), create_keypair(project.api, unique("key"))["name"]
    disk = project.volume("root", imageRef=project.api.list("glance/images", name="blank")[0]["id"])
    options = {"flavor_ram": 1, "flavor_include": "sm", "boot_volume": "root", "nics": "none", "key_name": key}
    options |= {"server_group": "placed", "availability_zone": "nova", "config_drive": True, "userdata": "#!/bin/sh"}
    options |= {"scheduler_hints": {"rack": "7"}, "auto_ip": False}
    shown = {"server_groups": [group["id"]], "key_name": key, "flavor": flavor_is("small"), "config_drive": "True"}
    steps = [
        Step(options, "create", {**shown, VOLUMES: each("id", disk["id"])}, {"scheduler_hints": lambda h: "rack" in h}),
        Step({**options, "userdata": "#!/bin/sh\nreboot", "config_drive": False}, "none"),
        Step({"availability_zone": "az2"}, "refused: cannot change availability_zone"),
        Step({"flavor": "tiny", "allow_restart": True}, "update", {"status": "ACTIVE", "flavor": flavor_is("tiny")}),
    ]
    return Story(PATH, {"name": "placed"}, steps)


@resource.story
def floating(parents):
    project, network = parents.project, parents.routed_network
    reserved = floating_ip(project, description="reserved")["floating_ip_address"]
    boot, one = {**BOOT, "network": network["name"]}, {"addresses": floating_count(1)}
    steps = [
        Step({**boot, "floating_ip_pools": ["public"]}, "create", returns=one),
        Step({"floating_ips": [reserved]}, "refused: no IPv4 address left"),
        Step(
            {"nics": ["net-name=routed-servers"] * 2, "floating_ips": [reserved]},
            "update",
            returns={"addresses": floating_count(2)},
        ),
        Step({"state": "absent", "delete_ips": True}, "delete"),
        Step(boot, "create", returns=one),
    ]
    return Story(PATH, {"name": "reachable"}, steps)


@resource.story
def no_host_fits(parents):
    huge = {**BOOT, "flavor": "huge", "nics": "none"}
    steps = [Step(huge, "failed: is in state ERROR.* Nova says: No valid host"), Step({"state": "absent"}, "delete")]
    return Story(PATH, {"name": "huge"}, steps)


@resource.switch
def image_exclude(parents):
    for name in ("base-new", "base-old"):
        parents.project.image(name)
    return Switch({"name": "excluding", **BOOT, "image": "base-*", "image_exclude": "old", "nics": "none"})


@resource.switch
def volume_type(_parents):
    on_a_volume = {"boot_from_volume": True, "volume_size": 1, "volume_type": "fast"}
    return Switch({"name": "typed", **BOOT, "nics": "none", **on_a_volume})


@resource.switch
def allow_rebuild(parents):
    server, image = parents.project.server("rebuilt"), parents.project.image("successor")
    return Switch({"name": server["name"], "image": image["name"], "allow_rebuild": True})


@resource.switch
def reuse_ips(parents):
    project = parents.project
    floating_ip(project)
    server = project.server("reusing", [{"uuid": parents.routed_network["id"]}])
    return Switch({"name": server["name"], "floating_ip_pools": ["public"], "reuse_ips": False})
