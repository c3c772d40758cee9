"""The `_info` modules, and lists of more than one page."""

import re

import pytest
from resources.share_replica import replica, replicated_share
from support import declarations
from support import proxy as rules
from support.cases import Parents, modules
from support.direct import Direct
from support.proxy import Proxy
from support.sandbox import unique


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.mark.parametrize("module", modules(lambda resource: resource.info))
def test_a_twin_lists_what_its_module_returns(case, module):
    resource, direct, twin = case.resource, Direct(case.cloud), f"{module}_info"
    made = direct.run(case.task("create"))[resource.keys_in_result()[0]]
    options = declarations.options(twin)
    given = {option: value for option, value in case.identity.items() if option in options}

    def listed(**more):
        result = direct.ok(twin, **{**given, **more})
        assert not result["changed"]
        return result[declarations.result_key(twin)]

    (found,) = listed()
    assert resource.keys_of([found]) == resource.keys_of(case.objects())
    assert found.keys() - {"tags", "tenant_id"} == made.keys() - {"tags", "tenant_id"}
    if "name" in options:
        assert listed(name=resource.new_name()) == []
    if key := resource.key:
        if "name" in options:
            assert resource.keys_of(listed(name=made[key])) == [made[key]]
        unnamed = {"name": None} if "name" in options else {}
        assert made[key] in resource.keys_of(listed(**unnamed, filters={key: [made[key], "other"]}))
        assert listed(filters={key: "other"}) == []
    assert 'has no field "typo"' in direct.refused(twin, **given, filters={"typo": 1})


def test_filters(project):
    subnet = project.subnet()
    direct = Direct(project.cloud)
    direct.ok("port", name="a", network="net", tags=["x", "y"], fixed_ips=[{"ip_address": "192.0.2.5"}])
    direct.ok("port", name="b", network="net", tags=["y"], admin_state_up=False)

    def names(name=None, **filters):
        return "".join(sorted(port["name"] for port in direct.ok("port_info", name=name, filters=filters)["ports"]))

    assert [names(tags="x,y"), names(any_tags=["x", "y"]), names(not_tags=["x"]), names("[b-z]")] == [
        "a",
        "ab",
        "b",
        "b",
    ]
    assert [names(is_admin_state_up="false"), names(admin_state_up=True)] == ["b", "a"]
    assert [names(fixed_ips="ip_address=192.0.2.5"), names(fixed_ips={"subnet_id": subnet["id"]})] == ["a", "ab"]


def pages_of(size):
    """Have the real service cut its pages smaller than it would."""

    def rule(exchange, forward):
        exchange.path = (
            re.sub(r"limit=\w+&?", "", exchange.path) + f"{'&' if '?' in exchange.path else '?'}limit={size}"
        )
        forward()

    return rules.when(lambda e: e.method == "GET" and e.service != "keystone" and not e.is_discovery, rule)


@pytest.mark.parametrize("module", ["network", "volume", "dns_zone", "lb_pool"])
def test_every_page_is_read_and_keeps_its_filters(project, module):
    if module == "lb_pool":
        subnet = project.subnet()
        wanted, other = (project.load_balancer(subnet, name) for name in ("wanted", "other"))
        made = [[project.pool(balancer, "twin") for balancer in (other, wanted)][1] for _each in range(3)]
        query = {"load_balancer": wanted["id"]}
    elif module == "dns_zone":
        made, query = [project.zone() for _each in range(3)], {}
    else:
        made = [[getattr(project, module)(name) for name in ("other", "twin")][1] for _each in range(3)]
        query = {"name": "twin"}
    with Proxy(project.sandbox, pages_of(1)) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        listed = direct.ok(f"{module}_info", **query)[declarations.result_key(f"{module}_info")]
        assert sorted(obj["id"] for obj in listed) == sorted(obj["id"] for obj in made)
        assert sum("marker=" in exchange.path for exchange in proxy.exchanges) in (2, 3)
        if module != "dns_zone":
            assert direct.refused(module, **{**query, "name": "twin"}).startswith("3 ")


def test_manila_lists_beyond_its_page_limit(project):
    """It stops at 100 share networks, and gives no link."""
    for number in range(101):
        project.api.call("POST", "manila/share-networks", {"share_network": {"name": f"n{number}"}})
    assert len(project.api.list("manila/share-networks")) == 100
    assert len(Direct(project.cloud).ok("share_network_info")["share_networks"]) == 101


def test_a_replica_does_not_end_the_list_of_shares_in_an_error(project, monkeypatch):
    """Manila's offset counts each replica, so the second page begins with a share of the first."""
    from plugins.module_utils._services import manila

    monkeypatch.setattr(manila, "SMALLEST_PAGE_LIMIT", 2)
    parents = Parents(project)
    plain, replicated = project.share(), replicated_share(parents, "ledger")
    replica(parents, replicated)
    listed = Direct(project.cloud).ok("share_info")["shares"]
    assert sorted(share["id"] for share in listed) == sorted([plain["id"], replicated["id"]])


def test_manilas_next_link_is_not_followed(project, monkeypatch):
    """Its marker is ignored, so it leads to the first page for ever."""
    from plugins.module_utils._services import manila

    monkeypatch.setattr(manila, "PAGE_SIZE", 2)
    monkeypatch.setattr(manila, "SMALLEST_PAGE_LIMIT", 2)
    ids = {project.share(unique())["id"] for _each in range(3)}
    with Proxy(project.sandbox) as proxy:
        assert {share["id"] for share in Direct(proxy.cloud(project.cloud)).ok("share_info")["shares"]} == ids
    assert any(b"shares_links" in exchange.reply for exchange in proxy.exchanges)


def test_a_service_that_ignores_the_marker_does_not_page_for_ever(project):
    for _each in range(2):
        project.network()

    def drop_the_marker(exchange, forward):
        exchange.path = re.sub(r"marker=[^&]*", "", exchange.path)
        forward()

    with Proxy(project.sandbox, drop_the_marker, pages_of(1)) as proxy:
        assert "keeps returning the same page" in Direct(proxy.cloud(project.cloud)).refused("network_info")
