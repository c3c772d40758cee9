"""What wipes or replaces a server, what only makes it outdated, and what survives."""

import hashlib
import json
import time

import pytest
from support import proxy as rules
from support.api import until
from support.direct import Direct
from support.faults import killed_after_a_write
from support.playbooks import task
from support.proxy import Proxy
from support.sets import ROUTED, Set, one

WEB = {"name": "web", "flavor": "tiny", "nics": "none"}
VOLUMES = "os-extended-volumes:volumes_attached"
PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan"}
PLAN |= {"CONVERGE_PLAN_JSON": "plan.json", "CONVERGE_PLAN_MARKDOWN": "plan.md"}


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


@pytest.fixture(params=["task", "set"])
def web(request, project, direct):
    """Runs the server's options as a dry run, for real and once more, in an ordinary task or in a set."""

    def once(run, options):
        if request.param == "task":
            result = run.ok("server", **options)
            return result["action"], result["changed_options"], result["outdated"]
        result = run.ok("apply", name="shop", resources={"server": [options]})
        change = next(iter(result["changes"]), {"action": "none", "options": []})
        return change["action"], change["options"], result["outdated"]

    def run(**options):
        planned, real, again = (once(run, {**WEB, **options}) for run in (direct.dry(), direct, direct))
        assert (planned, again) == (real, ("none", [], real[2]))
        return " ".join([real[0], *(real[1] if real[0] != "create" else ()), *(f"!{one['option']}" for one in real[2])])

    return run


def rebuilds(api):
    actions = api.call("GET", f"nova/servers/{one(api, 'nova/servers')['id']}/os-instance-actions")
    return sum(action["action"] == "rebuild" for action in actions)


def edit_image(api, image, **fields):
    patch = [{"op": "replace", "path": f"/{key}", "value": value} for key, value in fields.items()]
    headers = {"Content-Type": "application/openstack-images-v2.1-json-patch"}
    api.call("PATCH", f"glance/images/{image['id']}", data=json.dumps(patch), headers=headers)


def volume_ids(api):
    return {volume["id"] for volume in api.list("cinder/volumes")}


class TestCauses:
    def test_each_cause_needs_consent_and_rebuilds_once(self, project, api, web):
        new, key, yes = project.image("new"), project.key_pair(), {"allow_rebuild": True}
        assert web(image="blank", metadata={"a": "1"}, **yes) == "create"
        assert web(image="new", userdata="#!/bin/sh", allow_replace=True) == "none !image !userdata"
        assert rebuilds(api) == 0

        assert web(image="new", **yes) == "rebuild image"
        assert web(image=new["id"], **yes) == "update record"
        assert web(userdata="a\nb\n", metadata={"b": "2"}, purge_metadata=True, **yes) == "rebuild metadata userdata"
        assert web(userdata="a\r\nb", **yes) == "none"
        assert web(key_name=key, power_state="stopped", **yes) == "rebuild power_state key_name"
        assert web(userdata={}, **yes) == "rebuild userdata"
        server = project.sandbox.admin.get(f"nova/servers/{one(api, 'nova/servers')['id']}")
        assert (server["image"]["id"], server["key_name"], server["status"]) == (new["id"], key, "SHUTOFF")
        assert (server["OS-EXT-SRV-ATTR:user_data"], rebuilds(api)) == (None, 4)
        assert sorted(server["metadata"]) == ["b", "converge.openstack.memo.image", "converge.openstack.memo.userdata"]

    def test_what_cannot_work_or_may_be_an_accident_is_refused(self, project, api, direct):
        old, yes = project.image("old"), {"name": "web", "allow_rebuild": True}
        edit_image(api, project.image("large"), min_ram=100_000)
        direct.ok("server", **WEB, image="old", userdata="first", allow_rebuild=True)
        for run in (direct.dry(), direct):
            assert "for an empty userdata" in run.refused("server", **yes, userdata="")
            assert 'No image "odl" was found' in run.refused("server", **yes, image="odl")
            assert "flavor is too small" in run.refused("server", **yes, image="large")
            assert "Or set allow_rebuild: true" in run.refused("server", name="web", key_name=project.key_pair())
        direct.ok("server", name="web", is_locked=True)
        assert "it is locked" in direct.refused("server", **yes, image="blank")
        direct.ok("server", name="web", is_locked=False)
        api.delete(f"glance/images/{old['id']}")
        assert not direct.ok("server", **yes, image="old")["changed"]
        assert "the image that it runs is gone" in direct.refused("server", **yes, image="old", userdata="second")

    def test_empty_user_data_says_nothing_about_a_server_without_a_record(self, project, direct):
        server, yes = direct.ok("server", **WEB, image="blank", userdata="first")["server"], {"allow_rebuild": True}
        for image in ("blank", project.image("new")["id"]):
            direct.ok("server", name="web", image=image, userdata="", **yes)
        assert project.sandbox.admin.get(f"nova/servers/{server['id']}")["OS-EXT-SRV-ATTR:user_data"] == "Zmlyc3Q="
        assert direct.ok("server", name="web", userdata="first", **yes)["changed_options"] == ["record"]

    def test_a_rebuild_whose_reply_is_lost_is_sent_once(self, project, api):
        project.server("web")
        with Proxy(project.sandbox, rules.when(lambda e: e.path.endswith("/action"), rules.lose_reply)) as proxy:
            Direct(proxy.cloud(project.cloud)).ok(
                "server", name="web", image=project.image("new")["id"], allow_rebuild=True
            )
        assert rebuilds(api) == 1 and "rebuilding" not in str(one(api, "nova/servers/detail")["metadata"])

    def test_a_failed_rebuild_is_unfinished_even_after_a_reboot(self, project, api, direct):
        project.image("unbootable")
        direct.ok("server", **WEB, image="blank", allow_rebuild=True)
        assert direct.run(task("server", name="web", image="unbootable", allow_rebuild=True))["failed"]
        path = f"nova/servers/{one(api, 'nova/servers')['id']}"
        project.sandbox.admin.call("POST", f"{path}/action", {"os-resetState": {"state": "active"}})
        (outdated,) = direct.ok("server", name="web", image="unbootable")["outdated"]
        assert outdated["has"] == "unbootable (rebuild failed)"
        assert direct.dry().ok("server", name="web", image="unbootable", allow_rebuild=True)["action"] == "rebuild"


class TestRepublished:
    def test_it_rebuilds_nothing_and_another_rebuild_keeps_the_running_image(self, project, api, web):
        old, options = project.image("debian"), {"image": "debian", "allow_rebuild": True}
        web(**options)
        edit_image(api, old, name="archive-7")
        new = project.image("debian")
        assert web(**options) == "none !image"
        assert web(**options, userdata="other") == "rebuild userdata !image"
        assert one(api, "nova/servers/detail")["image"]["id"] == old["id"]
        assert web(**{**options, "image": new["id"]}) == "rebuild image"
        assert web(**options) == "update record"

    @pytest.mark.parametrize("fate", [{"name": "archive-7"}, {"os_hidden": True}, {}, None], ids=str)
    def test_nor_for_a_server_without_a_record(self, project, api, direct, fate):
        old = project.image("debian")
        project.server("web", imageRef=old["id"])
        time.sleep(1)  # Glance's times are whole seconds
        edit_image(api, old, **fate) if fate else fate is None and api.delete(f"glance/images/{old['id']}")
        project.image("debian")
        result = direct.ok("server", name="web", image="debian", userdata="unknown", allow_rebuild=True)
        assert (result["changed_options"], len(result["outdated"]), rebuilds(api)) == (["record"], fate != {}, 0)
        assert list(one(api, "nova/servers/detail")["metadata"]) == ["converge.openstack.memo.userdata"]

    def test_another_name_rebuilds_a_server_without_a_record(self, project, api, web):
        project.server("web")
        project.image("new")
        assert web(image="new", allow_rebuild=True).startswith("rebuild image")

    @pytest.mark.parametrize("way", ["allow_replace", "keep_previous"])
    def test_an_image_that_the_set_replaces_does(self, shop, api, tmp_path, way):
        def resources(content, **options):
            (tmp_path / "disk").write_text(content)
            image = {"name": "own", "filename": str(tmp_path / "disk"), "disk_format": "raw", way: True}
            return {"image": [image], "server": [{**WEB, "image": "own", **options}]}

        shop.apply(resources("1"))
        assert shop.as_planned(resources("2"), prune=True) == ["replace image own"]
        assert [one["option"] for one in shop.apply(resources("2"))["outdated"]] == ["image"]
        assert shop.as_planned(resources("2", allow_rebuild=True)) == ["rebuild server web"]
        assert shop.as_planned(resources("3", allow_rebuild=True), prune=True) == [
            "replace image own",
            "rebuild server web",
        ]
        assert one(api, "nova/servers/detail")["image"]["id"] == one(api, "glance/images", name="own")["id"]

    def test_the_sets_image_rebuilds_nothing_while_its_content_stays(self, project, shop, api, tmp_path):
        (tmp_path / "disk").write_text("1")
        image = {"name": "own", "filename": str(tmp_path / "disk"), "disk_format": "raw"}
        resources = {"image": [image], "server": [{**WEB, "image": "own", "allow_rebuild": True}]}
        shop.apply(resources)
        api.delete(f"glance/images/{one(api, 'glance/images', name='own')['id']}")
        assert shop.as_planned(resources) == ["create image own"]
        shop.direct.ok("server_action", name="web", action="rebuild", image=project.image("backup")["id"])
        result = shop.apply(resources)
        assert (result["changes"], [one["has"] for one in result["outdated"]]) == ([], ["backup"])

        image["checksum"] = hashlib.sha256(b"1").hexdigest()
        assert shop.as_planned(resources) == ["update server web"]  # its record
        (tmp_path / "disk").write_text("2")
        image |= {"checksum": hashlib.sha256(b"2").hexdigest(), "allow_replace": True}
        assert shop.as_planned(resources) == ["replace image own", "rebuild server web"]


class TestPlans:
    def test_it_lists_what_is_outdated_and_shows_no_user_data(self, project, api, ansible):
        project.image("new")
        Set(project).apply({"server": [{**WEB, "image": "blank", "userdata": "password: first-secret"}]})
        entry = {**WEB, "image": "new", "userdata": "password: second-secret"}
        run = ansible.play(task("apply", name="shop", resources={"server": [entry]}), check=True, env=PLAN, args=["-v"])
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert (plan["changes"], plan["destructive"], plan["complete"]) == ([], False, True)
        assert [(one["name"], one["option"]) for one in plan["outdated"]] == [("web", "image"), ("web", "userdata")]
        for text in (run.output, (ansible.folder / "plan.md").read_text()):
            assert "Outdated: server web has image blank, and its task says new." in text
            assert "-secret" not in text

        run = ansible.play(task("server", **entry, allow_rebuild=True), check=True, env=PLAN, args=["-v"])
        plan = json.loads((ansible.folder / "plan.json").read_text())
        assert (plan["destructive"], plan["totals"]["rebuild"], plan["outdated"]) == (True, 1, [])
        assert "! REBUILD server  web" in run.output and "-secret" not in run.output + json.dumps(plan)

    def test_user_data_that_nova_quotes_in_a_refusal_is_masked(self, project):
        def spoil(exchange, forward):
            exchange.body = exchange.body.replace(b'"name"', b'"unknown": 1, "name"')
            forward()

        with Proxy(project.sandbox, rules.when(lambda e: e.is_write and e.service == "nova", spoil)) as proxy:
            result = Direct(proxy.cloud(project.cloud)).run(
                task("server", **WEB, image="blank", userdata="password: x")
            )
        assert "'user_data': '********'" in result["msg"]

    def test_a_planned_server_may_be_replaced_for_a_config_drive(self, direct):
        dry = direct.dry()
        dry.ok("server", **WEB, image="blank")
        dry.ok("server", name="web", config_drive=True, userdata="", allow_replace=True)
        assert [(one["action"], one["certain"]) for one in dry.changes] == [("create", True), ("replace", False)]

    def test_the_approval_covers_user_data_that_only_goes_along(self, project, shop):
        project.server("web")
        entry = {**WEB, "image": project.image("new")["id"], "allow_rebuild": True}
        plans = (shop.plan({"server": [{**entry, "userdata": text}]})["plan_id"] for text in "aab")
        assert len(set(plans)) == 2

    def test_user_data_with_a_planned_value_may_rebuild(self, shop):
        def resources(port):
            server = {**WEB, "image": "blank", "allow_rebuild": True, "userdata": {"db": {"ref": "db.port.id"}}}
            return {**ROUTED, "port": [{"name": port, "network": "net", "register": "db"}], "server": [server]}

        shop.as_planned(resources("a"))
        assert shop.as_planned(resources("b")) == ["create port b", "rebuild server web"]

    def test_the_record_survives_other_tasks_and_is_not_exported(self, api, direct, tmp_path):
        direct.ok("server", **WEB, image="blank", allow_rebuild=True)
        before = one(api, "nova/servers/detail")["metadata"]
        assert not direct.ok("server", name="web", metadata={}, purge_metadata=True)["changed"]
        assert not direct.ok("server_metadata", name="web", metadata=before, state="absent")["changed"]
        direct.ok("export", dest=str(tmp_path / "site.yml"))
        assert len(before) == 2 and "memo" not in (tmp_path / "site.yml").read_text()


class TestVolumes:
    def test_only_a_boot_volume_that_nova_made_is_wiped(self, project, api, direct):
        new, data = project.image("new"), project.volume("data")
        options = {**WEB, "boot_from_volume": True, "volume_size": 1, "volume_type": "fast", "allow_rebuild": True}
        direct.ok("server", **options, image="blank", volumes=["data"])
        (boot,) = volume_ids(api) - {data["id"]}
        assert api.get(f"cinder/volumes/{boot}")["volume_type"] == "fast"
        listed = {"server": [{**options, "image": "new"}], "volume": [{"id": boot, "keep": True}]}
        assert "which is your own" in Set(project).refused(listed)
        assert "Give boot_from_volume: true too" in direct.refused(
            "server", name="web", image="new", allow_rebuild=True
        )
        with Proxy(project.sandbox, rules.cap("nova", "2.92")) as proxy:
            assert "needs Nova API version 2.93" in Direct(proxy.cloud(project.cloud)).refused(
                "server", **options, image="new"
            )

        for run in (direct.dry(), direct):
            assert [one["id"] for one in run.ok("server", **options, image="new")["wipes"]] == [boot]
        assert api.get(f"cinder/volumes/{boot}")["volume_image_metadata"]["image_id"] == new["id"]
        assert not direct.ok("server", **options, image="new")["changed"]

        direct.ok("server_action", name="web", action="rebuild", image="blank")
        assert [one["has"] for one in direct.ok("server", **options, image="new")["outdated"]] == ["blank"]
        assert direct.ok("server", **options, image="blank")["changed_options"] == ["record"]

    def test_the_users_boot_volume_is_never_wiped_and_survives_a_replacement(self, project, api, direct):
        root = project.volume("root", imageRef=one(api, "glance/images", name="blank")["id"])
        options = {**WEB, "boot_volume": "root", "terminate_volume": True, "allow_rebuild": True}
        direct.ok("server", **options)
        key = project.key_pair()
        for cause in ({"userdata": "x"}, {"key_name": key}, {"boot_volume": None, "image": project.image("new")["id"]}):
            assert 'wipe the volume "root"' in direct.refused("server", **options | cause)
        assert 'wipe the volume "root"' in direct.refused("server_action", name="web", action="rebuild", image="blank")
        local = {"name": "web", "image": "blank", "config_drive": True, "allow_replace": True}
        assert "it boots from a volume" in direct.refused("server", **local)
        with Proxy(project.sandbox, rules.cap("nova", "2.84")) as proxy:
            older = Direct(proxy.cloud(project.cloud))
            assert 'Saving the volume "root"' in older.refused("server", **options, key_name=key, allow_replace=True)

        for run in (direct.dry(), direct):
            result = run.ok("server", name="web", key_name=key, allow_replace=True, allow_rebuild=True)
            assert (result["action"], result.get("removes")) == ("replace", None)
        assert one(api, "nova/servers/detail")[VOLUMES] == [{"id": root["id"], "delete_on_termination": True}]

        direct.ok("server", **local, boot_from_volume=False)
        assert api.get(f"cinder/volumes/{root['id']}")["status"] == "available"
        assert [left["name"] for left in direct.changes[-1]["leaves"]] == ["root"]

    def test_a_replacement_takes_along_ports_volumes_and_floating_ips(self, project, api, direct):
        network = project.network()
        project.router(project.subnet(network))
        own = project.port(network["id"], "own")
        options = {
            "name": "web",
            "flavor": "tiny",
            "image": "blank",
            "userdata": "",
            "boot_from_volume": True,
            "volume_size": 1,
        }
        old = direct.ok(
            "server", **options, nics=[{"network": "net"}, {"port": "own"}], terminate_volume=True, volume_type="fast"
        )
        (boot,) = volume_ids(api)
        direct.ok("floating_ip", port="own", network="public")
        for name, goes in (("second", True), ("first", False)):
            project.volume(name)
            direct.ok("server_volume", server="web", volume=name, delete_on_termination=goes)

        def attached():
            server = one(api, "nova/servers/detail")
            listed = api.call("GET", f"nova/servers/{server['id']}/os-volume_attachments")
            disks = {one["device"]: (one["volumeId"], one["delete_on_termination"]) for one in listed}
            ips = {
                ip["id"]: (ip["fixed_ip_address"], ip["port_details"]["device_id"] == server["id"], ip["tags"])
                for ip in api.list("neutron/floatingips")
            }
            return disks.pop(min(disks)), disks, ips, api.get(f"neutron/ports/{own['id']}")["device_id"] == server["id"]

        _boot, *before = attached()
        for run in (direct.dry(), direct):
            result = run.ok("server", **options, config_drive=True, allow_replace=True)
            assert (result["action"], [one["kind"] for one in result["removes"]]) == ("replace", ["volume", "port"])
        (new_boot, goes), *after = attached()
        assert after == before and len(before[1]) == 2 and result["server"]["id"] != old["server"]["id"]
        assert goes and api.get(f"cinder/volumes/{new_boot}")["volume_type"] == "fast"
        until(lambda: boot not in volume_ids(api), "the old boot volume to go")
        assert not direct.ok("server", **options, config_drive=True, allow_replace=True)["changed"]

    def test_a_replacement_is_no_consent_to_release_the_servers_address(self, shop):
        def resources(ips, **options):
            server = {
                **WEB,
                "image": "blank",
                "nics": [{"port": "nic"}],
                "auto_ip": False,
                "allow_replace": True,
                **options,
            }
            return {**ROUTED, "port": [{"name": "nic", "network": "net"}], "server": [server], "floating_ip": ips}

        shop.apply(resources([{"port": "nic", "network": "public"}]))
        assert "to allow_data_loss" in shop.refused(resources([], config_drive=True), prune=True)


class TestNeverRan:
    def test_a_task_makes_it_again_with_consent_and_as_a_new_one(self, project, api, direct):
        project.router(project.subnet())
        options = {"name": "web", "image": "blank", "volumes": [project.volume("data")["id"]]}
        assert direct.run(task("server", **options, flavor="huge"))["failed"]
        assert "Set allow_replace: true to make it again" in direct.refused(
            "server", **options, flavor="tiny", allow_rebuild=True
        )
        for run in (direct.dry(), direct):
            server = run.ok("server", **options, flavor="tiny", allow_replace=True)["server"]
            assert (server["status"], len(server["addresses"]["net"]), len(server["volumes"])) == ("ACTIVE", 2, 1)

    def test_a_replacement_that_failed_passes_on_all_that_it_was_to_get(self, project, api, shop):
        groups = [{"name": f"tight-{number}"} for number in range(5)]
        first = {"network": "net", "security_groups": [group["name"] for group in groups], "power_state": "stopped"}
        entry = {"name": "web", "image": "blank", "flavor": "tiny", "allow_replace": True}
        base = {**ROUTED, "security_group": groups}
        shop.apply([base, {"server": [{**entry, **first}]}])

        def state():
            server = one(api, "nova/servers/detail")
            port, ip = one(api, "neutron/ports", device_id=server["id"]), one(api, "neutron/floatingips")
            fixed = (
                port["fixed_ips"],
                sorted(port["security_groups"]),
                ip["id"],
                ip["port_id"] == port["id"],
                ip["tags"],
            )
            return server["status"], sorted(server["metadata"]), fixed

        before = state()
        for _attempt in range(2):
            failing = [base, {"server": [{**entry, "flavor": "huge", "config_drive": True}]}]
            assert "No valid host" in shop.direct.run(task("apply", name="shop", resources=failing))["msg"]
        mended = [base, {"server": [{**entry, "name": "www", "renamed_from": "web", "config_drive": True}]}]
        assert "replace server www" in Set(project, "new").as_planned(mended, take_from=["shop"], prune=True)
        assert state() == before

    def test_a_floating_ip_that_waits_for_the_new_server_is_not_dropped(self, project, api, direct):
        network = project.network()
        project.router(project.subnet(network))
        options = {"name": "web", "image": "blank", "userdata": "", "allow_replace": True}
        direct.ok("server", **options, flavor="tiny")
        assert direct.run(task("server", **options, flavor="huge", config_drive=True))["failed"]
        ip, without_a_port = one(api, "neutron/floatingips"), {"flavor": "tiny", "nics": "none", "purge_nics": True}
        for run in (direct.dry(), direct):
            assert f"no IPv4 address for the floating IP {ip['floating_ip_address']}" in run.refused(
                "server", **options, **without_a_port
            )
        assert one(api, "neutron/floatingips") == ip and ip["tags"]

        other = project.port(network["id"], "other")
        api.call("PUT", f"neutron/floatingips/{ip['id']}", {"floatingip": {"port_id": other["id"]}})
        assert "stays on its port" in direct.ok("server", **options, **without_a_port)["warnings"][0]
        ip = one(api, "neutron/floatingips")
        assert (ip["port_id"], ip["tags"]) == (other["id"], [])

    def test_a_set_makes_again_only_its_own_member(self, project, api, shop, direct):
        project.image("unbootable")
        good = {"server": [{**WEB, "image": "blank"}]}
        assert direct.run(task("server", **WEB, image="unbootable"))["failed"]
        assert "It has never run" in shop.refused(good)
        direct.ok("server", name="web", state="absent")
        assert direct.run(task("apply", name="shop", resources={"server": [{**WEB, "image": "unbootable"}]}))["failed"]
        assert shop.as_planned(good) == ["replace server web"]

        path = f"nova/servers/{one(api, 'nova/servers')['id']}/action"
        project.sandbox.admin.call("POST", path, {"os-resetState": {"state": "error"}})
        consent = {"allow_replace": True, "allow_rebuild": True}
        assert "is in state ERROR" in shop.refused({"server": [{**good["server"][0], **consent}]})


class TestKeepPrevious:
    def test_the_old_image_stays_hidden_and_its_checksum_finds_it(self, project, api, direct, tmp_path):
        def upload(content, run=direct):
            (tmp_path / "disk").write_text(content)
            return run.ok("image", name="own", filename=str(tmp_path / "disk"), disk_format="raw", keep_previous=True)

        first = upload("1")["image"]
        assert upload("2", direct.dry())["action"] == "replace"
        second = upload("2")["image"]
        assert not upload("2")["changed"] and direct.changes[-1]["leaves"][0]["id"] == first["id"]
        assert one(api, "glance/images", name="own")["id"] == second["id"]
        assert one(api, "glance/images", name="own", os_hidden=True)["id"] == first["id"]

        third = upload("3")["image"]
        assert not third["is_hidden"]
        assert (
            direct.ok("image", name="own", checksum=second["checksum"], state="absent")["resource"]["id"]
            == second["id"]
        )
        assert [image["id"] for image in api.list("glance/images", owner=project.id)] == [third["id"]]

    def test_it_is_finished_after_a_kill_at_any_write(self, project, api, tmp_path):
        disk = tmp_path / "disk"
        a_task = task("image", name="own", filename=str(disk), disk_format="raw", keep_previous=True)
        with Proxy(project.sandbox) as proxy:
            direct = Direct(proxy.cloud(project.cloud))
            for number in range(5):
                disk.write_text(str(number))
                assert not number or killed_after_a_write(direct, proxy, a_task, number)
                assert not direct.run(a_task)["failed"]
                visible, hidden = (
                    api.list("glance/images", owner=project.id, os_hidden=flag) for flag in (False, True)
                )
                assert ([image["name"] for image in visible], len(hidden)) == (["own"], number)
