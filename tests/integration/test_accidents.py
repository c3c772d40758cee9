"""Ordinary input that could destroy or expose the wrong thing."""

import json
import re

import pytest
from support.cases import Parents
from support.direct import Direct
from support.playbooks import failing, task
from support.sandbox import unique


@pytest.fixture(scope="module")
def project(sandbox):
    return sandbox.new_project()


@pytest.fixture(scope="module")
def parents(project):
    return Parents(project)


@pytest.fixture(scope="module")
def direct(project):
    return Direct(project.cloud)


def warnings_of(result):
    return " ".join(result.get("warnings", ()))


def add_member(api, pool, name, address):
    return api.create(f"octavia/pools/{pool['id']}/members", "member", name=name, address=address, protocol_port=80)


def members_named(api, pool, name):
    return [member["address"] for member in api.list(f"octavia/pools/{pool['id']}/members", name=name)]


def test_an_empty_availability_zone_does_not_replace_a_volume(project, api, direct):
    volume = project.volume("v")
    result = direct.run(task("volume", name="v", size=1, availability_zone="", allow_replace=True))
    assert api.get(f"cinder/volumes/{volume['id']}"), "the volume was deleted"
    assert (result["failed"], result["changed"]) == (False, False)


def test_the_summary_counts_the_deletion_of_a_replacement_that_failed(project, api, ansible):
    old, plan = project.share("doomed"), ansible.folder / "plan.json"
    callback = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": str(plan)}
    run = ansible.play(failing("share", name="doomed", share_protocol="HDFS", allow_replace=True), env=callback)
    assert (run.actions, api.get(f"manila/shares/{old['id']}")) == (["failed"], None)
    summary = run.output.rpartition("OPENSTACK")[2]
    assert re.search(r"(DELETE|REPLACE) +share +doomed", summary)
    assert re.search(r"Applied: 0 created, .*0 replaced, 1 deleted", summary)
    assert json.loads(plan.read_text())["totals"]["delete"] == 1


@pytest.mark.parametrize(
    ("address", "elsewhere"),
    [("192.0.2.30", {"address": "192.0.2.31"}), ("192.0.2.32", {"protocol_port": 81})],
    ids=["address", "port"],
)
def test_absent_leaves_a_member_of_that_name_in_another_place(parents, api, direct, address, elsewhere):
    name = unique()
    add_member(api, parents.pool, name, address)
    place = {"address": address, "protocol_port": 80, **elsewhere}
    result = direct.ok("lb_member", pool=parents.pool["id"], name=name, **place, state="absent")
    assert (result["changed"], members_named(api, parents.pool, name)) == (False, [address])


def test_the_address_tells_two_members_of_one_name_apart(parents, api, direct):
    for address in ("192.0.2.40", "192.0.2.41"):
        add_member(api, parents.pool, "web", address)
    second = {"pool": parents.pool["id"], "name": "web", "address": "192.0.2.41", "protocol_port": 80}
    assert [direct.ok("lb_member", **second, state="absent")["action"] for _twice in range(2)] == ["delete", "none"]
    assert members_named(api, parents.pool, "web") == ["192.0.2.40"]


def test_absent_takes_only_the_exact_name(project, api, direct):
    shares = [project.share(name) for name in ("db", "db ")]
    assert [share["name"] for share in shares] == ["db", "db "]
    first, second = (direct.ok("share", name="db ", state="absent") for _twice in range(2))
    assert (first["action"], second["action"]) == ("delete", "none")
    assert f"({shares[0]['id']}) stays, because" in warnings_of(second)
    assert [share["name"] for share in shares if api.get(f"manila/shares/{share['id']}")] == ["db"]


def test_an_empty_listener_does_not_widen_the_deletion_of_a_pool(project, parents, api, direct):
    listener = project.listener(parents.load_balancer, protocol_port=8080)
    pool = project.pool(parents.load_balancer, "web", listener_id=listener["id"])
    assert "listener" in direct.refused("lb_pool", name="web", listener="", state="absent")
    assert api.get(f"octavia/pools/{pool['id']}")


def test_absent_removes_only_the_records_that_it_lists(parents, api, direct):
    zone = parents.zone
    path = f"designate/zones/{zone['id']}/recordsets"
    made = api.create(path, name=f"www.{zone['name']}", type="A", records=["192.0.2.1", "192.0.2.2"])
    absent = {"zone": zone["name"], "name": "www", "type": "A", "state": "absent"}
    assert "lists none to remove" in direct.refused("recordset", **absent, records=[])
    assert "records is empty" in direct.refused("recordset", **absent, records=None)
    assert not direct.ok("recordset", **absent, records=["192.0.2.99"])["changed"]
    for run in (direct.dry(), direct):
        actions = [run.ok("recordset", **absent, records=["192.0.2.1"])["action"] for _twice in range(2)]
        assert actions == ["update", "none"]
    assert api.get(f"{path}/{made['id']}")["records"] == ["192.0.2.2"]
    assert direct.ok("recordset", **absent, records=["192.0.2.2", "192.0.2.1"])["action"] == "delete"
    assert api.get(f"{path}/{made['id']}") is None


def test_a_replaced_listener_keeps_its_tls_settings(parents, api, direct):
    tls = {"tls_versions": ["TLSv1.3"], "tls_ciphers": "TLS_AES_256_GCM_SHA384", "alpn_protocols": ["h2"]}
    https = {"protocol": "TERMINATED_HTTPS", "protocol_port": 443, "default_tls_container_ref": "certificate"}
    api.create("octavia/listeners", "listener", name="tls", loadbalancer_id=parents.load_balancer["id"], **https, **tls)
    result = direct.run(task("lb_listener", name="tls", protocol_port=8443, allow_replace=True))
    (listener,) = api.list("octavia/listeners", name="tls")
    assert {key: listener[key] for key in tls} == tls
    if result["failed"]:
        assert (result["changed"], "tls_versions" in result["msg"]) == (False, True)
    assert listener["protocol_port"] == (443 if result["failed"] else 8443)


def test_an_admin_under_another_spelling_cannot_reach_a_private_network_by_name(sandbox, project):
    """Charmed OpenStack calls the role Admin, and the services' policies ignore the case."""
    admin, home = sandbox.admin, sandbox.new_project()
    roles = admin.list("keystone/roles", name="Admin")
    role = roles[0] if roles else admin.call("POST", "keystone/roles", {"role": {"name": "Admin"}})
    admin.call("PUT", f"keystone/projects/{home.id}/users/{project.api.user_id}/roles/{role['id']}")
    private = project.network(unique())
    assert home.api.get(f"neutron/networks/{private['id']}"), "Neutron does not take the role for an admin's"
    result = Direct(home.cloud).run(task("port", name="p", network=private["name"]))
    assert admin.list("neutron/ports", network_id=private["id"]) == []
    assert (result["failed"], private["name"] in result["msg"]) == (True, True)


def test_purging_metadata_leaves_the_mount_options_of_cephfs(project, api, direct):
    share = project.share("ceph", metadata={"__mount_options": "fs=cephfs", "old": "1"})
    purge = {"name": "ceph", "metadata": {"new": "1"}, "purge_metadata": True}
    assert [direct.ok("share", **purge)["action"] for _twice in range(2)] == ["update", "none"]
    assert api.get(f"manila/shares/{share['id']}")["metadata"] == {"__mount_options": "fs=cephfs", "new": "1"}


def test_a_second_listener_for_a_pool_of_the_same_name_draws_a_warning(project, parents, direct):
    for name, port in (("a", 81), ("b", 82)):
        project.listener(parents.load_balancer, name, protocol_port=port)
    first, second = (direct.ok("lb_pool", name="shared", listener=name) for name in ("a", "b"))
    assert (first["action"], second["action"], warnings_of(first)) == ("create", "create", "")
    assert "default_pool" in warnings_of(second)


def test_a_filter_takes_the_spellings_of_its_option(parents, api, direct):
    zone = parents.zone
    body = {"name": f"note.{zone['name']}", "type": "TXT", "records": ["a"]}
    made = api.call("POST", f"designate/zones/{zone['id']}/recordsets", body)
    listed = direct.ok("recordset_info", zone=zone["name"], filters={"type": "txt"})["recordsets"]
    assert [recordset["id"] for recordset in listed] == [made["id"]]
