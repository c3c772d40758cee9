"""A listener of an Octavia load balancer."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, TextDictionary, Texts
from ..._schema.fields import Description, Flag, Integer, Name, OnlyIf, Setting, Text, updates
from ..._schema.options import Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._services import octavia
from ..._services.kind import Obj
from ..common import OCTAVIA_OUTPUTS, admin_state, octavia_tags
from . import tls
from .certificates import Certificates, with_names
from .lb_pool import with_served
from .parents import their_balancer

_PROTOCOLS = spellings.OneOf("HTTP", "HTTPS", "TCP", "TERMINATED_HTTPS", "UDP", "SCTP", "PROMETHEUS")
_WITH_TLS = ("TERMINATED_HTTPS", "PROMETHEUS")


def _transport(protocol: str) -> str:
    return protocol if protocol in ("UDP", "SCTP") else "TCP"


def _ends_tls(params: Params) -> bool:
    return spellings.comparable(_PROTOCOLS, params.get("protocol")) in _WITH_TLS


def _unless_the_pool_states_it(listener: Listener, values: Values, obj: Obj) -> Values:
    """A pool's task names only the first of its listeners."""
    pool_id = values.get(listener.default_pool)
    pool = pool_id and listener.lookup.by_id(octavia.POOL, pool_id)
    if pool and with_served(listener.lookup, pool)["listener_id"] != obj["id"]:
        return values
    return {field: value for field, value in values.items() if field is not listener.default_pool}


class Listener(Resource):
    """Manage a listener of an Octavia load balancer

    The task waits for the load balancer before and after each write.

    O(load_balancer), O(protocol) and O(protocol_port) together find a listener that has no name.
    """

    kind = octavia.LISTENER
    result_keys = ("listener", "rbac_listener")  # openstack.cloud uses the second for a listener that existed before
    info = Info("listeners")
    export = Export(tidy=lambda listener, values, obj: with_names(_unless_the_pool_states_it(listener, values, obj)))

    name = Name()
    load_balancer = their_balancer(required_to_create=True)
    description = Description()
    protocol = Text("The protocol.", _PROTOCOLS, default="HTTP", immutable=True, identifies=True)
    protocol_port = Integer(
        "The port to listen on.", minimum=1, maximum=65535, required_to_create=True, immutable=True, identifies=True
    )
    is_admin_state_up = admin_state()
    connection_limit = Integer("The most connections at a time. V(-1) means no limit.", minimum=-1)
    allowed_cidrs = Texts(
        "The exact set of networks that may connect. V([]) allows all.",
        spellings.network,
        requires="2.12",
        on_empty=Empty.REFUSED,
    )
    insert_headers = TextDictionary(
        "The exact set of headers to add, such as C(X-Forwarded-For) with the value V(true)."
    )
    default_tls_container_ref = tls.certificate("its certificate")
    sni_container_refs = Certificates("The names, ids or URLs of further certificates, for SNI.", str.strip)
    timeout_client_data = Integer("Milliseconds that a client may stay silent.", requires="2.1")
    timeout_member_connect = Integer("Milliseconds to connect to a member.", requires="2.1")
    timeout_member_data = Integer("Milliseconds that a member may stay silent.", requires="2.1")
    default_pool = Reference(
        "The name or id of the pool that gets its traffic. Several listeners may share one.",
        octavia.POOL,
        aliases=["default_pool_id"],
        within=load_balancer,
        after_creation=True,
    )
    _if_tls = OnlyIf(protocol, _WITH_TLS)
    tls_versions = tls.versions(only_if=_if_tls, requires="2.17")
    tls_ciphers = tls.ciphers(only_if=_if_tls, requires="2.15")
    alpn_protocols = tls.alpn(only_if=_if_tls, requires="2.20")
    client_authentication = Text(
        "Whether clients must show a certificate. All but V(NONE) need O(client_ca_tls_container_ref).",
        spellings.OneOf("NONE", "OPTIONAL", "MANDATORY"),
        on_empty=Empty.REFUSED,
        requires="2.8",
    )
    client_ca_tls_container_ref = tls.check(
        "the authority that clients' certificates must come from", _ends_tls, only_if=_if_tls
    )
    client_crl_container_ref = tls.revocation_list(client_ca_tls_container_ref, only_if=_if_tls)
    _if_https = OnlyIf(protocol, ["TERMINATED_HTTPS"])
    hsts_max_age = Integer(
        "Send an HSTS header, which tells browsers to use only HTTPS for this many seconds.",
        only_if=_if_https,
        requires="2.27",
    )
    hsts_include_subdomains = Flag(
        "Whether the HSTS header covers subdomains.",
        aliases=["is_hsts_include_subdomains"],
        only_if=_if_https,
        requires="2.27",
    )
    hsts_preload = Flag(
        "Whether the HSTS header asks for preloading.", aliases=["is_hsts_preload"], only_if=_if_https, requires="2.27"
    )
    tags = octavia_tags()
    value_specs = ExtraFields()

    timeout_tcp_inspect = Setting()

    found_by = ((name,), (load_balancer, protocol, protocol_port))
    outputs = (
        *OCTAVIA_OUTPUTS,
        *common_outputs("description protocol operating_status"),
        Output("allowed_cidrs", list, "The networks that may connect."),
        Output("alpn_protocols", list, "Its ALPN protocols."),
        Output("client_authentication", str, "Whether clients must show a certificate."),
        Output("client_ca_tls_container_ref", str, "The authority that clients' certificates must come from."),
        Output("client_crl_container_ref", str, "The revocation list for clients' certificates."),
        Output("connection_limit", int, "The most connections at a time."),
        Output("default_pool", dict, "Its default pool, if Octavia shows it whole."),
        Output("default_pool_id", str, "Its default pool."),
        Output("default_tls_container_ref", str, "Its certificate."),
        Output("hsts_max_age", int, "The age in its HSTS header."),
        Output("insert_headers", dict, "The headers that it adds."),
        Output(
            "is_hsts_include_subdomains",
            bool,
            "Whether its HSTS header covers subdomains.",
            wire="hsts_include_subdomains",
        ),
        Output("is_hsts_preload", bool, "Whether its HSTS header asks for preloading.", wire="hsts_preload"),
        Output("l7_policies", list, "Its L7 policies, each with an C(id).", wire="l7policies"),
        Output("load_balancer_id", str, "Its load balancer.", wire="loadbalancer_id"),
        Output("load_balancers", list, "Its load balancer, as a list of one.", wire="loadbalancers"),
        Output("protocol_port", int, "Its port."),
        Output("sni_container_refs", list, "Its certificates for SNI."),
        Output("timeout_client_data", int, "Milliseconds that a client may stay silent."),
        Output("timeout_member_connect", int, "Milliseconds to connect to a member."),
        Output("timeout_member_data", int, "Milliseconds that a member may stay silent."),
        Output("timeout_tcp_inspect", int, "Milliseconds to wait for content to inspect."),
        Output("tls_ciphers", str, "Its TLS ciphers."),
        Output("tls_versions", list, "Its TLS versions."),
    )

    def check(self, plan: Plan) -> None:
        authority, authentication = self.client_ca_tls_container_ref, plan.after(self.client_authentication)
        if authentication not in (None, "NONE") and not plan.after(authority):  # Octavia checks this only of a new one
            raise Failure(f"With client_authentication {authentication}, a listener needs {authority.name}.")
        tls.check_authority(plan, authority, self.client_crl_container_ref)
        for flag in (self.hsts_include_subdomains, self.hsts_preload):
            if plan.values.get(flag) and plan.after(self.hsts_max_age) is None:
                raise Failure(f"The option {flag.name} needs hsts_max_age.")
        if (pool_id := plan.values.get(self.default_pool)) and (pool := self.lookup.by_id(octavia.POOL, pool_id)):
            if pool["loadbalancer_id"] != plan.after(self.load_balancer):
                raise Failure(f"The {octavia.POOL.describe(pool)} belongs to another load balancer.")
            octavia.refuse_unfit_protocol(pool["protocol"], plan.after(self.protocol))
        if plan.live:
            return
        values = plan.values
        protocol, port = values[self.protocol], values[self.protocol_port]
        if protocol == "TERMINATED_HTTPS" and not values.get(self.default_tls_container_ref):
            raise Failure("A TERMINATED_HTTPS listener needs default_tls_container_ref.")
        if protocol not in self._if_tls.values and (
            values.get(self.default_tls_container_ref) or values.get(self.sni_container_refs)
        ):
            raise Failure(
                f"A {protocol} listener takes no certificates: set default_tls_container_ref: none and "
                f"sni_container_refs: []."
            )
        if values.get(self.insert_headers) and protocol not in ("HTTP", "TERMINATED_HTTPS"):
            raise Failure(f"A {protocol} listener takes no headers: set insert_headers: {{}}.")
        for other in self.store.list_all(
            self.kind, {"loadbalancer_id": values[self.load_balancer], "protocol_port": port}
        ):
            if not plan.concerns(other) and _transport(other["protocol"]) == _transport(protocol):
                raise Failure(f"The {self.kind.describe(other)} already has protocol_port {port}.")

    @updates(default_pool)
    def _set_default_pool(self, live: Obj, changes: list[Change]) -> None:
        change = changes[0]
        self.store.update(self.kind, live, {"default_pool_id": change.after})
        for pool_id in (change.before, change.after):
            if pool := pool_id and self.lookup.by_id(octavia.POOL, pool_id):
                ids = [item["id"] for item in pool["listeners"] if item["id"] != live["id"]]
                ids += [live["id"]] if pool_id == change.after else []
                listeners = {"listeners": [{"id": one} for one in ids], "listener_id": next(iter(ids), None)}
                self.store.expect(octavia.POOL, pool, listeners)
