from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

# Its result holds its pool, as in openstack.cloud, so the pool is read however it is given.
resource = Resource("octavia", extra_requests=(0, 1))


@resource.case
def case(parents):
    path = f"octavia/pools/{parents.pool['id']}/members"
    return named(
        path, {"address": "192.0.2.20", "protocol_port": 80}, {"weight": 5, "backup": True}, pool=ByName(parents.pool)
    )


@resource.export_sample
def export_sample(parents):
    parents.sdk.load_balancer.create_member(parents.pool["id"], address="192.0.2.9", protocol_port=80)
    parents.sdk.load_balancer.wait_for_load_balancer(parents.load_balancer["id"], interval=0.2)


@resource.story
def member_options(parents):
    path = f"octavia/pools/{parents.pool['id']}/members"
    made = parents.project.api.create(path, "member", address="2001:DB8:0::1", protocol_port=80)
    probe = {"monitor_address": "192.0.2.9", "monitor_port": 81, "weight": 0, "tags": ["a"]}
    steps = [
        Step(
            {"name": "web", "address": "2001:db8::1", "protocol_port": "80", "admin_state_up": False} | probe,
            "update",
            probe | {"name": "web"},
        ),
        Step({"name": "other", "address": "2001:db8::1", "protocol_port": 80}, 'refused: member "web" .* already has'),
        Step({"name": "web", "monitor_address": "none"}, "update", {"monitor_address": None}),
        Step(
            {"name": "web", "address": "192.0.2.8", "subnet_id": "parent", "allow_replace": True},
            "replace",
            {"subnet_id": parents.subnet["id"], "weight": 0, "monitor_port": 81},
        ),
    ]
    return Story(path, {"pool": "parent", "load_balancer": "parent"}, steps, id=made["id"])


@resource.story
def member_of_one_of_two_namesakes(parents):
    path = f"octavia/pools/{parents.pool_with_a_namesake['id']}/members"
    steps = [Step({}, "refused: ^2 "), Step({"load_balancer": "other"}, "create", {"address": "192.0.2.7"})]
    return Story(path, {"pool": "twin", "address": "192.0.2.7", "protocol_port": 80}, steps)


def _made(parents, pool, **fields):
    made = parents.project.api.create(f"octavia/pools/{pool['id']}/members", "member", name=unique(), **fields)
    parents.project.api.settled(f"octavia/loadbalancers/{parents.load_balancer['id']}")
    return made


@resource.sample
def sample(parents):
    pool = parents.project.pool(parents.load_balancer, unique())
    other = _made(parents, pool, address="2001:db8::b", protocol_port=81)
    identity = {"name": unique(), "pool": ByName(pool), "load_balancer": ByName(parents.load_balancer)}
    options = {
        "address": "2001:db8::a",
        "protocol_port": 80,
        "subnet": ByName(parents.subnet),
        "weight": 5,
        "backup": True,
    }
    options |= {"monitor_address": "2001:db8::c", "monitor_port": 82, "is_admin_state_up": False, "tags": ["a"]}
    others = {key: other[key] for key in ("name", "address", "protocol_port")}
    others |= {"pool": parents.pool["name"], "load_balancer": parents.other_load_balancer["name"]}
    return Sample(f"octavia/pools/{pool['id']}/members", identity, options, others)


@resource.replacement
def every_option(parents):
    made = _made(
        parents,
        parents.pool,
        address="192.0.2.30",
        protocol_port=80,
        subnet_id=parents.subnet["id"],
        weight=0,
        backup=True,
        monitor_address="192.0.2.31",
        monitor_port=82,
        admin_state_up=False,
        tags=["a"],
    )
    change = {"protocol_port": 81}
    return Replacement(
        f"octavia/pools/{parents.pool['id']}/members",
        made["id"],
        {"name": made["name"], "pool": "parent", **change},
        change,
    )
