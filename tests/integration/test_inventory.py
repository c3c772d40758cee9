"""The inventory plugin, through Ansible's own commands."""

import json

import pytest
from resources.server import floating_ip
from support.playbooks import ROOT, Ansible
from support.sandbox import unique

PLUGIN = "converge.openstack.openstack"
TEMPLATE = "{{ 6 * 7 }}"


@pytest.fixture(scope="module")
def cloud(sandbox):
    """The project, and its servers by role."""
    project = sandbox.new_project()
    front, back = project.network("front"), project.network("back")
    project.subnet(front, "six", "2001:db8::/64")
    project.router(project.subnet(front, "four"))
    project.subnet(back, "back", "198.51.100.0/24")
    both = project.port(front["id"], fixed_ips=[{"ip_address": "2001:db8::5"}, {"ip_address": "192.0.2.5"}])
    address = floating_ip(project, port_id=both["id"])["floating_ip_address"]
    nics = [{"port": both["id"]}, {"uuid": back["id"], "fixed_ip": "198.51.100.5"}]
    servers = {
        "web": project.server("web", nics, metadata={"groups": "a, b", "note": TEMPLATE}, tags=["edge"]),
        "first": project.server("twin", [{"uuid": back["id"]}]),
        "second": project.server("twin", [{"uuid": back["id"]}]),
        "template": project.server(TEMPLATE, [{"uuid": back["id"]}], metadata={"group": TEMPLATE}),
        "unplugged": project.server("unplugged"),
    }
    project.attach(servers["web"], project.volume("data"))
    return project, {role: server["id"] for role, server in servers.items()}, address


@pytest.fixture
def ansible(cloud, tmp_path):
    return Ansible(cloud[0], tmp_path)


def text_of(value):
    """Before ansible-core 2.19, the listing marks text that is no template."""
    return value.get("__ansible_unsafe", value)


def listing(ansible, plugin=PLUGIN, **options):
    source = ansible.write("openstack.yml", {"plugin": plugin, "only_clouds": ["test"], **options})
    run = ansible.command("ansible-inventory", "-i", str(source), "--list", "--output", "hosts.json")
    groups = json.loads((ansible.folder / "hosts.json").read_text(), object_hook=text_of)
    return (
        groups.pop("_meta")["hostvars"],
        {name: sorted(group.get("hosts", ())) for name, group in groups.items()},
        run,
    )


def test_it_has_the_hosts_variables_and_groups_of_openstack_cloud(cloud, ansible):
    ansible.environment["ANSIBLE_COLLECTIONS_PATH"] += f":{ROOT / '.local/peer'}"
    _project, ids, floating = cloud
    options = {"expand_hostvars": True, "server_filters": {"name": "web|twin"}}
    options["keyed_groups"] = [{"key": "openstack.tags", "prefix": "tag"}]
    hosts, groups, run = listing(ansible, **options)
    their_hosts, their_groups, _run = listing(ansible, "openstack.cloud.openstack", **options)
    assert sorted(hosts) == sorted(their_hosts) == sorted(["web", ids["first"], ids["second"]])
    del their_groups["image-None"]  # Nova does not tell an image's name
    their_groups["meta-note___ 6 * 7 __"] = their_groups.pop(f"meta-note_{TEMPLATE}")
    assert groups == their_groups
    assert (groups["tag_edge"], groups["b"], hosts["web"]["ansible_host"]) == (["web"], ["web"], floating)
    ours, theirs = hosts["web"]["openstack"], their_hosts["web"]["openstack"]
    assert hosts["web"].keys() == their_hosts["web"].keys() and theirs.keys() <= ours.keys()
    for key in ("cloud", "addresses", "flavor", "metadata", "status"):
        assert ours[key] == theirs[key]
    assert [volume["name"] for volume in ours["volumes"]] == ["data"]
    assert len([request for request in run.requests if "/detail" in request.path]) == 2
    assert len(run.requests) <= 4  # the others ask for the two services' versions


@pytest.mark.parametrize(
    ("options", "address"),
    [
        ({"private": True}, "192.0.2.5"),
        ({"ip_version": 6}, "2001:db8::5"),
        ({"network": "back", "only_ipv4": True}, "198.51.100.5"),
    ],
)
def test_the_address_is_chosen_and_the_cache_gives_the_same(ansible, options, address):
    cache = {"cache": True, "cache_plugin": "ansible.builtin.jsonfile", "cache_connection": str(ansible.folder / "c")}
    (fresh, _groups, first), (cached, _groups, second) = (listing(ansible, **options, **cache) for _twice in range(2))
    assert fresh["web"]["ansible_host"] == address
    assert (cached, bool(first.requests), second.requests) == (fresh, True, [])


def test_names_and_metadata_stay_text(cloud, ansible):
    options = {"plugin": PLUGIN, "only_clouds": ["test"], "use_names": True, "show_all": True}
    source = ansible.write("openstack.yml", {**options, "compose": {"note": "openstack.metadata.note"}})
    shown = (
        "{{ [inventory_hostname, ansible_host, openstack.name, openstack.metadata, note | default(0), group_names] }}"
    )
    run = ansible.play({"ansible.builtin.debug": {"msg": shown}}, play={"hosts": "all"}, args=["-i", str(source)])
    seen = {result["msg"][0]: result["msg"][1:] for result in run}
    assert "unplugged" in seen
    assert seen["web"][2:4] == [{"groups": "a, b", "note": TEMPLATE}, TEMPLATE]
    assert seen[cloud[1]["template"]][:3] == [TEMPLATE, TEMPLATE, {"group": TEMPLATE}]
    assert "__ 6 * 7 __" in seen[cloud[1]["template"]][4]


def test_a_cloud_that_cannot_be_read_is_a_warning_or_a_failure(cloud, ansible):
    project, password = cloud[0], unique("wrong")
    broken = {**project.cloud, "auth": {**project.cloud["auth"], "username": unique(), "password": password}}
    clouds = ansible.write("more.yml", {"clouds": {"one": project.cloud, "same": project.cloud, "broken": broken}})
    del ansible.environment["OS_CLIENT_CONFIG_FILE"], ansible.environment["OS_CLOUD"]
    options = {"only_clouds": [], "clouds_yaml_path": [str(clouds)]}
    hosts, groups, run = listing(ansible, **options)
    assert "web" in hosts and groups["one"] == groups["same"]
    assert 'cloud "broken"' in run.output and password not in run.output
    ansible.write("openstack.yml", {"plugin": PLUGIN, **options, "fail_on_errors": True})
    strict = {"ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true"}
    assert (
        "broken"
        in ansible.command("ansible-inventory", "-i", "openstack.yml", "--list", env=strict, succeeds=False).output
    )
