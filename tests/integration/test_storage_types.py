"""Volume types and share types, with the tasks that name them."""

import pytest
from resources import share_type, volume_type
from support import proxy as rules
from support.direct import Direct
from support.proxy import Proxy
from support.sandbox import unique

MAKERS = {"volume": volume_type.private_type, "share": share_type.private_type}
each_kind = pytest.mark.parametrize("kind", MAKERS)


@each_kind
def test_a_dry_run_follows_a_planned_type_and_the_real_run_does_the_same(sandbox, project, kind):
    name, module = unique("type"), f"{kind}_type"
    of_type, of_user = (
        ({"driver_handles_share_servers": False}, {"share_protocol": "NFS"}) if kind == "share" else ({}, {})
    )
    for check in (True, False):
        run, member = Direct(sandbox.admin_cloud, check), {"cloud": project.cloud, "name": "user"}
        run.ok(module, name=name, is_public=False, **of_type)
        run.ok(f"{module}_access", name=name, project=project.name)
        assert run.ok(f"{module}_info", name=name)["access_project_ids"] == [project.id]
        if kind == "volume":
            limited = run.ok("quota", name=project.name, volume_type_quota={f"volumes_{name}": 1})
            assert limited["diff"]["after"] == {"volume_type_quota": {f"volumes_{name}": 1}}
            reset = run.ok("quota", name=project.name, volume_type_quota={f"volumes_{name}": 1}, state="absent")
            assert reset["diff"]["before"]["volume_type_quota"] == {f"volumes_{name}": 1}
        run.ok(kind, **member, size=1, **{module: name}, **of_user)
        assert f'in use by {kind} "user"' in run.refused(module, name=name, state="absent")
        run.ok(kind, **member, state="absent")
        (lost,) = run.ok(module, name=name, state="absent")["removes"]
        assert (lost["kind"], lost["name"]) == (f"{module}_access", f"{name} for {project.name}")
        assert run.ok(f"{module}_info", name=name)[f"{module}s"] == []


@each_kind
def test_access_to_a_public_type_and_of_a_deleted_project(sandbox, project, kind):
    direct, module = Direct(sandbox.admin_cloud), f"{kind}_type"
    public = {"name": "fast" if kind == "volume" else "managed", "project": project.name}
    assert "give it is_public: false first" in direct.refused(f"{module}_access", **public)
    assert "can still use it" in direct.ok(f"{module}_access", **public, state="absent")["warnings"][0]
    name = MAKERS[kind](project)["name"]
    assert Direct(project.cloud).ok(f"{module}_info", name=name)["access_project_ids"] is None
    assert "for administrators" in Direct(project.cloud).refused(module, name=name, state="absent")
    sandbox.admin.call("DELETE", f"keystone/projects/{project.id}")
    assert direct.ok(f"{module}_access", name=name, project=project.id, state="absent")["changed"]
    assert "removes" not in direct.ok(module, name=name, state="absent")


def test_a_types_encryption_is_shown_and_named_when_it_goes(sandbox, project):
    direct, made = Direct(sandbox.admin_cloud), volume_type.private_type(project)
    encryption = {"provider": "luks", "control_location": "front-end", "key_size": 256}
    sandbox.admin.call("POST", f"cinder/types/{made['id']}/encryption", {"encryption": encryption})
    assert encryption.items() <= direct.ok("volume_type_info", name=made["name"])["encryption"].items()
    removed = direct.ok("volume_type", name=made["name"], state="absent")["removes"]
    assert sorted(one["kind"] for one in removed) == ["encryption", "volume_type_access"]


def test_a_dry_run_knows_the_default_types(sandbox):
    dry = Direct(sandbox.admin_cloud, check=True)
    assert "it is the default type" in dry.refused("volume_type", name="__DEFAULT__", state="absent")
    default = sandbox.admin.get("manila/types/default")["share_type"]
    assert "must name a type" in dry.ok("share_type", id=default["id"], name=unique())["warnings"][0]


def test_an_older_manila_cannot_change_a_type(sandbox, project):
    name = share_type.private_type(project)["name"]
    with Proxy(sandbox, rules.cap("manila", "2.45")) as proxy:
        direct = Direct(proxy.cloud(sandbox.admin_cloud))
        message = direct.refused("share_type", name=name, description="new", extra_specs={"a": "1"})
        assert message == "Changing description needs Manila API version 2.50, and this cloud has 2.45."
        direct.ok("share_type", name=name, state="absent")


def test_a_set_acts_on_a_volume_after_making_it_and_counts_the_new_type(project, shop):
    acts = {
        "volume_retype": [{"volume": "db", "new_type": "fast"}],
        "volume_image_metadata": [{"volume": "db", "image_metadata": {"a": "1"}}],
    }
    listed = {**acts, "volume": [{"name": "db", "size": 1}]}
    rows = {row["name"]: row["after"] for row in shop.plan(listed)["quotas"]}
    assert rows["volumes_fast"] == 1
    assert shop.as_planned(listed, prune=True)[0] == "create volume db"
    (volume,) = project.api.list("cinder/volumes/detail")
    assert (volume["volume_type"], volume["volume_image_metadata"]) == ("fast", {"a": "1"})
    shop.refused({**acts, "volume": [{"name": "db", "size": 1, "volume_type": "multiattach"}]})
    shop.refused(acts, prune=True, allow_data_loss=["volume"])
