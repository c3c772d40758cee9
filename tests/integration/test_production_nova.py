"""Servers on clouds that are shared, partly down, or set up otherwise than the sandbox."""

import pytest
from resources.server import network_with
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique
from support.sets import ALL_DATA, NETWORK, SERVER, Set

from plugins.module_utils._cloud.errors import Failure
from plugins.plugin_utils._inventory_servers import read_servers

REPLACE = {"config_drive": True, "allow_replace": True, "userdata": ""}


def nova_with(condition):
    """See tests/sandbox/services/nova_conditions.py."""

    def rule(exchange, forward):
        exchange.headers["x-sandbox-condition"] = condition
        forward()

    return rule


def test_a_guest_on_a_shared_network_keeps_its_server(sandbox, project):
    owner = sandbox.new_project()
    network = network_with(owner, unique("shared"), "10.32.0.0/24")
    share = {"object_type": "network", "object_id": network["id"], "action": "access_as_shared"}
    owner.api.call("POST", "neutron/rbac-policies", {"rbac_policy": {**share, "target_tenant": project.id}})
    server, direct = project.server("guest", [{"uuid": network["id"]}]), Direct(project.cloud)
    for run in (direct.dry(), direct):
        assert "only the project that owns" in run.refused("server", name="guest", **REPLACE)
    assert "only the project that owns" in Set(project).refused({"server": [{"name": "guest", **REPLACE}]})
    assert project.api.get(f"nova/servers/{server['id']}")["status"] == "ACTIVE"


def test_a_cell_that_is_down_fails_every_reader(sandbox, project, tmp_path):
    entry, bystander = {"name": "hidden", **SERVER, "nics": "none"}, sandbox.new_project()
    server_id = Set(project).apply({"server": [entry]})["changes"][0]["id"]
    readers = [
        task("server", **entry),
        task("server", name="hidden", state="absent"),
        task("server", id=server_id, state="absent"),
        task("server_info"),
        task("server_info", name="hidden"),
        task("server_action", name="hidden", action="stop"),
        task("server_volume", server="hidden", volume="any", state="absent"),
        task("apply", name="shop", resources={"server": [entry]}),
        task("apply", name="shop", state="absent", allow_data_loss=ALL_DATA),
        task("export", dest=str(tmp_path / "export.yml"), kinds=["server"]),
    ]
    # From 2.96, Nova answers 500 in place of the stub when it is asked for one such server.
    with Proxy(sandbox, nova_with("cell-down"), rules.cap("nova", "2.95")) as proxy:
        direct, admin = Direct(proxy.cloud(project.cloud), timeout=10), Direct(proxy.cloud(sandbox.admin_cloud))
        results = [*map(direct.run, readers), admin.run(task("server_info", project=project.id))]
        assert ["cannot reach the cell" in result.get("msg", "") for result in results] == [True] * len(results)
        for filters in ({}, {"status": "ACTIVE"}):
            with pytest.raises(Failure, match="cannot reach the cell"):
                read_servers({"cloud": proxy.cloud(project.cloud)}, 30, filters, all_projects=False, with_volumes=False)
        assert not Direct(proxy.cloud(bystander.cloud)).ok("server", name="hidden", state="absent")["changed"]
    assert [exchange.path for exchange in proxy.exchanges if exchange.is_write] == []


def test_a_server_that_is_gone_takes_one_request(project):
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        for _twice in range(2):
            proxy.exchanges = []
            direct.ok("server", name="gone", state="absent")
    assert len(proxy.exchanges) == 1


def test_a_server_that_is_stuck_in_scheduling_is_deleted(project):
    with Proxy(project.sandbox, nova_with("lost-build")) as proxy:
        stuck = Direct(proxy.cloud(project.cloud)).ok("server", name="stuck", **SERVER, nics="none", wait=False)
    path = f"nova/servers/{stuck['server']['id']}"
    assert project.api.get(path)["OS-EXT-STS:task_state"] == "scheduling"
    assert Direct(project.cloud).ok("server", name="stuck", state="absent", timeout=10)["changed"]
    assert project.api.get(path) is None


def test_a_nova_that_soft_deletes(project):
    api, entry = project.api, {"name": "soft", **SERVER, "network": "net"}

    def addresses():
        return [port["fixed_ips"] for port in api.list("neutron/ports", project_id=project.id)]

    with Proxy(project.sandbox, nova_with("soft-delete")) as proxy:
        shop = Set(project, cloud=proxy.cloud(project.cloud))
        shop.apply({**NETWORK, "server": [entry]})
        before = addresses()
        new = shop.direct.ok("server", name="soft", **REPLACE)["server"]
        assert addresses() == before

        result = shop.direct.ok("server", name="soft", state="absent")
        assert (result.get("removes"), addresses()) == (None, before)
        assert "can be restored" in result["warnings"][0]
        api.call("POST", f"nova/servers/{new['id']}/action", {"restore": None})
        api.settled(f"nova/servers/{new['id']}")

        proxy.rules.append(rules.when(lambda exchange: b"forceDelete" in exchange.body, rules.answer(403), times=1))
        teardown = task("apply", name="shop", state="absent", allow_data_loss=ALL_DATA)
        assert f"openstack server restore {new['id']}" in shop.direct.run(teardown)["msg"]
        api.call("POST", f"nova/servers/{new['id']}/action", {"restore": None})
        api.settled(f"nova/servers/{new['id']}")
        shop.tear_down()
    assert (api.get(f"nova/servers/{new['id']}"), addresses()) == (None, [])


def test_flavor_ram_takes_a_flavor_that_boots(sandbox, project, request):
    family, direct = unique("family"), Direct(project.cloud)
    for suffix, ram, disk in (("diskless", 700, 0), ("disk", 700, 1), ("more-diskless", 800, 0), ("more", 800, 1)):
        fields = {"name": f"{family}-{suffix}", "ram": ram, "vcpus": 1, "disk": disk}
        made = sandbox.admin.call("POST", "nova/flavors", {"flavor": {**fields, "os-flavor-access:is_public": False}})
        path = f"nova/flavors/{made['id']}"
        request.addfinalizer(lambda path=path: sandbox.admin.call("DELETE", path))
        sandbox.admin.call("POST", f"{path}/action", {"addTenantAccess": {"tenant": project.id}})

    def flavor_after(**options):
        server = direct.ok("server", name="sized", flavor_include=family, **options)["server"]
        return project.api.get(f"nova/servers/{server['id']}")["flavor"]["original_name"]

    assert flavor_after(flavor_ram=600, image="blank", nics="none") == f"{family}-disk"
    assert "has no disk" in direct.refused("server", name="sized", flavor=f"{family}-diskless", **REPLACE)
    assert "Set allow_restart" in direct.refused("server", name="sized", flavor_ram=750)
    assert flavor_after(flavor_ram=750, allow_restart=True) == f"{family}-more"
    assert not direct.ok("server", name="sized", flavor_ram=600)["changed"]
