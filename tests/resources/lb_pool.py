from operator import itemgetter

from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, each

from .lb_listener import AUTHORITY, REVOCATIONS

CHECKED = {"ca_tls_container_ref": AUTHORITY, "crl_container_ref": REVOCATIONS}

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


@resource.story
def tls_to_members(parents):
    first = {"tls_enabled": True, "tls_container_ref": "http://127.0.0.1/v1/secrets/certificate"}
    first |= {"tls_versions": ["TLSv1.3"], "tls_ciphers": "TLS_AES_256_GCM_SHA384", "alpn_protocols": ["http/1.1"]}
    second = {"tls_versions": ["TLSv1.2"], "tls_ciphers": "AES256-SHA256:AES128-SHA256", "alpn_protocols": ["h2"]}
    steps = [
        Step(first | CHECKED, "create", first | CHECKED),
        Step({"ca_tls_container_ref": "none"}, "refused: crl_container_ref needs ca_tls_container_ref"),
        Step(dict.fromkeys(CHECKED, ""), "refused: ca_tls_container_ref is empty"),
        Step(dict.fromkeys(CHECKED, "none"), "update", dict.fromkeys(CHECKED)),
        Step(second | {"tls_ciphers": "AES256-SHA256, AES128-SHA256"}, "update", second),
        Step(
            {"tls_enabled": False, "tls_container_ref": "none"},
            "update",
            {"tls_enabled": False, "tls_container_ref": None},
        ),
    ]
    return Story("octavia/pools", {"name": "tls", "load_balancer": parents.load_balancer["id"]}, steps)


@resource.story
def the_exact_set_of_members(parents):
    balancer = parents.project.load_balancer(parents.subnet, "members")
    six, one, two = ({"address": address, "protocol_port": 80} for address in ("2001:db8::a", "192.0.2.1", "192.0.2.2"))
    settings = {"name": "six", "weight": 5, "backup": True, "monitor_address": "192.0.2.9", "monitor_port": 81}
    settings |= {"admin_state_up": False, "subnet_id": parents.subnet["id"]}

    def read(api):
        pools = api.list("octavia/pools", loadbalancer_id=balancer["id"])
        return pools and {
            "members": sorted(api.list(f"octavia/pools/{pools[0]['id']}/members"), key=itemgetter("address"))
        }

    def are(*expected):
        return {
            "members": lambda found: (
                len(found) == len(expected)
                and all(e.items() <= f.items() for e, f in zip(expected, found, strict=True))
            )
        }

    steps = [
        Step({"members": [six | settings, one, one]}, "create", are(one, six | settings)),
        Step(
            {"members": [two, six | {"address": "2001:DB8:0::A", "weight": 0}]},
            "update",
            are(two, six | settings | {"weight": 0}),
        ),
        Step({"members": [two | {"subnet": "parent"}]}, "refused: cannot change its subnet in place", are(two, six)),
        Step({"members": [two, two | {"weight": 2}]}, "refused: lists 192.0.2.2 port 80 twice"),
        Step({"members": []}, "update", are()),
    ]
    return Story(read, {"name": "exact", "load_balancer": "members"}, steps)


@resource.sample
def sample(parents):
    project, balancer = parents.project, parents.load_balancer
    listener, others_listener = (project.listener(balancer, unique(), "HTTP", port) for port in (1010, 1011))
    other = project.pool(balancer, unique(), listener_id=others_listener["id"])
    options = {
        "listener": ByName(listener),
        "protocol": "PROXY",
        "lb_algorithm": "SOURCE_IP",
        "description": "Text",
        "tags": ["a"],
    }
    options |= {"session_persistence": {"type": "APP_COOKIE", "cookie_name": "id"}, "is_admin_state_up": False}
    options |= {"tls_enabled": True, "tls_versions": ["TLSv1.3"]}
    options |= {"members": [{"address": "2001:db8::a", "protocol_port": 80, "name": "one", "weight": 2}]}
    others = {
        "name": other["name"],
        "listener": others_listener["name"],
        "load_balancer": parents.other_load_balancer["name"],
    }
    return Sample(
        "octavia/pools",
        {"name": unique(), "load_balancer": ByName(balancer)},
        options,
        others,
        result_keys={"members": None},
    )


def _replacement(parents, may_refuse=False, **fields):
    made, change = parents.project.pool(parents.load_balancer, unique(), **fields), {"protocol": "PROXY"}
    return Replacement(
        "octavia/pools",
        made["id"],
        {"name": made["name"], **change},
        change,
        ordered=["alpn_protocols"],
        may_refuse=may_refuse,
    )


@resource.replacement
def every_option(parents):
    listener = parents.project.listener(parents.load_balancer, unique(), "HTTP", 2100)
    return _replacement(
        parents,
        listener_id=listener["id"],
        description="kept",
        admin_state_up=False,
        lb_algorithm="SOURCE_IP",
        tags=["a"],
        session_persistence={"type": "APP_COOKIE", "cookie_name": "id"},
    )


@resource.replacement
def tls_to_its_members(parents):
    return _replacement(
        parents,
        tls_enabled=True,
        tls_versions=["TLSv1.3"],
        tls_ciphers="TLS_AES_256_GCM_SHA384",
        alpn_protocols=["http/1.1"],
        tls_container_ref="http://127.0.0.1/v1/secrets/certificate",
        **CHECKED,
    )


@resource.replacement
def default_of_two_listeners(parents):
    trial, project = _replacement(parents, may_refuse=True), parents.project
    for port in (2110, 2111):
        listener = project.listener(parents.load_balancer, unique(), "HTTP", port)
        project.api.call("PUT", f"octavia/listeners/{listener['id']}", {"listener": {"default_pool_id": trial.id}})
        project.api.settled(f"octavia/loadbalancers/{parents.load_balancer['id']}")
    return trial


@resource.replacement
def target_of_an_l7_policy(parents):
    trial, project = _replacement(parents, may_refuse=True), parents.project
    listener = project.listener(parents.load_balancer, unique(), "HTTP", 2120)
    policy = project.api.create(
        "octavia/l7policies",
        "l7policy",
        listener_id=listener["id"],
        action="REDIRECT_TO_POOL",
        redirect_pool_id=trial.id,
    )
    project.api.settled(f"octavia/loadbalancers/{parents.load_balancer['id']}")
    trial.more = lambda _id: {
        "policy's pool": project.api.get(f"octavia/l7policies/{policy['id']}").get("redirect_pool_id")
    }
    return trial
