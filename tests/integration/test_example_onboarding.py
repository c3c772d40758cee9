"""examples/onboarding.yml and offboarding.yml: a tenant, from nothing to nothing."""

import json

from resources.quota import limits
from support import accounts
from support.api import Api
from support.direct import Direct
from support.playbooks import ROOT

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


def test_it_is_planned_applied_rerun_used_and_removed(sandbox, ansible):
    admin, tenant = sandbox.admin, accounts.new_name(sandbox.admin, "domain")
    environment = {**PLAN, "OS_CLOUD": "admin", "INITIAL_PASSWORD": "first-secret"}

    def changes(name, check=False):
        run = ansible.playbook(ROOT / f"examples/{name}.yml", "-e", f"tenant={tenant}", check=check, env=environment)
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert plan["complete"], plan["incomplete_because"]
        assert "WARNING" not in run.output or name == "offboarding"
        return [
            (*(change[key] for key in ("action", "kind", "name", "before", "after")), len(change["removes"]))
            for change in plan["changes"]
        ]

    planned = changes("onboarding", check=True)
    assert admin.list("keystone/domains", name=tenant) == []
    assert planned == changes("onboarding")

    auth = {"auth_url": sandbox.admin_cloud["auth"]["auth_url"], "username": "alice", "password": "first-secret"}
    auth |= dict.fromkeys(("project_name", "user_domain_name", "project_domain_name"), tenant)
    alice = Api(auth)
    assert changes("onboarding") == []
    assert admin.send("GET", "keystone/auth/tokens", headers={"X-Subject-Token": alice.token}).ok
    own = limits(admin, alice.project_id)
    assert [own[key] for key in ("server_groups", "share_gigabytes", "pools", "zones")] == [5, 200, 8, 3]
    assert alice.get(f"cinder/os-quota-sets/{alice.project_id}")[f"gigabytes_{tenant}"] == 100
    assert alice.get(f"neutron/quotas/{alice.project_id}")["floatingip"] == 4

    as_alice = Direct({"auth": auth})
    made = {
        "server": {"flavor": tenant, "image": "blank", "network": tenant},
        "volume": {"size": 1, "volume_type": tenant},
    }
    server, volume = (as_alice.ok(module, name="first", **options)[module] for module, options in made.items())
    assert alice.get(f"nova/servers/{server['id']}")["status"] == "ACTIVE"
    assert alice.get(f"cinder/volumes/{volume['id']}")["volume_type"] == tenant
    assert len(alice.list("neutron/floatingips")) == 1  # so the router leads outside
    as_alice.ok("server", name="first", state="absent", delete_ips=True)
    as_alice.ok("volume", name="first", state="absent")

    assert changes("offboarding", check=True) == changes("offboarding") != []
    assert changes("offboarding") == []
    assert admin.list("keystone/domains", name=tenant) == []
    assert admin.list("neutron/networks", name=tenant) == admin.list("neutron/routers", name=tenant) == []
    for path in ("nova/flavors", "cinder/types"):
        assert tenant not in [one["name"] for one in admin.list(path, is_public="None")]
