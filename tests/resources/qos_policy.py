from operator import itemgetter

from support.contract import Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

PATH = "neutron/qos/policies"
resource = Resource("neutron", listed_at=PATH, admin=True, in_project=True)


def limit(kbps, **more):
    return {"type": "bandwidth_limit", "max_kbps": kbps, **more}


def minimum(kbps):
    return {"type": "minimum_bandwidth", "min_kbps": kbps}


def new_policy(parents, **fields):
    """It belongs to the project."""
    project = parents.project
    return project.sandbox.admin.create(PATH, "policy", name=unique(), project_id=project.id, **fields)


@resource.case
def case(parents):
    identity, change = {"name": unique()}, {"description": "new", "tags": ["a"]}
    create = {"description": "old", "rules": [limit(1000)]}
    return Case(identity, create, change, {"description": "old"}, change, f"{PATH}?name={identity['name']}", {})


@resource.export_sample
def export_sample(parents):
    policy, rule = new_policy(parents), {"bandwidth_limit_rule": {"max_kbps": 5}}
    parents.project.sandbox.admin.call("POST", f"{PATH}/{policy['id']}/bandwidth_limit_rules", rule)

    def check(tasks):
        assert {"name": policy["name"], "rules": [limit(5, direction="egress", max_burst_kbps=0)]} in tasks

    return check


@resource.story
def its_rules(parents):
    def are(*expected):
        def agree(rules):
            found = sorted(rules, key=lambda rule: (rule["type"], rule.get("direction")))
            return len(found) == len(expected) and all(
                e.items() <= f.items() for e, f in zip(expected, found, strict=True)
            )

        return {"rules": agree}

    others = [
        {"type": "dscp_marking", "dscp_mark": 26},
        {"type": "minimum_packet_rate", "min_kpps": 1, "direction": "any"},
        {"type": "packet_rate_limit", "max_kpps": 9, "max_burst_kpps": 2, "direction": "ingress"},
    ]
    every = sorted(
        [limit(200, max_burst_kbps=20), limit(5, direction="ingress"), minimum(100), *others], key=itemgetter("type")
    )
    steps = [
        Step({"rules": every, "is_default": True}, "create", are(*every) | {"is_default": True}),
        Step({"rules": [minimum(300), limit(400)]}, "update", are(limit(400, max_burst_kbps=20), minimum(300))),
        Step(
            {"rules": [limit(20), minimum(10)], "shared": True},
            "update",
            are(limit(20), minimum(10)) | {"shared": True},
        ),
        Step({"rules": [limit(5), minimum(10)]}, "refused: min_kbps for egress is above its max_kbps"),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": unique()}, steps)


@resource.sample
def sample(parents):
    name = unique()
    options = {"description": "Text", "tags": ["a"], "rules": [limit(1000, direction="ingress", max_burst_kbps=5)]}
    return Sample(f"{PATH}?name={name}", {"name": name}, options, {"name": new_policy(parents)["name"]})
