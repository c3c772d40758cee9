"""Deleting accounts, logins above projects, and dry runs of a tenant that does not exist yet."""

import re
from types import SimpleNamespace

import pytest
from support import accounts
from support import proxy as rules
from support.direct import Direct
from support.proxy import Proxy
from support.sandbox import unique

from plugins.module_utils._engine import deleting


@pytest.fixture(scope="module")
def admin(sandbox):
    return Direct(sandbox.admin_cloud)


@pytest.fixture
def tenant(sandbox):
    """A domain with a project and a user, and that user's cloud for a scope and a role there."""
    domain = accounts.make(sandbox.admin, "domain")
    project = accounts.make(sandbox.admin, "project", domain)
    user = accounts.make(sandbox.admin, "user", domain, password="own-secret")
    scopes = {
        "project": (f"projects/{project['id']}", {"project_id": project["id"]}),
        "domain": (f"domains/{domain['id']}", {"domain_id": domain["id"]}),
        "system": ("system", {"system_scope": "all"}),
    }

    def login(scope, role="admin"):
        accounts.grant(sandbox.admin, scopes[scope][0], f"users/{user['id']}", role)
        return Direct(accounts.cloud_of(sandbox, user, "own-secret", **scopes[scope][1]))

    return SimpleNamespace(domain=domain, project=project, user=user, login=login)


def test_a_project_that_holds_something_is_deleted_only_by_force(sandbox, project, admin):
    project.load_balancer()
    zone = project.zone()
    for make in (project.volume, project.share, project.server, project.security_group):
        make()
    project.image("image")
    held = [f"1 {kind} ({kind})" for kind in ("server", "volume", "image", "share", "subnet")]
    held += ["1 load balancer (lb)", f"1 zone ({zone['name']})", "1 network (net)", "1 security group (group)"]
    for run in (admin.dry(), admin):
        message = run.refused("project", name=project.name, state="absent")
        assert ([one for one in held if one not in message], message.count(" (")) == ([], len(held) + 1), message
    project.api.delete(f"designate/zones/{zone['id']}")

    forced = admin.ok("project", name=project.name, state="absent", force=True)
    assert "1 volume (volume)" in forced["warnings"][0]
    assert [gone["name"] for gone in forced["removes"]] == [f"member for user demo in project {project.name}"]
    assert sandbox.admin.get(f"keystone/projects/{project.id}") is None


def test_the_search_makes_nothing_and_a_service_that_refuses_it_prevents_the_deletion(sandbox, tenant):
    gone = {"name": tenant.project["id"], "state": "absent"}
    with Proxy(sandbox, rules.when(lambda e: e.service == "manila" and not e.is_discovery, rules.answer(403))) as proxy:
        assert "Manila may hold more" in Direct(proxy.cloud(sandbox.admin_cloud)).refused("project", **gone)
    # A list makes the default group of its first project.
    groups = sandbox.admin.list("neutron/security-groups", project_id=[sandbox.admin.project_id, tenant.project["id"]])
    assert {group["project_id"] for group in groups} == {sandbox.admin.project_id}


def test_a_domain_tells_what_its_projects_hold_and_its_plan_lists_what_goes(sandbox, tenant, admin, monkeypatch):
    monkeypatch.setattr(deleting, "IN_USE_SECONDS", 0)
    tenant.login("project", "member").ok("network", name="left")
    child = accounts.make(sandbox.admin, "project", tenant.domain, parent_id=tenant.project["id"])
    assert child["name"] in admin.refused("project", name=tenant.project["id"], state="absent", force=True)
    gone = {"name": tenant.domain["name"], "state": "absent"}
    assert "holds 1 network (left)" in admin.refused("identity_domain", **gone)
    planned = admin.dry().ok("identity_domain", **gone, force=True)
    kinds = ["identity_user", "project", "project", "role_assignment"]
    assert sorted(one["kind"] for one in planned["removes"]) == kinds
    assert admin.ok("identity_domain", **gone, force=True)["removes"] == planned["removes"]
    assert sandbox.admin.get(f"keystone/users/{tenant.user['id']}") is None


def test_a_name_that_is_too_long_is_refused(admin):
    assert "longer than 64 characters" in admin.refused("identity_group", name="x" * 65)


def test_a_domains_id_does_not_make_it_a_project(sandbox, admin):
    domain = accounts.make(sandbox.admin, "domain", enabled=False)
    assert not admin.ok("project", name=domain["id"], state="absent", force=True)["changed"]
    assert sandbox.admin.get(f"keystone/domains/{domain['id']}")


@pytest.mark.parametrize("scope", ["project", "domain"])
def test_a_task_cannot_remove_the_account_that_it_uses(sandbox, tenant, scope):
    role = accounts.make(sandbox.admin, "role")
    tenant.login(scope, role)
    own, place = tenant.login(scope), {scope: getattr(tenant, scope)["id"]}
    tasks = [("identity_role", {"name": role["name"], "state": "absent"})]
    tasks += [("role_assignment", {"role": "admin", "user": tenant.user["id"], **place, "state": "absent"})]
    used = {"identity_domain": tenant.domain, **({"project": tenant.project} if scope == "project" else {})}
    for module, obj in used.items():
        tasks += [
            (module, {"name": obj["name"], **more}) for more in ({"state": "absent", "force": True}, {"enabled": False})
        ]
    for module, options in tasks:
        # Keystone does not show a login to a domain the roles that would go with it, which ends that task sooner.
        assert re.search("the task is logged in with that|list_domain_roles", own.refused(module, **options))


@pytest.mark.parametrize("is_inherited", [False, True])
def test_a_task_cannot_lose_the_role_that_it_has_through_a_group(sandbox, tenant, is_inherited):
    api, elsewhere = sandbox.admin, accounts.make(sandbox.admin, "domain")
    group, (role,) = accounts.make(api, "group", elsewhere), api.list("keystone/roles", name="admin")
    membership = f"keystone/groups/{group['id']}/users/{tenant.user['id']}"
    api.call("PUT", membership)
    if is_inherited:
        place = {"domain": tenant.domain["id"], "inherited": True}
        grant = f"domains/{tenant.domain['id']}/groups/{group['id']}/roles/{role['id']}"
        api.call("PUT", f"keystone/OS-INHERIT/{grant}/inherited_to_projects")
    else:
        place = {"project": tenant.project["id"]}
        accounts.grant(api, f"projects/{tenant.project['id']}", f"groups/{group['id']}", role)
    own, leave = tenant.login("project", "reader"), {"group": group["id"], "user": tenant.user["id"], "state": "absent"}
    tasks = {
        "role_assignment": {"role": "admin", "group": group["id"], **place, "state": "absent"},
        "group_assignment": leave,
        "identity_group": {"id": group["id"], "state": "absent"},
        "identity_domain": {"id": elsewhere["id"], "state": "absent", "force": True},
    }
    for run in (own.dry(), own):
        for module, options in tasks.items():
            assert "is logged in with that role" in run.refused(module, **options)
    for run in (own.dry(), own):
        run.ok("role_assignment", role="admin", user=tenant.user["id"], project=tenant.project["id"])
        assert run.ok("group_assignment", **leave)["changed"]
    assert api.get(membership) is None


def test_a_credential_with_a_role_that_is_not_listed_is_refused(sandbox, project):
    role, name = accounts.make(sandbox.admin, "role"), unique("credential")
    accounts.grant(sandbox.admin, f"projects/{project.id}", f"users/{project.api.user_id}", role)
    direct = Direct(project.cloud)
    direct.ok("application_credential", name=name)
    for run in (direct.dry(), direct):
        message = run.refused("application_credential", name=name, roles=["member"], allow_replace=True)
        assert f"also has the roles {role['name']}" in message
    assert not direct.ok("application_credential", name=name, roles=["member", role["name"]])["changed"]


def test_a_task_cannot_remove_the_credential_that_it_uses(project):
    name = unique()
    own = Direct({"auth": project.application_credential(name=name, unrestricted=True)})
    assert "logged in with that" in own.refused("application_credential", name=name, state="absent")
    assert "login of this task" in own.refused("application_credential", name=name, description="a", allow_replace=True)


@pytest.mark.parametrize(("scope", "role"), [("system", "admin"), ("domain", "admin"), ("domain", "manager")])
def test_a_login_above_projects_manages_accounts(sandbox, tenant, scope, role):
    direct, name = tenant.login(scope, role), unique()
    where = {"domain": tenant.domain["name"]} if scope == "system" else {}
    group, user = ({party: name, **{f"{party}_domain": one for one in where.values()}} for party in ("group", "user"))
    tasks = [
        *((module, {"name": name, **where}) for module in ("project", "identity_user", "identity_group")),
        ("group_assignment", group | user),
        ("role_assignment", {"role": "member", **group, "project": name}),
    ]
    for run, action in ((direct.dry(), "create"), (direct, "create"), (direct, "none")):
        results = [run.ok(module, **options) for module, options in tasks]
        assert [(result["action"], result.get("warnings")) for result in results] == [(action, None)] * len(tasks)
    (user,) = sandbox.admin.list("keystone/users", name=name, domain_id=tenant.domain["id"])
    (project,) = sandbox.admin.list(f"keystone/users/{user['id']}/projects")
    assert (project["name"], project["domain_id"]) == (name, tenant.domain["id"])

    assert direct.ok("auth")["user_id"] == tenant.user["id"]
    assert "only an admin's login to a project can see" in direct.refused("project", name=name, state="absent")
    for module, options in reversed(tasks):
        assert direct.ok(module, **options, state="absent", **({"force": True} if module == "project" else {}))[
            "changed"
        ]
    assert sandbox.admin.get(f"keystone/projects/{project['id']}") is None


def test_a_service_that_wants_a_login_to_a_project_is_explained(tenant):
    assert "who logs in to a project" in tenant.login("system").refused("quota", name=tenant.project["id"], cores=1)


def test_a_dry_run_acts_in_a_planned_project_and_tells_no_service_of_it(sandbox):
    name = unique()
    with Proxy(sandbox) as proxy:
        dry = Direct(proxy.cloud(sandbox.admin_cloud), check=True)
        dry.ok("identity_domain", name=name)
        planned = dry.ok("project", name=name, domain=name)["project"]["id"]
        assert dry.ok("network", name="net", project=name)["network"]["project_id"] == planned
        assert dry.ok("network", name="net", project=planned)["action"] == "none"
        assert dry.ok("security_group", name="web", project=name)["action"] == "create"
        entries = {
            "port": [{"name": port, "network": "net"} for port in "ab"],
            "dns_zone": [{"name": f"{name}.example", "email": "a@example.org"}],
        }
        assert len(dry.ok("apply", name="set", project=name, resources=entries)["changes"]) == 3
        assert "has a role in the project" in dry.ok("volume", name="v", size=1, project=name)["warnings"][0]
        assert (
            "not fully planned" in dry.ok("security_group_rule", security_group="default", project=name)["warnings"][0]
        )
        limits = dry.ok("quota", name=name, domain=name, server_groups=10, groups=3)
        assert (limits["diff"]["before"], limits["diff"]["after"]) == ({"groups": 10}, {"groups": 3})
        dry.ok("project", name=name, state="absent", force=True)
        assert "No project" in dry.refused("network", name="net", project=name)
    sent = [f"{exchange.path} {exchange.headers}" for exchange in proxy.exchanges]
    assert [request for request in sent if "known" in request] == []


ONE_LIMIT_OF = {
    "nova": "cores",
    "cinder": "volumes",
    "neutron": "ports",
    "octavia": "pools",
    "manila": "shares",
    "designate": "zones",
}


def test_an_unchanged_quota_costs_one_request_for_the_project_and_one_for_each_service(sandbox, project):
    with Proxy(sandbox) as proxy:
        direct = Direct(proxy.cloud(sandbox.admin_cloud))
        direct.ok("quota", name=project.name, **dict.fromkeys(ONE_LIMIT_OF.values(), 7))
        for services in (["neutron"], list(ONE_LIMIT_OF)):
            proxy.exchanges = []
            assert not direct.ok("quota", name=project.name, **{ONE_LIMIT_OF[one]: 7 for one in services})["changed"]
            assert sorted(exchange.service for exchange in proxy.exchanges) == sorted(["keystone", *services])


def test_auth_returns_a_token_that_works(sandbox, project):
    def described(token):
        return sandbox.admin.call("GET", "keystone/auth/tokens", headers={"X-Subject-Token": token})

    direct, other = Direct(project.cloud), sandbox.new_project()
    for options, expected in (({}, project.id), ({"project": other.name}, other.id)):
        result = direct.ok("auth", **options)
        token = described(result["auth_token"])
        assert (result["changed"], result["project_id"], token["project"]["id"]) == (False, expected, expected)
        assert (result["user_id"], result["expires_at"][:19]) == (token["user"]["id"], token["expires_at"][:19])
    assert "who has a role in the project" in Direct(sandbox.admin_cloud).refused("auth", project=other.name)


def test_a_replaced_credential_gets_only_the_roles_that_are_listed(sandbox, project):
    role = sandbox.admin.call("POST", "keystone/roles", {"role": {"name": unique("role")}})
    sandbox.admin.call("PUT", f"keystone/projects/{project.id}/users/{project.api.user_id}/roles/{role['id']}")
    direct, name = Direct(project.cloud), unique("credential")
    assert len(direct.ok("application_credential", name=name)["application_credential"]["roles"]) == 3
    direct.ok("application_credential", name=name, roles=[role["name"]], description="less", allow_replace=True)
    (new,) = project.api.list(f"keystone/users/{project.api.user_id}/application_credentials", name=name)
    assert [one["id"] for one in new["roles"]] == [role["id"]]


def test_a_limit_that_nova_has_dropped_does_not_reset_all_others(project, admin):
    admin.ok("quota", name=project.name, ports=7)
    assert "Omit it" in admin.refused("quota", name=project.name, fixed_ips=10, state="absent")
    assert project.api.get(f"neutron/quotas/{project.id}")["port"] == 7
