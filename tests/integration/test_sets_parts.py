"""Parts, the lookup `each`, consent for one object, and members that move between sets."""

import json

import pytest
from support.faults import killed_after_a_write
from support.playbooks import task
from support.proxy import Proxy
from support.sets import MARK, NETWORK, ROUTED, SERVER, Set, names, one, ports


def volumes(*listed):
    return {"volume": [{"name": name, "size": 1} for name in listed]}


def pair(name):
    """A port, and a group that is described by that port's id."""
    return {
        "port": [{"name": name, "network": "net", "register": "nic"}],
        "security_group": [{"name": name, "description": {"ref": "nic.port.id"}}],
    }


class TestParts:
    def test_a_ref_means_the_nearest_register(self, shop, api):
        inner = pair("c")
        split = [{"port": inner["port"]}, {"security_group": inner["security_group"]}]
        shared = {"network": [{"name": "net", "register": "lan"}], "subnet": NETWORK["subnet"]}
        far = {"security_group": [{"name": "far", "description": {"ref": "lan.network.id"}}]}
        listed = [shared, [pair("a"), [pair("b")], [], split], far]
        shop.as_planned(listed)
        ids = {port["name"]: port["id"] for port in api.list("neutron/ports")} | {
            "far": one(api, "neutron/networks")["id"]
        }
        for name in ("a", "b", "c", "far"):
            assert one(api, "neutron/security-groups", name=name)["description"] == ids[name]
        registered = shop.apply(listed)["registered"]
        assert ([item["port"]["name"] for item in registered["nic"]], registered["lan"]["action"]) == (
            list("abc"),
            "none",
        )

    @pytest.mark.parametrize(
        ("resources", "options", "sentence"),
        [
            ([pair("a"), pair("b"), {**pair("c"), "port": []}], {}, 'could mean port 1 ("a") or port 2 ("b")'),
            ([NETWORK, [pair("a"), None]], {}, "Part 2.2 of resources must be a dictionary"),
            ([NETWORK, ""], {}, "Part 2 of resources must be a dictionary"),
            ("web", {}, "The option resources must be a dictionary"),
            ([[], [[]]], {"prune": True}, "prune would delete the whole set"),
            (NETWORK, {"serial": 0}, "Invalid serial: it must be at least 1, not 0."),
            (NETWORK, {"take_from": ["shop"]}, "names this very set"),
            (NETWORK, {"take_from": ["Old Shop"]}, "Invalid take_from"),
            (NETWORK, {"allow_data_loss": ["server/ "]}, "names no server after its slash"),
            (NETWORK, {"allow_data_loss": ["port/a"]}, "Invalid allow_data_loss"),
            (NETWORK, {"allow_data_loss": ["server/web-9"]}, '"server/web-9" of allow_data_loss names nothing'),
        ],
    )  # fmt: skip
    def test_bad_input(self, shop, resources, options, sentence):
        message = shop.refused(resources, **options)
        assert sentence in message and len(message.splitlines()) <= 2

    def test_a_generated_key_in_a_part_is_not_printed(self, project, ansible):
        parts = [{"keypair": [{"name": f"{project.name}-{n}", "register": "key", "keep": True}]} for n in "ab"]
        length = {"ansible.builtin.assert": {"that": "made.registered.key[1].keypair.private_key | length > 100"}}
        run = ansible.play(task("apply", {"register": "made"}, name="keys", resources=[parts]), length, args=["-v"])
        assert "PRIVATE KEY" not in run.output


class TestConsent:
    def test_it_covers_one_object_and_outlives_it_only_for_the_rerun(self, shop, api):
        shop.apply(volumes("a", "b", "c"))
        message = shop.refused(volumes("a"), prune=True, allow_data_loss=["volume/b", "volume/d"])
        assert "add volume/c to allow_data_loss" in message and '"volume/d" of allow_data_loss names nothing' in message
        by_id = f"Volume/{one(api, 'cinder/volumes', name='c')['id'].upper()}"
        consent = {"prune": True, "allow_data_loss": [" volume/b ", by_id]}
        api.delete(f"cinder/volumes/{one(api, 'cinder/volumes', name='b')['id']}")  # as by a run that was cut off
        assert shop.as_planned(volumes("a"), **consent) == ["delete volume c"]
        assert "names nothing" in shop.apply(volumes("a"), **consent)["warnings"][0]
        assert "names nothing" in shop.refused(volumes("a", "d"), **consent)

    def test_a_name_that_two_leftovers_have_is_refused(self, shop, api):
        shop.apply(volumes("a", "b", "c"))
        api.call("PUT", f"cinder/volumes/{one(api, 'cinder/volumes', name='c')['id']}", {"volume": {"name": "b"}})
        assert "could mean any of" in shop.refused(volumes("a"), prune=True, allow_data_loss=["volume/b"])

    def test_a_zone_and_an_address_as_people_write_them(self, project, shop, api):
        zone = {"name": f"{project.name}.example", "email": "a@example.org"}
        shop.apply({"dns_zone": [zone], "floating_ip": [{"network": "public"}]})
        consent = [
            f"dns_zone/{zone['name'].upper()}",
            f"floating_ip/{one(api, 'neutron/floatingips')['floating_ip_address']}",
        ]
        assert len(shop.tear_down(allow_data_loss=consent)) == 2


WHOLE = {
    **ROUTED,
    "security_group": [{"name": "web"}],
    "security_group_rule": [{"security_group": "web", "protocol": "icmp", "remote_ip_prefix": "10.0.0.0/8"}],
    "server_group": [{"name": "group", "policy": "soft-anti-affinity"}],
    "server": [
        {"name": "web", **SERVER, "auto_ip": True, "network": "net", "server_group": "group"}
        | {"boot_from_volume": True, "volume_size": 1, "terminate_volume": True}
    ],
    **volumes("data"),
    "server_volume": [{"server": "web", "volume": "data"}],
    "loadbalancer": [{"name": "lb", "vip_subnet": "sub"}],
    "lb_pool": [{"name": "pool", "load_balancer": "lb", "members": [{"address": "10.0.0.1", "protocol_port": 80}]}],
}


def with_members(project):
    pools = project.api.list("octavia/pools")
    return json.dumps([project.everything(), [project.api.list(f"octavia/pools/{one['id']}/members") for one in pools]])


class TestTakeFrom:
    def test_a_renamed_set_takes_all_that_its_members_own_even_if_it_is_killed(self, project, shop):
        shop.apply(WHOLE)
        assert 'belongs to set "shop". To move it, add that to take_from' in Set(project, "new").refused(WHOLE)
        old = "shop"
        with Proxy(project.sandbox) as proxy:
            for number in (4, 9, 13):
                new, moving = (
                    Set(project, f"set{number}", proxy.cloud(project.cloud)),
                    {"take_from": [old], "prune": True},
                )
                assert killed_after_a_write(
                    new.direct, proxy, task("apply", name=new.name, resources=WHOLE, **moving), number
                )
                assert {line.split()[0] for line in new.as_planned(WHOLE, **moving)} <= {"update"}
                assert new.apply(WHOLE, prune=True)["changes"] == Set(project, old).tear_down() == []
                assert f":1:{old}" not in with_members(project).replace(f"[{MARK}]", "")  # a rule's text cannot change
                old = new.name
            new.tear_down()
        assert project.everything() == {}

    def test_a_link_that_is_not_listed_moves_only_with_both_ends(self, project, shop, api):
        server = {"server": [{"name": "web", **SERVER, "nics": "none"}]}
        links = {"server_volume": [{"server": "web", "volume": name} for name in "ab"]}
        shop.apply([server, volumes("a", "b"), links])
        data, app = Set(project, "data"), Set(project, "app")
        assert data.as_planned(volumes("a"), take_from=["shop"], prune=True) == ["update volume a"]
        assert "would move with" in app.refused([server, volumes("b")], take_from=["shop"], prune=True)
        assert app.as_planned([server, volumes("b")], take_from=["shop"])[-1] == "update server_volume b on web"
        assert [change["name"] for change in shop.plan(state="absent")["changes"]] == ["a on web"]

    def test_only_what_is_listed_as_present_moves(self, project, shop, api):
        shop.apply(ports("a", "b", "c"))
        new = Set(project, "new")
        assert 'belongs to set "shop"' in new.refused({"port": [{"name": "b", "state": "absent"}]}, take_from=["shop"])
        listed = {"port": [{"name": "z", "renamed_from": "a"}]}
        assert new.as_planned(listed, take_from=["shop", ""], prune=True) == ["update port z"]
        assert new.tear_down() == ["delete port z"]
        assert [name for name in names(api, "neutron/ports") if name] == ["b", "c"]

    def test_a_member_is_replaced_as_it_moves(self, project, shop, api):
        entry = {"name": "web", **SERVER, "nics": "none", "allow_replace": True}
        shop.apply({"server": [entry]})
        new = Set(project, "new")
        assert new.as_planned({"server": [{**entry, "config_drive": True}]}, take_from=["shop"]) == [
            "replace server web"
        ]
        assert one(api, "nova/servers/detail")["tags"] == ["converge.openstack:1:new"]
