"""Manila 2.45, Cinder 3.44, and a Neutron that lacks extensions."""

import pytest
from support import proxy as rules
from support.cases import Parents, modules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy

EXTENSIONS = {
    "dns-integration": {"dns_name": "a"},
    "qos": {"qos_policy": "gold"},
    "allowed-address-pairs": {"allowed_address_pairs": [{"ip_address": "192.0.2.9"}]},
    "standard-attr-tag": {"tags": ["a"]},
}


def hide_extensions(data):
    data["extensions"] = [extension for extension in data["extensions"] if extension["alias"] not in EXTENSIONS]


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.fixture
def proxy(sandbox):
    without = rules.edit(lambda exchange: exchange.path.endswith("/extensions"), hide_extensions)
    with Proxy(sandbox, rules.cap("manila", "2.45"), rules.cap("cinder", "3.44"), without) as running:
        yield running
    assert 406 not in {exchange.status for exchange in running.exchanges}


@pytest.fixture
def direct(parents, proxy):
    return Direct(proxy.cloud(parents.project.cloud))


@pytest.mark.parametrize("module", modules(lambda resource: resource.service in ("cinder", "manila")))
def test_a_whole_life_on_the_old_versions(proxy, case, module):
    direct = Direct(proxy.cloud(case.cloud))
    case.for_old_versions()
    for stage in case.resource.stages:
        results = [direct.run(case.task(stage)) for _twice in range(2)]
        assert [(result.get("msg"), result["changed"]) for result in results] == [(None, True), (None, False)]
        case.assert_reached(stage)
    headers = ("openstack-api-version", "x-openstack-manila-api-version")
    sent = {exchange.headers[name] for exchange in proxy.exchanges for name in headers if name in exchange.headers}
    assert sent in ({"2.45"}, {"volume 3.44"})


def test_failures_are_explained_on_the_old_versions(direct):
    assert "Cinder says" in direct.run(task("volume", name="huge", size=20_000))["msg"]
    assert "Manila says" in direct.run(task("share", name="huge", size=90_000, share_protocol="NFS"))["msg"]


def test_an_attached_volume_grows_but_needs_force_for_a_snapshot(parents, direct):
    parents.project.attach(parents.server, parents.project.volume("attached"))
    assert direct.ok("volume", name="attached", size=2)["volume"]["size"] == 2
    assert direct.refused("volume_snapshot", name="s", volume="attached").endswith(
        "without force: true needs Cinder API version 3.66, and this cloud has 3.44."
    )
    assert direct.ok("volume_snapshot", name="s", volume="attached", force=True)["changed"]


def test_what_needs_a_newer_manila_fails_before_any_write(parents, proxy, direct):
    rule = {"share": parents.share["id"], "access_type": "ip", "access_to": "192.0.2.77"}
    direct.ok("share_access_rule", **rule)
    proxy.exchanges.clear()
    assert (
        direct.refused("share_access_rule", **rule, access_level="ro", metadata={"a": "1"})
        == "Changing access_level needs Manila API version 2.88, and this cloud has 2.45."
    )
    assert (
        direct.refused("share_network", name="n", availability_zone="nova")
        == "The option availability_zone needs Manila API version 2.51, and this cloud has 2.45."
    )
    assert not any(exchange.is_write for exchange in proxy.exchanges)


@pytest.mark.parametrize(
    ("version", "outcome"), [("2.45", "Access rule for app"), ("2.12", "needs Manila API version")]
)
def test_a_cephx_rule_is_sent_only_where_manila_knows_it(sandbox, project, version, outcome):
    """At 2.45 the API takes it, and only the sandbox's back end refuses."""
    project.share()
    with Proxy(sandbox, rules.cap("manila", version)) as proxy:
        rule = task("share_access_rule", share="share", access_type="cephx", access_to="app")
        result = Direct(proxy.cloud(project.cloud)).run(rule)
    assert outcome in result["msg"]
    assert [e.status for e in proxy.exchanges if e.is_write] == ([200] if version == "2.45" else [])


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_missing_extension_fails_before_any_write(parents, proxy, direct, extension):
    direct.ok("port", name="existing", network=parents.network["id"])
    proxy.exchanges.clear()
    for name in ("existing", "new"):
        message = direct.refused("port", name=name, network="parent", description="x", **EXTENSIONS[extension])
        assert f'needs the Neutron extension "{extension}", which this cloud does not have.' in message
    assert not any(exchange.is_write for exchange in proxy.exchanges)


def test_a_share_that_is_available_just_before_it_shows_its_new_size(project):
    """Manila stores the two one after the other, as seen on 2023.1."""
    share = project.share()

    def is_extended(exchange):
        return exchange.path.endswith(share["id"]) and project.api.settled(f"manila/shares/{share['id']}")["size"] == 2

    early = rules.edit(is_extended, lambda data: data["share"].update(size=1), times=1)
    with Proxy(project.sandbox, early) as proxy:
        assert Direct(proxy.cloud(project.cloud)).ok("share", name="share", size=2)["share"]["size"] == 2
    assert len(early.hits) == 1
