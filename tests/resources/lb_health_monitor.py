from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

MONITORS = "octavia/healthmonitors"
TIMING = {"delay": 5, "health_monitor_timeout": 3, "max_retries": 3}

resource = Resource("octavia", listed_at=MONITORS, core=True)


@resource.case
def case(parents):
    create = {"delay": 5, "health_monitor_timeout": 3, "max_retries": 3}
    created = {
        "type": "HTTP",
        "delay": 5,
        "timeout": 3,
        "pools": [{"id": parents.pool["id"]}],
        "provisioning_status": "ACTIVE",
    }
    return named("octavia/healthmonitors", create, {"delay": 9, "url_path": "/up"}, created, pool=ByName(parents.pool))


@resource.export_sample
def export_sample(parents):
    octavia = parents.sdk.load_balancer
    octavia.create_health_monitor(pool_id=parents.pool["id"], type="HTTP", delay=5, timeout=3, max_retries=3)
    octavia.wait_for_load_balancer(parents.load_balancer["id"], interval=0.2)

    def check(tasks):
        assert tasks == [{"pool": "parent", "type": "HTTP", **TIMING}]

    return check


@resource.story
def monitor_options(parents):
    parents.project.pool(parents.load_balancer, "watched")
    first = {
        "name": "a",
        "type": "https",
        "delay": "5",
        "resp_timeout": 3,
        "max_retries": 3,
        "max_retries_down": 2,
        "url_path": "/a",
    }
    first |= {
        "http_method": "head",
        "http_version": 1.1,
        "domain_name": "A.example",
        "expected_codes": 200,
        "admin_state_up": False,
        "tags": ["a", "a"],
    }
    shown = {
        "type": "HTTPS",
        "timeout": 3,
        "max_retries_down": 2,
        "http_method": "HEAD",
        "http_version": 1.1,
        "domain_name": "a.example",
    }
    second = {
        "name": "b",
        "delay": 6,
        "max_retries": 4,
        "max_retries_down": 5,
        "url_path": "/b",
        "http_method": "POST",
        "tags": ["b"],
    }

    def drift(path):
        parents.project.api.call("PUT", path, {"healthmonitor": {"delay": 60}})

    steps = [
        Step(
            {"delay": 5, "timeout": 30, "max_retries": 3},
            "refused: give health_monitor_timeout. The option timeout is how long the task waits",
        ),
        Step(
            first,
            "create",
            shown | {"expected_codes": "200", "admin_state_up": False, "tags": ["a"]},
            {"http_version": 1.1},
        ),
        Step(
            second
            | {
                "health_monitor_timeout": 4,
                "expected_codes": "204, 200",
                "is_admin_state_up": True,
                "http_version": "1.0",
                "domain_name": "none",
            },
            "update",
            second
            | {
                "timeout": 4,
                "expected_codes": "200,204",
                "admin_state_up": True,
                "http_version": 1.0,
                "domain_name": None,
            },
        ),
        Step({"delay": 6, "expected_codes": [200, 204]}, "update", {"delay": 6}, before=drift),
        Step({"name": "other", "state": "absent"}, "none", {"name": "b"}, warns="another name"),
        Step({"type": "TCP"}, 'refused: type from "HTTPS" to "TCP"'),
    ]
    return Story(MONITORS, {"pool": "watched", "load_balancer": "parent"}, steps)


@resource.story
def monitor_types(parents):
    parents.project.pool(parents.project.load_balancer(parents.subnet, "types"), "typed")
    replace = {"allow_replace": True}
    steps = [
        Step(TIMING, "create", {"type": "HTTP", "url_path": "/"}),
        Step(replace | {"type": "TCP", "url_path": "/"}, "refused: url_path applies only where type is HTTP or HTTPS"),
        Step(replace | {"type": "udp-connect"}, "refused: cannot watch a HTTP pool"),
        Step(replace | {"type": "TCP"}, "replace", {"type": "TCP", "delay": 5, "url_path": None}),
        Step(replace | {"type": "ping"}, "replace", {"type": "PING"}),
        Step(replace | {"type": "tls_hello"}, "replace", {"type": "TLS-HELLO"}),
    ]
    return Story(MONITORS, {"pool_id": "typed"}, steps)


@resource.story
def monitor_of_a_udp_pool(parents):
    pool = parents.project.pool(parents.load_balancer, "udp", "UDP")
    fields = {"pool_id": pool["id"], "type": "UDP-CONNECT", "delay": 5, "timeout": 3, "max_retries": 3}
    made = parents.project.api.create(MONITORS, "healthmonitor", name="foreign", **fields)
    steps = [
        Step(TIMING | {"name": "foreign", "type": "UDP-CONNECT"}, "none"),
        Step({"id": made["id"], "name": "ours"}, "update", {"name": "ours"}),
        Step({"pool": pool["id"], "type": "SCTP", "allow_replace": True}, "replace", {"type": "SCTP", "name": "ours"}),
        Step(
            {"pool": "udp", "state": "absent"},
            "none",
            before=lambda _path: parents.project.api.delete(f"octavia/pools/{pool['id']}"),
        ),
    ]
    return Story(MONITORS, {}, steps, id=made["id"])


@resource.story
def monitor_of_one_of_two_namesakes(parents):
    watched = {"pools": [{"id": parents.pool_with_a_namesake["id"]}]}
    steps = [Step({}, "refused: ^2 "), Step({"load_balancer": "other"}, "create", watched)]
    return Story(MONITORS, {"pool": "twin", **TIMING}, steps)


def _made(parents, **fields):
    pool = parents.project.pool(parents.load_balancer, unique())
    fields = {"pool_id": pool["id"], "type": "HTTP", "delay": 7, "timeout": 4, "max_retries": 2, **fields}
    made = parents.project.api.create(MONITORS, "healthmonitor", name=unique(), **fields)
    parents.project.api.settled(f"octavia/loadbalancers/{parents.load_balancer['id']}")
    return made, pool


@resource.sample
def sample(parents):
    other, others_pool = _made(parents)
    pool = parents.project.pool(parents.load_balancer, unique())
    identity = {"name": unique(), "pool": ByName(pool), "load_balancer": ByName(parents.load_balancer)}
    options = TIMING | {
        "type": "HTTPS",
        "max_retries_down": 2,
        "url_path": "/a",
        "http_method": "HEAD",
        "http_version": "1.1",
    }
    options |= {"domain_name": "a.example", "expected_codes": "200,204", "is_admin_state_up": False, "tags": ["a"]}
    others = {"name": other["name"], "pool": others_pool["name"], "load_balancer": parents.other_load_balancer["name"]}
    spellings = {"expected_codes": ["204, 200"], "domain_name": ["a.example."], "http_version": [1.1]}
    return Sample(
        MONITORS, identity, options, others, spellings=spellings, result_keys={"health_monitor_timeout": "timeout"}
    )


@resource.replacement
def every_option(parents):
    made, pool = _made(
        parents,
        max_retries_down=5,
        url_path="/a",
        http_method="HEAD",
        http_version=1.1,
        domain_name="a.example",
        expected_codes="200-204",
        admin_state_up=False,
        tags=["a"],
    )
    return Replacement(MONITORS, made["id"], {"pool": pool["id"], "type": "HTTPS"}, {"type": "HTTPS"})
