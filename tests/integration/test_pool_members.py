"""A pool's members and its listeners, where more than one object or request is the point."""

import yaml
from support.direct import Direct


def members(*hosts):
    return [{"address": f"192.0.2.{host}", "protocol_port": 80} for host in hosts]


def test_members_are_swapped_in_one_request_and_a_dry_run_foresees_them(sandbox, project):
    direct, pool = Direct(project.cloud), project.pool(project.load_balancer(), "web")
    direct.ok("lb_pool", name="web", members=members(1, 2))

    dry = direct.dry()
    dry.ok("lb_pool", name="web", members=members(3, 4))
    assert [dry.ok("lb_member", pool="web", **member)["action"] for member in members(1, 3)] == ["create", "none"]

    position = sandbox.log_position()
    direct.ok("lb_pool", name="web", members=members(3, 4))
    ours = [r for r in sandbox.requests_since(position) if r.project == project.id and r.service == "octavia"]
    path = f"pools/{pool['id']}/members"
    assert [(r.method, r.path) for r in ours if r.method != "GET"] == [("PUT", f"/v2/lbaas/{path}")]
    assert sorted(member["address"] for member in project.api.list(f"octavia/{path}")) == ["192.0.2.3", "192.0.2.4"]


def test_listeners_that_share_a_pool_are_applied_exported_and_pruned(project, tmp_path):
    direct, on = Direct(project.cloud), {"load_balancer": project.load_balancer()["id"]}
    listeners = [
        {"name": name, "protocol_port": port, "default_pool": "web", **on} for name, port in (("a", 80), ("b", 81))
    ]
    resources = {"lb_listener": listeners, "lb_pool": [{"name": "web", "listener": "a", **on}]}
    for run in (direct.dry(), direct):
        assert [run.ok("apply", name="site", resources=resources)["changed"] for _twice in range(2)] == [True, False]
    (pool,) = project.api.list("octavia/pools")
    assert [listener["default_pool_id"] for listener in project.api.list("octavia/listeners")] == [pool["id"]] * 2

    direct.ok("export", dest=str(tmp_path / "site.yml"))
    (play,) = yaml.safe_load((tmp_path / "site.yml").read_text())
    exported = [options for task in play["tasks"] for key, options in task.items() if ".lb_" in key]
    served = [options["name"] for options in exported if options.get("default_pool") == "web"]
    assert sorted(served + [options["listener"] for options in exported if "listener" in options]) == ["a", "b"]

    direct.ok("apply", name="site", state="absent")
    assert project.api.list("octavia/pools") == project.api.list("octavia/listeners") == []
