"""What a set makes, it owns from the first write on, and a teardown takes all of it away."""

import itertools
import json

import pytest
import yaml
from support.direct import Direct
from support.faults import killed_after_a_write
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique
from support.sets import ALL_DATA, NETWORK, ROUTED, SERVER, Set, one, ports

SSH = {"security_group": "web", "protocol": "tcp", "port_range_min": 22, "port_range_max": 22}


def test_an_attachment_that_leaves_the_list_is_detached_and_its_volume_is_no_member(project, api, shop):
    volume, base = project.volume("data"), {"server": [{"name": "web", "nics": ["none"], **SERVER}]}
    shop.as_planned({**base, "server_volume": [{"server": "web", "volume": "data"}]})
    shop.direct.ok("volume", name="data", metadata={}, purge_metadata=True)
    assert [one["name"] for one in shop.apply({**base, "server_volume": []})["leftovers"]] == ["data on web"]
    assert shop.as_planned(base, prune=True, allow_data_loss=["volume"]) == ["delete server_volume data on web"]
    after = api.get(f"cinder/volumes/{volume['id']}")
    assert (after["attachments"], after["metadata"]) == ([], {})


def test_a_teardown_takes_a_server_group_a_hidden_image_and_an_automatic_address(project, api, shop, tmp_path):
    (tmp_path / "disk").write_bytes(bytes(1024))
    key = {"keypair": [{"name": unique("key")}]}
    resources = {
        **ROUTED,
        **key,
        "server_group": [{"name": "web", "policy": "soft-affinity"}],
        "image": [{"name": "old", "filename": str(tmp_path / "disk"), "disk_format": "raw", "is_hidden": True}],
        "server": [{"name": "web", "flavor": "tiny", "image": "blank", "network": "net", "server_group": "web"}],
    }
    (planned,) = (change for change in shop.plan(resources)["changes"] if change["kind"] == "server")
    assert [added["kind"] for added in planned["adds"]] == ["floating_ip"]
    made = shop.apply(resources)
    assert ([one["kind"] for one in made["unprunable"]], "keypair" in made["warnings"][0]) == (["keypair"], True)
    assert one(api, "neutron/floatingips")["port_id"]
    result = shop.apply(key, state="absent", allow_data_loss=["server", "image"])
    assert (result["unprunable"], "keypair" in result["warnings"][0]) == (made["unprunable"], True)
    kinds = [change["kind"] for change in result["changes"]]
    assert kinds.index("server_group") < kinds.index("server")
    assert (project.everything(), api.list("glance/images", os_hidden="true", owner=project.id)) == ({}, [])
    api.delete(f"nova/os-keypairs/{key['keypair'][0]['name']}")


def test_a_reused_address_and_a_boot_volume_outlast_their_server(api, shop):
    shop.apply(ROUTED)
    spare = shop.direct.ok("floating_ip", network="public")["floating_ip"]
    server = {"flavor": "tiny", "image": "blank", "network": "net", "boot_from_volume": True, "volume_size": 1}
    servers = [{"name": "stays", **server}, {"name": "goes", **server, "terminate_volume": True}]
    shop.as_planned({**ROUTED, "server": servers})
    changes = {one["name"]: one for one in shop.plan(ROUTED, prune=True, allow_data_loss=["server"])["changes"]}
    assert sorted(left["kind"] for left in changes["stays"]["leaves"]) == ["floating_ip", "volume"]
    assert sorted(gone["kind"] for gone in changes["goes"]["removes"]) == ["floating_ip", "port", "volume"]
    shop.tear_down(allow_data_loss=["server"])
    assert one(api, "neutron/floatingips")["id"] == spare["id"]
    (volume,) = (volume for volume in api.list("cinder/volumes/detail") if volume["status"] != "deleting")
    assert volume["metadata"] == {}
    api.delete(f"neutron/floatingips/{spare['id']}")


def test_a_kept_servers_address_is_kept_and_an_orphaned_one_needs_consent(project, api, shop):
    project.router(project.subnet())
    server = {"name": "web", "flavor": "tiny", "image": "blank", "network": "net"}
    shop.apply({"server": [server]})
    shop.as_planned({"server": [{**server, "keep": True}]}, prune=True)
    assert shop.tear_down() == []
    api.delete(f"nova/servers/{one(api, 'nova/servers')['id']}")
    assert "add floating_ip/" in shop.refused(state="absent")
    assert [line.split()[:2] for line in shop.tear_down()] == [["delete", "floating_ip"]]


def test_a_balancers_address_and_members_and_a_routers_interfaces_are_its_parts(project, shop):
    project.subnet(project.network("his"), "his", "198.51.100.0/24")
    before = project.everything().keys()
    interfaces = ["his", {"subnet": "sub", "portip": "192.0.2.9"}]
    shop.as_planned(
        {
            **NETWORK,
            "router": [{"name": "router", "network": "public", "interfaces": interfaces}],
            "loadbalancer": [{"name": "lb", "vip_subnet": "his", "assign_floating_ip": True}],
            "lb_pool": [
                {"name": "web", "load_balancer": "lb", "members": [{"address": "192.0.2.5", "protocol_port": 80}]}
            ],
        }
    )
    assert "add floating_ip/" in shop.refused(state="absent")
    shop.tear_down()
    assert project.everything().keys() == before


def test_what_fails_as_it_is_made_is_a_member(sandbox, project, shop):
    sandbox.admin.call("PUT", f"neutron/quotas/{project.id}", {"quota": {"security_group_rule": 7}})
    rules = [{"protocol": "tcp", "port_range_min": port, "port_range_max": port} for port in range(1, 9)]
    resources = {
        "volume": [{"name": "huge", "size": 20_000}],
        "share": [{"name": "huge", "size": 90_000, "share_protocol": "NFS"}],
        "security_group": [{"name": "many", "security_group_rules": rules}],
    }
    unchecked = task("apply", name="shop", resources=resources, check_quota=False)
    assert shop.direct.run(unchecked)["msg"].startswith("3 failed")
    assert len(shop.tear_down()) == 3
    assert project.everything() == {}


def test_a_run_that_is_killed_after_any_write_leaves_only_members(project, api, shop):
    share = project.share()
    resources = {
        **ports("a", description="mine"),
        "floating_ip": [{"network": "public", "description": "reserved"}],
        "volume": [{"name": "data", "size": 1}],
        "share_access_rule": [{"share": "share", "access_type": "ip", "access_to": "192.0.2.1"}],
    }
    before, applying = project.everything().keys(), task("apply", name="shop", resources=resources, parallelism=1)
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        for number in itertools.takewhile(lambda n: killed_after_a_write(direct, proxy, applying, n), range(1, 30)):
            if number % 4 == 0:
                shop.as_planned(resources, prune=True)
                assert one(api, "neutron/floatingips")["description"] == "reserved"
            shop.apply(state="absent", allow_data_loss=ALL_DATA)
            assert (project.everything().keys(), api.list("manila/share-access-rules", share_id=share["id"])) == (
                before,
                [],
            )
    assert number > 12
    assert one(api, "neutron/ports")["description"] == "mine"
    shop.tear_down()


def test_a_trunk_comes_before_its_server_and_goes_after_it(shop):
    server = {"name": "web", "nics": [{"port": "parent"}], **SERVER}
    resources = {"server": [server], "trunk": [{"name": "trunk", "port": "parent"}], **ports("parent")}
    assert [line.split()[1] for line in shop.as_planned(resources)][2:] == ["port", "trunk", "server"]
    assert [line.split()[1] for line in shop.tear_down()][:3] == ["server", "trunk", "port"]


def test_a_subnet_goes_with_its_interface_its_port_and_its_floating_ip(api, shop):
    shop.apply({**ROUTED, **ports("a"), "floating_ip": [{"port": "a"}]})
    smaller = {"network": NETWORK["network"], "router": [{"name": "router", "interfaces": []}]}
    changes = shop.as_planned(smaller, prune=True, allow_data_loss=["floating_ip"])
    assert [line.split()[1] for line in changes] == ["floating_ip", "router", "port", "subnet"]
    assert api.list("neutron/subnets", project_id=api.project_id) == []


def test_an_interface_on_a_router_outside_the_set_goes(project, api, shop):
    api.create("neutron/routers", "router", name="his")
    shop.as_planned({**NETWORK, "router_interface": [{"router": "his", "subnet": "sub"}]})
    assert shop.tear_down()[0] == "delete router_interface sub on his"
    assert list(project.everything()) == ["neutron/routers"]


def test_a_rule_moves_to_another_set(project, api, shop):
    project.security_group("web")
    other, listed = Set(project, "other"), {"security_group_rule": [SSH]}
    shop.apply(listed)
    rule = one(api, "neutron/security-group-rules", protocol="tcp")
    assert "add that to take_from" in other.refused(listed)
    shop.as_planned({"security_group_rule": [{**SSH, "keep": True}]})
    assert [change["after"] for change in other.apply(listed)["changes"]] == [{"set": "other"}]
    shop.direct.ok("security_group", name="web", tags=[])
    assert shop.tear_down() == []
    assert api.get(f"neutron/security-group-rules/{rule['id']}")
    assert [line.split()[1] for line in other.tear_down()] == ["security_group_rule"]
    assert one(api, "neutron/security-groups", name="web")["tags"] == []


def test_the_default_group_only_loses_its_mark(api, shop):
    shop.as_planned(
        {"security_group": [{"name": "default"}], "security_group_rule": [{**SSH, "security_group": "default"}]}
    )
    assert sorted(line.split()[0] for line in shop.tear_down()) == ["delete", "update"]
    group = one(api, "neutron/security-groups")
    assert (group["tags"], len(group["security_group_rules"])) == ([], 4)


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("resources", "message"),
    [
        ({"image": [{"name": "a", "owner": "other"}]}, "owner chooses a project"),
        ({5: [{"name": "a"}]}, '"5" is none of the kinds'),
        ({"network": [{"name": "a", 5: 1}]}, "Unsupported parameters"),
        ({"network": [{"name": "a", "value_specs": {"a": nested(400)}}]}, "the limit is 32 levels"),
    ],
)
def test_odd_input_gets_a_sentence(shop, resources, message):
    assert message in shop.refused(resources)


def test_escape_codes_in_a_name_do_not_reach_the_terminal(ansible):
    named = {"name": "a\x1b[2Jb", "size": 1}
    run = ansible.play(
        task("apply", name="shop", resources={"volume": [named]}),
        task("apply", name="shop", resources={"volume": []}),
        task("apply", {"ignore_errors": True}, name="other", resources={"volume": [named]}),
        env={"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan"},
    )
    assert ("Done: create volume a [2Jb" in run.output, "\x1b" in run.output) == (True, False)


def test_exported_text_that_looks_like_a_ref_stays_text(project, api, shop, tmp_path):
    project.volume(metadata={"ref": "v1.2"})
    shop.direct.ok("export", dest=str(tmp_path / "site.yml"), form="apply", set_name="shop")
    (exported,) = yaml.safe_load((tmp_path / "site.yml").read_text())[0]["tasks"]
    assert shop.as_planned(exported["converge.openstack.apply"]["resources"]) == ["update volume volume"]
    assert one(api, "cinder/volumes/detail")["metadata"]["ref"] == "v1.2"


def test_a_set_with_only_the_marks_of_release_1_1_is_rerun_shrunk_and_torn_down(project, api, shop):
    zone = f"{unique()}.example."
    project.subnet(project.network("his"), "his", "198.51.100.0/24")
    before = project.everything().keys()
    resources = {
        **NETWORK,
        "router": [{"name": "router", "interfaces": ["his", {"subnet": "sub", "portip": "192.0.2.254"}]}],
        **ports("a", "b"),
        "security_group": [{"name": "web"}],
        "security_group_rule": [SSH],
        "volume": [{"name": "data", "size": 1}],
        "share": [{"name": "files", "size": 1, "share_protocol": "NFS"}],
        "share_access_rule": [{"share": "files", "access_type": "ip", "access_to": "192.0.2.1"}],
        "server_group": [{"name": "web", "policy": "soft-affinity"}],
        "server": [{"name": "web", "network": "net", "server_group": "web", **SERVER}],
        "server_volume": [{"server": "web", "volume": "data"}],
        "dns_zone": [{"name": zone, "email": "a@example.org"}],
    }
    made = {
        module: [shop.direct.ok(module, **options)["resource"]["id"] for options in entries]
        for module, entries in resources.items()
        if module != "security_group_rule"
    }
    # The marks go on as that release stored them, in the test's own words. It had none for links.
    for module in ("network", "subnet", "router", "port", "security_group", "server"):
        path = "nova/servers" if module == "server" else f"neutron/{module.replace('_', '-')}s"
        for key in made[module]:
            api.call("PUT", f"{path}/{key}/tags", {"tags": ["converge.openstack:1:shop"]})
    for module, path in (
        ("volume", "cinder/volumes"),
        ("share", "manila/shares"),
        ("share_access_rule", "manila/share-access-rules"),
    ):
        metadata = {"converge.openstack": f"converge.openstack:1:shop:{made[module][0]}"}
        api.call("PUT", f"{path}/{made[module][0]}/metadata", {"metadata": metadata})
    api.call("PATCH", f"designate/zones/{made['dns_zone'][0]}", {"description": "[converge.openstack:1:shop]"})
    rule = {**SSH, "direction": "ingress", "description": "[converge.openstack:1:shop]"}
    del rule["security_group"]
    api.create(
        "neutron/security-group-rules", "security_group_rule", security_group_id=made["security_group"][0], **rule
    )

    assert "interface of router" in shop.refused(state="absent", allow_data_loss=ALL_DATA)
    adopted = shop.as_planned(resources, prune=True)
    assert sorted(adopted) == [
        "update router router",
        "update server web",
        "update server_group web",
        "update server_volume data on web",
    ]
    smaller = {**resources, **ports("a"), "server_volume": [], "share_access_rule": [], "security_group_rule": []}
    assert len(shop.as_planned(smaller, prune=True)) == 4
    shop.tear_down()
    assert project.everything().keys() == before


def test_a_group_whose_only_server_fails_is_named_as_unprunable(shop):
    resources = {
        "server_group": [{"name": "web", "policy": "soft-affinity"}],
        "server": [{**SERVER, "name": "web", "flavor": "huge", "nics": ["none"], "server_group": "web"}],
    }
    result = shop.direct.run(task("apply", name="shop", resources=resources))
    assert (result["failed"], [one["kind"] for one in result["unprunable"]]) == (True, ["server_group"])
    assert 'server_group "web"' in result["warnings"][0]
