"""Text that only resembles a dry run's planned values."""

from support.direct import Direct


def test_it_is_written_found_and_deleted(project, api):
    direct, name, description = Direct(project.cloud), "base (known-good)", "Its id is known after apply (2019~)"
    assert direct.dry().ok("network", name=name, description=description)["action"] == "create"
    direct.ok("network", name=name, description=description)
    assert [network["description"] for network in api.list("neutron/networks", name=name)] == [description]
    assert direct.dry().ok("network", name=name, description=description)["action"] == "none"
    in_a_set = direct.ok("apply", name="shop", resources={"port": [{"name": name, "network": name}]})
    assert (in_a_set["incomplete_because"], len(api.list("neutron/ports", name=name))) == ([], 1)
    direct.ok("apply", name="shop", state="absent")
    assert direct.ok("network", name=name, state="absent")["action"] == "delete"
    assert api.list("neutron/networks", name=name) == []


def test_a_name_that_cannot_be_told_from_one_is_not_reported_as_absent(project):
    name = project.network("net (known after apply)")["name"]
    assert "give its id" in Direct(project.cloud).refused("network", name=name, state="absent")
