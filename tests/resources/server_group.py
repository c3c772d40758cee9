from support.contract import Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "nova/os-server-groups"
resource = Resource("nova", change="replace", listed_at=PATH)


def create(api, name, policy="soft-anti-affinity", **fields):
    return api.call("POST", PATH, {"server_group": {"name": name, "policy": policy, **fields}})


def member_of(project, group, name):
    (flavor,) = [flavor for flavor in project.api.list("nova/flavors") if flavor["name"] == "tiny"]
    image = project.api.list("glance/images", name="blank")[0]
    server = {"name": name, "flavorRef": flavor["id"], "imageRef": image["id"], "networks": "none"}
    made = project.api.call("POST", "nova/servers", {"server": server, "os:scheduler_hints": {"group": group["id"]}})
    return project.api.settled(f"nova/servers/{made['id']}")


@resource.case
def case(parents):
    return named(PATH, {"policy": "soft-anti-affinity"}, {"policy": "affinity"}, allow_replace=True)


@resource.export_sample
def export_sample(parents):
    create(parents.project.api, "spread", "anti-affinity", rules={"max_server_per_host": 2})

    def with_its_rules(tasks):
        assert {"name": "spread", "policy": "anti-affinity", "rules": {"max_server_per_host": 2}} in tasks

    return with_its_rules


@resource.sample
def sample(parents):
    name, other = unique(), create(parents.project.api, unique())
    options = {"policy": "anti-affinity", "rules": {"max_server_per_host": 2}}
    return Sample(PATH, {"name": name}, options, {"name": other["name"]}, where={"name": name})


@resource.replacement
def other_rules(parents):
    group = create(parents.project.api, unique(), "anti-affinity", rules={"max_server_per_host": 2})
    rules = {"rules": {"max_server_per_host": 3}}
    return Replacement(PATH, group["id"], {"name": group["name"], **rules}, rules)


@resource.story
def rules(parents):
    two = {"max_server_per_host": 2}
    steps = [
        Step({"policy": "affinity", "rules": two}, "refused: only where policy is anti-affinity"),
        Step({"policy": "Anti_Affinity", "rules": {"max_server_per_host": "2"}}, "create", {"rules": two}),
        Step({"rules": {"max_servers": 2}, "allow_replace": True}, "refused: Invalid rules"),
        Step({"policy": "affinity", "allow_replace": True}, "replace", {"policy": "affinity", "rules": {}}),
    ]
    return Story(PATH, {"name": "ruled"}, steps)


@resource.story
def members_prevent_a_replacement(parents):
    group = create(parents.project.api, "inhabited")
    server = member_of(parents.project, group, "member")
    steps = [
        Step({"policy": "affinity", "allow_replace": True}, f"refused: attached to server {server['id']}"),
        Step({}, "none", returns={"member_ids": [server["id"]]}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": "inhabited"}, steps, id=group["id"])
