"""examples/servers: from an empty project to an empty project."""

import json

from support.playbooks import ROOT, task
from support.sandbox import unique

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def test_it_is_planned_built_rerun_changed_exported_and_removed(project, api, ansible):
    variables = json.dumps({"zone": f"{unique()}.example", "key": unique("key")})

    def changes(playbook, check=False):
        run = ansible.playbook(playbook, "-e", variables, check=check, env=PLAN)
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert plan["complete"], plan["incomplete_because"]
        assert not (check and run.writes)
        return [(change["action"], change["kind"], change["options"]) for change in plan["changes"]]

    def converges(name):
        playbook = ROOT / f"examples/servers/{name}.yml"
        assert changes(playbook, check=True) == changes(playbook) != []
        assert changes(playbook) == []

    converges("build")
    converges("change")
    servers = {server["name"]: server for server in api.list("nova/servers/detail")}
    assert (servers["app-db"]["flavor"]["original_name"], servers["app-web-2"]["status"]) == ("small", "SHUTOFF")
    assert len(servers["app-db"]["os-extended-volumes:volumes_attached"]) == 2
    (pool,) = api.list("octavia/pools")
    members = {member["name"]: member["address"] for member in api.list(f"octavia/pools/{pool['id']}/members")}
    assert members == {name: servers[name]["addresses"]["app"][0]["addr"] for name in ("app-web-1", "app-web-2")}
    ansible.play(task("export", dest="site.yml"))
    exported = (ansible.folder / "site.yml").read_text()
    assert all(f"openstack.{kind}:" in exported for kind in ("server", "router", "floating_ip", "keypair", "image"))
    assert changes(ansible.folder / "site.yml") == []
    converges("remove")
    assert project.everything() == {}
