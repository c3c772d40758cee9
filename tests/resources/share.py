from support.contract import ByName, Replacement, Resource, Sample, Switch, named
from support.sandbox import unique
from support.stories import Step, Story

SHARES = "manila/shares"

# Its export locations take a request of their own.
resource = Resource("manila", listed_at="manila/shares/detail", holds_data=True, extra_requests=(1, 1), core=True)


@resource.parent
def share(parents):
    return parents.project.share("parent")


@resource.case
def case(parents):
    create = {"share_protocol": "NFS", "size": 1, "metadata": {"a": "1"}}
    change = {"size": 2, "description": "new", "metadata": {"a": "2"}}
    return named("manila/shares/detail", create, change, {"share_proto": "NFS", "size": 1, "status": "available"})


@resource.export_sample
def export_sample(parents):
    share = parents.sdk.shared_file_system.create_share(name="files", size=1, share_protocol="NFS")
    parents.project.api.settled(f"manila/shares/{share.id}")

    def check(tasks):
        assert {"name": "files", "share_protocol": "NFS", "size": 1} in tasks

    return check


@resource.story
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
    return Story(SHARES, {"name": "options"}, steps)


@resource.story
def share_on_a_network(parents):
    ids = {"neutron_net_id": parents.network["id"], "neutron_subnet_id": parents.subnet["id"]}
    network = parents.project.api.create("manila/share-networks", "share_network", name="servers", **ids)
    create = {"share_protocol": "NFS", "size": 1, "share_type": "managed", "share_network": "servers"}
    steps = [
        Step(create, "create", {"share_network_id": network["id"], "status": "available"}),
        Step({"share_type": "default", "allow_replace": True}, "refused: takes no share network"),
        Step(
            {"share_type": "default", "share_network": "none", "allow_replace": True},
            "replace",
            {"share_network_id": None, "share_type_name": "default"},
        ),
    ]
    return Story(SHARES, {"name": "managed"}, steps)


@resource.story
def share_from_a_snapshot(parents):
    snapshot = parents.project.api.create("manila/snapshots", "snapshot", name="origin", share_id=parents.share["id"])
    return Story(
        SHARES,
        {"name": "restored"},
        [Step({"snapshot": "origin"}, "create", {"size": 1, "snapshot_id": snapshot["id"]})],
    )


@resource.story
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
    return Story(SHARES, {}, steps, id=made["id"])


@resource.story
def share_without_room(parents):
    steps = [
        Step({"size": 90_000}, "failed: is in state error.*Manila says: allocate host", {"status": "error"}),
        Step({"state": "absent"}, "delete"),
        Step({"size": 1}, "create"),
        Step({"size": 90_000}, "failed: did not change size from 1 to 90000.*Manila says: extend", {"size": 1}),
    ]
    return Story(SHARES, {"name": "huge", "share_protocol": "NFS"}, steps)


@resource.story
def share_in_the_recycle_bin(parents):
    made = parents.project.share("binned")
    parents.project.api.call("POST", f"{SHARES}/{made['id']}/action", {"soft_delete": None})
    return Story(SHARES, {"id": made["id"]}, [Step({"size": 1}, "refused: No share has the id")], id=made["id"])


@resource.switch
def purge_metadata(parents):
    made = parents.project.share("purged", metadata={"x": "1"})
    return Switch({"id": made["id"], "metadata": {}, "purge_metadata": True})


def _share_network(parents):
    ids = {"neutron_net_id": parents.network["id"], "neutron_subnet_id": parents.subnet["id"]}
    return parents.project.api.create("manila/share-networks", "share_network", name=unique(), **ids)


@resource.sample
def sample(parents):
    options = {
        "share_protocol": "NFS",
        "size": 1,
        "description": "Text",
        "metadata": {"n": "3"},
        "availability_zone": "nova",
    }
    options |= {"share_type": "managed", "share_network": ByName(_share_network(parents))}
    others = {"name": parents.project.share(unique())["name"]}
    return Sample(
        "manila/shares/detail", {"name": unique()}, options, others, result_keys={"share_type": "share_type_name"}
    )


def _replacement(parents, may_refuse=False, **fields):
    made = parents.project.share(unique(), **fields)
    options, volatile = {"name": made["name"], "share_protocol": "CIFS"}, ["host", "share_server_id"]
    return Replacement(SHARES, made["id"], options, {"share_proto": "CIFS"}, volatile=volatile, may_refuse=may_refuse)


@resource.replacement
def every_option(parents):
    return _replacement(parents, size=2, description="kept", metadata={"a": "1"}, availability_zone="az2")


@resource.replacement
def with_share_servers(parents):
    """The sandbox has those only in its default zone."""
    return _replacement(parents, share_type="managed", share_network_id=_share_network(parents)["id"])


@resource.replacement
def made_public_by_an_admin(parents):
    """A member may not create a public share."""
    trial = _replacement(parents, may_refuse=True)
    parents.project.sandbox.admin.call("PUT", f"{SHARES}/{trial.id}", {"share": {"is_public": True}})
    return trial


@resource.replacement
def scheduler_hint(parents):
    return _replacement(parents, may_refuse=True, scheduler_hints={"same_host": parents.project.share(unique())["id"]})
