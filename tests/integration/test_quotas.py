"""The forecast of quotas, against what the services then accept and report."""

import json
import random
import threading

import pytest
from support import accounts, quotas, seeds
from support import proxy as rules
from support.cases import Parents
from support.direct import Direct
from support.playbooks import failing, task
from support.proxy import Proxy
from support.quotas import ROOMY, set_limits
from support.sandbox import unique
from support.sets import ALL_DATA, NETWORK, ROUTED, SERVER, Set, ports

from plugins.module_utils._modules.quotas import amounts
from plugins.module_utils._resources.catalog import RESOURCES as DECLARED

# Key pairs are a user's, whom all tests share, so they have a test of their own.
COUNTED = [
    one.module for one in DECLARED if amounts.counts(one.kind) and not one.only_updates and one.module != "keypair"
]
OCTAVIA = dict.fromkeys(["load_balancer", "listener", "pool", "member", "health_monitor", "l7policy", "l7rule"], ROOMY)
PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan"}
PLAN |= {"CONVERGE_PLAN_JSON": "plan.json", "CONVERGE_PLAN_MARKDOWN": "plan.md"}


def volumes(**sizes):
    return {"volume": [{"name": name, "size": size} for name, size in sizes.items()]}


def is_about_quotas(exchange):
    return "quota" in exchange.path


def assert_exact(project, cloud, a_task, undo=None):
    """With one less of any quota that it needs, both the plan and the server refuse. With just enough, it runs."""
    direct, ((module, options),) = Direct(cloud), a_task.items()
    dry = direct.dry()
    assert not dry.run(a_task)["failed"]
    needed = [row for row in dry.quotas if row["peak"] > row["before"]]
    assert needed
    try:
        for row in needed:
            set_limits(project, row["service"], **{row["name"]: row["peak"] - 1})
            message = direct.dry().run(a_task).get("msg", "")
            assert f"quota {row['name']}" in message and f"the limit is {row['peak'] - 1}," in message, row
            unchecked = {module: {**options, "check_quota": False}}
            assert not direct.dry().run(unchecked)["failed"]
            message = direct.run(unchecked).get("msg", "")
            assert any(word in message.lower() for word in ("quota", "exceed", "limit")), (row, message)
            set_limits(project, row["service"], **{row["name"]: row["peak"]})
            if undo:
                direct.run(undo)
        for run in (direct.dry(), direct):
            result = run.run(a_task)
            assert not result["failed"] and result["changed"], result
    finally:
        for row in needed:
            set_limits(project, row["service"], **{row["name"]: ROOMY})


@pytest.fixture(scope="module")
def parents(sandbox):
    project = sandbox.new_project()
    set_limits(project, "Octavia", **OCTAVIA)  # the use of a quota without a limit is not counted
    project.network("first")  # which brings the group default
    return Parents(project)


class TestEveryResource:
    @pytest.mark.parametrize("module", COUNTED)
    def test_the_forecast_is_exactly_what_the_server_needs(self, parents, case, module):
        assert_exact(parents.project, case.cloud, case.task("create"), case.task("delete"))


class TestSpecialCases:
    def test_a_shared_zone_is_not_judged_by_the_guests_limit(self, sandbox, project):
        owner = sandbox.new_project()
        zone = owner.zone()
        owner.api.call("POST", f"designate/zones/{zone['id']}/shares", {"target_project_id": project.id})
        set_limits(project, "Designate", zone_recordsets=0)
        record = {"zone": zone["name"], "name": "www", "type": "A", "records": ["192.0.2.1"]}
        assert "those of its owner" in Direct(project.cloud, check=True).ok("recordset", **record)["warnings"][0]
        assert Direct(project.cloud).ok("recordset", **record)["changed"]

    def test_key_pairs(self, sandbox, project):
        user = accounts.make(sandbox.admin, "user", password="secret-of-the-test")
        accounts.grant(sandbox.admin, f"projects/{project.id}", f"users/{user['id']}")
        cloud = accounts.cloud_of(sandbox, user, "secret-of-the-test", project_id=project.id)
        set_limits(project, "Nova", key_pairs=ROOMY)
        Direct(cloud).ok("keypair", name="first")
        assert_exact(project, cloud, task("keypair", name="second"))

    def test_what_grows_in_place_and_what_comes_along(self, project):
        direct = Direct(project.cloud)
        set_limits(project, "Octavia", **OCTAVIA)
        subnet = project.subnet()
        project.router(subnet)
        project.volume("v")
        project.share("s")
        project.server("web")
        pool = project.pool(project.load_balancer(subnet))
        members = [{"address": f"192.0.2.{host}", "protocol_port": 80} for host in (1, 2)]
        on_a_volume = {**SERVER, "name": "db", "network": "net", "boot_from_volume": True, "volume_size": 2}
        for a_task, undo in [
            (task("volume", name="v", size=3), None),
            (task("share", name="s", size=3), None),
            (task("server", name="web", flavor="small", allow_restart=True), None),
            (task("lb_pool", id=pool["id"], members=members), None),
            (task("floating_ip", network="public", description="spare"), None),
        ]:
            assert_exact(project, project.cloud, a_task, undo)
        dry, used = direct.dry(), quotas.use_of(project, "Nova", "Cinder", "Neutron")
        dry.ok("server", **{**on_a_volume, "auto_ip": True, "reuse_ips": False})
        direct.ok("server", **{**on_a_volume, "auto_ip": True, "reuse_ips": False})
        assert {"port", "floatingip", "gigabytes", "cores"} <= {row["name"] for row in dry.quotas}
        quotas.assert_as_forecast(project, dry.quotas, used)

    def test_replicas_grow_with_their_share_and_snapshots_follow_a_retype(self, project):
        direct, replicated = Direct(project.cloud), Parents(project).replicated_type["name"]
        share = task("share", name="s", size=1, share_protocol="NFS", share_type=replicated)
        assert_exact(project, project.cloud, share)
        direct.ok("share_replica", share="s", availability_zone="az2")
        assert_exact(project, project.cloud, task("share", name="s", size=2))
        direct.ok("volume", name="v", size=1)
        direct.ok("volume_snapshot", name="copy", volume="v")
        dry, used = direct.dry(), quotas.use_of(project, "Cinder")
        for run in (dry, direct):
            run.ok("volume", name="v", volume_type="fast")
        assert {row["name"]: row["after"] for row in dry.quotas}["gigabytes_fast"] == 2
        quotas.assert_as_forecast(project, dry.quotas, used)

    def test_members_are_swapped_in_a_full_project(self, project):
        direct, pool = Direct(project.cloud), project.pool(project.load_balancer(project.subnet()))
        set_limits(project, "Octavia", **{**OCTAVIA, "member": 1})
        for run, host in ((direct, 1), (direct.dry(), 2), (direct, 2)):
            members = [{"address": f"192.0.2.{host}", "protocol_port": 80}]
            assert run.ok("lb_pool", id=pool["id"], members=members)["changed"]

    def test_a_planned_group_frees_its_default_rules(self, project):
        project.network()
        set_limits(project, "Neutron", security_group_rule=amounts.RULES_OF_THE_DEFAULT_GROUP + 2)
        for run in (Direct(project.cloud).dry(), Direct(project.cloud)):
            run.ok("security_group", name="a")
            run.ok("security_group", name="a", state="absent")
            run.ok("security_group", name="b")
        assert "security_group_rule is too small" in run.dry().refused("security_group", name="c")

    def test_the_limits_on_one_object(self, project):
        direct, zone = Direct(project.cloud), project.zone()["name"]
        direct.ok("server_group", name="group", policy="soft-affinity")
        direct.ok("server", name="first", **SERVER, nics="none", server_group="group")
        records = {"zone": zone, "name": "www", "type": "A", "records": ["192.0.2.1", "192.0.2.2"]}
        server = {**SERVER, "nics": "none"}
        for service, name, module, options in [
            ("Cinder", "per_volume_gigabytes", "volume", {"name": "v", "size": 2}),
            ("Manila", "per_share_gigabytes", "share", {"name": "s", "size": 2, "share_protocol": "NFS"}),
            ("Designate", "recordset_records", "recordset", records),
            ("Nova", "server_group_members", "server", {"name": "a", **server, "server_group": "group"}),
            ("Nova", "metadata_items", "server", {"name": "b", **server, "metadata": {"a": 1, "b": 2}}),
            ("Nova", "metadata_items", "server_metadata", {"name": "first", "metadata": {"a": 1, "b": 2}}),
        ]:
            set_limits(project, service, **{name: 1})
            assert f"quota {name} is too small: the limit is 1" in direct.dry().refused(module, **options)
            assert direct.run(task(module, **options))["failed"]
            set_limits(project, service, **{name: 2})
            assert direct.dry().ok(module, **options)["changed"] and direct.ok(module, **options)["changed"]

    def test_a_routers_interface_counts_as_a_port_and_is_never_refused(self, project, shop):
        set_limits(project, "Neutron", port=0)
        (row,) = (row for row in shop.apply(ROUTED)["quotas"] if row["name"] == "port")
        assert row["after"] == quotas.reported_use(project, "Neutron")["port"] == 1
        assert "the limit is 0, 1 are in use" in shop.refused(ports("a"))

    def test_a_projects_first_network_brings_the_group_default(self, project):
        dry, used = Direct(project.cloud).dry(), quotas.use_of(project, "Neutron")
        dry.ok("network", name="net")
        project.network()
        quotas.assert_as_forecast(project, dry.quotas, used)


class TestReplacements:
    def test_hosts_that_take_only_what_they_free_do_not_queue(self, project, api, ansible, proxy):
        for name in ("h1", "h2"):
            project.volume(name, size=2)
        set_limits(project, "Cinder", gigabytes=4)
        both = threading.Barrier(2, timeout=60)

        def together(_exchange, forward):
            both.wait()
            forward()

        proxy.rules = [rules.when(lambda exchange: exchange.method == "DELETE", together)]
        options = {"size": 2, "availability_zone": "az2", "allow_replace": True, "cloud": proxy.cloud(project.cloud)}
        a_task = task("volume", name="{{ inventory_hostname }}", **options)
        assert ansible.play(a_task, play={"hosts": "all"}, args=ansible.hosts(2)).actions == ["replace"] * 2

    @pytest.mark.parametrize(("limit", "sizes"), [(5, [2, 3]), (6, [3, 3]), (100, [3, 3])])
    def test_hosts_do_not_count_on_the_same_room(self, project, api, ansible, limit, sizes):
        for name in ("h1", "h2"):
            project.volume(name, size=2)
        set_limits(project, "Cinder", gigabytes=limit)
        options = {"name": "{{ inventory_hostname }}", "size": 3, "availability_zone": "az2", "allow_replace": True}
        run = ansible.play(failing("volume", **options), play={"hosts": "all"}, args=ansible.hosts(2))
        assert sorted(volume["size"] for volume in api.list("cinder/volumes/detail")) == sizes
        assert sum("quota gigabytes is too small" in one.get("msg", "") for one in run.results) == sizes.count(2)

    def test_one_that_does_not_fit_is_refused_before_its_deletion(self, project, api):
        direct, volume = Direct(project.cloud), project.volume("data", size=2)
        moving = {"name": "data", "availability_zone": "az2", "allow_replace": True}
        set_limits(project, "Cinder", gigabytes=2)
        assert "the limit is 2, 2 are in use, and the plan needs 1 more" in direct.refused("volume", **moving, size=3)
        server = project.server("web")
        set_limits(project, "Nova", instances=0)  # a project can be over its quota
        replacing = {"name": "web", "config_drive": True, "userdata": "", "allow_replace": True}
        assert "the plan needs 1 after what it frees" in direct.refused("server", **replacing)
        assert api.get(f"nova/servers/{server['id']}")
        assert api.get(f"cinder/volumes/{volume['id']}")
        set_limits(project, "Cinder", gigabytes=2, volumes=1)
        assert direct.ok("volume", **moving)["action"] == "replace"

    def test_a_share_whose_replicas_do_not_fit_stays(self, project, api):
        share, replicated = project.share("s"), Parents(project).replicated_type["name"]
        set_limits(project, "Manila", share_replicas=0)
        message = Direct(project.cloud).refused("share", name="s", share_type=replicated, allow_replace=True)
        assert "share_replicas is too small" in message and api.get(f"manila/shares/{share['id']}")

    def test_a_server_is_replaced_in_a_full_project(self, project, shop):
        entry = {"name": "web", **SERVER, "network": "net", "allow_replace": True}
        entry |= {"boot_from_volume": True, "volume_size": 1, "terminate_volume": True}
        for row in shop.apply({**NETWORK, "server": [entry]})["quotas"]:
            set_limits(project, row["service"], **{row["name"]: row["after"]})
        assert shop.as_planned({**NETWORK, "server": [{**entry, "config_drive": True}]}) == ["replace server web"]


class TestSets:
    def test_a_server_waits_for_its_place_in_a_full_group(self, project, proxy):
        shop, group = Set(project, cloud=proxy.cloud(project.cloud)), [{"name": "group", "policy": "soft-affinity"}]
        entry = {**SERVER, "nics": "none", "server_group": "group"}
        shop.apply({"server_group": group, "server": [{"name": "a", **entry}]})
        set_limits(project, "Nova", server_group_members=1)
        proxy.rules = [rules.when(lambda e: e.method == "DELETE" or e.path.endswith("/action"), rules.delay(2))]
        swapped = {"server_group": group, "server": [{"name": "a", "state": "absent"}, {"name": "b", **entry}]}
        assert shop.as_planned(swapped)[:2] == ["delete server a", "create server b"]

    def test_the_peak_counts_and_the_run_keeps_to_the_order_that_fits(self, project, shop):
        shop.apply(volumes(a=2, b=2))
        set_limits(project, "Cinder", gigabytes=4)
        message = shop.refused(volumes(a=2, c=2), prune=True, allow_data_loss=["volume"])
        assert (
            "gigabytes is too small: the limit is 4, 4 are in use, and the plan needs 2 more, before it frees 2"
            in message
        )
        swapping = [volumes(a=2, c=1, d=1), {"volume": [{"name": "b", "state": "absent"}]}]
        with Proxy(project.sandbox, rules.when(lambda exchange: exchange.method == "DELETE", rules.delay(1))) as proxy:
            assert len(Set(project, cloud=proxy.cloud(project.cloud)).as_planned(swapping)) == 3

    def test_only_what_grows_is_read_and_once(self, project):
        def asked(run):
            proxy.exchanges.clear()
            run()
            return sorted(exchange.service for exchange in proxy.exchanges if is_about_quotas(exchange))

        whole = [ROUTED, volumes(a=1, b=1), {"server": [{"name": name, **SERVER, "network": "net"} for name in "ab"]}]
        with Proxy(project.sandbox) as proxy:
            shop = Set(project, cloud=proxy.cloud(project.cloud))
            checked = asked(lambda: shop.plan(whole)), len(proxy.exchanges)
            shop.plan(whole, check_quota=False)
            unchecked = asked(lambda: shop.plan(whole, check_quota=False)), len(proxy.exchanges)
            again = asked(lambda: shop.plan(whole)), len(proxy.exchanges)
            assert (checked[0], unchecked[0], again[1] - unchecked[1]) == (["cinder", "neutron", "nova"], [], 3)
            assert asked(lambda: shop.apply(whole)) == checked[0]
            assert (
                asked(lambda: shop.apply(whole))
                == asked(lambda: shop.direct.dry().ok("volume", name="a", size=1))
                == []
            )
            assert asked(lambda: shop.direct.ok("volume", name="real", size=1)) == []
            dry = shop.direct.dry()
            assert asked(lambda: [dry.ok("volume", name=name, size=1) for name in "xyz"]) == ["cinder"]
            assert asked(shop.tear_down) == []

    @pytest.mark.parametrize("fault", [rules.answer(403), rules.answer(200, body=b"{}")], ids=["forbidden", "empty"])
    def test_a_quota_that_cannot_be_read_is_named_and_blocks_nothing(self, project, ansible, fault):
        with Proxy(project.sandbox, rules.when(is_about_quotas, fault)) as proxy:
            run = ansible.play(
                task("apply", name="shop", resources=ports("a"), cloud=proxy.cloud(project.cloud)), env=PLAN
            )
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert (plan["complete"], plan["totals"]["create"], len(plan["unread_quotas"])) == (True, 3, 1)
        assert "Quota not read: Neutron" in run.output


def test_random_storage_is_forecast_as_the_services_then_report(project, shop):
    chance, listed = random.Random(seeds.SEED), {}
    replicated = Parents(project).replicated_type["name"]
    for _round in range(5):
        for name in chance.sample("abcd", 3):
            earlier = listed.get(name)
            size = (earlier["size"] if earlier else 0) + chance.randint(not earlier, 2) * (
                not earlier or not earlier["extras"]
            )
            listed[name] = {
                "size": size,
                "extras": earlier["extras"] if earlier and size > earlier["size"] else chance.randint(0, 2),
            }
            if earlier and chance.random() < 0.3:
                del listed[name]
        parts = []
        for name, item in listed.items():
            whole, extras = {"name": name, "size": item["size"]}, item["extras"]
            if name in "ab":
                typed = {"volume_type": "fast"} if name == "a" else {}
                copies = {
                    "volume_snapshot": [{"name": name, "volume": name}],
                    "volume_backup": [{"name": name, "volume": name}],
                }
                parts.append({"volume": [whole | typed], **dict(list(copies.items())[:extras])})
            else:
                typed = {"share_type": replicated} if name == "c" else {}
                snapshots = [{"name": f"{name}{number}", "share": name} for number in range(extras * (name == "d"))]
                parts.append({"share": [{**whole, **typed, "share_protocol": "NFS"}], "share_snapshot": snapshots})
        options = {"prune": True, "allow_data_loss": [*ALL_DATA, "volume_backup", "share_snapshot"]}
        quotas.await_releases(
            project, "cinder/volumes", "cinder/snapshots", "cinder/backups", "manila/shares", "manila/snapshots"
        )
        rows = shop.plan([NETWORK, parts], **options)["quotas"]
        used = quotas.use_before(project, rows)
        shop.apply([NETWORK, parts], **options)
        quotas.assert_as_forecast(project, rows, used)


class TestPlays:
    def test_a_real_run_shows_only_figures_that_it_has_read(self, ansible):
        deleting = task("apply", name="two", resources={"volume": [{"name": "b", "state": "absent"}]})
        tasks = task("apply", name="one", resources=volumes(a=2)), task("volume", name="b", size=5), deleting
        assert "gigabytes 0 -> 2 of" in ansible.play(*tasks, env=PLAN).output

    def test_tasks_that_read_no_quota_are_in_the_figures(self, project, ansible):
        project.volume("old", size=5)
        tasks = [task("volume", name="old", state="absent"), task("volume", name="new", size=2)]
        run = ansible.play(*tasks, task("volume", name="last", size=20, check_quota=False), check=True, env=PLAN)
        assert "gigabytes 5 -> 22 of" in run.output

    def test_a_set_that_fails_shows_its_forecast_as_only_a_plan(self, project, ansible, proxy):
        proxy.rules = [rules.when(lambda e: e.method == "POST" and e.service == "cinder", rules.answer(400))]
        a_task = failing("apply", name="shop", resources=volumes(a=5), cloud=proxy.cloud(project.cloud))
        assert "Quota: Cinder, as planned: " in ansible.play(a_task, env=PLAN).output
        assert all(row["dry_run"] for row in json.loads((ansible.folder / "plan.json").read_text())["quotas"])

    def test_planned_projects_have_figures_and_boxes_of_their_own(self, ansible):
        tasks = []
        for name, limit in ((unique(), 50), (unique(), 1)):
            tasks += [
                task("project", cloud="admin", name=name),
                task("quota", cloud="admin", name=name, networks=limit),
            ]
            tasks += [task("network", cloud="admin", project=name, name="net")]
        ansible.play(*tasks, check=True, env=PLAN)
        rows = json.loads((ansible.folder / "plan.json").read_text())["quotas"]
        assert [(row["after"], row["limit"]) for row in rows if row["name"] == "network"] == [(1, 50), (1, 1)]
        assert (ansible.folder / "plan.md").read_text().count('["update quota') == 2

    def test_tasks_add_up_and_a_deletion_makes_room(self, project, ansible, in_process):
        project.volume("old", size=2)
        set_limits(project, "Cinder", gigabytes=4)
        sizes = [task("volume", name="a", size=2), task("volume", name="old", state="absent")]
        sizes += [task("apply", name="shop", resources=volumes(b=1)), task("volume", name="c", size=2)]
        run = ansible.play(*sizes, check=True, env=PLAN, in_process=in_process, succeeds=False)
        assert (
            run.actions[:2] == ["create", "delete"]
            and "3 are in use, and the plan needs 2 more" in run.results[3]["msg"]
        )
        plan = json.loads((ansible.folder / "plan.json").read_text())
        (row,) = (row for row in plan["quotas"] if row["name"] == "gigabytes")
        assert [row[key] for key in ("service", "before", "after", "peak", "limit")] == ["Cinder", 2, 5, 5, 4]
        assert [one["name"] for one in plan["refusals"]] == [plan["changes"][-1]["name"]] == ["c"]
        for text in (run.output, (ansible.folder / "plan.md").read_text()):
            assert "gigabytes 2 -> 5 of 4" in text and "refused: Cinder's quota gigabytes is too small" in text

    def test_hosts_count_each_others_needs(self, project, ansible):
        set_limits(project, "Cinder", volumes=3)
        each = task("volume", {"ignore_errors": True}, name="{{ inventory_hostname }}", size=1)
        run = ansible.play(each, play={"hosts": "all"}, args=ansible.hosts(5), check=True)
        assert sorted(run.actions) == ["create"] * 3 + ["failed"] * 2

    def test_limits_that_the_play_sets_count(self, project):
        set_limits(project, "Cinder", gigabytes=1)
        new = unique("project")
        dry = Direct(project.admin_cloud).dry()
        assert "the limit is 1," in dry.refused("volume", name="v", size=5)
        dry.ok("quota", name=project.name, gigabytes=6)
        dry.ok("volume", name="v", size=5)
        dry.ok("volume_type", name=new)
        dry.ok("quota", name=project.name, volume_type_quota={f"volumes_{new}": 0})
        assert "the limit is 0, 0 are in use" in dry.refused("volume", name="typed", size=1, volume_type=new)
        dry.ok("project", name=new)
        dry.ok("quota", name=new, networks=1)
        dry.ok("network", name="a", project=new)
        assert "the limit is 1, 1 are in use" in dry.refused("network", name="b", project=new)

    def test_a_task_that_is_planned_and_then_run_counts_once(self, project, ansible):
        set_limits(project, "Cinder", volumes=2)
        planned = [task("volume", {"check_mode": True}, name=name, size=1) for name in "ab"]
        assert ansible.play(planned[0], task("volume", name="a", size=1), planned[1]).actions == ["create"] * 3

    def test_what_is_only_planned_still_counts_after_a_real_task(self, project, ansible, in_process):
        set_limits(project, "Cinder", gigabytes=4)
        real = task("volume", {"check_mode": False}, name="real", size=1)
        tasks = [task("volume", name="a", size=2), real, task("volume", name="b", size=2)]
        run = ansible.play(*tasks, check=True, succeeds=False, in_process=in_process)
        assert "3 are in use, and the plan needs 2 more" in run.results[2]["msg"]

    def test_a_task_with_no_log_counts_and_names_nothing(self, project, ansible):
        zone, hidden = project.zone()["name"], {"no_log": True}
        record = task("recordset", hidden, zone=zone, name="www", type="A", records=["192.0.2.1"])
        run = ansible.play(
            task("volume", name="a", size=1), task("volume", hidden, name="b", size=2), record, check=True, env=PLAN
        )
        assert "gigabytes 0 -> 3 of" in run.output and zone not in (ansible.folder / "plan.json").read_text()
