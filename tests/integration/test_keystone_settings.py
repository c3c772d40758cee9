"""Keystone as large clouds set it up: with a driver for each domain, and with a limit on lists."""

import json

import pytest
from support import accounts
from support import proxy as rules
from support.direct import Direct
from support.proxy import Proxy
from support.sandbox import unique

DOMAIN_DRIVERS = {"identity": {"domain_specific_drivers_enabled": True}}


def with_settings(sections):
    def rule(exchange, forward):
        exchange.headers["x-sandbox-settings"] = json.dumps(sections)
        forward()

    return rule


def only_these(*domains):
    """Other tests leave many domains, and a search would ask each."""

    def drop_others(reply):
        kept = {"default", *(domain["id"] for domain in domains)}
        reply["domains"] = [domain for domain in reply["domains"] if domain["id"] in kept]

    return rules.edit(lambda exchange: exchange.path.partition("?")[0] == "/v3/domains", drop_others)


@pytest.fixture
def domain(sandbox):
    return accounts.make(sandbox.admin, "domain")


def test_with_a_driver_for_each_domain_a_name_is_found_in_any_domain(sandbox, project, domain):
    user, group = (accounts.make(sandbox.admin, kind, domain) for kind in ("user", "group"))
    for actor in (f"users/{user['id']}", f"groups/{group['id']}"):
        accounts.grant(sandbox.admin, f"projects/{project.id}", actor, "reader")
    with Proxy(sandbox, with_settings(DOMAIN_DRIVERS), only_these(domain)) as proxy:
        admin = Direct(proxy.cloud(sandbox.admin_cloud))
        for run in (admin.dry(), admin):
            for actor in ({"user": user["name"]}, {"group": group["name"]}):
                assert run.ok("role_assignment", role="reader", project=project.id, state="absent", **actor)["changed"]
            assert run.ok("identity_user", name=user["name"], is_enabled=False)["action"] == "update"
        assert group["id"] in [one["id"] for one in admin.ok("identity_group_info")["groups"]]
    assert len(accounts.assignments(sandbox.admin, scope_project_id=project.id)) == 1  # the project's own member
    assert [one["enabled"] for one in sandbox.admin.list("keystone/users", name=user["name"])] == [False]


def test_with_one_driver_a_missing_name_is_not_sought_in_each_domain(sandbox, domain):
    accounts.make(sandbox.admin, "group", domain)
    with Proxy(sandbox) as proxy:
        admin = Direct(proxy.cloud(sandbox.admin_cloud))
        admin.ok("identity_group", name=unique(), state="absent")
        proxy.exchanges = []
        admin.ok("identity_group", name=unique(), state="absent")
    assert len(proxy.exchanges) == 1


@pytest.mark.parametrize(
    ("setting", "module", "kind"), [("list_limit", "project", "project"), ("max_db_limit", "identity_user", "user")]
)
def test_a_limited_list_is_read_to_its_end(sandbox, domain, setting, module, kind):
    if sandbox.is_older:
        pytest.skip("Keystone 2023.1 has no pages")
    made = {accounts.make(sandbox.admin, kind, domain)["id"] for _each in range(3)}
    with Proxy(sandbox, with_settings({"DEFAULT": {setting: 2}})) as proxy:
        found = Direct(proxy.cloud(sandbox.admin_cloud)).ok(f"{module}_info", domain=domain["id"])
    assert {one["id"] for one in found[f"{kind}s"]} == made


@pytest.mark.parametrize("has_links", [True, False], ids=["roles have no pages", "an older Keystone has none at all"])
def test_a_list_that_keystone_cuts_short_fails(sandbox, domain, has_links):
    def drop_link(reply):
        reply["links"]["next"] = None

    for _each in range(3):
        accounts.make(sandbox.admin, "role", domain)
    older = rules.edit(lambda exchange: not has_links and "/roles?" in exchange.path, drop_link)
    with Proxy(sandbox, with_settings({"role": {"list_limit": 2}}), older) as proxy:
        message = Direct(proxy.cloud(sandbox.admin_cloud)).refused("identity_role_info", domain=domain["id"])
    assert "list_limit" in message


def test_a_project_is_deleted_though_the_list_of_all_users_is_cut_short(sandbox, domain):
    def cut(reply):
        reply.update(truncated=True, links={"next": None})

    project = accounts.make(sandbox.admin, "project", domain)
    with Proxy(sandbox, rules.edit(lambda exchange: exchange.path.startswith("/v3/users"), cut)) as proxy:
        Direct(proxy.cloud(sandbox.admin_cloud)).ok("project", name=project["id"], state="absent", force=True)
    assert sandbox.admin.get(f"keystone/projects/{project['id']}") is None
