from support.api import until
from support.contract import Replacement, Resource, Sample, Switch, named
from support.sandbox import unique
from support.stories import Step, Story

from resources.volume_backup import backup

VOLUMES = "cinder/volumes"

resource = Resource("cinder", listed_at="cinder/volumes/detail", holds_data=True, core=True)


@resource.parent
def volume(parents):
    return parents.project.volume("parent")


@resource.case
def case(parents):
    create = {"size": 1, "metadata": {"a": "1"}, "is_bootable": True}
    change = {"description": "new", "volume_type": "fast", "size": 2, "metadata": {"a": "2"}}
    created = {"size": 1, "bootable": "true", "status": "available"}
    return named("cinder/volumes/detail", create, change, created, change | {"status": "available"})


@resource.export_sample
def export_sample(parents):
    storage = parents.sdk.block_storage
    volume = storage.wait_for_status(storage.create_volume(name="data", size=2, volume_type="fast"), interval=0.2)
    snapshot = storage.wait_for_status(storage.create_snapshot(name="snap", volume_id=volume.id), interval=0.2)
    storage.wait_for_status(storage.create_volume(name="a-copy", snapshot_id=snapshot.id), interval=0.2)


@resource.switch
def migration_policy(parents):
    return Switch({"id": parents.volume["id"], "volume_type": "fast", "migration_policy": "on-demand"})


@resource.story
def volume_options(parents):
    api = parents.project.api

    def drift(path):
        api.call("PUT", path, {"volume": {"description": "drifted", "metadata": {"team": "x", "extra": "y"}}})
        api.call("POST", f"{path}/action", {"os-update_readonly_flag": {"readonly": False}})

    first = {"size": "1", "description": " first\n", "metadata": {"team": "a", "n": 3, "on": True}, "is_bootable": True}
    first |= {"availability_zone": "nova", "is_multiattach": False, "scheduler_hints": {"query": "[]"}}
    second = {"size": 2, "description": "", "bootable": False, "volume_type": "multiattach", "is_multiattach": True}
    steps = [
        Step(
            first,
            "create",
            {
                "name": "options",
                "description": "first",
                "bootable": "true",
                "metadata": {"team": "a", "n": "3", "on": "true"},
            },
        ),
        Step({"is_multiattach": True}, "refused: follows from volume_type"),
        Step(
            second | {"migration_policy": "On-Demand"},
            "update",
            {"size": 2, "description": "", "bootable": "false", "multiattach": True},
        ),
        Step(
            {"size": 1, "description": "x", "allow_replace": True},
            "refused: cannot shrink from size 2 to 1",
            {"description": ""},
        ),
        Step(
            {"description": "mine", "metadata": {"team": "a"}},
            "update",
            {"metadata": {"team": "a", "extra": "y", "readonly": "False"}},
            before=drift,
        ),
        Step({"metadata": {}, "purge_metadata": True}, "update", {"metadata": {"readonly": "False"}}),
    ]
    return Story(VOLUMES, {"name": " options "}, steps)


@resource.story
def volume_replacement(parents):
    create = {"size": 2, "description": "kept", "metadata": {"a": "1"}, "volume_type": "fast", "is_bootable": True}
    carried = {"availability_zone": "az2", "size": 2, "description": "kept", "volume_type": "fast", "bootable": "true"}
    steps = [
        Step(create, "create"),
        Step(
            {"availability_zone": "az2"},
            'refused: availability_zone from "nova" to "az2" in place. Set allow_replace: .* with its data',
        ),
        Step({"availability_zone": "az9", "allow_replace": True}, 'refused: no availability zone "az9"'),
        Step({"availability_zone": "az2", "allow_replace": True, "image": "typo"}, 'refused: No image "typo"'),
        Step(
            {"consistency_group_id": "0" * 8 + "-0000" * 3 + "-" + "0" * 12, "allow_replace": True},
            "refused: find consistency group",
        ),
        Step(
            {"availability_zone": "az2", "allow_replace": True, "metadata": {"b": "2"}},
            "replace",
            carried | {"metadata": {"a": "1", "b": "2"}},
        ),
    ]
    return Story(VOLUMES, {"name": "moving"}, steps)


@resource.story
def volume_from_an_image(parents):
    image, other = parents.project.image("os:1.0"), parents.project.api.list("glance/images", name="blank")[0]
    steps = [
        Step({"image": "os:1.0"}, "create", {"bootable": "true"}, {"image_id": image["id"], "is_bootable": True}),
        Step(
            {"image": "os:1.0"},
            "none",
            before=lambda _path: parents.project.api.call("DELETE", f"glance/images/{image['id']}"),
        ),
        Step({"image_id": other["id"], "allow_replace": True}, "none", warns="was made from image"),
    ]
    return Story(VOLUMES, {"name": "root", "size": 1}, steps)


@resource.story
def volume_from_a_snapshot(parents):
    original = parents.project.volume("original", size=2)
    snapshot = parents.project.api.create("cinder/snapshots", "snapshot", name="origin", volume_id=original["id"])
    return Story(
        VOLUMES,
        {"name": "restored"},
        [Step({"snapshot": "origin"}, "create", {"size": 2, "snapshot_id": snapshot["id"]})],
    )


@resource.story
def volume_from_a_backup(parents):
    saved = backup(parents.project, parents.project.volume("saved", size=2, metadata={"a": "1", "b": "1"}), "saved")
    origin = {"src_backup_id": saved["id"]}
    steps = [
        Step(
            {"backup": "saved", "metadata": {"b": "2"}},
            "create",
            {"name": "recovered", "size": 2, "status": "available", "metadata": {"a": "1", "b": "2", **origin}},
            {"backup_id": saved["id"]},
        ),
        Step({"backup_id": saved["id"], "metadata": {}, "purge_metadata": True}, "update", {"metadata": origin}),
    ]
    return Story(VOLUMES, {"name": "recovered"}, steps)


@resource.story
def volume_clone(parents):
    steps = [
        Step({"volume": "parent"}, "create", {"size": 1, "source_volid": parents.volume["id"]}),
        Step(
            {"volume": "clone", "availability_zone": "az2", "allow_replace": True},
            "refused: would be made from the old one",
        ),
    ]
    return Story(VOLUMES, {"name": "clone"}, steps)


@resource.story
def volume_adopted_by_id(parents):
    made = parents.project.volume(None)
    steps = [
        Step({"id": made["id"].upper(), "size": 1}, "none"),
        Step({"id": made["id"], "display_name": "adopted"}, "update", {"name": "adopted"}),
        Step(
            {"name": made["id"], "display_description": "by id"}, "update", {"name": "adopted", "description": "by id"}
        ),
        Step({"id": made["id"], "availability_zone": "az2", "allow_replace": True}, "refused: finds it by an id"),
        Step(
            {"id": made["id"], "name": "another", "state": "absent"}, "none", {"name": "adopted"}, warns="another name"
        ),
        Step({"id": made["id"], "state": "absent"}, "delete"),
    ]
    return Story(VOLUMES, {}, steps, id=made["id"])


@resource.story
def attached_volume(parents):
    project = parents.project
    made = project.attach(parents.server, project.volume("attached", metadata={"team": "a"}))
    snapshot = project.api.create("cinder/snapshots", "snapshot", name="blocker", volume_id=made["id"])

    def attachments(items):
        (item,) = items
        return item["server_id"] == item["instance_id"] == parents.server["id"] and item["device"]

    steps = [
        Step({"size": 1, "metadata": {"team": "a"}}, "none", returns={"attachments": attachments}),
        Step({"size": 2}, "update", {"size": 2, "status": "in-use"}),
        Step({"availability_zone": "az2", "allow_replace": True}, "refused: it is attached to server"),
        Step(
            {"state": "absent", "detach": True},
            f"refused: in use by volume snapshot .*{snapshot['id']}",
            {"status": "in-use"},
        ),
        Step({"state": "absent", "cascade": True}, "refused: Set detach: true", {"status": "in-use"}),
        Step({"state": "absent", "cascade": True, "detach": True}, "delete"),
    ]
    return Story(VOLUMES, {"name": "attached"}, steps, id=made["id"])


@resource.story
def boot_disk(parents):
    image = parents.project.api.list("glance/images", name="blank")[0]
    made = parents.project.volume("boot", imageRef=image["id"])
    disk = {"uuid": made["id"], "source_type": "volume", "destination_type": "volume", "boot_index": 0}
    parents.project.server("booted", imageRef="", block_device_mapping_v2=[disk])
    steps = [Step({"state": "absent", "detach": True}, "refused: boot disk of server", {"status": "in-use"})]
    return Story(VOLUMES, {"name": "boot"}, steps, id=made["id"])


@resource.story
def volume_without_room(parents):
    steps = [
        Step(
            {"size": 20_000},
            "failed: is in state error.*Cinder says: schedule allocate volume",
            {"status": "error"},
            {"status": "error"},
        ),
        Step(
            {"size": 20_000, "availability_zone": "az2", "allow_replace": True},
            "refused: is in state error.*Cinder says",
        ),
        Step({"state": "absent"}, "delete"),
        Step({"size": 1}, "create"),
        Step(
            {"size": 20_000},
            "failed: is available, but Cinder did not change size from 1 to 20000.*Cinder says: extend",
            {"size": 1},
        ),
    ]
    return Story(VOLUMES, {"name": "huge"}, steps)


@resource.story
def volume_that_needs_an_admin(parents):
    made = parents.project.volume("stuck")

    def break_it(path):
        parents.project.sandbox.admin.call("POST", f"{path}/action", {"os-reset_status": {"status": "error_deleting"}})

    steps = [Step({"state": "absent"}, "refused: an administrator must reset", before=break_it)]
    return Story(VOLUMES, {"name": "stuck"}, steps, id=made["id"])


@resource.sample
def sample(parents):
    options = {"size": 1, "description": "Text", "volume_type": "fast", "availability_zone": "az2", "is_bootable": True}
    options |= {"metadata": {"n": "3", "on": "true"}}
    return Sample(
        "cinder/volumes/detail", {"name": unique()}, options, {"name": parents.project.volume(unique())["name"]}
    )


def _replacement(parents, *actions, may_refuse=False, **fields):
    made = parents.project.volume(unique(), **fields)
    for action in actions:
        parents.project.api.call("POST", f"{VOLUMES}/{made['id']}/action", action)
    change = {"availability_zone": "az2"}
    volatile = ["os-vol-host-attr:host", "service_uuid", "provider_id"]
    return Replacement(
        VOLUMES, made["id"], {"name": made["name"], **change}, change, volatile=volatile, may_refuse=may_refuse
    )


@resource.replacement
def every_option(parents):
    bootable = {"os-set_bootable": {"bootable": True}}
    return _replacement(parents, bootable, size=2, description="kept", volume_type="multiattach", metadata={"a": "1"})


@resource.replacement
def read_only(parents):
    return _replacement(parents, {"os-update_readonly_flag": {"readonly": True}}, may_refuse=True)


@resource.replacement
def image_metadata(parents):
    return _replacement(parents, {"os-set_image_metadata": {"metadata": {"hw_disk_bus": "scsi"}}}, may_refuse=True)


@resource.story
def read_only_flag(parents):
    def attach(path):
        server = parents.project.server(unique())
        body = {"volumeAttachment": {"volumeId": path.rpartition("/")[2]}}
        parents.project.api.call("POST", f"nova/servers/{server['id']}/os-volume_attachments", body)
        until(lambda: parents.project.api.get(path)["status"] == "in-use", "the attachment")

    steps = [
        Step({"size": 1, "is_read_only": True}, "create", {"metadata": {"readonly": "True"}}, {"is_read_only": True}),
        Step({"is_read_only": False}, "update", {"metadata": {"readonly": "False"}}, {"is_read_only": False}),
        Step({"is_read_only": True}, "refused: is_read_only .* it is attached to server", before=attach),
    ]
    return Story(VOLUMES, {"name": "read-only"}, steps)
