from support.contract import ByName, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

BACKUPS = "cinder/backups"

resource = Resource("cinder", listed_at=f"{BACKUPS}/detail", holds_data=True, result_keys=("volume_backup", "backup"))


def backup(project, volume, name, **fields):
    return project.api.create(BACKUPS, "backup", name=name, volume_id=volume["id"], **fields)


@resource.parent
def backed_up(parents):
    return parents.project.volume("backed-up")


@resource.case
def case(parents):
    created = {"volume_id": parents.backed_up["id"], "metadata": {"a": "1"}, "status": "available"}
    change = {"description": "new", "metadata": {"a": "2"}}
    return named(f"{BACKUPS}/detail", {"metadata": {"a": "1"}}, change, created, volume=ByName(parents.backed_up))


@resource.export_sample
def export_sample(parents):
    backup(parents.project, parents.backed_up, "weekly", description="Text")

    def check(tasks):
        assert tasks == [{"name": "weekly", "volume": "backed-up", "description": "Text"}]

    return check


@resource.story
def attached_volume(parents):
    project = parents.project
    volume = project.attach(parents.server, project.volume("busy"))

    def take_a_snapshot(_path):
        project.api.create("cinder/snapshots", "snapshot", name="still", volume_id=volume["id"])

    steps = [
        Step({}, "refused: is attached.*set force: true"),
        Step({"force": True, "metadata": {"x": 1, "y": 2}}, "create", {"metadata": {"x": "1", "y": "2"}}),
        Step(
            {"name": "later", "snapshot": "still", "incremental": True},
            "create",
            {"snapshot_id": bool, "is_incremental": True},
            before=take_a_snapshot,
        ),
    ]
    return Story(BACKUPS, {"name": "first", "volume": "busy"}, steps)


@resource.story
def volume_in_a_zone_without_backups(parents):
    parents.project.volume("remote", availability_zone="az2")
    steps = [
        Step({}, "failed: is in state error.*Cinder says: .*[Ss]ervice", {"status": "error"}),
        Step({"state": "absent"}, "delete"),
        Step({"availability_zone": "nova"}, "create", {"availability_zone": "nova"}),
    ]
    return Story(BACKUPS, {"name": "remote", "volume": "remote"}, steps)


@resource.story
def backup_that_outlives_its_volume(parents):
    project = parents.project
    volume = project.volume("gone")
    made = backup(project, volume, "orphan", metadata={"x": "1", "y": "2"})
    project.api.delete(f"cinder/volumes/{volume['id']}")
    steps = [
        Step({"volume": "gone", "state": "absent"}, "none", {"status": "available"}, warns="has outlived its volume"),
        Step(
            {"volume": volume["id"], "metadata": {"y": 3}, "purge_metadata": True}, "update", {"metadata": {"y": "3"}}
        ),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(BACKUPS, {"name": "orphan"}, steps, id=made["id"])


@resource.sample
def sample(parents):
    project = parents.project
    others = {"name": backup(project, parents.backed_up, unique())["name"], "volume": project.volume(unique())["name"]}
    options = {"description": "Text", "metadata": {"n": "3"}}
    return Sample(f"{BACKUPS}/detail", {"name": unique(), "volume": ByName(parents.backed_up)}, options, others)
