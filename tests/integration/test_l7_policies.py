"""L7 policies, where more than one object or request is the point."""

import itertools

from resources.lb_l7_policy import API, PATH, SHOP
from support import proxy as rules
from support.direct import Direct
from support.faults import killed_after_a_write
from support.playbooks import task
from support.proxy import Proxy


def test_a_part_of_the_rules_is_never_in_force_even_if_each_run_is_killed(project):
    project.listener(project.load_balancer())
    policy, admin_path = {"name": "p", "listener": "listener", "action": "REJECT"}, API | {"value": "/admin/"}
    policy_id = Direct(project.cloud).ok("lb_l7_policy", **policy)["l7_policy"]["id"]

    def rejects(host, path):
        found = project.api.list(f"{PATH}/{policy_id}/rules")
        tests = {"STARTS_WITH": str.startswith, "EQUAL_TO": str.__eq__}
        subjects = {"PATH": path, "HOST_NAME": host}
        return bool(found) and all(tests[r["compare_type"]](subjects[r["type"]], r["value"]) for r in found)

    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        direct.ok("lb_l7_policy", **policy)
        for wanted, rejected in (([SHOP, API], "/api/"), ([SHOP, admin_path], "/admin/"), ([], None)):
            for kills in itertools.count():
                assert kills < 8
                assert not rejects(SHOP["value"], "/") and not rejects("other.example.org", rejected or "/admin/")
                if not killed_after_a_write(direct, proxy, task("lb_l7_policy", **policy, rules=wanted)):
                    break
            assert kills
            assert len(project.api.list(f"{PATH}/{policy_id}/rules")) == len(wanted)
            assert not rejected or rejects(SHOP["value"], rejected)


def test_a_set_orders_its_policies_and_prunes_them_before_their_pool(project):
    direct, on = Direct(project.cloud), {"load_balancer": project.load_balancer()["id"]}
    listeners = {"lb_listener": [{"name": "web", "protocol_port": 80, **on}]}
    policies = [
        {"name": "c", "listener": "web", "action": "REJECT"},
        {"name": "b", "listener": "web", "action": "REJECT", "position": 2},
        {"name": "a", "listener": "web", "redirect_pool": "api", "rules": [API], "position": 1},
    ]
    resources = {**listeners, "lb_pool": [{"name": "api", **on}], "lb_l7_policy": policies}

    def order(run):
        listed = run.ok("lb_l7_policy_info", listener="web")["l7_policies"]
        return " ".join(sorted(f"{policy['position']}{policy['name']}" for policy in listed))

    for run in (direct.dry(), direct):
        assert [run.ok("apply", name="site", resources=resources)["changed"] for _twice in range(2)] == [True, False]
        assert order(run) == "1a 2b 3c"
        run.ok("lb_l7_policy", name="d", listener="web", action="REJECT", position=2)
        assert order(run) == "1a 2d 3b 4c"
    for run in (direct.dry(), direct):
        pruned = run.ok("apply", name="site", resources=listeners, prune=True)["changes"]
        assert sorted(change["name"] for change in pruned) == ["a", "api", "b", "c"]
        assert order(run) == "1d"
    assert project.api.list("octavia/pools") == []


def test_an_older_octavia_is_named(project):
    project.listener(project.load_balancer())

    def up_to_2_7(data):
        data["versions"] = [version for version in data["versions"] if int(version["id"].partition(".")[2]) <= 7]

    older = rules.edit(lambda exchange: exchange.service == "octavia" and exchange.is_discovery, up_to_2_7)
    with Proxy(project.sandbox, older) as proxy:
        direct, redirect = Direct(proxy.cloud(project.cloud)), {"redirect_url": "https://example.org"}
        assert direct.refused("lb_l7_policy", name="p", listener="listener", **redirect, redirect_http_code=301) == (
            "The option redirect_http_code needs Octavia API version 2.9, and this cloud has 2.7."
        )
        assert "needs Octavia API version 2.8" in direct.refused(
            "lb_listener", name="listener", client_authentication="OPTIONAL"
        )
