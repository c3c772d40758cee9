"""`renamed_from`, in every module whose name can change, and in sets."""

import pytest
from support import declarations
from support.cases import RESOURCES, Parents
from support.direct import Direct
from support.sets import NETWORK, Set, names, one, ports

MODULES = [module for module in RESOURCES if "renamed_from" in declarations.options(module)]


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


class TestEveryModule:
    @pytest.mark.parametrize("module", MODULES)
    def test_it_renames_once(self, case, module):
        direct, old, new = Direct(case.cloud), case.resource.new_name(), case.resource.new_name()
        created = direct.run(case.task("create", name=old))
        renaming = case.task("create", name=new, renamed_from=old)
        for run in (direct.dry(), direct):
            result = run.run(renaming)
            assert not result["failed"], result["msg"]
            assert (result["action"], result["resource"]["id"]) == ("update", created["resource"]["id"])
            assert "name" in result["changed_options"]
        case.where = {"name": new}
        if isinstance(case.path, str):
            case.path = case.path.replace(case.identity.get("name", new), new)
        assert [str(obj["id"]) for obj in case.objects()] == [str(created["resource"]["id"])]
        assert "name" not in direct.run(renaming)["changed_options"]
        case.identity["name"] = new


def test_both_names_in_use_and_other_bad_input(project, api):
    direct, old = Direct(project.cloud), project.network("old")
    assert not direct.ok("network", name="old", renamed_from="")["changed"]
    assert not direct.ok("network", name="old", renamed_from="old")["changed"]
    assert "goes with no id" in direct.refused("network", id=old["id"], name="new", renamed_from="old")
    assert "stays" in direct.ok("network", name="new", renamed_from="old", state="absent")["warnings"][0]
    project.network("new")
    message = direct.refused("network", name="new", renamed_from="old")
    assert "Both the network" in message and old["id"] in message
    assert "Both the network" in Set(project).refused({"network": [{"name": "new", "renamed_from": "old"}]})


def test_another_entry_may_take_the_old_name_in_whichever_order_they_are_listed(shop, api):
    shop.apply(ports("a", "b"))
    ids = {port["name"]: port["id"] for port in api.list("neutron/ports")}
    chain = [{"name": "a"}, {"name": "b", "renamed_from": "a"}, {"name": "c", "renamed_from": "b"}]
    listed = {**NETWORK, "port": [{**entry, "network": "net"} for entry in chain]}
    assert shop.as_planned(listed, prune=True) == ["update port c", "update port b", "create port a"]
    assert (one(api, "neutron/ports", name="b")["id"], one(api, "neutron/ports", name="c")["id"]) == (
        ids["a"],
        ids["b"],
    )

    twice = [{"name": name, "renamed_from": "c", "network": "net"} for name in "xy"]
    assert 'is renamed from "c" too' in shop.refused({**NETWORK, "port": twice})
    swap = [{"name": new, "renamed_from": old, "network": "net"} for new, old in ("ab", "ba")]
    assert "in a circle" in shop.refused({**NETWORK, "port": swap})


def test_references_follow_the_new_name_and_a_strangers_namesake_stays(project, shop, api):
    shop.apply(ports("p"))
    renamed = {
        "network": [{"name": "lan", "renamed_from": "net"}],
        "subnet": [{**NETWORK["subnet"][0], "network": "lan"}],
    }
    assert 'No network "net" was found' in shop.refused({**ports("p"), **renamed}, prune=True)
    listed = {"port": [{"name": "p", "network": "lan"}], **renamed}
    assert shop.as_planned(listed, prune=True) == ["update network lan"]
    project.network("net")
    assert shop.apply(listed, prune=True)["changes"] == []
    assert names(api, "neutron/networks") == ["lan", "net"]


def test_a_teardown_keeps_what_has_yet_to_be_renamed(shop, api):
    shop.apply({"volume": [{"name": "old", "size": 1}]})
    assert shop.tear_down({"volume": [{"name": "new", "renamed_from": "old", "size": 1, "keep": True}]}) == []
    assert one(api, "cinder/volumes")["name"] == "old"


def test_a_rename_that_was_left_in_wipes_no_other_entrys_server(project, shop, api):
    project.image("new")
    machine = {"flavor": "tiny", "nics": "none", "allow_rebuild": True}
    old, new = {**machine, "name": "web", "image": "blank"}, {**machine, "name": "web", "image": "new"}
    shop.apply({"server": [old]})
    listed = {"server": [new, {**old, "name": "web-old", "renamed_from": "web"}]}
    assert shop.as_planned(listed) == ["update server web-old", "create server web"]
    shop.direct.ok("server", name="web-old", state="absent")
    assert 'It would rename and rebuild the server "web"' in shop.refused(listed)


def test_an_absent_entry_spares_the_former_name_from_pruning(shop):
    shop.apply(ports("a"))
    listed = {**NETWORK, "port": [{"name": "b", "renamed_from": "a", "state": "absent"}]}
    assert shop.as_planned(listed, prune=True) == []
