"""A rule that lets a client mount a Manila share."""

from __future__ import annotations

import contextlib

from .._cloud.errors import Refused
from .._reconcile.container_fields import Metadata
from .._reconcile.fields import Text, Values, respell
from .._reconcile.listing import Listing
from .._reconcile.live_cloud import LiveCloud
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Resource
from .._reconcile.spellings import address_or_prefix, one_of
from .._services import manila
from .._services.kind import Obj, path_segment

KEY_SWITCH = {"return_access_key": {"type": "bool", "default": False}}


def _client(text: str) -> str:
    with contextlib.suppress(ValueError):
        return address_or_prefix(text)
    return text.strip()


def _guard_key(rule: Obj, params: Values) -> Obj:
    return rule if params["return_access_key"] else {**rule, "access_key": None}


class ShareAccessRule(Resource):
    def _write_metadata(self, live: Obj, changes: list[Change]) -> None:
        """Here PUT merges, so keys go one by one."""
        before, after = changes[0].before or {}, changes[0].after
        if changed := {key: text for key, text in after.items() if before.get(key) != text}:
            self.cloud.call(self.kind, live, "PUT", "/metadata", {"metadata": changed})
        for key in sorted(set(before) - set(after)):
            try:
                self.cloud.call(self.kind, live, "DELETE", f"/metadata/{path_segment(key)}")
            except Refused as error:
                if error.status != 404:
                    raise

    module = "share_access_rule"
    kind = manila.ACCESS_RULE
    result_keys = ("access_rule",)
    fields = (
        Reference("share", manila.SHARE, parent=True, needed=True, immutable=True),
        Text("access_type", one_of("ip", "user", "cert", "cephx"), needed=True, immutable=True),
        Text("access_to", _client, needed=True, immutable=True),
        Text("access_level", one_of("rw", "ro"), cleared="rw"),
        Metadata("metadata", allows_empty_values=False, update=_write_metadata),
    )
    switches = KEY_SWITCH
    found_by = (("share", "access_type", "access_to"),)

    @classmethod
    def parse(cls, params: Values) -> Values:
        wanted = super().parse(params)
        if wanted.get("access_type") == "ip" and "access_to" in wanted:
            respell("access_to", address_or_prefix, wanted["access_to"])
        return wanted

    def title(self, obj: Obj) -> str:
        return f"{obj['access_to']} on {self.references.label(manila.SHARE, obj['share_id'])}"

    def search(self, parents: Obj) -> list[Obj]:
        found = super().search(parents)
        if not found and self.params["state"] == "absent":
            hidden = {**parents, "access_type": self.wanted["access_type"], "access_to": manila.HIDDEN}
            self.warnings += [
                f"The client may still have access: a lock hides whom the rule {rule['id']} is for."
                for rule in self.cloud.list_all(self.kind, hidden)
            ]
        return found

    def check(self, plan: Plan, live: Obj | None) -> None:
        if live and plan.change_of("access_level"):
            self.kind.require(self.cloud.operation, "2.88", "Changing access_level")

    def results(self, obj: Obj) -> Values:
        return super().results(_guard_key(obj, self.params))


class RuleListing(Listing):
    def show(self, cloud: LiveCloud, params: Values, obj: Obj) -> Obj:
        return super().show(cloud, params, _guard_key(obj, params))


MANAGE = Manage(ShareAccessRule)
LIST = RuleListing(ShareAccessRule, "access_rules", by=["access_type", "access_to"], switches=KEY_SWITCH)
