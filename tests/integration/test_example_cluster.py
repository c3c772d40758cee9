"""examples/cluster.yml on its second day. Each step is one edit of a variable, as in docs/changing.md."""

import json
import re

import yaml
from support import rolls
from support.playbooks import ROOT, task
from support.proxy import Proxy
from support.sandbox import unique

EXAMPLE, GUIDE = ROOT / "examples/cluster.yml", ROOT / "docs/changing.md"
PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
ALL_PARTS = ["base", "bastion", "masters", "workers"]
NODES = [f"production-{name}" for name in ("bastion", "master-1", "worker-1", "worker-2")]
WORKERS = NODES[2:]


def workers(*names):
    return [{"name": name} if isinstance(name, str) else name for name in names]


def comparable(plan):
    """Without what the cloud chooses. Leftovers come in the order of their ids."""
    plan = re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b\d+(\.\d+){3}\b", "*", plan)
    return sorted(plan.strip("\n").splitlines())


class Cluster:
    def __init__(self, project, ansible, proxy):
        self.api, self.ansible, self.proxy = project.api, ansible, proxy
        self.domain = f"{unique()}.example"
        self.production = yaml.safe_load(EXAMPLE.read_text())[0]["vars"]["production"]
        self.plans = {}
        ansible.write("config/clouds.yaml", {"clouds": {"test": proxy.cloud(project.cloud)}})

    def run(self, check=False, succeeds=True):
        variables = json.dumps({"domain": self.domain, "production": self.production})
        run = self.ansible.playbook(EXAMPLE, "-e", variables, check=check, env=PLAN, succeeds=succeeds)
        plan = json.loads((self.ansible.folder / "plan.json").read_text())
        assert plan["complete"] or not succeeds, plan["incomplete_because"]
        assert plan["outdated"] == [] and not (check and run.writes)
        return run, plan["changes"]

    def edit(self, step, **edit):
        """Plans, applies and reruns. Returns the changes in words."""

        def summary(changes):
            others = ("removes", "adds", "leaves", "pauses")
            return sorted(
                (one["action"], one["kind"], one["name"], one["options"], [len(one.get(key, ())) for key in others])
                for one in changes
            )

        self.production |= edit
        dry, planned = self.run(check=True)
        text = dry.output.partition("OPENSTACK *")[2].partition("\n")[2].partition("\nPlan: ")
        self.plans[step] = f"{text[0]}{text[1]}{text[2].splitlines()[0]}".replace(self.domain, "cluster.example.org")
        self.watch = rolls.Watch(self.api)
        self.proxy.rules = [self.watch]
        self.last, applied = self.run()
        self.proxy.rules = []
        assert summary(applied) == summary(planned)
        rerun, changes = self.run()
        assert (changes, rerun.writes) == ([], [])
        assert step == "build" or not any("staging" in str(one["name"]) for one in applied)
        return sorted(f"{one['action']} {one['kind']} {one['name']}".replace(f".{self.domain}.", "") for one in applied)

    def assert_rolled(self, for_each_server="S"):
        self.watch.assert_rolled(NODES, balanced=WORKERS)
        assert [one.server for one in self.watch.seen] == NODES
        assert rolls.as_the_log_shows(self.last.writes) == for_each_server * 2 + f"m{for_each_server}m" * 2

    def servers(self):
        return {one["name"]: one for one in self.api.list("nova/servers/detail") if "production" in one["name"]}

    def lasting(self):
        """What no roll may cost: each server's ports, floating IPs and volumes."""
        ports, ips = self.api.list("neutron/ports"), self.api.list("neutron/floatingips")
        return {
            name: (
                [(one["id"], one["fixed_ips"]) for one in ports if one["device_id"] == server["id"]],
                [one["id"] for one in ips if one["port_details"]["device_id"] == server["id"]],
                sorted(one["id"] for one in server["os-extended-volumes:volumes_attached"]),
            )
            for name, server in self.servers().items()
        }


def test_a_running_environment_is_changed_in_every_way(project, api, ansible):
    for key in ("cluster-2026", "cluster-2027"):
        api.send("DELETE", f"nova/os-keypairs/{key}")
    debian = project.image("debian-13")
    with Proxy(project.sandbox) as proxy:
        cluster = Cluster(project, ansible, proxy)
        assert len(cluster.edit("build")) == 68
        assert cluster.last.output.count(" is ACTIVE at ") == 7
        at_first, ids = cluster.lasting(), {name: one["id"] for name, one in cluster.servers().items()}
        assert all(all(parts) for name, parts in at_first.items() if "bastion" not in name)

        added = cluster.edit("Scale up", workers=workers("worker-1", "worker-2", "worker-3"))
        assert (len(added), {line.split()[0] for line in added}) == (7, {"create"})

        third = ["server/production-worker-3", "volume/production-worker-3-data"]
        only_the_third = [{"name": "production", "parts": ALL_PARTS, "allow_data_loss": third}]
        cluster.production |= {"workers": workers("worker-1"), "sets": only_the_third}
        refused, _changes = cluster.run(succeeds=False)
        assert "add server/production-worker-2 to allow_data_loss" in refused.output and not refused.writes
        gone = cluster.edit("Scale down", workers=workers("worker-1", "worker-2"))
        assert [line.split()[:2] for line in gone] == [["delete", line.split()[1]] for line in added]
        deletions = [f"{one.service} {one.path}" for one in cluster.last.writes if one.method == "DELETE"]
        server = next(place for place, line in enumerate(deletions) if re.match(r"nova .*/servers/[\w-]+$", line))
        assert {"octavia", "designate"} <= {line.split()[0] for line in deletions[:server]}
        assert cluster.lasting() == at_first

        rebuilt = [f"rebuild server {name}" for name in NODES]
        sets = [{"name": "production", "parts": ALL_PARTS}]
        assert cluster.edit("A new image", image="debian-13", sets=sets) == rebuilt
        cluster.assert_rolled()
        assert {one["image"]["id"] for one in cluster.servers().values()} == {debian["id"]}

        assert cluster.edit("New user data", user_data="#cloud-config\npackages: [containerd, jq]\n") == rebuilt
        cluster.assert_rolled()
        shown = [project.sandbox.admin.get(f"nova/servers/{one}")["OS-EXT-SRV-ATTR:user_data"] for one in ids.values()]
        assert set(shown) == {"I2Nsb3VkLWNvbmZpZwpwYWNrYWdlczogW2NvbnRhaW5lcmQsIGpxXQo="}

        assert cluster.edit("A new key pair", key="cluster-2027") == ["create keypair cluster-2027", *rebuilt]
        cluster.assert_rolled()
        assert {one["key_name"] for one in cluster.servers().values()} == {"cluster-2027"}

        assert cluster.edit("A new flavor", flavor="small") == [f"update server {name}" for name in NODES]
        cluster.assert_rolled("SS")  # the resize, and its confirmation
        assert {one["flavor"]["original_name"] for one in cluster.servers().values()} == {"small"}
        assert {name: one["id"] for name, one in cluster.servers().items()} == ids

        assert cluster.edit("A new server group", group="spread") == [
            "create server_group production-spread",
            "delete server_group production-nodes",
            *(f"replace server {name}" for name in NODES),
        ]
        cluster.assert_rolled()
        groups = {one["name"]: sorted(one["members"]) for one in api.list("nova/os-server-groups")}
        assert groups.keys() == {"staging-nodes", "production-spread"}
        assert groups["production-spread"] == sorted(one["id"] for one in cluster.servers().values())
        assert cluster.lasting() == at_first

        assert cluster.edit("A moved volume", archive_on="worker-1") == [
            "create server_volume production-archive on production-worker-1",
            "delete server_volume production-archive on production-master-1",
        ]
        (archive,) = api.list("cinder/volumes/detail", name="production-archive")
        assert [one["server_id"] for one in archive["attachments"]] == [cluster.servers()[WORKERS[0]]["id"]]

        before = cluster.lasting()
        renamed = cluster.edit(
            "A renamed node", workers=workers("worker-1", {"name": "worker-b", "renamed_from": "worker-2"})
        )
        assert renamed == [
            "create recordset worker-b.production A",
            "delete recordset worker-2.production A",
            *(f"update {kind} production-worker-b" for kind in ("lb_member", "port", "server")),
            "update volume production-worker-b-data",
        ]
        before["production-worker-b"] = before.pop(WORKERS[1])
        assert (cluster.lasting(), cluster.watch.seen) == (before, [])

        access = {"name": "production-access", "parts": ["bastion"], "take_from": ["production"]}
        rest = {"name": "production", "parts": ["base", "masters", "workers"]}
        moved = cluster.edit("A split set", sets=[access, rest])
        assert [line.split()[:2] for line in moved] == [
            ["update", kind] for kind in ("floating_ip", "port", "recordset", "server")
        ]

        live = {**rest, "name": "live", "take_from": ["production"]}
        moved = cluster.edit("A renamed set", sets=[live, {"name": "production-access", "parts": ["bastion"]}])
        assert {line.split()[0] for line in moved} == {"update"} and len(moved) == 33
        assert ansible.play(task("apply", name="production", state="absent")).results[0]["changes"] == []
        assert cluster.lasting() == before

        cluster.production["workers"] = workers("worker-1", "worker-b", {"name": "worker-4", "flavor": "huge"})
        failed, _changes = cluster.run(succeeds=False)
        assert "No valid host" in failed.output and cluster.servers()["production-worker-4"]["status"] == "ERROR"
        mended = cluster.edit("A node that failed to build", workers=workers("worker-1", "worker-b", "worker-4"))
        assert [line for line in mended if not line.startswith("create")] == ["replace server production-worker-4"]
        assert cluster.servers()["production-worker-4"]["status"] == "ACTIVE"

        everything = ["server", "volume", "floating_ip", "dns_zone"]
        sets = ("production-access", "live", "staging")
        ansible.play(*(task("apply", name=name, state="absent", allow_data_loss=everything) for name in sets))
    assert project.everything() == {}

    del cluster.plans["build"]
    shown = dict(re.findall(r"^### ([^\n]+)\n.*?^```text\n(.*?)^```", GUIDE.read_text(), re.MULTILINE | re.DOTALL))
    assert shown.keys() == cluster.plans.keys()
    for step, plan in cluster.plans.items():
        lines, real = comparable(shown[step]), comparable(plan)
        assert set(lines) - {"  ..."} <= set(real) if "  ..." in lines else lines == real, f"{step}:\n{plan}"
