from support.contract import ByName, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource(
    "cinder", listed_at="cinder/snapshots/detail", holds_data=True, result_keys=("snapshot", "volume_snapshot")
)


@resource.case
def case(parents):
    created = {"volume_id": parents.volume["id"], "metadata": {"a": "1"}, "status": "available"}
    change = {"description": "new", "metadata": {"a": "2"}}
    return named("cinder/snapshots/detail", {"metadata": {"a": "1"}}, change, created, volume=ByName(parents.volume))


@resource.export_sample
def export_sample(parents):
    storage = parents.sdk.block_storage
    storage.wait_for_status(storage.create_snapshot(name="nightly", volume_id=parents.volume["id"]), interval=0.2)


@resource.story
def volume_snapshot_options(parents):
    parents.project.attach(parents.server, parents.project.volume("busy"))
    steps = [
        Step({"force": True, "description": "a", "metadata": {"x": 1, "y": 2}}, "create", {"description": "a"}),
        Step({"metadata": {"y": 3}, "purge_metadata": True}, "update", {"metadata": {"y": "3"}}),
    ]
    return Story("cinder/snapshots", {"name": "snap", "volume": "busy"}, steps)


@resource.sample
def sample(parents):
    other = parents.project.api.create("cinder/snapshots", "snapshot", name=unique(), volume_id=parents.volume["id"])
    others = {"name": other["name"], "volume": parents.project.volume(unique())["name"]}
    options = {"description": "Text", "metadata": {"n": "3"}}
    return Sample("cinder/snapshots/detail", {"name": unique(), "volume": ByName(parents.volume)}, options, others)
