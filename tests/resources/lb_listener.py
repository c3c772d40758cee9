from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, unordered

CERTIFICATE = "http://127.0.0.1/v1/secrets/certificate"  # the sandbox's Octavia takes any, and reads none
# It reads a revocation list for a URL with "crl" in it, and else an authority's certificate.
AUTHORITY, REVOCATIONS = "http://127.0.0.1/v1/secrets/authority", "http://127.0.0.1/v1/secrets/crl"
CLIENTS = {
    "client_authentication": "MANDATORY",
    "client_ca_tls_container_ref": AUTHORITY,
    "client_crl_container_ref": REVOCATIONS,
}
TLS = {"protocol": "TERMINATED_HTTPS", "default_tls_container_ref": CERTIFICATE}

resource = Resource("octavia", listed_at="octavia/listeners", result_keys=("listener", "rbac_listener"))


@resource.case
def case(parents):
    create, change = (
        {"protocol": "TCP", "protocol_port": 22},
        {"connection_limit": 9, "allowed_cidrs": ["192.0.2.0/24"]},
    )
    return named("octavia/listeners", create, change, load_balancer=ByName(parents.load_balancer))


@resource.export_sample
def export_sample(parents):
    octavia, balancer_id = parents.sdk.load_balancer, parents.load_balancer["id"]
    octavia.create_listener(name="http", load_balancer_id=balancer_id, protocol="HTTP", protocol_port=80)
    octavia.wait_for_load_balancer(balancer_id, interval=0.2)


@resource.story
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
            second | {"allowed_cidrs": [], "sni_container_refs": [], "default_tls_container_ref": "none"},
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
    return Story("octavia/listeners", {"name": "options", "loadbalancer": parents.load_balancer["id"]}, steps)


@resource.story
def certificates(parents):
    first = TLS | {"protocol_port": 443, "sni_container_refs": [f"{CERTIFICATE}-2"]}
    second = {"default_tls_container_ref": f"{CERTIFICATE}-3", "sni_container_refs": []}
    strict = {
        "tls_versions": ["TLSv1.3"],
        "tls_ciphers": "TLS_AES_256_GCM_SHA384",
        "alpn_protocols": ["http/1.1", "h2"],
    }
    hsts = {"hsts_max_age": 60, "hsts_include_subdomains": True, "hsts_preload": True}
    relaxed = {"tls_versions": ["tlsv1.3", "TLSv1.2"], "alpn_protocols": ["h2", "http/1.1"], "is_hsts_preload": False}
    steps = [
        Step(
            first | strict | {"value_specs": {"timeout_tcp_inspect": 4}},
            "create",
            first | strict | {"timeout_tcp_inspect": 4},
        ),
        Step({"hsts_preload": True}, "refused: hsts_preload needs hsts_max_age"),
        Step(second | hsts | {"tls_versions": [], "tls_ciphers": ""}, "update", second | hsts | strict),
        Step(
            relaxed,
            "update",
            {
                "tls_versions": unordered("TLSv1.2", "TLSv1.3"),
                "alpn_protocols": ["h2", "http/1.1"],
                "hsts_preload": False,
            },
        ),
    ]
    return Story("octavia/listeners", {"name": "tls", "load_balancer": parents.load_balancer["id"]}, steps)


@resource.story
def client_certificates(parents):
    none = {"client_authentication": "none", "client_ca_tls_container_ref": "none", "client_crl_container_ref": "none"}
    steps = [
        Step(TLS | CLIENTS, "create", CLIENTS),
        Step(none | {"client_authentication": None}, "refused: With client_authentication MANDATORY", CLIENTS),
        Step(none, "update", dict.fromkeys(none) | {"client_authentication": "NONE"}),
    ]
    identity = {"name": "clients", "load_balancer": parents.load_balancer["id"], "protocol_port": 444}
    return Story("octavia/listeners", identity, steps)


@resource.story
def a_pool_that_two_listeners_share(parents):
    project = parents.project
    balancer = project.load_balancer(parents.subnet, "sharing")
    shared = project.pool(balancer, "shared", listener_id=project.listener(balancer, "first")["id"])
    spare = project.pool(balancer, "spare")
    steps = [
        Step({"protocol": "UDP", "default_pool": "shared"}, "refused: A HTTP pool cannot serve a UDP listener"),
        Step({"default_pool": "shared"}, "create", {"default_pool_id": shared["id"]}),
        Step({"default_pool_id": spare["id"]}, "update", {"default_pool_id": spare["id"]}),
        Step({"default_pool": "none"}, "update", {"default_pool_id": None}),
    ]
    return Story("octavia/listeners", {"name": "second", "load_balancer": "sharing", "protocol_port": 8080}, steps)


@resource.sample
def with_tls(parents):
    options = TLS | {"protocol_port": 1002, "tls_versions": ["TLSv1.3"], "tls_ciphers": "TLS_AES_256_GCM_SHA384"}
    options |= {"alpn_protocols": ["h2"], "hsts_max_age": 60, "hsts_preload": True}
    options |= {"default_pool": ByName(parents.project.pool(parents.load_balancer, unique()))}
    return Sample("octavia/listeners", {"name": unique(), "load_balancer": ByName(parents.load_balancer)}, options)


@resource.sample
def sample(parents):
    other = parents.project.listener(parents.load_balancer, unique(), "TCP", 1001)
    options = {
        "protocol": "HTTP",
        "protocol_port": 1000,
        "description": "Text",
        "is_admin_state_up": False,
        "connection_limit": 5,
    }
    options |= {
        "allowed_cidrs": ["10.0.0.0/8"],
        "insert_headers": {"X-Forwarded-For": "true"},
        "tags": ["a"],
        "timeout_client_data": 7,
    }
    others = {key: other[key] for key in ("name", "protocol", "protocol_port")} | {
        "load_balancer": parents.other_load_balancer["name"]
    }
    return Sample(
        "octavia/listeners", {"name": unique(), "load_balancer": ByName(parents.load_balancer)}, options, others
    )


def _replacement(parents, port, may_refuse=False, **fields):
    api, name, balancer_id = parents.project.api, unique(), parents.load_balancer["id"]
    made = api.create(
        "octavia/listeners", "listener", name=name, loadbalancer_id=balancer_id, protocol_port=port, **fields
    )
    api.settled(f"octavia/loadbalancers/{balancer_id}")
    change = {"protocol_port": port + 1}
    return Replacement(
        "octavia/listeners",
        made["id"],
        {"name": name, **change},
        change,
        ordered=["alpn_protocols"],
        may_refuse=may_refuse,
    )


@resource.replacement
def every_option(parents):
    return _replacement(
        parents,
        2000,
        description="kept",
        admin_state_up=False,
        connection_limit=5,
        allowed_cidrs=["10.0.0.0/8"],
        tags=["a"],
        insert_headers={"X-Forwarded-For": "true"},
        timeout_client_data=1,
        timeout_member_connect=2,
        timeout_member_data=3,
        sni_container_refs=[f"{CERTIFICATE}-2"],
        **TLS,
    )


@resource.replacement
def tls_and_inspection(parents):
    return _replacement(
        parents,
        2010,
        tls_versions=["TLSv1.3"],
        tls_ciphers="TLS_AES_256_GCM_SHA384",
        alpn_protocols=["http/1.1"],
        hsts_max_age=60,
        hsts_include_subdomains=True,
        hsts_preload=True,
        timeout_tcp_inspect=4,
        **CLIENTS,
        **TLS,
    )


@resource.replacement
def default_pool(parents):
    pool = parents.project.pool(parents.load_balancer, unique())
    return _replacement(parents, 2020, may_refuse=True, protocol="HTTP", default_pool_id=pool["id"])
