"""What real drivers and deployments do, and the sandbox's do not. The proxy, or an object made by hand, stands in."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from support import proxy as rules
from support.cases import Parents
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique

LINGERING_SECONDS = 7  # longer than a conflict that may be permanent is retried


@pytest.fixture(scope="module")
def project(sandbox):
    return sandbox.new_project()


@pytest.fixture(scope="module")
def parents(project):
    return Parents(project)


@pytest.fixture(scope="module")
def direct(project):
    return Direct(project.cloud)


def set_status(sandbox, volume, status):
    sandbox.admin.call("POST", f"cinder/volumes/{volume['id']}/action", {"os-reset_status": {"status": status}})


@contextmanager
def after_a_while(action):
    timer = threading.Timer(LINGERING_SECONDS, action)
    timer.start()
    try:
        yield
    finally:
        timer.join()


def ovn_balancer(project, subnet, **port_fields):
    """Octavia deletes this VIP port with the load balancer, as OVN does with the one that it names so."""
    balancer = project.load_balancer(subnet, unique())
    port = {"name": f"ovn-lb-vip-{balancer['id']}", **port_fields}
    project.sandbox.admin.call("PUT", f"neutron/ports/{balancer['vip_port_id']}", {"port": port})
    return balancer


def test_an_ovn_load_balancer_is_replaced_without_its_vip_port(project, parents, api, direct):
    old = ovn_balancer(project, parents.subnet)
    change = {"name": old["name"], "provider": "octavia", "allow_replace": True}
    assert [direct.ok("loadbalancer", **change)["action"] for _twice in range(2)] == ["replace", "none"]
    (new,) = api.list("octavia/loadbalancers", name=old["name"])
    assert (new["provider"], new["vip_address"]) == ("octavia", old["vip_address"])
    assert api.get(f"neutron/ports/{old['vip_port_id']}") is None


def test_ovns_own_ports_are_not_exported(sandbox, tmp_path):
    project = sandbox.new_project()
    subnet = project.subnet()
    ovn_balancer(project, subnet, device_owner="", device_id="")
    monitor = f"ovn-lb-hm-{subnet['id']}"
    project.port(subnet["network_id"], monitor, device_owner="ovn-lb-hm:distributed", device_id=monitor)
    project.port(subnet["network_id"], "mine")
    result = Direct(project.cloud).ok("export", dest=str(tmp_path / "site.yml"), kinds=["port", "loadbalancer"])
    text = (tmp_path / "site.yml").read_text()
    assert [line for line in text.splitlines() if "ovn-lb-" in line or "vip_port" in line] == []
    assert (result["task_count"], "name: mine" in text) == (2, True)


@pytest.mark.parametrize("owner", ["network:dhcp", "network:distributed"])
def test_a_subnet_is_replaced_in_spite_of_neutrons_own_port(sandbox, project, api, direct, owner):
    old = project.subnet(project.network(unique()), unique())
    fields = {"network_id": old["network_id"], "project_id": project.id, "device_owner": owner, "device_id": "agent"}
    assert sandbox.admin.create("neutron/ports", "port", **fields)["fixed_ips"]
    assert direct.ok("subnet", name=old["name"], cidr="198.51.100.0/24", allow_replace=True)["action"] == "replace"
    assert [subnet["cidr"] for subnet in api.list("neutron/subnets", name=old["name"])] == ["198.51.100.0/24"]


@pytest.mark.parametrize("status", ["backing-up", "awaiting-transfer"])
def test_a_lasting_state_does_not_hold_up_a_task_with_nothing_to_change(sandbox, project, api, status):
    volume = project.volume(status)
    if status == "awaiting-transfer":
        api.call("POST", "cinder/volume-transfers", {"transfer": {"volume_id": volume["id"]}})
    else:
        set_status(sandbox, volume, status)
    for check in (True, False):
        result = Direct(project.cloud, check=check, timeout=10).ok("volume", name=status, size=1)
        assert (result["changed"], result["volume"]["status"]) == (False, status)


def test_a_listener_in_error_gets_the_update_that_repairs_it(project, parents, api):
    """Octavia leaves a listener so, under an ACTIVE load balancer, when the amphora rejects its settings."""
    listener = project.listener(parents.load_balancer, "broken")

    def in_error(data):
        for shown in data.get("listeners") or [data["listener"]]:
            shown["provisioning_status"] = "ERROR"

    def is_before_the_repair(exchange):
        return "/listeners" in exchange.path and not any(earlier.is_write for earlier in proxy.exchanges)

    fault = rules.edit(is_before_the_repair, in_error)
    with Proxy(project.sandbox, fault) as proxy:
        result = Direct(proxy.cloud(project.cloud)).ok("lb_listener", name="broken", connection_limit=9)
    assert fault.hits
    assert (result["action"], api.get(f"octavia/listeners/{listener['id']}")["connection_limit"]) == ("update", 9)


def test_hosts_wait_their_turn_to_attach_a_multiattach_volume(sandbox, project, api):
    """The first server's attachment gets under way just before the others' requests reach Nova, and is slow.

    The other two then ask at the same moment, so that one of them is turned away a second time.
    """
    first, *others = servers = [project.server(unique()) for _host in range(3)]
    volume = project.attach(first, project.volume("cluster", volume_type="multiattach"))
    lock, ending = threading.Lock(), threading.Timer(LINGERING_SECONDS, set_status, (sandbox, volume, "in-use"))
    together = threading.Barrier(2, timeout=2)

    def lose_the_race(_exchange, forward):
        with suppress(threading.BrokenBarrierError):
            together.wait()
        with lock:
            if ending.ident is None:
                set_status(sandbox, volume, "attaching")
                ending.start()
        forward()

    def attach(server):
        return Direct(proxy.cloud(project.cloud)).run(task("server_volume", server=server["id"], volume="cluster"))

    race = rules.when(lambda exchange: exchange.is_write, lose_the_race)
    with Proxy(sandbox, race) as proxy, ThreadPoolExecutor() as hosts:
        results = list(hosts.map(attach, others))
    ending.join()
    assert 400 in {exchange.status for exchange in race.hits}
    assert [result.get("msg") for result in results] == [None, None]
    attachments = api.get(f"cinder/volumes/{volume['id']}")["attachments"]
    assert sorted(item["server_id"] for item in attachments) == sorted(server["id"] for server in servers)


def test_a_subnet_waits_for_the_port_of_a_share_server_that_is_going(project, api, direct):
    subnet = project.subnet(project.network(unique()), unique())
    port = project.port(subnet["network_id"], "", device_owner="manila:share", device_id=unique())
    with after_a_while(lambda: project.sandbox.admin.delete(f"neutron/ports/{port['id']}")):
        assert direct.ok("subnet", name=subnet["name"], state="absent")["changed"]
    assert api.get(f"neutron/subnets/{subnet['id']}") is None


def test_a_size_that_the_back_end_rounds_up_is_created_with_a_warning(project, api, direct):
    """PowerFlex allocates in steps of 8 GB, after Cinder has answered with the size that was asked for."""

    def round_up(exchange, forward):
        body = json.loads(exchange.body)
        body["volume"]["size"] = 8
        exchange.body = json.dumps(body).encode()
        forward()
        exchange.edit_reply(lambda data: data["volume"].update(size=5))

    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.is_write, round_up, times=1)) as proxy:
        result = Direct(proxy.cloud(project.cloud)).ok("volume", name="rounded", size=5)
    assert [volume["size"] for volume in api.list("cinder/volumes/detail", name="rounded")] == [8]
    (warning,) = result["warnings"]
    assert "size" in warning and "8" in warning.replace(result["volume"]["id"], "")
    assert not direct.ok("volume", name="rounded", size=8)["changed"]


def test_a_hidden_image_is_found_by_name(project, api, direct):
    """Operators hide the older builds of an image. Glance then lists them only on request."""
    image = project.image(unique())
    patch = [{"op": "replace", "path": "/os_hidden", "value": True}]
    headers = {"Content-Type": "application/openstack-images-v2.1-json-patch"}
    api.call("PATCH", f"glance/images/{image['id']}", patch, headers=headers)
    made = direct.ok("volume", name="old-build", size=1, image=image["name"])["volume"]
    assert api.get(f"cinder/volumes/{made['id']}")["volume_image_metadata"]["image_id"] == image["id"]


def test_a_deletion_that_keeps_getting_412_backs_off(project, api):
    network = project.network(unique())
    stale = rules.when(lambda exchange: exchange.method == "DELETE", rules.answer(412))
    with Proxy(project.sandbox, stale) as proxy:
        result = Direct(proxy.cloud(project.cloud), timeout=5).run(task("network", id=network["id"], state="absent"))
    assert result["failed"] and api.get(f"neutron/networks/{network['id']}")
    assert 2 <= len(stale.hits) <= 12
