"""Faults that last, slow states, hanging servers, and faults while logging in."""

import datetime
import re
import threading

import pytest
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy, when
from support.sandbox import unique

from plugins.module_utils._cloud import retry, transport


@pytest.fixture
def direct(project, proxy):
    return Direct(proxy.cloud(project.cloud))


def is_poll(exchange):
    return exchange.method == "GET" and bool(re.search(r"/[0-9a-f-]{36}$", exchange.path))


def after_the_first_write(proxy):
    return lambda exchange: is_poll(exchange) and any(earlier.is_write for earlier in proxy.exchanges)


def logins(proxy):
    return sum(exchange.is_login for exchange in proxy.exchanges)


@pytest.mark.parametrize(
    "fault", [rules.answer(429), rules.answer(503), rules.reset, rules.lose_reply], ids=["429", "503", "reset", "lost"]
)
@pytest.mark.parametrize("request_kind", ["is_login", "is_discovery"])
def test_a_fault_while_connecting_is_retried(proxy, direct, api, fault, request_kind):
    proxy.rules = [when(lambda exchange: getattr(exchange, request_kind), fault, times=2)]
    direct.ok("share_network", name="n")
    assert len(proxy.rules[0].hits) == 2
    assert len(api.list("manila/share-networks")) == 1


def test_a_broken_connection_is_retried_while_another_error_is_handled(proxy, direct, api):
    """The search for a creation whose reply was lost runs inside the handler of that loss."""
    direct.ok("network", name="first")
    proxy.exchanges = []
    proxy.rules = [
        when(lambda exchange: exchange.is_write, rules.lose_reply, times=1),
        when(lambda _exchange: any(one.is_write for one in proxy.exchanges[:-1]), rules.reset, times=2),
    ]
    assert direct.ok("network", name="n")["changed"]
    assert (len(proxy.rules[1].hits), len(api.list("neutron/networks?name=n"))) == (2, 1)


def test_a_run_of_different_faults_is_waited_out(proxy, direct):
    direct.ok("network", name="n")
    faults = [rules.answer(429, {"Retry-After": "1"}), rules.answer(429), rules.answer(503)]
    proxy.rules, proxy.exchanges = [when(lambda _exchange: True, fault, times=1) for fault in faults], []
    assert not direct.ok("network", name="n")["changed"]
    assert [exchange.status for exchange in proxy.exchanges] == [429, 429, 503, 200]


def test_a_retry_after_beyond_the_timeout_fails_without_waiting(proxy, direct):
    direct.ok("network_info")
    proxy.rules, proxy.exchanges = [rules.answer(429, {"Retry-After": "86400"})], []
    assert "429: injected, and the task's timeout leaves no time" in direct.refused("network", name="n")
    assert len(proxy.exchanges) == 1


def test_a_500_that_lasts_ends_before_the_timeout(proxy, direct, monkeypatch):
    monkeypatch.setattr(retry, "SERVER_BUG_SECONDS", 0.5)
    direct.ok("network_info")
    proxy.rules = [rules.answer(500)]
    assert direct.refused("network", name="n") == "Could not list networks: Neutron answered 500: injected."


def test_a_quota_is_not_retried_and_the_message_has_the_request_id(sandbox, project, proxy, direct):
    sandbox.admin.call("PUT", f"neutron/quotas/{project.id}", {"quota": {"network": 0}})
    message = direct.refused("network", name="n")
    assert re.fullmatch(
        r'Could not create network "n": Neutron answered 409: Quota exceeded.*\(request req-.*\)\.', message
    )
    assert sum(exchange.is_write for exchange in proxy.exchanges) == 1


@pytest.mark.parametrize("hanging", ["is_login", "is_discovery", "is_write", "poll"])
def test_the_timeout_holds_when_the_server_hangs(proxy, direct, hanging):
    """The proxy answers only when the test ends, so a task that waited for it would never return."""
    proxy.rules = [when(is_poll if hanging == "poll" else lambda e: getattr(e, hanging), rules.hang(proxy))]
    result = direct.run(task("volume", name="v", size=1, timeout=3))
    assert result["failed"]
    assert re.search("sent no answer|Timed out after 3 s", result["msg"]), result["msg"]
    assert result["changed"] == (hanging in ("is_write", "poll"))


def test_the_timeout_holds_when_a_reply_trickles(proxy, direct):
    direct.ok("network_info")
    proxy.rules = [rules.trickle]
    assert "sent no answer" in direct.refused("network", name="n", timeout=2)


def test_a_slow_creation_is_adopted_after_api_timeout(proxy, direct, api):
    def slow(exchange, forward):
        forward()
        proxy.closing.wait()

    proxy.rules = [when(lambda exchange: exchange.is_write, slow)]
    assert direct.ok("volume", name="v", size=1, api_timeout=3)["action"] == "create"
    assert [volume["status"] for volume in api.list("cinder/volumes/detail")] == ["available"]


def test_a_retry_does_not_overtake_a_creation_that_is_still_on_its_way(proxy, direct, api):
    direct.ok("network_info")
    looked_again = threading.Event()

    def arrive_late(_exchange, forward):
        looked_again.wait()
        forward()

    proxy.rules = [when(lambda exchange: exchange.is_write, arrive_late, times=1)]
    assert "It may yet appear" in direct.run(task("network", name="n", timeout=3))["msg"]
    proxy.rules = [lambda _exchange, forward: (forward(), looked_again.set())]
    assert direct.ok("network", name="n")["changed"]
    assert sum(exchange.is_write for exchange in proxy.exchanges) == len(api.list("neutron/networks", name="n")) == 1


def test_progress_is_reported_while_one_request_waits(proxy, direct, monkeypatch):
    monkeypatch.setattr(transport, "PROGRESS_SECONDS", 0.1)
    proxy.rules = [when(lambda exchange: exchange.is_write, rules.delay(1))]
    direct.ok("network", name="n")
    assert any(line.startswith("Waiting for Neutron to answer: request sent") for line in direct.progress)


@pytest.mark.parametrize("state", ["downloading", "a-state-from-the-future"])
def test_any_state_that_is_no_failure_is_waited_for(proxy, direct, state):
    proxy.rules = [rules.hold("cinder", state, 2)]
    assert direct.ok("volume", name="v", size=1, image="blank")["volume"]["status"] == "available"
    assert any(state.encode() in exchange.reply for exchange in proxy.exchanges)


def test_a_zone_that_outlasts_the_timeout_is_returned_and_then_adopted(proxy, direct, api):
    zone = {"name": f"{unique()}.example", "email": "a@example.org"}
    direct.ok("dns_zone_info")
    proxy.rules = [rules.hold("designate", "PENDING", 600)]
    first = direct.run(task("dns_zone", **zone, timeout=2))
    (made,) = api.list("designate/zones")
    assert (first["failed"], first["changed"], first["zone"]["id"]) == (True, True, made["id"])
    assert re.fullmatch(rf"Timed out after 2 s waiting for zone .*{made['id']}.*; last state: PENDING\.", first["msg"])
    assert direct.ok("dns_zone", **zone, wait=False)["zone"]["status"] == "PENDING"

    def recover(exchange, forward):
        proxy.rules = []
        rules.answer(502)(exchange, forward)

    proxy.rules.insert(0, when(is_poll, recover))
    second = direct.ok("dns_zone", **zone)
    assert (second["changed"], second["zone"]["id"], second["zone"]["status"]) == (False, made["id"], "ACTIVE")


def test_wait_false_returns_at_once_and_a_second_task_waits(proxy, direct):
    assert direct.ok("volume", name="v", size=1, wait=False)["volume"]["status"] == "creating"
    creation, look_for_a_twin = proxy.exchanges[-2:]
    assert (creation.is_write, "name=v" in look_for_a_twin.path) == (True, True)
    second = direct.ok("volume", name="v", size=1)
    assert (second["changed"], second["volume"]["status"]) == (False, "available")


@pytest.mark.parametrize(("state", "action", "left"), [("absent", "none", 0), ("present", "create", 1)])
def test_a_volume_that_is_being_deleted_is_waited_out(project, proxy, direct, api, state, action, left):
    path = f"cinder/volumes/{project.volume('v')['id']}"

    def show_it_deleting(data):
        """The sandbox deletes faster than a task can look, so the list is from just before."""
        api.call("DELETE", path)
        data["volumes"][0]["status"] = "deleting"

    proxy.rules = [when(lambda e: "/detail" in e.path, rules.edit(lambda _exchange: True, show_it_deleting), times=1)]
    assert direct.ok("volume", name="v", size=1, state=state)["action"] == action
    assert [exchange.method for exchange in proxy.exchanges if exchange.is_write] == ["POST"] * left
    assert (api.get(path), len(api.list("cinder/volumes"))) == (None, left)


def test_a_token_that_ends_between_polls_costs_one_login(proxy, direct):
    proxy.rules = [rules.revoke(after_the_first_write(proxy))]
    assert direct.ok("volume", name="v", size=1)["volume"]["status"] == "available"
    assert logins(proxy) == 2


def tokens_last(seconds, times=None):
    def shorten(data):
        end = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(seconds=seconds)
        data["token"]["expires_at"] = end.isoformat()

    return when(lambda exchange: exchange.is_login, rules.edit(lambda _exchange: True, shorten), times)


@pytest.mark.parametrize("short_tokens", [1, None], ids=["the first", "all"])
def test_a_token_with_30_seconds_left_is_renewed_once(proxy, direct, short_tokens):
    proxy.rules = [tokens_last(30, short_tokens)]
    for _task in range(3):
        direct.ok("network_info")
    assert logins(proxy) == 2


def test_a_token_is_renewed_in_the_middle_of_a_task(proxy, direct):
    proxy.rules = [tokens_last(123, times=1), rules.hold("cinder", "downloading", 3)]
    direct.ok("volume", name="v", size=1)
    tokens = [exchange.headers["x-auth-token"] for exchange in proxy.exchanges if exchange.service == "cinder"]
    assert (logins(proxy), len(set(tokens))) == (2, 2)
    assert 401 not in [exchange.status for exchange in proxy.exchanges]


def test_a_token_that_cannot_be_renewed_is_used_to_its_end(proxy, direct):
    proxy.rules = [when(lambda e: e.is_login and logins(proxy) > 1, rules.answer(401)), tokens_last(100)]
    for _task in range(3):
        direct.ok("network_info")
    assert logins(proxy) == 2


@pytest.mark.parametrize("status", [403, 503])
def test_a_service_whose_root_path_fails_still_works(project, proxy, status):
    subnet, direct = project.subnet(), Direct(proxy.cloud(project.cloud), timeout=20)
    proxy.rules = [when(lambda exchange: exchange.path == "/", rules.answer(status))]
    # Octavia has tags from 2.5, and lists its versions nowhere else.
    direct.ok("loadbalancer", name="lb", vip_subnet=subnet["id"], tags=["a"], wait=False)
    assert [balancer["tags"] for balancer in project.api.list("octavia/loadbalancers")] == [["a"]]
    for module in ("network", "dns_zone", "share", "volume"):
        direct.ok(f"{module}_info")
    assert proxy.exchanges[-1].headers["openstack-api-version"] != "volume 3.0"


def test_a_version_that_the_cloud_did_not_state_is_not_claimed(project, proxy, direct):
    project.share()
    proxy.rules = [when(lambda e: e.service == "manila" and e.is_discovery, rules.answer(403))]
    message = direct.refused("share_access_rule", share="share", access_type="ip", access_to="192.0.2.1")
    assert message.endswith(f"this cloud does not list its versions at {proxy.url}/manila/.")


def test_with_only_a_token_its_end_is_named(project, proxy):
    api = project.api
    auth = {"auth_url": f"{proxy.url}/keystone/v3", "token": api.token, "project_id": project.id}

    def spoil_the_users_token(exchange, forward):
        exchange.body = exchange.body.replace(api.token.encode(), b"expired")
        forward()

    proxy.rules = [
        rules.revoke(after_the_first_write(proxy)),
        when(lambda exchange: exchange.is_login and logins(proxy) > 1, spoil_the_users_token),
    ]
    result = Direct(auth=auth).run(task("volume", name="v", size=1))
    assert (result["failed"], result["changed"]) == (True, True)
    assert "the token has expired" in result["msg"]


def test_an_update_that_meets_a_newer_revision_is_planned_again(project, proxy, direct, api):
    network = project.network("n")
    path = f"neutron/networks/{network['id']}"

    def interfere(_exchange, forward):
        api.call("PUT", path, {"network": {"mtu": 1300}})
        forward()

    proxy.rules = [when(lambda exchange: exchange.is_write, interfere, times=1)]
    direct.ok("network", name="n", description="ours", mtu=1300)
    writes = [(exchange.status, exchange.body) for exchange in proxy.exchanges if exchange.is_write]
    assert [status for status, _body in writes] == [412, 200]
    assert b"mtu" not in writes[1][1]
    assert (api.get(path)["description"], api.get(path)["mtu"]) == ("ours", 1300)


def test_a_load_balancer_in_error_stops_its_children_at_once(project, proxy, direct):
    project.pool()

    def break_it(data):
        data["loadbalancer"]["provisioning_status"] = "ERROR"

    proxy.rules = [rules.edit(lambda exchange: "/loadbalancers/" in exchange.path, break_it)]
    message = direct.refused("lb_member", pool="pool", address="192.0.2.5", protocol_port=80)
    assert "is in state ERROR, so its member cannot be changed" in message


def test_a_rule_is_gone_only_when_manila_says_so(project, proxy, direct, api):
    share = project.share()
    rule = {"share": "share", "access_type": "ip", "access_to": "192.0.2.0/24"}
    assert direct.ok("share_access_rule", **rule)["access_rule"]["state"] == "active"
    proxy.rules = [rules.hold("manila", "active", 600)]
    assert direct.ok("share_access_rule", **rule, state="absent")["changed"]
    assert api.list("manila/share-access-rules", share_id=share["id"]) == []
    assert not direct.ok("share_access_rule", **rule, state="absent")["changed"]


def test_an_object_that_goes_just_before_its_deletion_is_no_failure(project, proxy, direct, api):
    path = f"neutron/networks/{project.network('n')['id']}"
    proxy.rules = [when(lambda exchange: exchange.is_write, lambda _e, forward: (api.delete(path), forward()))]
    direct.ok("network", name="n", state="absent")
    assert [exchange.status for exchange in proxy.exchanges if exchange.is_write] == [404]


def test_a_long_wait_prints_progress_on_the_controller(project, ansible, proxy, in_process):
    proxy.rules = [rules.hold("cinder", "downloading", 10.5)]
    run = ansible.play(task("volume", cloud=proxy.cloud(project.cloud), name="v", size=1), in_process=in_process)
    assert re.search(r'^Waiting for volume "v" \(.*\): downloading, 1\d s so far$', run.output, re.MULTILINE)
    assert run.actions == ["create"]


def test_a_first_connection_that_breaks_late_is_tried_again(project, monkeypatch):
    monkeypatch.setattr(retry, "FIRST_CONTACT_SECONDS", 0.001)
    broken = rules.when(lambda exchange: exchange.service == "neutron", rules.reset, times=1)
    with Proxy(project.sandbox, broken) as proxy:
        assert not Direct(proxy.cloud(project.cloud)).ok("network", name="n", state="absent")["changed"]
    assert [exchange.is_discovery for exchange in broken.hits] == [True]
