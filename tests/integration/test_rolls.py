"""A set's roll: turns, paused members, failures and kills."""

import functools
import itertools
import json
import threading
import time

import pytest
from support import direct, rolls
from support import proxy as rules
from support.api import until
from support.faults import killed_after_a_write
from support.playbooks import task
from support.sets import NETWORK, SERVER, Set, at, one, words

NAMES = ["web-1", "web-2", "web-3"]
BALANCER = {"loadbalancer": [{"name": "lb", "vip_subnet": "sub", "vip_address": "192.0.2.250"}]}
BALANCER["lb_pool"] = [{"name": "pool", "load_balancer": "lb", "protocol": "HTTP"}]
POOLED = {
    **NETWORK,
    "subnet": [{**NETWORK["subnet"][0], "allocation_pool_start": "192.0.2.100", "allocation_pool_end": "192.0.2.199"}],
}
CONSENT = {"allow_rebuild": True, "allow_replace": True, "allow_restart": True}


def node(name, member=(), **options):
    address = f"192.0.2.1{name[-1]}"
    return {
        "port": [{"name": name, "network": "net", **at(address)}],
        "server": [{"name": name, **SERVER, "nics": [{"port": name}], **CONSENT, **options}],
        "lb_member": [{"name": name, "pool": "pool", "address": address, "protocol_port": 80, **dict(member)}],
    }


def fleet(names=tuple(NAMES), **options):
    return [POOLED, BALANCER, [node(name, **options) for name in names]]


def images(api):
    names = {image["id"]: image["name"] for image in api.list("glance/images")}
    return [names[server["image"]["id"]] for server in sorted(api.list("nova/servers/detail"), key=lambda s: s["name"])]


def health(status_of):
    """Real amphorae report each member's health."""

    def change(data):
        for member in data.get("members") or [data.get("member") or {}]:
            if "admin_state_up" in member:
                member["operating_status"] = status_of(member) if member["admin_state_up"] else "OFFLINE"

    return rules.edit(lambda exchange: "/members" in exchange.path, change)


@pytest.fixture
def shop(project, proxy):
    project.image("new")
    return Set(project, cloud=proxy.cloud(project.cloud))


class TestTurns:
    def test_two_at_a_time_and_what_an_operator_disabled_stays_so(self, shop, api, proxy):
        shop.apply(fleet())
        out = rolls.members(api)["web-2"]
        shop.direct.ok("lb_member", pool="pool", name="web-2", is_admin_state_up=False)
        arrived, second, were_together = itertools.count(), threading.Event(), []

        def hold_the_first(_exchange, forward):
            if next(arrived) == 0:
                were_together.append(second.wait(60))
            second.set()
            forward()

        holding = rules.when(lambda exchange: exchange.path.endswith("/action"), hold_the_first)
        proxy.rules = [holding, watch := rolls.Watch(api)]
        plan = shop.plan(fleet(image="new"), serial=2)
        assert [[one["name"] for one in change.get("pauses", ())] for change in plan["changes"]] == [
            ["web-1"],
            [],
            ["web-3"],
        ]
        assert "not the approved" in shop.direct.refused(
            "apply", name="shop", resources=fleet(image="new"), serial=3, approved=plan["plan_id"]
        )

        assert shop.as_planned(fleet(image="new"), serial=2) == [f"rebuild server {name}" for name in NAMES]
        watch.assert_rolled(NAMES, serial=2, disabled=["web-2"])
        assert were_together == [True]
        assert sum(e.is_write and out["id"] in e.path for e in proxy.exchanges) == 1

    def test_reboots_take_turns_and_the_members_may_be_another_sets(self, project, shop, api, proxy):
        nodes = [node(name) for name in NAMES[:2]]
        shop.apply([POOLED, [{**part, "lb_member": []} for part in nodes]])
        edge = Set(project, "edge")
        edge.apply([BALANCER, [{"lb_member": part["lb_member"]} for part in nodes]])
        proxy.rules = [watch := rolls.Watch(api)]
        shop.apply({"server_action": [{"name": name, "action": "reboot_hard"} for name in NAMES[:2]]})
        watch.assert_rolled(NAMES[:2])
        assert edge.apply([BALANCER, [{"lb_member": part["lb_member"]} for part in nodes]], prune=True)["changes"] == []

    def test_the_same_address_in_another_network_is_not_paused(self, project, shop, api, proxy):
        shop.apply(fleet(["web-1"]))
        subnet = project.subnet(project.network("staging"), "staging")
        project.port(subnet["network_id"], "theirs", **at("192.0.2.11"))
        pool = project.pool(project.load_balancer(subnet, "staging"), "staging")
        api.create(
            f"octavia/pools/{pool['id']}/members", "member", name="theirs", address="192.0.2.11", protocol_port=80
        )
        proxy.rules = [watch := rolls.Watch(api)]
        shop.as_planned(fleet(["web-1"], image="new"))
        assert watch.seen == [("web-1", [], ["web-1"])]

    def test_a_member_that_is_disabled_during_its_servers_turn_stays_so(self, shop, api):
        def resources(member=(), **options):
            address = {"address": {"ref": "web.server.addresses.net[0].addr"}}
            return fleet(NAMES[:1], member={**address, **dict(member)}, register="web", **options)

        shop.apply(resources())
        changes = shop.as_planned(resources({"is_admin_state_up": False}, image="new"))
        member = rolls.members(api)["web-1"]
        assert changes == ["rebuild server web-1", "update lb_member web-1"]
        assert (member["admin_state_up"], "paused" in str(member["tags"])) == (False, False)

    def test_a_member_that_changes_in_the_same_run_keeps_its_tags(self, shop, api, proxy):
        shop.apply(fleet(NAMES[:2]))
        proxy.rules = [watch := rolls.Watch(api)]
        shop.as_planned(
            fleet(NAMES[:2], flavor="small", image="new", member={"tags": ["blue"], "is_admin_state_up": True})
        )
        assert [(one.others_down, one.disabled) for one in watch.seen] == [
            ([], [name]) for name in NAMES[:2] for _each in "12"
        ]
        assert {tuple(sorted(one["tags"])) for one in rolls.members(api).values()} == {
            ("blue", "converge.openstack:1:shop")
        }


class TestFailures:
    def test_a_failed_rebuild_stops_the_roll_and_is_done_again(self, project, shop, api, proxy):
        project.image("unbootable")
        shop.apply(fleet())
        for _attempt in range(2):  # Nova shows the new image by now
            result = shop.direct.run(task("apply", name="shop", resources=fleet(image="unbootable")))
            assert "The roll stopped there" in result["msg"] and "is in state ERROR" in result["msg"]
            assert [(one["action"], one["name"], one["failed"]) for one in result["changes"]] == [
                ("rebuild", "web-1", True)
            ]
            assert (images(api), rolls.paused(api)) == (["unbootable", "blank", "blank"], ["web-1"])
        assert "is in state ERROR" in shop.refused(fleet(image="unbootable", allow_rebuild=False))

        assert shop.as_planned(fleet()) == ["rebuild server web-1", "update lb_member web-1"]
        assert (images(api), rolls.paused(api)) == (["blank"] * 3, [])

    def test_a_server_that_is_down_has_the_first_turn_though_it_is_in_no_pool(self, project, shop, api, proxy):
        def resources(*images):
            servers = zip(NAMES, images, strict=False)
            return {"server": [{"name": name, **SERVER, **CONSENT, "nics": "none", "image": i} for name, i in servers]}

        project.image("unbootable")
        shop.apply(resources("blank", "blank"))
        assert shop.direct.run(task("apply", name="shop", resources=resources("new", "unbootable")))["failed"]
        proxy.rules = [watch := rolls.Watch(api)]
        shop.as_planned(resources("blank", "blank"))
        assert watch.seen == [("web-2", [], []), ("web-1", [], [])]

    @pytest.mark.parametrize("form", ["entry", "list"])
    def test_another_set_leaves_a_paused_member_out_and_can_disable_it_for_good(self, project, shop, api, form):
        def servers(**options):
            return [POOLED, {**node("web-1", **options), "lb_member": []}]

        def balancer(is_enabled):
            member = {"name": "web-1", "address": "192.0.2.11", "protocol_port": 80, "is_admin_state_up": is_enabled}
            if form == "entry":
                return [BALANCER, {"lb_member": [{**member, "pool": "pool"}]}]
            return {**BALANCER, "lb_pool": [{**BALANCER["lb_pool"][0], "members": [member]}]}

        project.image("unbootable")
        shop.apply(servers())
        edge = Set(project, "edge")
        edge.apply(balancer(True))
        assert shop.direct.run(task("apply", name="shop", resources=servers(image="unbootable")))["failed"]
        moved = {"pool": "pool", "name": "web-1", "protocol_port": 81, "allow_replace": True}
        assert 'until set "shop" has finished its roll' in edge.direct.refused("lb_member", **moved)
        assert edge.as_planned(balancer(True)) == [] and len(edge.as_planned(balancer(False))) == 1
        assert shop.as_planned(servers()) == ["rebuild server web-1"]
        member = rolls.members(api)["web-1"]
        assert (member["admin_state_up"], "paused" in str(member["tags"])) == (False, False)

    def test_a_refused_rebuild_puts_the_member_back(self, shop, api, proxy):
        shop.apply(fleet(NAMES[:2]))
        proxy.rules = [rules.when(lambda exchange: exchange.path.endswith("/action"), rules.answer(403))]
        assert shop.direct.run(task("apply", name="shop", resources=fleet(NAMES[:2], image="new")))["failed"]
        assert (images(api), rolls.paused(api)) == (["blank"] * 2, [])

    def test_a_replacement_that_fails_keeps_the_volume_and_is_finished(self, project, shop, api, proxy):
        def with_a_disk(**options):
            disk = {"volume": [{"name": "data", "size": 1}], "server_volume": [{"server": "web-1", "volume": "data"}]}
            return [fleet(NAMES[:2], **options), disk]

        shop.apply(with_a_disk())
        volume, second = one(api, "cinder/volumes"), one(api, "nova/servers", name="web-2")
        result = shop.direct.run(
            task("apply", name="shop", resources=with_a_disk(config_drive=True, flavor="huge"), prune=True)
        )
        assert "No valid host" in result["msg"] and rolls.paused(api) == ["web-1"]
        assert one(api, "nova/servers", name="web-2") == second

        proxy.rules = [watch := rolls.Watch(api)]
        shop.as_planned(with_a_disk(config_drive=True), prune=True)
        watch.assert_rolled(NAMES[:2])
        attached = api.get(f"cinder/volumes/{volume['id']}")["attachments"]
        assert [item["server_id"] for item in attached] == [one(api, "nova/servers", name="web-1")["id"]]


class TestHealth:
    @pytest.fixture
    def skipped(self, monkeypatch):
        """Seconds that a test adds to its tasks' clock, so that a timeout does not depend on the machine's speed."""
        seconds = []
        clock = functools.partial(direct.Deadline, now=lambda: time.monotonic() + sum(seconds))
        monkeypatch.setattr(direct, "Deadline", clock)
        return seconds

    def test_a_member_that_stays_down_stops_this_run_and_the_next(self, shop, api, proxy, skipped):
        def status_of(member):
            if any("to be ONLINE" in line for line in shop.direct.progress):
                shop.direct.progress.clear()
                skipped.append(600)
            return "ERROR" if "returning" in str(member["tags"]) else "ONLINE"

        shop.apply(fleet(NAMES[:2]))
        proxy.rules = [health(status_of)]
        for _attempt in range(2):
            result = shop.direct.run(task("apply", name="shop", resources=fleet(NAMES[:2], image="new")))
            assert "to be ONLINE again; last state: ERROR" in result["msg"], result["msg"]
            assert images(api) == ["new", "blank"] and rolls.members(api)["web-1"]["admin_state_up"]

        changes = shop.as_planned(fleet(NAMES[:2], image="new"), wait_for_health=False)
        assert (changes, rolls.paused(api)) == (["rebuild server web-2", "update lb_member web-1"], [])

    def test_each_turn_waits_for_health_and_has_the_whole_timeout(self, shop, api, proxy, skipped):
        shop.apply(fleet())
        online = []

        def status_of(member):
            if "returning" not in str(member["tags"]):
                return "ONLINE"
            if not any(f'"{member["name"]}"' in line and "to be ONLINE" in line for line in shop.direct.progress):
                return "ERROR"
            skipped.append(200 * (member["name"] not in online))
            online.append(member["name"])
            return "ONLINE"

        def note(_exchange, forward):
            online.append("rebuild")
            forward()

        proxy.rules = [rules.when(lambda exchange: exchange.path.endswith("/action"), note), health(status_of)]
        shop.apply(fleet(image="new"), timeout=400)
        assert sum(skipped) > 400
        assert [name for name, _same in itertools.groupby(online)] == [
            step for name in NAMES for step in ("rebuild", name)
        ]
        assert rolls.paused(api) == []


def kill_after_each_write(shop, api, proxy, edits, check):
    """Each edit's run is killed one write later than the one before, until one comes to its end."""
    shop.apply(next(edits))
    for number in itertools.count(1):
        resources, online = next(edits), health(lambda _member: "ONLINE")
        a_task = task("apply", name="shop", resources=resources, prune=True)
        watch = rolls.Watch(api)
        was_killed = killed_after_a_write(shop.direct, proxy, a_task, number, also=[online])
        until(lambda: all(one.status for one in proxy.exchanges if one.reached_the_server), "the last requests")
        if b"confirmResize" in [one for one in proxy.exchanges if one.is_write][-1].body:  # no task state shows that
            until(lambda: all(one["status"] == "ACTIVE" for one in api.list("nova/servers/detail")), "the confirmation")
        proxy.rules = [watch, online]
        shop.as_planned(resources, prune=True)
        assert all(len({one.server, *one.others_down, *one.disabled}) == 1 for one in watch.seen), (number, watch.seen)
        assert all(one.server in one.disabled for one in watch.seen if one.server in rolls.members(api))
        assert rolls.paused(api) == [], number
        check(resources)
        if not was_killed:
            return number


class TestKilledRebuild:
    def test_the_next_run_finishes_it(self, shop, api, proxy):
        def check(resources):
            assert images(api) == [resources[2][0]["server"][0]["image"]] * 2
            rebuilds.append(sum(b'"rebuild"' in exchange.body for exchange in proxy.exchanges))

        rebuilds = []
        edits = (fleet(NAMES[:2], image=image) for image in itertools.cycle(["blank", "new"]))
        assert kill_after_each_write(shop, api, proxy, edits, check) == 11
        assert rebuilds == list(range(2, 24, 2))  # no disk was wiped twice


class TestKilledResize:
    def test_the_next_run_finishes_it(self, shop, api, proxy):
        def check(resources):
            server = one(api, "nova/servers/detail")
            assert (server["status"], server["flavor"]["original_name"]) == (
                "ACTIVE",
                resources[2][0]["server"][0]["flavor"],
            )

        on_a_volume = {"boot_from_volume": True, "volume_size": 1}  # a local disk cannot shrink again
        edits = (fleet(NAMES[:1], flavor=flavor, **on_a_volume) for flavor in itertools.cycle(["tiny", "small"]))
        assert kill_after_each_write(shop, api, proxy, edits, check) == 6


class TestKilledReplacement:
    def test_the_next_run_finishes_it_with_the_volume_and_the_floating_ip(self, project, shop, api, proxy):
        def resources(key):
            nics = [{"network": "far"}, {"port": "web-1"}]
            far = {"network": [{"name": "far"}], "subnet": [{"name": "far", "network": "far", "cidr": "10.1.0.0/24"}]}
            far["router"] = [{"name": "router", "network": "public", "interfaces": ["far"]}]
            disk = {"server": "web-1", "volume": "data", "delete_on_termination": True}
            rest = {**far, "volume": [{"name": "data", "size": 1}], "server_volume": [disk]}
            return [*fleet(["web-1"], nics=nics, auto_ip=True, key_name=key, allow_rebuild=False), rest]

        def check(listed):
            server, ip = one(api, "nova/servers/detail"), one(api, "neutron/floatingips")
            assert server["key_name"] == listed[2][0]["server"][0]["key_name"]
            assert (ip["port_details"]["device_id"], ip["tags"]) == (server["id"], []) and server["id"] in ip[
                "description"
            ]
            (volume,) = server["os-extended-volumes:volumes_attached"]
            lasting.add(json.dumps([ip["id"], volume]))

        lasting, keys = set(), [project.key_pair() for _each in range(2)]
        assert kill_after_each_write(shop, api, proxy, map(resources, itertools.cycle(keys)), check) > 9
        assert len(lasting) == 1
        shop.tear_down()
        assert project.everything() == {}


def test_a_server_that_is_pruned_after_a_kill_leaves_no_member_paused(project, shop, api, proxy):
    shop.apply(fleet(NAMES[:2]))
    assert killed_after_a_write(shop.direct, proxy, task("apply", name="shop", resources=fleet(NAMES[:2], image="new")))
    without_it = [POOLED, BALANCER, {**node("web-1"), "server": []}, node("web-2")]
    result = shop.apply(without_it, prune=True, allow_data_loss=["server/web-1"])
    assert (words(result), rolls.paused(api)) == (["delete server web-1", "update lb_member web-1"], [])


class TestAfterAKill:
    @pytest.fixture
    def kill(self, shop, proxy):
        def after_the_pause(before, after):
            shop.apply(before)
            assert killed_after_a_write(shop.direct, proxy, task("apply", name="shop", resources=after))

        return after_the_pause

    def test_a_set_that_takes_the_servers_finishes_their_roll(self, project, api, proxy, kill):
        kill(fleet(NAMES[:2]), fleet(NAMES[:2], image="new"))
        proxy.rules = [watch := rolls.Watch(api)]
        Set(project, "new", proxy.cloud(project.cloud)).as_planned(fleet(NAMES[1::-1], image="new"), take_from=["shop"])
        watch.assert_rolled(NAMES[:2])

    def test_a_member_that_its_pools_list_disables_stays_so(self, shop, api, kill):
        def resources(member=(), **options):
            listed = [{"name": "web-1", "address": "192.0.2.11", "protocol_port": 80, **dict(member)}]
            balancer = {**BALANCER, "lb_pool": [{**BALANCER["lb_pool"][0], "members": listed}]}
            return [POOLED, balancer, {**node("web-1", **options), "lb_member": []}]

        kill(resources(), resources(image="new"))
        shop.as_planned(resources({"is_admin_state_up": False}, image="new"))
        member = rolls.members(api)["web-1"]
        assert (member["admin_state_up"], "paused" in str(member["tags"])) == (False, False)

    def test_the_member_of_a_broken_server_that_is_no_longer_listed_stays_out(self, project, shop, api, kill):
        kill(fleet(NAMES[:1]), fleet(NAMES[:1], image="new"))
        path = f"nova/servers/{one(api, 'nova/servers')['id']}/action"
        project.sandbox.admin.call("POST", path, {"os-resetState": {"state": "error"}})
        result = shop.apply([POOLED, BALANCER, {**node("web-1"), "server": []}])
        assert "stays paused" in " ".join(result["warnings"]) and rolls.paused(api) == ["web-1"]
