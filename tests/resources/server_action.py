from support.contract import Case, Resource, Switch
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("nova", create="update", delete=None, info=False, exported=False, extra_requests=(1, 1))


@resource.case
def case(parents):
    server = parents.project.server(unique("case"))

    def listed(api):
        return [api.get(f"nova/servers/{server['id']}")]

    stopped, started = ({"status": status, "OS-EXT-STS:task_state": None} for status in ("SHUTOFF", "ACTIVE"))
    return Case({"name": server["name"]}, {"action": "stop"}, {"action": "start"}, stopped, started, listed, {})


def story(parents, name, *steps):
    return Story("nova/servers", {"server": name}, list(steps), id=parents.project.server(name)["id"])


@resource.story
def pausing_and_locking(parents):
    return story(
        parents,
        "paused",
        Step({"action": "pause"}, "update", {"status": "PAUSED"}),
        Step({"action": "stop"}, "refused: it is PAUSED, and must be ACTIVE"),
        Step({"action": "unpause"}, "update", {"status": "ACTIVE"}),
        Step({"action": "lock"}, "update", {"locked": True}),
        Step({"action": "reboot_hard"}, "refused: it is locked"),
        Step({"action": "unlock"}, "update", {"locked": False}),
    )


@resource.story
def suspending_and_shelving(parents):
    return story(
        parents,
        "shelved",
        Step({"action": "suspend"}, "update", {"status": "SUSPENDED"}),
        Step({"action": "resume"}, "update", {"status": "ACTIVE"}),
        Step({"action": "shelve"}, "update", {"status": "SHELVED_OFFLOADED"}),
        Step({"action": "shelve_offload"}, "none"),
        Step({"action": "unshelve"}, "update", {"status": "ACTIVE"}),
        Step({"action": "rebuild"}, "refused: needs image"),
    )


@resource.switch
def image(parents):
    return Switch({"name": parents.server["name"], "action": "rebuild", "image": "blank"})


@resource.switch
def admin_password(parents):
    return Switch({"name": parents.server["name"], "action": "rebuild", "image": "blank", "admin_password": "s3cr3t!"})


@resource.switch
def all_projects(parents):
    admin = parents.project.sandbox.admin_cloud
    return Switch({"cloud": admin, "name": parents.server["id"], "action": "lock", "all_projects": True})
