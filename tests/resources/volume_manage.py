"""The sandbox's driver takes each file in one folder for a disk that Cinder does not know."""

from support.contract import Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

HOST = "sandbox@disks#disks"
# The further requests list the back end's disks, to see that the volume of that name is the task's disk.
resource = Resource("cinder", admin=True, change=None, info=False, lives_once=True, extra_requests=(2, 2))


def disk(sandbox, name=None, reason_not_safe=""):
    path = sandbox.root / "cinder/unmanaged" / (name or unique("lun"))
    path.parent.mkdir(exist_ok=True)
    path.write_text(reason_not_safe)
    return path


def path_of(name):
    return f"cinder/volumes/detail?all_tenants=1&name={name}"


@resource.case
def case(parents):
    name, options = unique("case"), {"host": HOST, "source_name": disk(parents.project.sandbox).name}
    return Case({"name": name}, options, {}, {"size": 1, "status": "available"}, {}, path_of(name), {})


@resource.story
def a_disk_and_its_users(parents):
    sandbox, admin = parents.project.sandbox, parents.project.sandbox.admin
    own, other, busy = disk(sandbox), disk(sandbox), disk(sandbox, reason_not_safe="it is mapped")
    more = {"description": "Text", "metadata": {"a": 1}, "bootable": True, "volume_type": "fast"}
    shown = {**more, "metadata": {"a": "1"}, "bootable": "true"}
    snapshots = []

    def snapshot_it(path):
        snapshots.append(admin.create("cinder/snapshots", "snapshot", name="copy", volume_id=path[-36:])["id"])

    def assert_the_disk_stays(path):
        assert own.with_name(f"volume-{path[-36:]}").exists()

    steps = [
        Step({}, "refused: give source_name or source_id"),
        Step({"source_name": busy.name}, "refused: not safe to manage: it is mapped"),
        Step({"source_id": own.name, "availability_zone": "nova", **more}, "create", shown),
        Step({"source_name": other.name}, "refused: is not made of the task's disk"),
        Step({"host": "sandbox@remote_disks", "state": "absent"}, "none", warns="so it stays"),
        Step({"source_name": ""}, "refused: source_name is empty"),
        Step({"state": "absent"}, 'refused: in use by volume snapshot "copy"', before=snapshot_it),
        Step({"state": "absent"}, "delete", before=lambda _path: admin.delete(f"cinder/snapshots/{snapshots[0]}")),
        Step({"state": "absent"}, "none", before=assert_the_disk_stays),
    ]
    return Story("cinder/volumes", {"cloud": "admin", "name": unique("managed"), "host": HOST}, steps)


@resource.sample
def sample(parents):
    name, options = unique("sample"), {"host": HOST, "source_name": disk(parents.project.sandbox).name}
    return Sample(path_of(name), {"name": name}, options, {"name": parents.project.volume(unique())["name"]})
