"""The rows about servers. Each function takes the `Bench`."""

import json

from support.api import until

from .measuring import OURS, PEER

BATCH = 20


def with_servers(sandbox, count):
    """A project with servers that are called server-1 and so on, each with an address."""
    project = sandbox.new_project()
    api, network = project.api, project.network()
    project.subnet(network, cidr="10.0.0.0/16")
    (flavor,) = [flavor for flavor in api.list("nova/flavors") if flavor["name"] == "tiny"]
    boot = {"flavorRef": flavor["id"], "imageRef": api.list("glance/images", name="blank")[0]["id"]}
    for start in range(0, count, BATCH):
        for number in range(start, min(start + BATCH, count)):
            server = {"name": f"server-{number + 1}", "networks": [{"uuid": network["id"]}], **boot}
            api.call("POST", "nova/servers", {"server": server})
        until(lambda: not api.list("nova/servers", status="BUILD"), "the servers to be built", seconds=600)
    assert api.list("nova/servers", status="ERROR") == []
    return project


def remove_servers(project):
    """They would fill the sandbox's one host, and keep it busy."""
    api = project.api
    while servers := api.list("nova/servers", limit=BATCH):
        paths = [f"nova/servers/{server['id']}" for server in servers]
        for path in paths:
            api.call("DELETE", path)
        for path in paths:
            until(lambda path=path: api.get(path) is None, f"{path} to go", seconds=600)


def unchanged_servers(bench):
    project = with_servers(bench.sandbox, 20)
    watch = bench.stopwatch(project)
    options = {"flavor": "tiny", "image": "blank", "network": "net", "auto_ip": False}

    def run(name):
        return watch.play([{f"{name}.server": {"name": f"server-{number + 1}", **options}} for number in range(20)])

    empty = {"ansible.builtin.debug": {"msg": ""}}
    bench.compare("20 unchanged servers", run, lambda: watch.play([dict(empty) for _each in range(20)]))
    remove_servers(project)


def inventory(bench):
    project = with_servers(bench.sandbox, 200)
    watch = bench.stopwatch(project)
    for name in (OURS, PEER):
        watch.ansible.write(f"{name}.openstack.yml", {"plugin": f"{name}.openstack"})

    def listing(source):
        return watch.command("ansible-inventory", "-i", source, "--list", "--output", "hosts.json")

    def run(name):
        figures = listing(f"{name}.openstack.yml")
        assert len(json.loads((watch.ansible.folder / "hosts.json").read_text())["_meta"]["hostvars"]) == 200
        return figures

    bench.compare("The inventory of 200 servers", run, lambda: listing("localhost,"))
    remove_servers(project)
