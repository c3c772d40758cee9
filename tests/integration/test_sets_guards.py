"""`apply` deletes only what has left its list, and nothing else goes or is cut off with that."""

import pytest
from support.api import until
from support.sandbox import unique
from support.sets import ALL_DATA, MARK, NETWORK, ROUTED, SERVER, Set, at, names, one, ports

SSH = {"security_group": "web", "protocol": "tcp", "port_range_min": 22, "port_range_max": 22}
GROUP = {"security_group": [{"name": "web"}]}
OTHER_MAC = "fa:16:3e:00:00:01"


def test_among_namesakes_the_member_is_meant_and_two_members_fail(project, api, shop):
    shop.apply(ports("db"))
    twin = project.port(one(api, "neutron/ports")["network_id"], "db")
    project.network("net")
    assert shop.as_planned(ports("db", "new"), prune=True) == ["create port new"]
    assert "next run would delete" in shop.refused({**NETWORK, "port": [{"name": "db", "state": "absent"}]})
    api.call("PUT", f"neutron/ports/{twin['id']}/tags", {"tags": [MARK]})
    assert "2 ports match" in shop.refused(ports("db", "new"), prune=True)


@pytest.mark.parametrize("whose", ["nobody's", "kept", "another set's"])
def test_a_volume_without_a_name_does_not_go_with_a_server(project, api, shop, whose):
    volume = project.volume("")
    entry = {"volume": [{"id": volume["id"], "keep": whose == "kept"}]}
    if whose == "another set's":
        Set(project, "other").apply(entry)
    attachment = {"server": "web", "volume": volume["id"], "delete_on_termination": True}
    rest = {**NETWORK, **(entry if whose == "kept" else {})}
    shop.apply({**rest, "server": [{"name": "web", "network": "net", **SERVER}], "server_volume": [attachment]})
    message = shop.refused(rest, prune=True, allow_data_loss=["server", "volume"])
    assert f"the volume {volume['id']} would go with it" in message


def test_a_members_volume_needs_its_own_consent_to_go_with_a_server(shop):
    attachment = {"server": "web", "volume": "data", "delete_on_termination": True}
    server = {"server": [{"name": "web", "nics": ["none"], **SERVER}]}
    shop.apply({**server, "volume": [{"name": "data", "size": 1}], "server_volume": [attachment]})
    absent = {"server": [{"name": "web", "state": "absent"}]}
    assert "add volume/" in shop.refused(absent)
    assert "delete server web" in shop.tear_down(allow_data_loss=["server", "volume"])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"name": "data", "kepp": True}, "kepp"),
        ({"name": "data", "keep": None}, "keep must be true or false"),
        ({"name": "dtaa", "keep": True}, "finds no volume"),
        ({"nmae": "data", "keep": True}, "nmae"),
    ],
)
def test_a_typo_stops_a_teardown(shop, entry, message):
    shop.apply({"volume": [{"name": "data", "size": 1}]})
    assert message in shop.refused({"volume": [entry]}, state="absent", allow_data_loss=["volume"])


def test_what_a_teardown_lists_as_kept_stays(project, api, shop):
    project.subnet()
    zone = project.zone()["name"]
    record = {"zone": zone, "name": "www", "type": "A", "records": {"ref": "b.port.all_fixed_ips"}}
    two = [{"name": "a", "network": "net"}, {"name": "b", "network": "net", "register": "b"}]
    shop.apply({"port": two, "recordset": [record]})
    kept = {
        "port": [{**two[0], "keep": True, "mac_address": OTHER_MAC}, two[1]],
        "recordset": [{**record, "keep": True}],
    }
    assert shop.tear_down(kept) == ["delete port b"]
    assert names(api, "neutron/ports") == ["a"]
    assert one(api, "designate/recordsets", type="A")["name"] == f"www.{zone}"


def test_a_kept_rule_does_not_go_with_its_group(shop):
    shop.apply({**GROUP, "security_group_rule": [SSH]})
    kept = {**GROUP, "security_group_rule": [{**SSH, "keep": True}]}
    assert "is to stay, by security_group_rule 1" in shop.refused(kept, state="absent")
    shop.as_planned(kept)
    assert "was kept" in shop.refused(state="absent")


def test_a_leftover_that_a_listed_server_names_stays(api, shop, tmp_path):
    (tmp_path / "disk").write_bytes(bytes(1024))
    image = {"image": [{"name": "base", "filename": str(tmp_path / "disk"), "disk_format": "raw"}]}
    reserved = {"floating_ip": [{"network": "public", "description": "reserved"}]}
    shop.apply({**ROUTED, **image, **reserved})
    address = one(api, "neutron/floatingips")["floating_ip_address"]
    server = {"server": [{**SERVER, "name": "web", "image": "base", "network": "net", "floating_ips": [address]}]}
    shop.as_planned({**ROUTED, **image, **reserved, **server})
    for rest, gone in ((image, address), (reserved, "base")):
        message = shop.refused({**ROUTED, **rest, **server}, prune=True, allow_data_loss=["image", "floating_ip"])
        assert (f'"{gone}"' in message, "still named by server 1" in message) == (True, True)
    shop.tear_down()


def test_releasing_a_floating_ip_needs_consent(api, shop):
    def reserved(description):
        return {"floating_ip": [{"network": "public", "description": description}]}

    shop.apply(reserved("for mail"))
    assert "add floating_ip/" in shop.refused(reserved("for the mail"), prune=True)
    assert len(shop.as_planned(reserved("for the mail"), prune=True, allow_data_loss=["floating_ip"])) == 2
    shop.tear_down()


@pytest.mark.parametrize("kind", ["network", "dns_zone", "security_group"])
@pytest.mark.parametrize("whose", ["another set's", "kept"])
def test_an_absent_entry_takes_nothing_of_others_along(project, shop, kind, whose):
    name = f"{unique()}.example."
    child_kind, child = {
        "network": ("subnet", {"name": "sub", "network": name, "cidr": "192.0.2.0/24"}),
        "dns_zone": ("recordset", {"zone": name, "name": "www", "type": "A", "records": ["192.0.2.1"]}),
        "security_group": ("security_group_rule", {**SSH, "security_group": name}),
    }[kind]
    shop.apply({kind: [{"name": name, **({"email": "a@example.org"} if kind == "dns_zone" else {})}]})
    absent = {kind: [{"name": name, "state": "absent"}]}
    if whose == "kept":
        shop.apply(kept := {child_kind: [{**child, "keep": True}]})
        shop.refused({**absent, **kept})
        assert "would go with it" in shop.refused(absent)
    else:
        Set(project, "other").apply({child_kind: [child]})
        assert 'would go with it, and belongs to set "other"' in shop.refused(absent)


def test_an_absent_entry_is_consent_for_its_own_object_only(project, shop):
    volume = project.volume()
    project.api.create("cinder/snapshots", "snapshot", name="snap", volume_id=volume["id"])
    assert 'snapshot "snap"' in shop.refused({"volume": [{"name": "volume", "state": "absent", "cascade": True}]})
    both = {"volume": [{"name": "volume", "state": "absent"}], "volume_snapshot": [{"name": "snap", "state": "absent"}]}
    assert shop.as_planned(both) == ["delete volume_snapshot snap", "delete volume volume"]


def test_a_router_stays_while_others_have_an_interface_on_it(project, api, shop):
    shop.apply({"router": [{"name": "router"}]})
    other = Set(project, "other")
    other.apply({**NETWORK, "router_interface": [{"router": "router", "subnet": "sub"}]})
    assert 'belongs to set "other"' in shop.refused(state="absent")
    assert 'belongs to set "other"' in shop.refused({"router": [{"name": "router", "interfaces": []}]})
    other.tear_down()
    shop.direct.ok("router_interface", router="router", subnet=project.subnet()["id"])
    assert "interface of router" in shop.refused(state="absent")


@pytest.mark.parametrize("name", ["leg", ""])
@pytest.mark.parametrize("by_the_set", [True, False])
def test_a_port_that_was_attached_to_a_router_does_not_go_with_it(project, api, shop, name, by_the_set):
    resources = {**NETWORK, "router": [{"name": "router"}]}
    shop.apply(resources)
    port = project.port(one(api, "neutron/networks")["id"], name, **at("192.0.2.9"))
    interface = {"router": "router", "port": port["id"]}
    if by_the_set:
        shop.as_planned({**resources, "router_interface": [interface]})
    else:
        shop.direct.ok("router_interface", **interface)
    assert f"{port['id']}{')' * bool(name)} would go with it" in shop.refused(NETWORK, prune=True)


def test_what_an_absent_entry_passes_over_is_not_pruned(api, shop):
    shop.apply(ports("a"))
    result = shop.apply(ports("a", state="absent", mac_address=OTHER_MAC), prune=True)
    assert (result["changes"], "stays" in result["warnings"][0]) == ([], True)
    assert names(api, "neutron/ports") == ["a"]


def test_a_list_of_only_absent_entries_prunes_nothing(shop):
    shop.apply(ports("a"))
    assert "lists nothing that is to exist" in shop.refused({"port": [{"name": "b", "state": "absent"}]}, prune=True)


def test_what_a_stranger_uses_is_not_pruned(project, api, shop):
    shop.apply({**ports("a"), **ROUTED})
    fields = {"port_id": one(api, "neutron/ports", name="a")["id"]}
    public = api.list("neutron/networks", name="public")[0]["id"]
    address = api.create("neutron/floatingips", "floatingip", floating_network_id=public, **fields)
    assert f'in use by floating IP "{address["floating_ip_address"]}"' in shop.refused(ROUTED, prune=True)
    api.delete(f"neutron/floatingips/{address['id']}")
    server = project.server(networks=[{"uuid": one(api, "neutron/networks")["id"]}])
    until(lambda: api.list("neutron/ports", device_id=server["id"]), "the server's port")
    assert 'Cannot prune subnet "sub"' in shop.refused(state="absent")


def test_another_projects_object_is_not_deleted_by_a_cascade(sandbox, project, api):
    if sandbox.is_older:
        pytest.skip("Designate 16.0.0 hides a shared zone from its guests, in lists and by id")
    guest, zone = sandbox.new_project(), f"{unique()}.example."
    shop = Set(project, cloud=project.admin_cloud)
    shop.apply({"dns_zone": [{"name": zone, "email": "a@example.org", "shared_with": [guest.id]}]})
    Set(guest).apply({"recordset": [{"zone": zone, "name": "www", "type": "A", "records": ["192.0.2.1"]}]})
    absent = {"dns_zone": [{"name": zone, "state": "absent", "delete_shares": True}]}
    assert "belongs to another project" in shop.refused(absent)


def test_an_option_that_releases_an_address_needs_consent_and_is_in_the_plan(project, api, shop):
    project.router(project.subnet())
    address = shop.direct.ok("floating_ip", network="public")["floating_ip"]["floating_ip_address"]
    balancer = {"name": "lb", "vip_subnet": "subnet"}
    shop.apply({"loadbalancer": [{**balancer, "floating_ip_address": address}]})
    releasing = {"loadbalancer": [{**balancer, "delete_floating_ip": True}]}
    assert "add floating_ip/" in shop.refused(releasing)
    (change,) = shop.apply(releasing, allow_data_loss=["floating_ip"])["changes"]
    assert ([gone["name"] for gone in change["removes"]], api.list("neutron/floatingips")) == ([address], [])


def test_a_port_keeps_an_address_that_something_leads_to(project, shop):
    def holding(address):
        return {**ROUTED, **ports("a", **at(address))}

    other = Set(project, "other")
    shop.apply(holding("192.0.2.9"))
    forwarding = {
        "floating_ip": {"ref": "ip.floating_ip.id"},
        "network_port": "a",
        "external_port": 22,
        "internal_port": 22,
    }
    other.apply({"floating_ip": [{"description": "shared", "register": "ip"}], "port_forwarding": [forwarding]})
    assert "cannot give up 192.0.2.9: the forwarding" in shop.refused(holding("192.0.2.10"))
    other.tear_down()
    shop.apply({**holding("192.0.2.9"), "floating_ip": [{"port": "a"}]})
    assert "cannot give up 192.0.2.9: the floating IP" in shop.refused(holding("192.0.2.10"))
    changes = shop.as_planned(holding("192.0.2.10"), prune=True, allow_data_loss=["floating_ip"])
    assert [line.split()[:2] for line in changes] == [["delete", "floating_ip"], ["update", "port"]]


def test_an_address_that_was_only_detached_or_moved_away_is_not_pruned_by_the_next_run(project, api, shop):
    port, options = project.port(project.subnet()["network_id"]), {"prune": True, "allow_data_loss": ALL_DATA}
    project.router(one(api, "neutron/subnets"))
    rest = {"port": [{"name": "a", "network": "net"}]}
    server = {"name": "web", "flavor": "tiny", "image": "blank", "network": "net"}
    shop.apply({**rest, "server": [server], "floating_ip": [{"port": "a"}]})
    (automatic,) = (address for address in api.list("neutron/floatingips") if not address["tags"])
    api.call("PUT", f"neutron/floatingips/{automatic['id']}", {"floatingip": {"port_id": port["id"]}})
    shop.as_planned({**rest, "floating_ip": [{"port": "a", "state": "absent"}]}, **options)
    addresses = api.list("neutron/floatingips")
    assert {address["port_id"] for address in addresses} == {None, port["id"]}
    for address in addresses:
        api.delete(f"neutron/floatingips/{address['id']}")
