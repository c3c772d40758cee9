"""The options of Cinder's and Manila's modules, each set, changed or refused, and read back."""

from support.stories import Step, Story, each, story_tests

VOLUMES, SHARES = "cinder/volumes", "manila/shares"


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
    return Story("volume", VOLUMES, {"name": " options "}, steps)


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
    return Story("volume", VOLUMES, {"name": "moving"}, steps)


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
    return Story("volume", VOLUMES, {"name": "root", "size": 1}, steps)


def volume_from_a_snapshot(parents):
    original = parents.project.volume("original", size=2)
    snapshot = parents.project.api.create("cinder/snapshots", "snapshot", name="origin", volume_id=original["id"])
    return Story(
        "volume",
        VOLUMES,
        {"name": "restored"},
        [Step({"snapshot": "origin"}, "create", {"size": 2, "snapshot_id": snapshot["id"]})],
    )


def volume_clone(parents):
    steps = [
        Step({"volume": "parent"}, "create", {"size": 1, "source_volid": parents.volume["id"]}),
        Step({"volume": "clone", "availability_zone": "az2", "allow_replace": True}, "refused: it is its own source"),
    ]
    return Story("volume", VOLUMES, {"name": "clone"}, steps)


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
    return Story("volume", VOLUMES, {}, steps, id=made["id"])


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
    return Story("volume", VOLUMES, {"name": "attached"}, steps, id=made["id"])


def boot_disk(parents):
    image = parents.project.api.list("glance/images", name="blank")[0]
    made = parents.project.volume("boot", imageRef=image["id"])
    disk = {"uuid": made["id"], "source_type": "volume", "destination_type": "volume", "boot_index": 0}
    parents.project.server("booted", imageRef="", block_device_mapping_v2=[disk])
    steps = [Step({"state": "absent", "detach": True}, "refused: boot disk of server", {"status": "in-use"})]
    return Story("volume", VOLUMES, {"name": "boot"}, steps, id=made["id"])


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
    return Story("volume", VOLUMES, {"name": "huge"}, steps)


def volume_that_needs_an_admin(parents):
    made = parents.project.volume("stuck")

    def break_it(path):
        parents.project.sandbox.admin.call("POST", f"{path}/action", {"os-reset_status": {"status": "error_deleting"}})

    steps = [Step({"state": "absent"}, "refused: an administrator must reset", before=break_it)]
    return Story("volume", VOLUMES, {"name": "stuck"}, steps, id=made["id"])


def volume_snapshot(parents):
    parents.project.attach(parents.server, parents.project.volume("busy"))
    steps = [
        Step({"force": True, "description": "a", "metadata": {"x": 1, "y": 2}}, "create", {"description": "a"}),
        Step({"metadata": {"y": 3}, "purge_metadata": True}, "update", {"metadata": {"y": "3"}}),
    ]
    return Story("volume_snapshot", "cinder/snapshots", {"name": "snap", "volume": "busy"}, steps)


def share_options(parents):
    def drift(path):
        parents.project.api.call("PUT", path, {"share": {"display_description": "drifted"}})
        parents.project.sandbox.admin.call("PUT", path, {"share": {"is_public": True}})

    first = {"share_proto": "nfs", "size": 3, "description": "a", "share_type": "default", "metadata": {"x": 1, "y": 2}}

    def locations(items):
        return all(":/" in item["path"] for item in items) and any(item["preferred"] for item in items)

    steps = [
        Step(
            first | {"is_public": False},
            "create",
            {"share_proto": "NFS", "metadata": {"x": "1", "y": "2"}},
            {"export_locations": locations, "has_replicas": False},
        ),
        Step({"size": 2, "metadata": {"y": 3}, "purge_metadata": True}, "update", {"size": 2, "metadata": {"y": "3"}}),
        Step(
            {"description": "a", "is_public": False}, "update", {"description": "a", "is_public": False}, before=drift
        ),
        Step({"metadata": {"y": ""}}, 'refused: the value of "y" is empty'),
        Step({"share_protocol": "cifs"}, 'refused: share_protocol from "NFS" to "CIFS" in place'),
        Step(
            {"share_protocol": "CIFS", "availability_zone": "az2", "allow_replace": True},
            "replace",
            {"share_proto": "CIFS", "availability_zone": "az2", "size": 2, "description": "a", "metadata": {"y": "3"}},
        ),
    ]
    return Story("share", SHARES, {"name": "options"}, steps)


def share_on_a_network(parents):
    ids = {"neutron_net_id": parents.network["id"], "neutron_subnet_id": parents.subnet["id"]}
    network = parents.project.api.create("manila/share-networks", "share_network", name="servers", **ids)
    create = {"share_protocol": "NFS", "size": 1, "share_type": "managed", "share_network": "servers"}
    steps = [
        Step(create, "create", {"share_network_id": network["id"], "status": "available"}),
        Step({"share_type": "default", "allow_replace": True}, "refused: takes no share network"),
        Step(
            {"share_type": "default", "share_network": "", "allow_replace": True},
            "replace",
            {"share_network_id": None, "share_type_name": "default"},
        ),
    ]
    return Story("share", SHARES, {"name": "managed"}, steps)


def share_from_a_snapshot(parents):
    snapshot = parents.project.api.create("manila/snapshots", "snapshot", name="origin", share_id=parents.share["id"])
    return Story(
        "share",
        SHARES,
        {"name": "restored"},
        [Step({"snapshot": "origin"}, "create", {"size": 1, "snapshot_id": snapshot["id"]})],
    )


def share_with_children(parents):
    made = parents.project.share("family")
    parents.project.api.create("manila/snapshots", "snapshot", name="child", share_id=made["id"])
    steps = [
        Step({"id": made["id"], "name": "renamed"}, "update", {"name": "renamed"}),
        Step(
            {"name": "renamed", "share_protocol": "CIFS", "allow_replace": True},
            'refused: because it has share snapshot "child"',
        ),
        Step({"name": "renamed", "state": "absent"}, 'refused: in use by share snapshot "child"'),
    ]
    return Story("share", SHARES, {}, steps, id=made["id"])


def share_without_room(parents):
    steps = [
        Step({"size": 90_000}, "failed: is in state error.*Manila says: allocate host", {"status": "error"}),
        Step({"state": "absent"}, "delete"),
        Step({"size": 1}, "create"),
        Step({"size": 90_000}, "failed: did not change size from 1 to 90000.*Manila says: extend", {"size": 1}),
    ]
    return Story("share", SHARES, {"name": "huge", "share_protocol": "NFS"}, steps)


def share_in_the_recycle_bin(parents):
    made = parents.project.share("binned")
    parents.project.api.call("POST", f"{SHARES}/{made['id']}/action", {"soft_delete": None})
    return Story(
        "share", SHARES, {"id": made["id"]}, [Step({"size": 1}, "refused: No share has the id")], id=made["id"]
    )


def share_snapshot(parents):
    parents.project.share("photographed")
    steps = [
        Step({}, "refused: To create the share snapshot, give share"),
        Step({"share": "photographed", "force": True, "description": "a"}, "create", {"description": "a"}),
        Step({"description": ""}, "update", {"description": lambda text: not text}),
    ]
    return Story("share_snapshot", "manila/snapshots", {"name": "snap"}, steps)


def share_network(parents):
    other = parents.project.subnet(parents.project.network("second"), "second")
    steps = [
        Step(
            {"network": "parent", "subnet": "parent", "description": "kept", "availability_zone": "nova"},
            "create",
            returns={"neutron_subnet_id": parents.subnet["id"]},
        ),
        Step({"subnet": "second"}, 'refused: subnet from "parent" to "second"'),
        Step(
            {"subnet": "second", "allow_replace": True},
            "replace",
            {"description": "kept", "share_network_subnets": each("neutron_net_id", other["network_id"])},
            {"availability_zone": "nova"},
        ),
    ]
    return Story("share_network", "manila/share-networks", {"name": "moving"}, steps)


def access_rule(parents):
    steps = [
        Step(
            {"access_to": "2001:DB8:0::1", "metadata": {"a": 1, "b c": 2}},
            "create",
            {"access_to": "2001:db8::1", "access_level": "rw", "state": "active"},
        ),
        Step(
            {
                "access_to": "2001:db8::1/128",
                "access_level": "RO",
                "metadata": {"c": 3},
                "purge_metadata": True,
                "return_access_key": True,
            },
            "update",
            {"access_level": "ro", "metadata": {"c": "3"}, "state": "active"},
        ),
        Step({"access_to": "not-an-address"}, "refused: Invalid access_to"),
    ]
    return Story(
        "share_access_rule", "manila/share-access-rules", {"share": parents.share["id"], "access_type": "IP"}, steps
    )


def access_rule_that_the_back_end_refuses(parents):
    parents.project.share("picky")
    steps = [
        Step({}, "failed: Access rule for app .* is in state error", {"state": "error"}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(
        "share_access_rule",
        "manila/share-access-rules",
        {"share": "picky", "access_type": "cephx", "access_to": "app"},
        steps,
    )


told, test_story = story_tests([
    volume_options, volume_replacement, volume_from_an_image, volume_from_a_snapshot, volume_clone,
    volume_adopted_by_id, attached_volume, boot_disk, volume_without_room, volume_that_needs_an_admin, volume_snapshot,
    share_options, share_on_a_network, share_from_a_snapshot, share_with_children, share_without_room,
    share_in_the_recycle_bin, share_snapshot, share_network, access_rule, access_rule_that_the_back_end_refuses,
])  # fmt: skip
