"""Flavors and aggregates, where more than one object or task is the point."""

import pytest
from resources.compute_flavor import SIZES, projects_of
from support.direct import Direct
from support.sandbox import unique


@pytest.fixture
def admin(sandbox):
    return Direct(sandbox.admin_cloud)


def test_a_dry_run_follows_a_planned_flavor_as_the_run_does(project, admin):
    name = unique("flavor")
    server = {
        "cloud": project.cloud,
        "name": "s",
        "flavor": name,
        "image": "blank",
        "network": project.subnet()["network_id"],
    }
    for run in (admin.dry(), admin):
        made = run.ok("compute_flavor", name=name, is_public=False, extra_specs={"a": 1}, **SIZES)["flavor"]
        grants = [run.ok("compute_flavor_access", name=way, project=project.name) for way in (name, made["id"])]
        assert [grant["action"] for grant in grants] == ["create", "none"]
        (listed,) = run.ok("compute_flavor_info", cloud=project.cloud, name=name)["flavors"]
        assert (listed["id"], listed["extra_specs"]) == (made["id"], {"a": "1"})
        its_copy = run.ok("server", **server)["server"]["flavor"]
        assert (its_copy["original_name"], its_copy["ram"]) == (name, SIZES["ram"])
        run.ok("server", cloud=project.cloud, name="s", state="absent")
        assert run.ok("compute_flavor", name=name, state="absent")["changed"]
        assert f'No flavor "{name}"' in run.refused("server", **server)


def test_flavors_are_picked_by_their_sizes(project):
    direct = Direct(project.cloud)

    def names(**options):
        listed = direct.ok("compute_flavor_info", filters={"name": ["tiny", "small", "huge"]}, **options)["flavors"]
        return sorted(flavor["name"] for flavor in listed)

    assert [names(ram="min"), names(ram="> 64"), names(ram=64, vcpus="<=2")] == [["huge", "tiny"], ["small"], ["tiny"]]
    assert [names(vcpus="MAX"), names(ephemeral=">0"), len(names(limit=2))] == [["huge"], [], 2]
    assert 'Invalid ram: "4G" is not a number' in direct.refused("compute_flavor_info", ram="4G")


def test_an_aggregate_is_found_by_its_number_or_its_uuid(admin):
    made, name = admin.ok("host_aggregate", name=unique())["aggregate"], unique()
    assert admin.ok("host_aggregate", id=made["id"], name=name)["aggregate"]["name"] == name
    assert admin.ok("host_aggregate", id="text", state="absent")["action"] == "none"
    assert admin.ok("host_aggregate", name=made["uuid"], state="absent")["resource"]["name"] == name


def test_a_deleted_project_costs_no_other_its_access_to_a_replaced_flavor(sandbox, admin):
    gone, staying = sorted(sandbox.new_project().id for _each in range(2))
    name = unique("flavor")
    flavor_id = admin.ok("compute_flavor", name=name, is_public=False, **SIZES)["flavor"]["id"]
    for project_id in (gone, staying):
        admin.ok("compute_flavor_access", name=name, project=project_id)
    sandbox.admin.call("DELETE", f"keystone/projects/{gone}")
    assert admin.ok("compute_flavor", name=name, ram=97, allow_replace=True)["action"] == "replace"
    assert projects_of(sandbox.admin, flavor_id) == [staying]
    (access,) = admin.ok("compute_flavor", name=name, state="absent")["removes"]
    assert (access["kind"], access["id"]) == ("compute_flavor_access", f"{flavor_id}/{staying}")
