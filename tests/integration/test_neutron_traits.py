"""Neutron as production clouds set it up, and as an administrator sees it."""

import json
import time

import pytest
import yaml
from support import proxy as rules
from support.api import Api
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique


def test_a_subport_that_inherits_its_vlan_settles(sandbox, project):
    number = 2 + int(project.id[:6], 16) % 4000
    vlan = {"provider:network_type": "vlan", "provider:physical_network": "physnet", "provider:segmentation_id": number}
    tagged = sandbox.admin.create("neutron/networks", "network", name=unique(), project_id=project.id, mtu=1400, **vlan)
    project.port(project.network()["id"], "parent")
    sub = project.port(tagged["id"], "sub")
    member, admin = Direct(project.cloud), Direct(sandbox.admin_cloud, project=project.id)
    inherit = {"name": "t", "port": "parent", "sub_ports": [{"port": "sub", "segmentation_type": "inherit"}]}
    stored = [{"port_id": sub["id"], "segmentation_type": "vlan", "segmentation_id": number}]

    assert [run.ok("trunk", **inherit)["action"] for run in (member, member, admin)] == ["create", "none", "none"]
    assert project.api.list("neutron/trunks")[0]["sub_ports"] == stored
    member.ok("trunk", name="t", sub_ports=[{"port": "sub", "segmentation_id": 1}])
    assert [admin.ok("trunk", **inherit)["action"] for _twice in range(2)] == ["update", "none"]
    assert project.api.list("neutron/trunks")[0]["sub_ports"] == stored


def test_a_new_gateway_does_not_turn_snat_off_in_silence(sandbox, project):
    """Neutron's `enable_snat_by_default` holds for the whole cloud, so the proxy fills in that default."""
    admin_token = Api(sandbox.admin_cloud["auth"]).token

    def default_to_no_snat(exchange, forward):
        body = json.loads(exchange.body)
        body["router"]["external_gateway_info"].setdefault("enable_snat", False)
        exchange.body = json.dumps(body).encode()
        exchange.headers.update({"x-auth-token": admin_token, "content-length": str(len(exchange.body))})
        forward()

    def snat():
        return project.api.list("neutron/routers")[0]["external_gateway_info"]["enable_snat"]

    other = sandbox.admin.create("neutron/networks", "network", name=unique(), project_id=project.id)
    grant = {"object_type": "network", "action": "access_as_external", "target_tenant": project.id}
    sandbox.admin.call("POST", "neutron/rbac-policies", {"rbac_policy": {"object_id": other["id"], **grant}})
    Direct(project.cloud).ok("router", name="r")
    with Proxy(sandbox, rules.when(lambda e: b"external_gateway_info" in e.body, default_to_no_snat)) as proxy:
        admin = Direct(proxy.cloud(sandbox.admin_cloud), project=project.id)
        admin.ok("router", name="r", network="public", enable_snat=True)
        assert snat()
        admin.ok("router", name="r", network=other["id"])
        assert snat()
        result = Direct(proxy.cloud(project.cloud)).run(task("router", name="r", network="public"))
    assert (snat(), "has turned its SNAT off" in result["msg"]) == (False, True)


@pytest.mark.parametrize(("status", "is_older"), [(404, True), (403, False), (400, False)])
def test_only_a_404_says_that_a_cloud_has_no_default_rules(project, status, is_older):
    refuse = rules.when(lambda exchange: "default-security-group-rules" in exchange.path, rules.answer(status))
    with Proxy(project.sandbox, refuse) as proxy:
        result = Direct(proxy.cloud(project.cloud), check=True).run(task("security_group", name="g"))
    assert refuse.hits
    assert result["failed"] != is_older


def test_an_admin_is_told_which_project_has_the_network(sandbox, project):
    name, admin = project.network(unique())["name"], Direct(sandbox.admin_cloud)
    texts = [
        admin.refused("port", name="p", network=name),
        *admin.ok("network_info", name=name)["warnings"],
        *admin.ok("subnet_info", network=name)["warnings"],
    ]
    assert [project.id in text for text in texts] == [True] * 3
    assert ["all_projects" in text for text in texts] == [False, True, True]  # only `_info` modules have that option
    assert project.id not in Direct(sandbox.new_project().cloud).refused("port", name="p", network=name)


def test_an_export_has_the_nameless_ports_that_nova_did_not_make(project, tmp_path):
    network_id, group = project.subnet()["network_id"], project.security_group("strict")
    own = project.port(network_id, "", security_groups=[group["id"]])
    subport = project.port(network_id, "")
    vlan = {"port_id": subport["id"], "segmentation_type": "vlan", "segmentation_id": 5}
    project.api.create("neutron/trunks", "trunk", name="t", port_id=project.port(network_id)["id"], sub_ports=[vlan])
    time.sleep(1)  # only its earlier time tells a nameless port from Nova's, and the times are whole seconds
    project.server(networks=[{"port": own["id"]}, {"uuid": network_id}])
    Direct(project.cloud).ok("export", dest=str(tmp_path / "site.yml"))
    (play,) = yaml.safe_load((tmp_path / "site.yml").read_text())
    tasks = [{key: value for key, value in entry.items() if key != "name"} for entry in play["tasks"]]
    ports = {port.get("id"): port for entry in tasks if (port := entry.get("converge.openstack.port"))}
    assert ports.keys() == {own["id"], subport["id"], None}
    assert ports[own["id"]]["security_groups"] == ["strict"]
    assert {Direct(project.cloud).run(entry).get("action") for entry in tasks} == {"none"}


def test_a_subnet_is_planned_on_a_new_segment_and_keeps_that(project):
    direct = Direct(project.admin_cloud)
    for run in (direct.dry(), direct):
        run.ok("network", name="routed")
        rack = run.ok("network_segment", name="rack", network="routed", network_type="vlan", physical_network="racks")
        subnet = run.ok("subnet", name="rack", network="routed", cidr="10.3.0.0/24", network_segment="rack")
        assert subnet["subnet"]["segment_id"] == rack["id"]
        assert 'subnet "rack"' in run.refused("network_segment", name="rack", network="routed", state="absent")


def test_a_cloud_without_segments_says_so(project, proxy):
    def hide_them(exchange, forward):
        forward()
        exchange.edit_reply(
            lambda data: data.update(extensions=[e for e in data["extensions"] if e["alias"] != "segment"])
        )

    proxy.rules = [rules.when(lambda exchange: exchange.path.endswith("/extensions"), hide_them)]
    project.subnet()
    direct, lack = Direct(proxy.cloud(project.admin_cloud)), 'needs the Neutron extension "segment"'
    assert lack in direct.refused("subnet", name="subnet", network_segment="rack")
    assert lack in direct.refused("network_segment", name="rack", network="net", network_type="vlan")
