"""examples/set.yml: a whole environment in one task."""

import json

from support.playbooks import ROOT, task
from support.sandbox import unique

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def test_it_is_planned_built_rerun_shrunk_and_destroyed_by_name(project, api, ansible):
    variables = {"zone": f"{unique()}.example", "key": unique("key")}

    def changes(check=False, **more):
        run = ansible.playbook(ROOT / "examples/set.yml", "-e", json.dumps(variables | more), check=check, env=PLAN)
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert plan["complete"], plan["incomplete_because"]
        assert not (check and run.writes)
        return sorted((change["action"], change["kind"]) for change in plan["changes"])

    planned = changes(check=True)
    assert planned == changes()
    assert ({action for action, _kind in planned}, len(planned)) == ({"create"}, 23)
    servers = {server["name"]: server for server in api.list("nova/servers/detail")}
    (pool,) = api.list("octavia/pools")
    members = {member["name"]: member["address"] for member in api.list(f"octavia/pools/{pool['id']}/members")}
    assert members == {name: servers[name]["addresses"]["blog"][0]["addr"] for name in ("blog-1", "blog-2")}
    assert changes() == []

    going = [("delete", kind) for kind in ("floating_ip", "lb_member", "recordset", "server")]
    assert changes(check=True, web=["blog-1"]) == changes(web=["blog-1"]) == going
    assert sorted(server["name"] for server in api.list("nova/servers")) == ["blog-1", "blog-db"]
    assert len(api.list("neutron/floatingips")) == 1

    ansible.play(task("apply", name="blog", state="absent", allow_data_loss=["server", "volume", "image", "dns_zone"]))
    assert project.everything() == {}
    api.delete(f"nova/os-keypairs/{variables['key']}")
