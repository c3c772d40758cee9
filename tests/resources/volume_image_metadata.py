from support.contract import Case, Resource
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("cinder", create="update", delete=None, info=False, exported=False)


@resource.case
def case(parents):
    name = parents.project.volume(unique("case"))["name"]
    values = ({"hw_disk_bus": "scsi"}, {"hw_disk_bus": "virtio"})
    options, shown = ([{key: one} for one in values] for key in ("image_metadata", "volume_image_metadata"))
    return Case({"name": name}, *options, *shown, "cinder/volumes/detail", {"name": name})


@resource.story
def other_keys_stay(parents):
    volume = parents.project.volume("described")
    steps = [
        Step({"image_metadata": {"a": 1}}, "update", {"volume_image_metadata": {"a": "1"}}),
        Step({"image_metadata": {"b": True}}, "update", {"volume_image_metadata": {"a": "1", "b": "true"}}),
        Step({"image_metadata": {}}, "none"),
    ]
    return Story("cinder/volumes", {"volume": "described"}, steps, id=volume["id"])
