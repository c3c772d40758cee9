"""An admin acts in another project with `project`, and never without it."""

import pytest
from support import declarations
from support.cases import Parents, modules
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


@pytest.mark.parametrize("module", modules(lambda resource: resource.in_project))
def test_an_admin_manages_it_with_project_and_leaves_it_alone_without(parents, admin, case, module):
    project, stages = parents.project, case.resource.stages

    def stage(name, **connection):
        if name in stages:
            results = [admin.run(case.task(name, **connection)) for _twice in range(2)]
            assert [(result.get("msg"), result["changed"]) for result in results] == [(None, True), (None, False)]
            case.assert_reached(name)

    stage("create", project=project.name)
    (made,) = case.objects()
    assert made.get("project_id", project.id) == project.id

    # Without `project`: by name, through its parents' ids, and by id.
    parent_ids = {option: value for option, value in case.ids.items() if option in case.identity}
    ways = [{}, parent_ids, *([{**parent_ids, "id": made["id"]}] if "id" in declarations.options(module) else [])]
    position = project.sandbox.log_position()
    for way in ways if "delete" in stages else ():
        assert not admin.run(case.task("delete", **way))["changed"], way
    if "change" in stages and ways[-1]:  # by its name alone, the task would make one in the admin's own project
        assert not admin.run(case.task("change", **ways[-1]))["changed"]
    ids = [made["id"]] if "id" in made else parent_ids.values()
    ours = [request for request in project.sandbox.requests_since(position) if any(i in request.path for i in ids)]
    assert not any(request.is_write for request in ours)
    case.assert_reached("create")

    stage("change", project_id=project.id)
    stage("delete", project=project.name)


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
