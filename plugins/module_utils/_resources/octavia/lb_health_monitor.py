"""The health monitor of an Octavia pool."""

from __future__ import annotations

import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fields import Integer, Name, OnlyIf, Text
from ..._schema.options import Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import octavia
from ..._services.dns_names import ascii_name
from ..._services.kind import Obj
from ..common import OCTAVIA_OUTPUTS, admin_state, octavia_tags
from .parents import balancer_of_the, their_pool

_TYPES = spellings.OneOf("HTTP", "HTTPS", "PING", "TCP", "TLS-HELLO", "UDP-CONNECT", "SCTP")
_METHODS = spellings.OneOf("GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "OPTIONS", "PATCH", "CONNECT")
_HTTP_TYPES = ("HTTP", "HTTPS")
_HTTP_DEFAULTS = {"url_path": "/", "http_method": "GET", "expected_codes": "200"}


def _status_codes(text: str) -> str:
    codes = "".join(text.split())
    if not re.fullmatch(r"\d{3}(-\d{3}|(,\d{3})*)", codes):
        raise ValueError("is neither a list of status codes, like 200,204, nor one range, like 200-299")
    return ",".join(sorted(set(codes.split(","))))


class _Codes(Text):
    TYPE = {"type": "raw"}

    def is_given(self, params: Params) -> bool:
        return super().is_given(params) and bool(params[self.name])

    def parse(self, typed: Any) -> Any:
        return super().parse(",".join(map(str, typed)) if isinstance(typed, list) else str(typed))


def _path(text: str) -> str:
    if not text.strip().startswith("/"):
        raise ValueError("does not start with /")
    return text.strip()


def _host(text: str) -> str:
    return ascii_name(text).removesuffix(".")


class HealthMonitor(Resource):
    """Manage the health monitor of an Octavia pool

    A pool has at most one monitor, so O(pool) finds it. The task waits for the load balancer before and after each
    write.
    """

    kind = octavia.HEALTH_MONITOR
    result_keys = ("health_monitor",)

    name = Name("The name. Without O(pool), it finds the monitor.")
    load_balancer = balancer_of_the("pool")
    pool = their_pool(within=load_balancer)
    type = Text("The kind of probe.", _TYPES, default="HTTP", immutable=True)
    _if_http = OnlyIf(type, _HTTP_TYPES)
    delay = Integer("Seconds between probes.", required_to_create=True)
    health_monitor_timeout = Integer(
        "Seconds that a probe may take. O(timeout) is something else, namely how long the task may take.",
        wire="timeout",
        aliases=["resp_timeout"],
        required_to_create=True,
        if_missing="The option timeout is how long the task waits, not how long a probe may take.",
    )
    max_retries = Integer("Good probes before a member counts as up.", minimum=1, maximum=10, required_to_create=True)
    max_retries_down = Integer("Failed probes before a member counts as down.", minimum=1, maximum=10)
    url_path = Text("The path to request.", _path, on_empty=Empty.OMITTED, only_if=_if_http)
    http_method = Text("The method.", _METHODS, on_empty=Empty.OMITTED, only_if=_if_http)
    http_version = Text(
        "V(1.0) or V(1.1).",
        spellings.OneOf("1.0", "1.1"),
        cleared=None,
        only_if=_if_http,
        requires="2.10",
    )
    domain_name = Text(
        "The Host header, which needs O(http_version=1.1).",
        _host,
        cleared=None,
        only_if=_if_http,
        requires="2.10",
    )
    expected_codes = _Codes(
        "The status codes that mean healthy, as a list like V(200,204) or one range like V(200-299).",
        _status_codes,
        on_empty=Empty.OMITTED,
        only_if=_if_http,
    )
    is_admin_state_up = admin_state()
    tags = octavia_tags()

    found_by = ((pool,), (name,))
    info = Info("health_monitors", by=[load_balancer])
    outputs = (
        *OCTAVIA_OUTPUTS,
        *common_outputs("type operating_status"),
        Output("delay", int, "Seconds between probes."),
        Output("domain_name", str, "The Host header of a probe."),
        Output("expected_codes", str, "The status codes that mean healthy."),
        Output("http_method", str, "The method of a probe."),
        Output("http_version", float, "The HTTP version of a probe."),
        Output("max_retries", int, "Good probes before a member counts as up."),
        Output("max_retries_down", int, "Failed probes before a member counts as down."),
        Output("pool_id", str, "Its pool."),
        Output("pools", list, "Its pools, each with an C(id)."),
        Output("timeout", int, "Seconds that a probe may take."),
        Output("url_path", str, "The path of a probe."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted.get(cls.load_balancer) and cls.pool not in wanted:
            raise Failure("The option load_balancer only narrows the search for the pool, so give pool too.")
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        return self.store.list_all(self.kind, parents) if parents else super().candidates(parents)

    def check(self, plan: Plan) -> None:
        if plan.after(self.domain_name) and str(plan.after(self.http_version)) != "1.1":
            raise Failure("The option domain_name needs http_version 1.1.")

    def foresee(self, plan: Plan) -> None:
        monitor_type = plan.values.get(self.type)
        protocol = (self.lookup.by_id(octavia.POOL, plan.after(self.pool)) or {}).get("protocol")
        refused = ("PING", "HTTPS", "TLS-HELLO") if protocol in ("UDP", "SCTP") else ("UDP-CONNECT", "SCTP")
        if monitor_type in refused:
            raise Failure(f"A {monitor_type} monitor cannot watch a {protocol} pool.")

    def predict(self, obj: Obj) -> Obj:
        return dict(_HTTP_DEFAULTS) if obj["type"] in _HTTP_TYPES else dict.fromkeys(_HTTP_DEFAULTS)

    def title(self, obj: Obj) -> str:
        return obj.get("name") or f"of pool {self.lookup.label(octavia.POOL, obj['pool_id'])}"
