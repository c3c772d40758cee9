"""What a replacement that fails, or that meets another feature, must not cost."""

import pytest
from support import quotas
from support.direct import Direct
from support.playbooks import task
from support.sets import NETWORK, ROUTED, SERVER, Set, one

WEB = {"name": "web", **SERVER, "nics": "none", "allow_replace": True}
ROUTED_WEB = {"name": "web", **SERVER, "network": "net", "allow_replace": True}
ON_A_VOLUME = {"boot_from_volume": True, "volume_size": 1}
FAILING = {"config_drive": True, "flavor": "huge"}
DATA = {"volume": [{"name": "data", "size": 1}]}


def fails(shop, resources):
    result = shop.direct.run(task("apply", name=shop.name, resources=resources))
    assert result["failed"] and "state ERROR" in result["msg"], result.get("msg")


def goes_with_the_server(api):
    attached = one(api, "nova/servers/detail")["os-extended-volumes:volumes_attached"]
    return {item["id"]: item["delete_on_termination"] for item in attached}


class TestAbortedBuilds:
    """Nova deletes each volume with delete_on_termination when it gives a build up on the host."""

    def test_a_data_volume_survives_and_gets_its_flag_back(self, project, shop, api):
        quotas.set_limits(project, "Cinder", gigabytes=50_000)
        shop.apply([DATA, {"server": [{**WEB, **ON_A_VOLUME}]}])
        shop.direct.ok("server_volume", server="web", volume="data", delete_on_termination=True)
        data = one(api, "cinder/volumes", name="data")["id"]
        fails(shop, [DATA, {"server": [{**WEB, **ON_A_VOLUME, "config_drive": True, "volume_size": 20_000}]}])
        mended = [DATA, {"server": [{**WEB, **ON_A_VOLUME, "config_drive": True}]}]
        assert shop.as_planned(mended) == ["replace server web"]
        assert goes_with_the_server(api)[data] is True

    def test_the_users_boot_volume_survives_a_first_build_and_a_replacement(self, shop, api):
        pool = {"allocation_pool_start": "10.9.0.10", "allocation_pool_end": "10.9.0.10", "enable_dhcp": False}
        full = {
            "network": [{"name": "full"}],
            "subnet": [{"name": "full", "network": "full", "cidr": "10.9.0.0/24", **pool}],
            "port": [{"name": "last", "network": "full"}],
            "volume": [{"name": "root", "size": 1, "image": "blank"}],
        }

        def resources(*networks, **options):
            disk = {"image": None, "boot_volume": "root", "terminate_volume": True, "purge_nics": True}
            return [NETWORK, full, {"server": [{**WEB, **disk, "nics": [{"network": n} for n in networks], **options}]}]

        shop.apply([NETWORK, full])
        root = one(api, "cinder/volumes")["id"]
        for options in ({}, {"config_drive": True}):
            fails(shop, resources("net", "full", **options))
            assert shop.as_planned(resources("net", **options)) == ["replace server web"]
            assert goes_with_the_server(api) == {root: True}


class TestAfterAFailure:
    def test_a_reverted_move_to_a_boot_volume_keeps_the_data_volume(self, project, shop, api):
        data = project.volume("data")
        shop.apply({"server": [WEB]})
        shop.direct.ok("server_volume", server="web", volume="data")
        fails(shop, {"server": [{**WEB, **FAILING, **ON_A_VOLUME}]})
        assert shop.as_planned({"server": [WEB]}) == ["replace server web"]
        assert goes_with_the_server(api) == {data["id"]: False}

    def test_the_new_boot_volume_is_like_the_first(self, shop, api):
        shop.apply({"server": [{**WEB, **ON_A_VOLUME, "terminate_volume": True, "volume_type": "fast"}]})
        fails(shop, {"server": [{**WEB, **ON_A_VOLUME, **FAILING}]})
        assert shop.as_planned({"server": [{**WEB, **ON_A_VOLUME}]}) == ["replace server web"]
        ((boot, goes),) = goes_with_the_server(api).items()
        assert (goes, api.get(f"cinder/volumes/{boot}")["volume_type"]) == (True, "fast")

    def test_its_floating_ip_does_not_go_to_the_server_that_once_had_its_name(self, shop, api):
        def resources(**options):
            old = {**ROUTED_WEB, "name": "web-old", "renamed_from": "web"}
            return [ROUTED, {"server": [old, {**ROUTED_WEB, "auto_ip": True, **options}]}]

        shop.apply([ROUTED, {"server": [ROUTED_WEB]}])
        shop.apply(resources())
        fails(shop, resources(**FAILING))
        assert shop.as_planned(resources(config_drive=True)) == ["replace server web"]
        on = one(api, "neutron/floatingips")["port_details"]["device_id"]
        assert api.get(f"nova/servers/{on}")["name"] == "web"

    @pytest.mark.parametrize("way", ["pruned", "absent"])
    def test_its_floating_ip_waits_no_longer_once_it_is_deleted(self, shop, api, way):
        shop.apply([ROUTED, {"server": [ROUTED_WEB]}])
        shop.direct.ok("floating_ip", server="web", network="public")
        fails(shop, [ROUTED, {"server": [{**ROUTED_WEB, **FAILING}]}])
        assert one(api, "neutron/floatingips")["tags"]
        if way == "pruned":
            shop.as_planned(ROUTED, prune=True, allow_data_loss=["server/web"])
        else:
            shop.direct.ok("server", name="web", state="absent")
        assert one(api, "neutron/floatingips")["tags"] == []

    def test_the_sets_own_address_waits_on_for_its_entry(self, shop, api):
        entry = {**ROUTED_WEB, "auto_ip": True}
        shop.apply([ROUTED, {"server": [entry]}])
        ip = one(api, "neutron/floatingips")
        fails(shop, [ROUTED, {"server": [{**entry, **FAILING}]}])
        shop.direct.ok("server", name="web", state="absent")
        assert shop.as_planned([ROUTED, {"server": [entry]}], prune=True) == ["create server web"]
        assert api.get(f"neutron/floatingips/{ip['id']}")["port_id"]


class TestWithOtherFeatures:
    @pytest.mark.parametrize("lister", ["a ref", "another set"])
    def test_a_boot_volume_that_is_listed_is_neither_wiped_nor_deleted(self, project, shop, api, lister):
        by_ref = {"volume": [{"id": {"ref": "web.server.volumes[0].id"}, "keep": True}]} if lister == "a ref" else {}
        entry = {**WEB, **ON_A_VOLUME, "terminate_volume": True, "allow_rebuild": True, "register": "web"}
        shop.apply({"server": [entry], **by_ref})
        boot = one(api, "cinder/volumes")["id"]
        if not by_ref:
            Set(project, "data").apply({"volume": [{"id": boot}]})
        assert "which is your own" in shop.refused(
            {"server": [{**entry, "image": project.image("new")["id"]}], **by_ref}
        )
        shop.as_planned({"server": [{**entry, "config_drive": True}], **by_ref})
        assert api.get(f"cinder/volumes/{boot}")["status"] == "available"

    @pytest.mark.parametrize("module", ["server", "loadbalancer"])
    def test_a_port_forwarding_stops_a_replacement_and_is_named_by_a_deletion(self, project, api, module):
        direct = Direct(project.cloud)
        project.router(project.subnet())
        if module == "server":
            options, change = {**ROUTED_WEB, "userdata": ""}, {"config_drive": True}
            port = one(api, "neutron/ports", device_id=direct.ok(module, **options)["server"]["id"])["id"]
        else:
            options = {"name": "web", "vip_network": "net", "allow_replace": True}
            made = direct.ok(module, **options)["load_balancer"]
            port, change = made["vip_port_id"], {"vip_address": made["vip_address"].rpartition(".")[0] + ".1"}
        public = api.list("neutron/networks", name="public")[0]["id"]
        ip = api.create("neutron/floatingips", "floatingip", floating_network_id=public)
        ends = {"floating_ip": ip["id"], "network_port": port}
        direct.ok("port_forwarding", **ends, internal_protocol_port=22, external_protocol_port=2222)
        for run in (direct.dry(), direct):
            assert "it has forwarding of tcp port 2222" in run.refused(module, **options, **change)
        for run in (direct.dry(), direct):
            assert "port_forwarding" in [one["kind"] for one in run.ok(module, name="web", state="absent")["removes"]]

    def test_an_attachment_that_is_absent_loses_its_mark_in_the_same_run(self, shop, api):
        link = {"server": "web", "volume": "data"}
        shop.apply([DATA, {"server": [WEB], "server_volume": [link]}])
        after = {"server": [{**WEB, "config_drive": True}], "server_volume": [{**link, "state": "absent"}]}
        shop.as_planned([DATA, after], prune=True)
        assert list(one(api, "cinder/volumes/detail")["metadata"]) == ["converge.openstack"]

    def test_empty_user_data_does_not_remove_what_is_recorded(self, shop):
        shop.apply({"server": [{**WEB, "userdata": "first"}]})
        assert "userdata is empty" in shop.refused({"server": [{**WEB, "userdata": "", "config_drive": True}]})
        assert shop.as_planned({"server": [{**WEB, "userdata": {}, "config_drive": True}]}) == ["replace server web"]

    def test_a_boot_volume_that_cannot_go_stops_it_before_the_deletion(self, project, api):
        direct, options = Direct(project.cloud), {**WEB, **ON_A_VOLUME, "userdata": ""}
        direct.ok("server", **options, terminate_volume=True)
        direct.ok("volume_snapshot", name="nightly", volume=one(api, "cinder/volumes")["id"], force=True)
        for run in (direct.dry(), direct):
            assert 'has the volume snapshot "nightly"' in run.refused("server", **options, config_drive=True)
        assert direct.ok("server", **options, config_drive=True, terminate_volume=False)["action"] == "replace"
