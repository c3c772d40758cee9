"""The options of Octavia's modules, each set, changed or refused, and read back."""

from support.stories import Step, Story, each, story_tests, unordered

MONITORS, BALANCERS = "octavia/healthmonitors", "octavia/loadbalancers"
TIMING = {"delay": 5, "health_monitor_timeout": 3, "max_retries": 3}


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
                "domain_name": "",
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
    return Story("lb_health_monitor", MONITORS, {"pool": "watched", "load_balancer": "parent"}, steps)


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
    return Story("lb_health_monitor", MONITORS, {"pool_id": "typed"}, steps)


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
    return Story("lb_health_monitor", MONITORS, {}, steps, id=made["id"])


def balancer_options(parents):
    first = {
        "vip_network": "parent",
        "vip_subnet": "parent",
        "vip_address": "192.0.2.251",
        "provider": "Amphora",
        "is_admin_state_up": False,
        "description": "kept",
    }
    parents.project.subnet(parents.project.network("far"), "far", "10.5.0.0/24")
    steps = [
        Step(
            first,
            "create",
            {"vip_address": "192.0.2.251", "vip_subnet_id": parents.subnet["id"], "admin_state_up": False},
        ),
        Step({"vip_subnet": "far"}, 'refused: vip_subnet from "parent" to "far"'),
        Step({"flavor": "large", "allow_replace": True}, 'refused: No load balancer flavor "large"'),
        Step({"availability_zone": "far", "allow_replace": True}, 'refused: no availability_zone "far"'),
        Step(
            {"vip_subnet": "far", "allow_replace": True},
            "replace",
            {"vip_address": lambda address: address.startswith("10.5."), "description": "kept"},
        ),
    ]
    return Story("loadbalancer", BALANCERS, {"name": "options"}, steps)


def balancer_with_a_floating_ip(parents):
    project = parents.project
    subnet = project.subnet(project.network("routed"), "routed", "10.6.0.0/24")
    project.router(subnet)
    port = project.port(subnet["network_id"], "vip")
    (public,) = project.api.list("neutron/networks", name="public")
    reserved = project.api.create("neutron/floatingips", "floatingip", floating_network_id=public["id"])
    states = []

    def note(_path):
        states.append({ip["id"] == reserved["id"]: ip["port_id"] for ip in project.api.list("neutron/floatingips")})

    expected = [{True: None, False: port["id"]}, {True: None, False: port["id"]}, {True: port["id"]}, {True: None}, {}]
    steps = [
        Step({"vip_port": "vip", "floating_ip_network": "public"}, "create", {"vip_port_id": port["id"]}),
        Step({"description": "the floating IP stays"}, "update", before=note),
        Step(
            {
                "assign_floating_ip": True,
                "floating_ip_address": reserved["floating_ip_address"],
                "delete_floating_ip": True,
            },
            "update",
            before=note,
        ),
        Step({"auto_public_ip": False}, "update", before=note),
        Step({"public_ip_address": reserved["floating_ip_address"]}, "update", before=note),
        Step({"state": "absent", "delete_public_ip": True}, "delete"),
        Step({"vip_port": "vip"}, "create", {"id": lambda _id: states == expected}, before=note),
    ]
    return Story("loadbalancer", BALANCERS, {"name": "floating"}, steps)


def balancer_with_parts(parents):
    made = parents.project.load_balancer(parents.subnet, "whole")
    parents.project.listener(made, "part")
    steps = [
        Step({"vip_address": "192.0.2.250", "allow_replace": True}, 'refused: because it has listener "part"'),
        Step({"state": "absent", "cascade": False}, 'refused: in use by listener "part"'),
        Step({"state": "absent"}, "delete"),
    ]
    return Story("loadbalancer", BALANCERS, {"name": "whole"}, steps, id=made["id"])


def listener_options(parents):
    first = {
        "protocol_port": 81,
        "description": "a",
        "connection_limit": 5,
        "timeout_client_data": 1,
        "timeout_member_connect": 2,
        "timeout_member_data": 3,
        "tags": ["a"],
    }
    second = {
        "connection_limit": -1,
        "timeout_client_data": 4,
        "timeout_member_connect": 5,
        "timeout_member_data": 6,
        "insert_headers": {},
    }
    steps = [
        Step(
            first
            | {
                "allowed_cidrs": ["10.0.0.5/8", "192.0.2.1"],
                "insert_headers": {"X-Forwarded-For": True},
                "admin_state_up": False,
            },
            "create",
            first
            | {
                "protocol": "HTTP",
                "allowed_cidrs": unordered("10.0.0.0/8", "192.0.2.1/32"),
                "insert_headers": {"X-Forwarded-For": "true"},
            },
        ),
        Step(
            second | {"allowed_cidrs": [], "sni_container_refs": [], "default_tls_container_ref": ""},
            "update",
            second | {"allowed_cidrs": None},
        ),
        Step({"protocol": "terminated_https", "allow_replace": True}, "refused: needs default_tls_container_ref"),
        Step(
            {"protocol": "tcp", "protocol_port": 82, "allow_replace": True},
            "replace",
            {"protocol": "TCP", "protocol_port": 82, "timeout_client_data": 4},
        ),
    ]
    return Story(
        "lb_listener", "octavia/listeners", {"name": "options", "loadbalancer": parents.load_balancer["id"]}, steps
    )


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
    return Story("lb_pool", "octavia/pools", {"name": "options", "listener": "front"}, steps)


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
        Step({"name": "web", "monitor_address": ""}, "update", {"monitor_address": None}),
        Step(
            {"name": "web", "address": "192.0.2.8", "subnet_id": "parent", "allow_replace": True},
            "replace",
            {"subnet_id": parents.subnet["id"], "weight": 0, "monitor_port": 81},
        ),
    ]
    return Story("lb_member", path, {"pool": "parent", "load_balancer": "parent"}, steps, id=made["id"])


told, test_story = story_tests([
    monitor_options, monitor_types, monitor_of_a_udp_pool, balancer_options, balancer_with_a_floating_ip,
    balancer_with_parts, listener_options, pool_options, member_options,
])  # fmt: skip
