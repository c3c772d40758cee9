"""Floating IPs that several tasks want, and what they hold in place."""

from concurrent.futures import ThreadPoolExecutor

from resources.floating_ip import allocate, routed_port
from support import proxy as rules
from support.cases import Parents
from support.direct import Direct
from support.proxy import Proxy


def test_two_tasks_that_see_one_spare_floating_ip_get_different_ones(project):
    parents = Parents(project)
    ports, spare, _kept = (
        [routed_port(parents) for _each in range(2)],
        allocate(parents),
        allocate(parents, description="mail"),
    )
    slow = rules.when(lambda exchange: exchange.method == "PUT", rules.delay(1))
    with Proxy(project.sandbox, slow) as proxy, ThreadPoolExecutor() as pool:
        direct = Direct(proxy.cloud(project.cloud))
        results = list(pool.map(lambda port: direct.ok("floating_ip", port=port["id"], reuse=True), ports))
    attached = {one["port_id"]: one["id"] for one in project.api.list("neutron/floatingips") if not one["description"]}
    assert attached == {port["id"]: result["floating_ip"]["id"] for port, result in zip(ports, results, strict=True)}
    assert spare["id"] in attached.values()


def test_a_router_that_carries_a_floating_ip_is_left_whole(project):
    parents, direct = Parents(project), Direct(project.cloud)
    address = allocate(parents, port_id=routed_port(parents)["id"])["floating_ip_address"]
    for change in ({"state": "absent"}, {"interfaces": []}, {"network": "none"}):
        assert f"the floating IP {address}" in direct.refused("router", name="routed", **change)
    dry = direct.dry()
    dry.ok("floating_ip", floating_ip_address=address, state="absent")
    assert [one["kind"] for one in dry.ok("router", name="routed", state="absent")["removes"]] == ["router_interface"]


def test_a_dry_run_knows_whether_a_router_will_be_there(project):
    project.port(project.subnet()["network_id"])
    dry = Direct(project.cloud, check=True)
    assert "No router joins" in dry.refused("floating_ip", port="port")
    dry.ok("router", name="router", network="public", interfaces=["subnet"])
    assert [dry.ok("floating_ip", port="port")["action"] for _twice in range(2)] == ["create", "none"]


def test_apply_orders_and_releases_them(project):
    resources = {
        "port_forwarding": [
            {
                "floating_ip": {"ref": "shared.floating_ip.id"},
                "external_port": 2222,
                "network_port": "b",
                "internal_port": 22,
            }
        ],
        "floating_ip": [{"port": "a"}, {"description": "shared", "register": "shared"}],
        "trunk": [{"name": "trunk", "port": "a"}],
        "port": [{"name": name, "network": "net"} for name in "ab"],
        "router": [{"name": "router", "network": "public", "interfaces": ["subnet"]}],
        "subnet": [{"name": "subnet", "network": "net", "cidr": "192.0.2.0/24"}],
        "network": [{"name": "net"}],
    }
    direct = Direct(project.cloud)
    assert [len(direct.ok("apply", name="set", resources=resources)["changes"]) for _twice in range(2)] == [9, 0]
    direct.ok("apply", name="set", state="absent", allow_data_loss=["floating_ip"])
    assert project.everything() == {}


def test_a_planned_port_of_an_ipv6_subnet_is_no_target(project):
    project.subnet(cidr="2001:db8::/64")
    address, direct = allocate(Parents(project))["id"], Direct(project.cloud, check=True)
    direct.ok("port", name="six", network="net")
    forwarding = {"floating_ip": address, "external_protocol_port": 22, "internal_protocol_port": 22}
    assert "has no IPv4 address" in direct.refused("port_forwarding", **forwarding, network_port="six")
