"""`export` writes a playbook that changes nothing where it came from."""

from types import SimpleNamespace

import openstack
import pytest
import yaml
from support.direct import Direct
from support.playbooks import Ansible, task
from support.sandbox import unique

from plugins.module_utils._resources.catalog import RESOURCES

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


def build_with_the_sdk(project):
    cloud = openstack.connect(load_yaml_config=False, load_envvars=False, **project.cloud)
    net, storage, manila, octavia = cloud.network, cloud.block_storage, cloud.shared_file_system, cloud.load_balancer
    network = net.create_network(name="net", mtu=1400)
    net.set_tags(network, ["a"])
    subnet = net.create_subnet(name="subnet", network_id=network.id, cidr="192.0.2.0/24", ip_version=4, gateway_ip=None)
    groups = [net.create_security_group(name=name) for name in ("web", "db")]
    for group, other in (groups, groups[::-1]):
        net.create_security_group_rule(security_group_id=group.id, direction="ingress", remote_group_id=other.id)
    for name in ("twin", "twin", None):
        net.create_port(network_id=network.id, security_group_ids=[groups[0].id], **({"name": name} if name else {}))
    net.create_port(network_id=network.id, device_owner="network:dhcp", device_id="dhcp")
    volume = storage.wait_for_status(storage.create_volume(name="data", size=2, volume_type="fast"), interval=0.2)
    snapshot = storage.wait_for_status(storage.create_snapshot(name="snap", volume_id=volume.id), interval=0.2)
    storage.wait_for_status(storage.create_volume(name="a-copy", snapshot_id=snapshot.id), interval=0.2)
    project.attach(project.server(), volume)
    share = manila.create_share(name="files", size=1, share_protocol="NFS")
    project.api.settled(f"manila/shares/{share.id}")
    manila.create_access_rule(share.id, access_type="ip", access_to="192.0.2.0/24", access_level="ro")
    manila.create_share_snapshot(name="snap", share_id=share.id)
    manila.create_share_network(name="servers", neutron_net_id=network.id, neutron_subnet_id=subnet.id)
    balancer = octavia.create_load_balancer(name="lb", vip_subnet_id=subnet.id)

    def ready(part):
        octavia.wait_for_load_balancer(balancer.id, interval=0.2)
        return part

    listener = ready(
        octavia.create_listener(name="http", load_balancer_id=ready(balancer).id, protocol="HTTP", protocol_port=80)
    )
    pool = ready(octavia.create_pool(name="web", listener_id=listener.id, protocol="HTTP", lb_algorithm="SOURCE_IP"))
    ready(octavia.create_member(pool, address="192.0.2.9", protocol_port=80))
    ready(octavia.create_health_monitor(pool_id=pool.id, type="HTTP", delay=5, timeout=3, max_retries=3))
    zone = cloud.dns.create_zone(name=f"{unique()}.example.", email="a@example.org")
    cloud.dns.create_recordset(zone, name=f"www.{zone.name}", type="TXT", records=['"{{ two words }}"', "0123"])
    for number, text in enumerate(TEXTS):
        net.create_network(name=text if text.isprintable() else f"n{number}", description=text)


class Loader(yaml.SafeLoader):
    pass


Loader.add_constructor("!unsafe", Loader.construct_scalar)


@pytest.fixture(scope="module")
def exported(sandbox, tmp_path_factory):
    project = sandbox.new_project()
    build_with_the_sdk(project)
    ansible = Ansible(project, tmp_path_factory.mktemp("export"))
    export = task("export", dest="site.yml")
    first, second = ansible.play(export, task("export", {"vars": {"converge_in_process": False}}, dest="site.yml"))
    text = (ansible.folder / "site.yml").read_text()
    tasks = [
        next((key.removeprefix("converge.openstack."), value) for key, value in entry.items() if key != "name")
        for entry in yaml.load(text, Loader)[0]["tasks"]
    ]
    return SimpleNamespace(ansible=ansible, first=first, second=second, text=text, tasks=tasks)


def options_of(exported, module):
    return [options for name, options in exported.tasks if name == module]


def test_the_export_runs_with_no_change(exported):
    run = exported.ansible.playbook(exported.ansible.folder / "site.yml")
    assert (run.actions, run.writes) == (["none"] * len(exported.tasks), [])
    assert "WARNING" not in run.output


def test_it_is_idempotent_on_both_paths_and_covers_every_resource(exported):
    assert (exported.first["changed"], exported.second["changed"], exported.first["left_out"]) == (True, False, [])
    assert {name for name, _options in exported.tasks} == {r.module for r in RESOURCES} - {"security_group_rule"}


def test_it_has_no_defaults_credentials_or_service_objects(exported):
    assert "password" not in exported.text
    assert options_of(exported, "share") == [{"name": "files", "share_protocol": "NFS", "size": 1}]
    assert options_of(exported, "lb_health_monitor") == [
        {"pool": "web", "type": "HTTP", "delay": 5, "health_monitor_timeout": 3, "max_retries": 3}
    ]
    assert [record["recordset_type"] for record in options_of(exported, "recordset")] == ["TXT"]
    assert len(options_of(exported, "port")) == 3


def test_ids_stand_only_where_a_name_is_missing_or_repeated(exported):
    assert [name for name, options in exported.tasks if "id" in options] == ["port"] * 3


def test_users_text_stays_text_and_parents_come_first(sandbox, exported):
    second = sandbox.new_project()
    ansible = Ansible(second, exported.ansible.folder / "second")
    kinds = ["network", "Subnet", "security_group", "volume", "volume_snapshot"]
    exported.ansible.play(task("export", dest="part.yml", kinds=kinds))
    ansible.playbook(exported.ansible.folder / "part.yml", "-e", "x=templated")
    there = second.everything()
    assert sorted(network["description"] for network in there["neutron/networks"]) == sorted(["", *TEXTS])
    assert {"{{ x }}", "yes", "0123"} < {network["name"] for network in there["neutron/networks"]}
    assert sorted(volume["snapshot_id"] is None for volume in there["cinder/volumes/detail"]) == [False, True]
    assert {len(group["security_group_rules"]) for group in there["neutron/security-groups"]} == {3}
    assert "neutron/ports" not in there


def test_check_mode_writes_no_file_and_other_work_is_backed_up(project, tmp_path):
    project.network()
    dest = tmp_path / "site.yml"
    dest.write_text("my own work")
    dry = Direct(project.cloud, check=True).ok("export", dest=str(dest))
    assert (dry["changed"], dest.read_text(), len(list(tmp_path.iterdir()))) == (True, "my own work", 1)
    direct = Direct(project.cloud)
    backup = direct.ok("export", dest=str(dest))["backup_file"]
    assert (dest.read_text(), (tmp_path / backup).read_text()) == (dry["diff"]["after"], "my own work")
    project.network("another")
    assert "backup_file" not in direct.ok("export", dest=str(dest))


def test_it_reports_what_it_cannot_express(project, tmp_path):
    broken, direct = project.volume("huge", size=20_000), Direct(project.cloud)
    result = direct.ok("export", dest=str(tmp_path / "site.yml"))
    assert (result["left_out"], result["task_count"]) == ([f'Volume "huge" ({broken["id"]}) is in state error.'], 0)
    assert 'Invalid kinds: "server"' in direct.refused("export", dest="x.yml", kinds=["server"])
    assert "in region Typo" in direct.refused("export", dest=str(tmp_path / "site.yml"), region="Typo")
    assert "a folder that exists" in direct.refused("export", dest=str(tmp_path / "no/site.yml"))
