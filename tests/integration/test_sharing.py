"""Neutron's objects that other objects, or other projects, use."""

import pytest
from support import proxy as rules
from support.direct import Direct
from support.proxy import Proxy


def test_a_dry_run_lets_the_guest_use_a_network_that_is_only_planned_to_be_shared(sandbox, project):
    guest, direct = sandbox.new_project(), Direct(project.cloud)
    network, policy = project.network("lent"), {"network": "lent", "target_project": guest.id}
    port = {"cloud": guest.cloud, "name": "p", "network": "lent"}
    for run in (direct.dry(), direct):
        assert 'No network "lent"' in run.refused("port", **port)
        run.ok("neutron_rbac_policy", **policy)
        assert run.ok("port", **port)["port"]["network_id"] == network["id"]
    assert "other objects depend on it" in direct.refused("neutron_rbac_policy", **policy, state="absent")
    direct.ok("port", **port, state="absent")
    (gone,) = direct.ok("network", name="lent", state="absent")["removes"]
    assert (gone["kind"], gone["name"]) == ("neutron_rbac_policy", f"network lent for {guest.id}")


def test_a_set_makes_each_before_what_uses_it_and_deletes_it_after(sandbox, project):
    direct = Direct(project.admin_cloud)
    resources = {
        "neutron_rbac_policy": [{"address_group": "office", "target_project": sandbox.new_project().name}],
        "subnet": [{"name": "s", "network": "n", "subnet_pool": "pool"}],
        "network": [{"name": "n", "qos_policy": "slow"}],
        "security_group": [{"name": "g", "security_group_rules": [{"remote_address_group": "office"}]}],
        "subnet_pool": [{"name": "pool", "prefixes": ["10.0.0.0/16"], "default_prefix_length": 24}],
        "qos_policy": [{"name": "slow", "rules": [{"type": "bandwidth_limit", "max_kbps": 100}]}],
        "address_group": [{"name": "office", "addresses": ["192.0.2.1"]}],
    }
    for run in (direct.dry(), direct):
        first, second = (run.ok("apply", name="site", resources=resources) for _twice in range(2))
        assert (sorted(change["kind"] for change in first["changes"]), second["changes"]) == (sorted(resources), [])
    for run in (direct.dry(), direct):
        assert len(run.ok("apply", name="site", state="absent")["changes"]) == len(resources) - 1
    assert project.everything() == {}


@pytest.mark.parametrize(
    ("extension", "module", "options"),
    [
        ("address-group", "address_group", {"name": "a"}),
        ("qos-pps", "qos_policy", {"name": "a", "rules": [{"type": "packet_rate_limit", "max_kpps": 1}]}),
        ("subnetpool-prefix-ops", "subnet_pool", {"name": "old", "prefixes": ["10.0.0.0/17"], "description": "a"}),
        ("rbac-subnetpool", "neutron_rbac_policy", {"subnet_pool": "old", "target_project": "0" * 32}),
        (
            "security-groups-remote-address-group",
            "security_group",
            {"name": "a", "security_group_rules": [{"remote_address_group": "old"}]},
        ),
    ],
)
def test_a_missing_extension_is_named_before_any_write(project, extension, module, options):
    project.api.create("neutron/subnetpools", "subnetpool", name="old", prefixes=["10.0.0.0/16"])
    project.api.create("neutron/address-groups", "address_group", name="old")

    def hide_it(data):
        data["extensions"] = [one for one in data["extensions"] if one["alias"] != extension]

    with Proxy(project.sandbox, rules.edit(lambda exchange: exchange.path.endswith("/extensions"), hide_it)) as proxy:
        message = Direct(proxy.cloud(project.admin_cloud)).refused(module, **options)
    assert f'needs the Neutron extension "{extension}", which this cloud does not have.' in message


def test_a_qos_policy_that_is_in_use_is_not_pruned_and_nothing_is_written(project):
    direct = Direct(project.admin_cloud)
    resources = {"network": [{"name": "n", "qos_policy": "slow"}], "qos_policy": [{"name": "slow"}]}
    direct.ok("apply", name="site", resources=resources)
    fewer = {"network": [{"name": "n", "description": "new"}]}
    assert 'in use by network "n"' in direct.refused("apply", name="site", resources=fewer, prune=True)
    assert project.api.list("neutron/networks", name="n")[0]["description"] == ""


def test_an_export_does_not_open_a_network_that_is_external_for_one_project(sandbox, project, tmp_path):
    direct, dest, network = Direct(project.admin_cloud), tmp_path / "site.yml", project.network("uplink")
    direct.ok("neutron_rbac_policy", network="uplink", action="access_as_external", target_project=project.id)
    assert sandbox.admin.get(f"neutron/networks/{network['id']}")["router:external"]
    direct.ok("export", dest=str(dest), kinds=["network", "neutron_rbac_policy"])
    assert ("access_as_external" in dest.read_text(), "external: true" in dest.read_text()) == (True, False)
    direct.ok("network", name="uplink", state="absent")


def test_a_guest_finds_an_address_group_by_name_once_it_is_shared(sandbox, project):
    guest, direct = sandbox.new_project(), Direct(project.cloud)
    group = direct.ok("address_group", name="office")["address_group"]
    rule = {"name": "web", "security_group_rules": [{"remote_address_group": "office"}]}
    for cloud in (guest.cloud, guest.admin_cloud):
        assert 'No address group "office"' in Direct(cloud).refused("security_group", **rule)
    direct.ok("neutron_rbac_policy", address_group="office", target_project=guest.id)
    made = Direct(guest.cloud).ok("security_group", **rule)["security_group"]
    (stored,) = guest.api.list("neutron/security-group-rules", security_group_id=made["id"])
    assert stored["remote_address_group_id"] == group["id"]
