"""What a task must not destroy, or take for done, among objects that the task does not name."""

import pytest
from support import proxy as rules
from support.api import until
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy

from plugins.module_utils._engine import deleting


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


@pytest.fixture
def replacing(project):
    return Direct(project.cloud, allow_replace=True)


def floating_ip(api, **fields):
    (public,) = api.list("neutron/networks", name="public")
    return api.create("neutron/floatingips", "floatingip", floating_network_id=public["id"], **fields)


def test_a_pool_behind_an_l7_policy_is_not_the_listeners_pool(project, api, direct, replacing, tmp_path):
    balancer = project.load_balancer()
    listener = project.listener(balancer, "web")
    main, extra = project.pool(balancer, "main", listener_id=listener["id"]), project.pool(balancer, "api")
    redirect = {"action": "REDIRECT_TO_POOL", "redirect_pool_id": extra["id"], "listener_id": listener["id"]}
    policy = api.create("octavia/l7policies", "l7policy", **redirect)
    api.create(f"octavia/l7policies/{policy['id']}/rules", "rule", type="PATH", compare_type="STARTS_WITH", value="/a")
    assert api.get(f"octavia/pools/{extra['id']}")["listeners"] == [{"id": listener["id"]}]

    assert not direct.ok("lb_pool", name="api", listener="none")["changed"]
    assert 'already has pool "main"' in direct.refused("lb_pool", name="api", listener="web")
    direct.ok("export", dest=str(tmp_path / "site.yml"), kinds=["lb_pool"])
    assert (tmp_path / "site.yml").read_text().count("listener: web") == 1
    assert api.get(f"octavia/listeners/{listener['id']}")["default_pool_id"] == main["id"]
    for run in (Direct(project.cloud, check=True), direct):
        assert [run.ok("lb_pool", name="main", listener="none")["action"] for _twice in range(2)] == ["update", "none"]
    assert api.get(f"octavia/listeners/{listener['id']}")["default_pool_id"] is None
    assert "it has L7 policy" in replacing.refused("lb_listener", name="web", protocol_port=81)


def test_addresses_are_checked_and_kept(project, api, direct, replacing):
    subnet = project.subnet()
    project.router(subnet)
    port, balancer = project.port(subnet["network_id"]), project.load_balancer(subnet)
    outside = "198.51.100.5"
    new_mac = {"name": "port", "mac_address": "02:00:00:00:00:01"}
    stated = [{"subnet": "subnet", "ip_address": outside}]
    assert "is not in its subnet" in replacing.refused("port", **new_mac, fixed_ips=stated)
    assert "is not in its subnet" in replacing.refused(
        "loadbalancer", name="lb", vip_subnet="subnet", vip_address=outside
    )
    taken = port["fixed_ips"][0]["ip_address"]
    assert "belongs to port" in replacing.refused("loadbalancer", name="lb", vip_subnet="subnet", vip_address=taken)

    floating_ip(api, port_id=port["id"])
    assert "attached to the floating IP" in replacing.refused("port", **new_mac)
    old = floating_ip(api, port_id=balancer["vip_port_id"])
    swap = {"floating_ip_address": "198.18.0.1", "assign_floating_ip": True, "delete_floating_ip": True}
    assert "Neutron answered 403" in direct.run(task("loadbalancer", name="lb", **swap))["msg"]
    assert api.get(f"neutron/floatingips/{old['id']}")["port_id"] == balancer["vip_port_id"]


def test_a_subnet_stays_if_neutron_would_refuse_the_new_one(project, replacing):
    network = project.network()
    project.subnet(network, "four")
    project.subnet(network, "six", "2001:db8::/56")
    pools = [{"start": "10.2.0.1", "end": "10.2.0.50"}]
    assert "gateway 10.2.0.1" in replacing.refused("subnet", name="four", cidr="10.2.0.0/24", allocation_pools=pools)
    assert "must be a /64" in replacing.refused("subnet", name="six", ipv6_address_mode="slaac")


def test_a_rule_for_an_address_group_is_not_the_rule_for_everyone(project, api, direct):
    group = project.security_group()
    addresses = api.create("neutron/address-groups", "address_group", name="office")
    everyone = {"security_group": "group", "protocol": "tcp"}
    office = {**everyone, "value_specs": {"remote_address_group_id": addresses["id"]}}
    steps = [everyone, office, office, {**office, "state": "absent"}]
    assert [direct.ok("security_group_rule", **step)["action"] for step in steps] == [
        "create",
        "create",
        "none",
        "delete",
    ]
    (left,) = api.list("neutron/security-group-rules", security_group_id=group["id"], protocol="tcp")
    assert left["remote_address_group_id"] is None


def test_manila_objects_stay_if_the_new_one_would_be_refused_or_lack_something(project, api, direct, replacing):
    api.create("manila/snapshots", "snapshot", name="origin", share_id=project.share()["id"])
    copy = {"name": "copy", "snapshot": "origin"}
    direct.ok("share", **copy)
    assert "availability_zone of share" in replacing.refused("share", **copy, availability_zone="az2")

    network = direct.ok("share_network", name="n")["share_network"]
    service = api.call("POST", "manila/security-services", {"security_service": {"type": "ldap", "name": "ldap"}})
    action = {"add_security_service": {"security_service_id": service["id"]}}
    api.call("POST", f"manila/share-networks/{network['id']}/action", action)
    new = replacing.ok("share_network", name="n", availability_zone="az2")["share_network"]
    assert new["id"] != network["id"]
    assert [one["id"] for one in api.list("manila/security-services", share_network_id=new["id"])] == [service["id"]]


def test_a_replacement_that_fails_says_that_the_old_object_is_gone(project, replacing):
    old = project.share()
    result = replacing.run(task("share", name="share", share_protocol="HDFS"))
    assert result["changed"]
    assert result["msg"].endswith(f'The old share "share" ({old["id"]}) has been deleted.')


def test_absent_does_not_pass_while_the_client_may_still_have_access(sandbox, project, direct):
    rule = {"access_type": "ip", "access_to": "192.0.2.7"}
    action = {"allow_access": {**rule, "lock_visibility": True}}
    sandbox.admin.call("POST", f"manila/shares/{project.share()['id']}/action", action)
    assert "a lock hides" in direct.refused("share_access_rule", share="share", **rule, state="absent")


def test_a_volume_of_a_shelved_server(project, api, direct):
    server = project.server()
    volume = project.attach(server, project.volume())
    api.call("POST", f"nova/servers/{server['id']}/action", {"shelve": None})
    until(lambda: api.get(f"nova/servers/{server['id']}")["status"] == "SHELVED_OFFLOADED", "the server to be shelved")
    assert direct.ok("volume", name="volume", size=1)["volume"]["status"] == "reserved"
    assert not direct.ok("server_volume", server="server", volume="volume")["changed"]
    assert direct.ok("server_volume", server="server", volume="volume", state="absent")["changed"]
    assert api.settled(f"cinder/volumes/{volume['id']}")["status"] == "available"


def test_a_volume_stays_attached_if_a_snapshot_blocks_the_cascade(sandbox, project, api, direct, monkeypatch):
    monkeypatch.setattr(deleting, "IN_USE_SECONDS", 0)
    volume = project.attach(project.server(), project.volume())
    snapshot = api.create("cinder/snapshots", "snapshot", name="stuck", volume_id=volume["id"])
    reset = {"os-reset_status": {"status": "error_deleting"}}
    sandbox.admin.call("POST", f"cinder/snapshots/{snapshot['id']}/action", reset)
    assert 'snapshot "stuck"' in direct.refused("volume", name="volume", state="absent", detach=True, cascade=True)


def test_a_deletion_that_the_back_end_takes_back_fails_at_once(project):
    """Ceph does that with a busy volume. Here the deletion never arrives, and one poll shows it under way."""
    project.volume()

    def deleting(data):
        data["volume"]["status"] = "deleting"

    accept = rules.when(lambda exchange: exchange.is_write, rules.answer(202, body=b""))
    once = rules.when(lambda _exchange: accept.hits, rules.edit(lambda _exchange: True, deleting), times=1)
    with Proxy(project.sandbox, accept, once) as proxy:
        result = Direct(proxy.cloud(project.cloud)).run(task("volume", name="volume", state="absent"))
    assert "was not deleted: it is in state available" in result["msg"]
