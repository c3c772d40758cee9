from operator import itemgetter

from support.contract import ByName, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "octavia/l7policies"
API = {"type": "PATH", "compare_type": "STARTS_WITH", "value": "/api/"}
SHOP = {"type": "HOST_NAME", "compare_type": "EQUAL_TO", "value": "shop.example.org"}

resource = Resource("octavia", listed_at=PATH, extra_requests=(1, 1))


@resource.parent
def listener_with_policies(parents):
    return parents.project.listener(parents.load_balancer, "l7", "HTTP", 7000)


def new_policy(project, listener, name, rules=(), **fields):
    policy = project.api.create(
        PATH, "l7policy", name=name, listener_id=listener["id"], **{"action": "REJECT", **fields}
    )
    for rule in rules:
        project.api.create(f"{PATH}/{policy['id']}/rules", "rule", **rule)
    project.api.settled(f"octavia/loadbalancers/{listener['loadbalancers'][0]['id']}")
    return policy


@resource.case
def case(parents):
    change = {"action": "REDIRECT_TO_URL", "redirect_url": "https://example.org/"}
    listener = ByName(parents.listener_with_policies)
    return named(PATH, {"action": "REJECT", "rules": [API]}, change, {"action": "REJECT"}, listener=listener)


@resource.export_sample
def export_sample(parents):
    new_policy(parents.project, parents.listener_with_policies, "z-first", [API | {"invert": True}])
    to_the_pool = {"action": "REDIRECT_TO_POOL", "redirect_pool_id": parents.pool["id"]}
    new_policy(parents.project, parents.listener_with_policies, "a-second", **to_the_pool)

    def check(tasks):
        assert [(options["name"], options["position"], options.get("rules")) for options in tasks] == [
            ("z-first", 1, [API | {"invert": True}]),
            ("a-second", 2, None),
        ]

    return check


@resource.story
def actions(parents):
    pool = parents.project.pool(parents.load_balancer, "twin")
    parents.project.pool(parents.other_load_balancer, "twin")
    parents.project.listener(parents.other_load_balancer, "l7")
    nothing = dict.fromkeys(("redirect_url", "redirect_prefix", "redirect_pool_id", "redirect_http_code"))
    first = {"redirect_url": "https://a.example/", "redirect_http_code": 301, "description": "a", "tags": ["a"]}
    prefix = {"redirect_prefix": "https://b.example"}
    steps = [
        Step(first | {"admin_state_up": False}, "create", first | {"action": "REDIRECT_TO_URL"}),
        Step(prefix, "update", nothing | prefix | {"action": "REDIRECT_PREFIX", "redirect_http_code": 301}),
        Step({"action": "reject", **prefix}, "refused: redirect_prefix applies only where action is REDIRECT_PREFIX"),
        Step({"action": "redirect_to_pool"}, "refused: A REDIRECT_TO_POOL policy needs redirect_pool"),
        Step({"redirect_pool": "twin"}, "update", nothing | {"redirect_pool_id": pool["id"]}),
    ]
    identity = {"name": "actions", "listener": parents.listener_with_policies["name"]}
    return Story(PATH, identity | {"load_balancer": parents.load_balancer["id"]}, steps)


@resource.story
def rules_and_position(parents):
    project = parents.project
    listener = project.listener(project.load_balancer(parents.subnet, "rules"), "rules")
    new_policy(project, listener, "other")
    header = {"type": "HEADER", "compare_type": "REGEX", "key": "X-A", "value": "^a", "invert": True}

    def read(api):
        for policy in api.list(PATH, name="rules"):
            return policy | {"rules": sorted(api.list(f"{PATH}/{policy['id']}/rules"), key=itemgetter("type"))}
        return None

    def are(*expected):
        def agree(found):
            return len(found) == len(expected) and all(
                e.items() <= f.items() for e, f in zip(expected, found, strict=True)
            )

        return {"rules": agree}

    steps = [
        Step({"action": "REJECT", "position": 9}, "refused: position 9 is beyond the listener's last one, 2"),
        Step(
            {"action": "REJECT", "position": 2, "rules": [API, header, API]},
            "create",
            are(header, API) | {"position": 2},
        ),
        Step({"rules": [API | {"key": "a"}]}, "refused: A PATH rule takes no key"),
        Step(
            {"position": 1, "rules": [header | {"invert": None}, API | {"type": "path"}]},
            "update",
            are(header | {"invert": False}, API) | {"position": 1},
        ),
        Step({"position": 3}, "update", {"position": 2}, warns="with no gaps"),
        Step({"rules": []}, "update", are()),
    ]
    return Story(read, {"name": "rules", "listener": "rules"}, steps)


@resource.sample
def sample(parents):
    project, listener = parents.project, parents.listener_with_policies
    options = {"action": "REDIRECT_TO_URL", "redirect_url": "https://example.org/", "redirect_http_code": 301}
    options |= {"description": "Text", "tags": ["a"], "position": 1, "rules": [API]}
    others = {
        "name": new_policy(project, listener, unique())["name"],
        "listener": project.listener(parents.load_balancer, unique(), "HTTP", 7001)["name"],
        "load_balancer": parents.other_load_balancer["name"],
    }
    return Sample(PATH, {"name": unique(), "listener": ByName(listener)}, options, others)
