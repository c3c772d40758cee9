"""The inventory plugin, through Ansible's own commands."""

import json
from concurrent.futures import ThreadPoolExecutor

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
        "first": project.server("twin", [{"uuid": back["id"]}], metadata={"db_password": "hunter2"}),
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
    del their_groups["meta-db_password_hunter2"]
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


def test_a_cloud_that_cannot_be_read_is_a_failure_or_on_request_a_warning(cloud, ansible):
    project, password = cloud[0], unique("wrong")
    broken = {**project.cloud, "auth": {**project.cloud["auth"], "username": unique(), "password": password}}
    clouds = ansible.write("more.yml", {"clouds": {"one": project.cloud, "same": project.cloud, "broken": broken}})
    del ansible.environment["OS_CLIENT_CONFIG_FILE"], ansible.environment["OS_CLOUD"]
    options = {"only_clouds": [], "clouds_yaml_path": [str(clouds)]}
    hosts, groups, run = listing(ansible, **options, fail_on_errors=False)
    assert "web" in hosts and groups["one"] == groups["same"]
    assert 'cloud "broken"' in run.output and password not in run.output
    ansible.write("openstack.yml", {"plugin": PLUGIN, **options})
    strict = {"ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true"}
    assert (
        "broken"
        in ansible.command("ansible-inventory", "-i", "openstack.yml", "--list", env=strict, succeeds=False).output
    )


def sources(ansible, files):
    """Arguments for an inventory file with each of these sets of options."""
    paths = [ansible.write(f"{name}.openstack.yml", {"plugin": PLUGIN, **options}) for name, options in files.items()]
    return [argument for path in paths for argument in ("-i", str(path))]


def test_cloud_and_clouds_choose_the_cloud(cloud, ansible):
    ansible.write("config/clouds.yaml", {"clouds": dict.fromkeys(("test", "one", "two"), cloud[0].cloud)})
    files = sources(ansible, {"a": {"cloud": "one"}, "b": {"clouds": ["two"]}})
    ansible.command("ansible-inventory", *files, "--list", "--output", "hosts.json")
    groups = json.loads((ansible.folder / "hosts.json").read_text())
    assert groups.keys() & {"test", "one", "two"} == {"one", "two"}


def test_a_file_that_would_list_other_hosts_than_it_says_is_refused(ansible):
    refusals = {
        "has no option only_cloud. Did you mean only_clouds?": {"only_cloud": "test"},
        "The option cloud must name at least one cloud": {"cloud": ""},
        "The option only_clouds must name at least one cloud": {"only_clouds": None},
        "The option clouds must name at least one cloud": {"clouds": ["test", " "]},
        "only_clouds and cloud are one option": {"only_clouds": ["test"], "cloud": "admin"},
        'No server is on a network "frnt". They are on: back, front.': {"cloud": "test", "network": "frnt"},
        "Nova ignores the filter host": {"cloud": "test", "server_filters": {"compute_host": "x"}},
    }
    files = sources(ansible, dict(enumerate(refusals.values())))
    only_ours = {"ANSIBLE_INVENTORY_ENABLED": PLUGIN, "ANSIBLE_INVENTORY_UNPARSED_FAILED": "true"}
    output = " ".join(
        ansible.command("ansible-inventory", *files, "--list", env=only_ours, succeeds=False).output.split()
    )
    assert [message for message in refusals if message not in output] == []


def test_the_cache_does_not_answer_for_other_settings(sandbox, ansible):
    cache = {"cache": True, "cache_plugin": "ansible.builtin.jsonfile", "cache_connection": str(ansible.folder / "c")}
    assert list(listing(ansible, **cache, server_filters={"name": "web"})[0]) == ["web"]
    assert len(listing(ansible, **cache)[0]) == 4
    ansible.write("config/clouds.yaml", {"clouds": {"test": sandbox.new_project().cloud}})
    assert listing(ansible, **cache)[0] == {}


def test_a_server_with_the_name_of_a_group_goes_by_its_id(sandbox, tmp_path):
    project = sandbox.new_project()
    nics = [{"uuid": project.subnet()["network_id"]}]
    names = ("all", "legacy", "keyed", "composed", "static")
    with ThreadPoolExecutor() as pool:
        ids = dict(zip(names, pool.map(lambda name: project.server(name, nics)["id"], names), strict=True))
    project.server("plain", nics, metadata={"groups": f"legacy,{ids['all']}"}, tags=["keyed"])
    ansible = Ansible(project, tmp_path)
    options = {"cloud": "test", "groups": {"composed": "true"}}
    options["keyed_groups"] = [{"key": "openstack.tags", "separator": ""}]
    files = ["-i", str(ansible.write("hosts.ini", "[static]\nelsewhere\n")), *sources(ansible, {"a": options})]
    assert "same name" not in ansible.command("ansible-inventory", *files, "--list", "--output", "hosts.json").output
    hosts = json.loads((ansible.folder / "hosts.json").read_text(), object_hook=text_of)["_meta"]["hostvars"]
    assert hosts.keys() == {"plain", *ids.values()}  # and `elsewhere` has no variables
    assert len({host["ansible_host"] for host in hosts.values()}) == len(hosts)
