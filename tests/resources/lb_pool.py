from support.contract import ByName, Resource, named
from support.stories import Step, Story, each

resource = Resource("octavia", listed_at="octavia/pools")


@resource.parent
def pool(parents):
    return parents.project.pool(parents.load_balancer, name="parent")


@resource.parent
def pool_with_a_namesake(parents):
    """Named "twin", on the load balancer "other"."""
    parents.project.pool(parents.load_balancer, "twin")
    return parents.project.pool(parents.other_load_balancer, "twin")


@resource.case
def case(parents):
    create, change = {"protocol": "TCP"}, {"description": "new", "lb_algorithm": "SOURCE_IP"}
    return named("octavia/pools", create, change, load_balancer=ByName(parents.load_balancer))


@resource.export_sample
def export_sample(parents):
    octavia, listener = parents.sdk.load_balancer, parents.project.listener(parents.load_balancer, "web", "HTTP", 8080)
    octavia.create_pool(name="web", listener_id=listener["id"], protocol="HTTP", lb_algorithm="SOURCE_IP")
    octavia.wait_for_load_balancer(parents.load_balancer["id"], interval=0.2)


@resource.story
def pool_options(parents):
    project = parents.project
    balancer = project.load_balancer(parents.subnet, "pools")
    listeners = [project.listener(balancer, "front")]

    def renew_listener(_path):
        project.api.delete(f"octavia/listeners/{listeners[0]['id']}")
        listeners.append(project.listener(balancer, "front"))

    cookie = {"type": "app_cookie", "cookie_name": "id"}
    steps = [
        Step(
            {"session_persistence": cookie, "tags": ["a"], "is_admin_state_up": False},
            "create",
            {
                "protocol": "HTTP",
                "lb_algorithm": "ROUND_ROBIN",
                "listeners": each("id", listeners[0]["id"]),
                "session_persistence": lambda p: p["cookie_name"] == "id",
            },
        ),
        Step(
            {"session_persistence": {"type": "SOURCE_IP"}, "loadbalancer": "pools"},
            "update",
            {"session_persistence": lambda p: (p["type"], p["cookie_name"]) == ("SOURCE_IP", None)},
        ),
        Step(
            {"session_persistence": {}},
            "update",
            {"session_persistence": None, "listeners": lambda items: items == [{"id": listeners[1]["id"]}]},
            before=renew_listener,
        ),
        Step({"protocol": "TCP", "allow_replace": True}, "refused: A TCP pool cannot serve a HTTP listener"),
        Step({"protocol": "proxy", "allow_replace": True}, "replace", {"protocol": "PROXY", "tags": ["a"]}),
    ]
    return Story("octavia/pools", {"name": "options", "listener": "front"}, steps)
