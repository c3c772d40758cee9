"""An admin acts in another project with `project`, and never without it."""

import pytest
from support.cases import CASES, Parents
from support.direct import Direct
from support.playbooks import task
from support.sandbox import unique


@pytest.fixture(scope="module")
def parents(sandbox):
    project = sandbox.new_project()
    sandbox.grant(project.id, "admin")  # Cinder and Manila create only with a token of the project
    return Parents(project)


@pytest.fixture(scope="module")
def admin(sandbox):
    return Direct(sandbox.admin_cloud)


@pytest.mark.parametrize("module", CASES)
def test_an_admin_manages_it_with_project_and_leaves_it_alone_without(parents, admin, module):
    project, case = parents.project, CASES[module](parents)

    def stage(name, fields, **connection):
        results = [admin.run(case.task(name, **connection)) for _twice in range(2)]
        assert [(result.get("msg"), result["changed"]) for result in results] == [(None, True), (None, False)]
        objects = case.objects(project.api)
        assert [{key: obj[key] for key in fields} for obj in objects] == ([fields] if fields else [])
        return objects

    (made,) = stage("create", case.created, project=project.name)
    assert made.get("project_id", project.id) == project.id

    # Without `project`: by name, by id, and through its parents' ids.
    parent_ids = {
        option: getattr(parents, {"volume": "attachable"}.get(option, option) if module == "server_volume" else option)[
            "id"
        ]
        for option in case.identity.keys()
        & {"share", "volume", "server", "network", "security_group", "load_balancer", "pool", "zone"}
    }
    ways = [{}, parent_ids, *([] if module == "server_volume" else [{**parent_ids, "id": made["id"]}])]
    position = project.sandbox.log_position()
    for way in ways:
        assert not admin.run(case.task("delete", **way))["changed"], way
    assert not admin.run(case.task("change", **ways[-1]))["changed"]
    ours = [request for request in project.sandbox.requests_since(position) if made["id"] in request.path]
    assert {request.method for request in ours} <= {"GET"}
    assert [{key: obj[key] for key in case.created} for obj in case.objects(project.api)] == [case.created]

    stage("change", case.changed, project_id=project.id)
    stage("delete", None, project=project.name)


def test_an_admins_own_object_of_the_same_name_is_another_object(project, admin):
    name = unique()
    theirs = project.network(name)
    assert admin.ok("network_info", name=name)["networks"] == []
    assert admin.ok("network", name=name, mtu=1300)["action"] == "create"
    assert len(admin.ok("network_info", name=name, all_projects=True)["networks"]) == 2
    for narrowing in (
        {"project": project.name},
        *({"filters": {key: project.id}} for key in ("project_id", "tenant_id")),
    ):
        for everywhere in (False, True):
            listed = admin.ok("network_info", all_projects=everywhere, **narrowing)["networks"]
            assert [obj["id"] for obj in listed] == [theirs["id"]]
    alternatives = {"project_id": [project.id, "other"]}
    assert len(admin.ok("network_info", name=name, all_projects=True, filters=alternatives)["networks"]) == 1
    admin.ok("network", name=name, state="absent")
    assert project.api.get(f"neutron/networks/{theirs['id']}")["mtu"] == theirs["mtu"]


def test_without_a_role_an_admin_changes_storage_but_cannot_create_it(project, admin):
    project.volume("v")
    assert "who has a role in the project" in admin.refused("volume", name="new", size=1, project=project.id)
    assert "who has a role" in admin.refused("share", name="new", size=1, share_protocol="NFS", project=project.id)
    assert admin.ok("volume", name="v", size=2, project=project.id)["volume"]["size"] == 2
    assert admin.ok("volume", name="v", state="absent", project=project.id)["changed"]
    assert project.everything() == {}


def test_a_reference_prefers_the_own_project_to_a_shared_object(sandbox, project, admin):
    name, member = unique(), Direct(project.cloud)
    shared = admin.ok("network", name=name, shared=True)["id"]
    try:
        assert member.ok("port", name="guest", network=name)["port"]["network_id"] == shared
        member.ok("port", name="guest", state="absent")
        assert not member.ok("network", name=name, state="absent")["changed"]
        own = member.ok("network", name=name)["id"]
        assert member.ok("port", name="home", network=name)["port"]["network_id"] == own != shared
    finally:
        admin.ok("network", id=shared, state="absent")


def test_a_reader_can_plan_but_not_apply(sandbox):
    reader = sandbox.new_project("reader")
    assert Direct(reader.cloud, check=True).ok("network", name="n")["action"] == "create"
    result = Direct(reader.cloud).run(task("network", name="n"))
    assert (result["changed"], "Neutron answered 403" in result["msg"]) == (False, True)
