"""Backups in sets, and chains of incremental ones."""

import pytest
from resources.volume_backup import backup
from support.direct import Direct


def test_a_restored_copy_is_no_member_and_backups_hold_data(project):
    direct, api = Direct(project.cloud), project.api
    volumes = [{"name": "db", "size": 1, "metadata": {"team": "a"}}]
    backups = [{"name": "full", "volume": "db"}]
    direct.ok("apply", name="shop", resources={"volume": volumes, "volume_backup": backups})
    backups.append({"name": "changes", "volume": "db", "is_incremental": True})
    direct.ok("apply", name="shop", resources={"volume": volumes, "volume_backup": backups})
    copy = direct.ok("volume", name="copy", backup="changes")["volume"]
    (original,) = api.list("cinder/volumes/detail", name="db")
    assert original["metadata"]["converge.openstack"]
    assert original["metadata"].items() < api.get(f"cinder/volumes/{copy['id']}")["metadata"].items()

    everything = {"name": "shop", "state": "absent"}
    assert "add volume_backup/" in direct.refused("apply", **everything, allow_data_loss=["volume"])
    pruned = direct.ok("apply", **everything, allow_data_loss=["volume", "volume_backup"])
    assert [change["name"] for change in pruned["changes"] if change["kind"] == "volume_backup"] == ["changes", "full"]
    assert {path: [obj["name"] for obj in objects] for path, objects in project.everything().items()} == {
        "cinder/volumes/detail": ["copy"]
    }


def test_a_backup_that_another_builds_on_stays_until_that_has_gone(project):
    volume, dry = project.volume(), Direct(project.cloud, check=True)
    assert "no backup for an incremental one" in dry.refused(
        "volume_backup", name="b", volume="volume", incremental=True
    )
    for name, is_incremental in (("old", False), ("full", False), ("changes", True)):
        backup(project, volume, name, incremental=is_incremental)
    assert 'in use by volume backup "changes"' in dry.refused("volume_backup", name="full", state="absent", timeout=1)
    assert all(dry.ok("volume_backup", name=name, state="absent")["changed"] for name in ("old", "changes", "full"))


@pytest.mark.needs("magnum")  # an export names a service that is missing
def test_the_backups_of_a_deleted_volume_are_listed_and_export_says_that_it_is_gone(project, tmp_path):
    volume, direct = project.volume(), Direct(project.cloud)
    made = backup(project, volume, "last")
    project.api.delete(f"cinder/volumes/{volume['id']}")
    assert [one["id"] for one in direct.ok("volume_backup_info", volume=volume["id"])["volume_backups"]] == [made["id"]]
    exported = direct.ok("export", dest=str(tmp_path / "site.yml"), kinds=["volume_backup"])
    assert exported["left_out"] == [f'The volume that volume backup "last" ({made["id"]}) was made from is gone.']


def test_a_set_does_not_swap_the_backup_of_a_lost_volume_for_one_of_an_empty_volume(project):
    direct, api = Direct(project.cloud), project.api
    backups = [{"name": "nightly", "volume": "db"}, {"name": "changes", "volume": "db", "is_incremental": True}]
    resources = {"volume": [{"name": "db", "size": 1}], "volume_backup": backups}
    shop = {"name": "shop", "resources": resources, "prune": True, "allow_data_loss": ["volume_backup"]}
    direct.ok("apply", **shop)
    before = api.list("cinder/backups")
    api.delete(f"cinder/volumes/{api.list('cinder/volumes')[0]['id']}")
    assert "has outlived its volume" in direct.refused("apply", **shop)
    assert (api.list("cinder/backups"), api.list("cinder/volumes")) == (before, [])
