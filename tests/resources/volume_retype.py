from support.contract import Case, Resource, Switch
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("cinder", create="update", delete=None, info=False, exported=False)


@resource.case
def case(parents):
    name = parents.project.volume(unique("case"))["name"]
    types = ("fast", "__DEFAULT__")
    options, shown = ([{key: one} for one in types] for key in ("new_type", "volume_type"))
    return Case({"name": name}, *options, *shown, "cinder/volumes/detail", {"name": name})


@resource.story
def by_its_id(parents):
    volume = parents.project.volume("retyped")
    steps = [
        Step({"new_type": "typo"}, 'refused: No volume type "typo"'),
        Step({"volume": "typo", "new_type": "fast"}, 'refused: No volume "typo"'),
        Step({"new_type": "fast"}, "update", {"volume_type": "fast"}),
    ]
    return Story("cinder/volumes", {"volume": volume["id"]}, steps, id=volume["id"])


@resource.switch
def migration_policy(parents):
    name = parents.project.volume(unique())["name"]
    return Switch({"volume": name, "new_type": "fast", "migration_policy": "on-demand"})
