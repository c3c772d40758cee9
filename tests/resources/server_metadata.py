from support.contract import Case, Resource
from support.sandbox import unique
from support.stories import Step, Story

# The extra request is for the server's group, which its result names.
resource = Resource("nova", create="update", delete="update", info=False, exported=False, extra_requests=(1, 1))


@resource.case
def case(parents):
    server = parents.project.server(unique("case"), metadata={"other": "kept"})

    def listed(api):
        return [api.get(f"nova/servers/{server['id']}")]

    first, second = ({"metadata": {"other": "kept", "a": text}} for text in "12")
    options = ({"metadata": {"a": text}} for text in "12")
    identity = {"name": server["name"], "metadata": {"a": None}}
    return Case(identity, *options, first, second, listed, {}, deleted={"metadata": {"other": "kept"}}, diff=second)


@resource.story
def keys(parents):
    server = parents.project.server("annotated", metadata={"a": "1", "b": "2", "c": "3"})
    steps = [
        Step({"meta": {"a": 1, "d": True}}, "update", {"metadata": {"a": "1", "b": "2", "c": "3", "d": "true"}}),
        Step({"meta": "a=other,z=", "state": "absent"}, "update", {"metadata": {"b": "2", "c": "3", "d": "true"}}),
        Step({"metadata": {"b": 2}, "purge_metadata": True}, "update", {"metadata": {"b": "2"}}),
        Step({"metadata": {"a/b": "1"}}, "refused: has a slash"),
    ]
    return Story("nova/servers", {"server": "annotated"}, steps, id=server["id"])
