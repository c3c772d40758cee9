"""The health monitor of an Octavia pool."""

from __future__ import annotations

import re

from .._cloud.errors import Failure
from .._reconcile.fields import Integer, OnlyIf, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.resource import Resource, name_field
from .._reconcile.spellings import one_of
from .._services import octavia
from .._services.dns_names import ascii_name
from .._services.kind import Obj
from .common import ADMIN_STATE, OCTAVIA_TAGS
from .lb_pool import POOLS_BALANCER, THEIR_POOL

TYPES = one_of("HTTP", "HTTPS", "PING", "TCP", "TLS-HELLO", "UDP-CONNECT", "SCTP")
METHODS = one_of("GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "OPTIONS", "PATCH", "CONNECT")
HTTP = OnlyIf("type", ("HTTP", "HTTPS"))
HTTP_DEFAULTS = {"url_path": "/", "http_method": "GET", "expected_codes": "200"}


def _status_codes(text: str) -> str:
    codes = re.sub(r"[\s\[\]']", "", text)  # a YAML list arrives here as its text
    if not re.fullmatch(r"\d{3}(-\d{3}|(,\d{3})*)", codes):
        raise ValueError("is neither a list of status codes, like 200,204, nor one range, like 200-299")
    return ",".join(sorted(set(codes.split(","))))


def _path(text: str) -> str:
    if not text.strip().startswith("/"):
        raise ValueError("does not start with /")
    return text.strip()


class HealthMonitor(Resource):
    module = "lb_health_monitor"
    kind = octavia.HEALTH_MONITOR
    result_keys = ("health_monitor",)
    fields = (
        name_field(kind),
        THEIR_POOL,
        POOLS_BALANCER,
        Text("type", TYPES, default="HTTP", immutable=True),
        Integer("delay", needed=True),
        Integer("health_monitor_timeout", wire="timeout", aliases=["resp_timeout"], needed=True),
        Integer("max_retries", minimum=1, maximum=10, needed=True),
        Integer("max_retries_down", minimum=1, maximum=10),
        Text("url_path", _path, cleared="/", only_if=HTTP),
        Text("http_method", METHODS, cleared="GET", only_if=HTTP),
        Text("http_version", one_of("1.0", "1.1"), cleared=None, only_if=HTTP, needs="2.10"),
        Text("domain_name", lambda text: ascii_name(text).removesuffix("."), cleared=None, only_if=HTTP, needs="2.10"),
        Text("expected_codes", _status_codes, cleared="200", only_if=HTTP),
        ADMIN_STATE,
        OCTAVIA_TAGS,
    )
    found_by = (("pool",), ("name",))

    @classmethod
    def parse(cls, params: Values) -> Values:
        if params.get("load_balancer") and not params.get("pool"):
            raise Failure("The option load_balancer only narrows the search for the pool, so give pool too.")
        return super().parse(params)

    def title(self, obj: Obj) -> str:
        return obj.get("name") or f"of pool {self.references.label(octavia.POOL, obj['pool_id'])}"

    def search(self, parents: Obj) -> list[Obj]:
        return self.cloud.list_all(self.kind, parents) if parents else super().search(parents)

    def hint_for(self, missing: list[str]) -> str:
        told = " The option timeout is how long the task waits, not how long a probe may take."
        return told if "health_monitor_timeout" in missing else ""

    def check(self, plan: Plan, live: Obj | None) -> None:
        values = {**(live or {}), **plan.values}
        if values.get("domain_name") and str(values.get("http_version")) != "1.1":
            raise Failure("The option domain_name needs http_version 1.1.")

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        monitor_type = creation.values["type"]
        protocol = (self.references.by_id(octavia.POOL, creation.values["pool"]) or {}).get("protocol")
        refused = ("PING", "HTTPS", "TLS-HELLO") if protocol in ("UDP", "SCTP") else ("UDP-CONNECT", "SCTP")
        if monitor_type in refused:
            raise Failure(f"A {monitor_type} monitor cannot watch a {protocol} pool.")

    def put(self, live: Obj, changes: list[Change]) -> Obj | None:
        """Octavia checks a new http_version against the old domain_name."""
        after = {change.field.name: change.after for change in changes}
        if after.get("http_version") == "1.0" and live.get("domain_name"):
            self.cloud.update(self.kind, live, {"domain_name": None})
        return super().put(live, changes)

    def server_defaults(self, obj: Obj) -> Obj:
        return {**self.kind.defaults, **(HTTP_DEFAULTS if obj["type"] in HTTP.values else dict.fromkeys(HTTP_DEFAULTS))}


MANAGE = Manage(HealthMonitor)
LIST = Listing(HealthMonitor, "health_monitors", by=["load_balancer"])
