"""A rule that lets a client mount a Manila share."""

from __future__ import annotations

import contextlib
from functools import partial

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import UncopiedMetadata
from ..._schema.fields import Text
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import manila
from ..._services.kind import Obj
from ..common import write_metadata_by_key


def _client(text: str) -> str:
    with contextlib.suppress(ValueError):
        return spellings.address_or_prefix(text)
    return text.strip()


class ShareAccessRule(Resource):
    """Manage who may mount a Manila share

    The share, the type and the client together find a rule. The task waits until the back end has applied it.
    """

    kind = manila.ACCESS_RULE
    result_keys = ("access_rule",)

    share = Parent("The name or id of the share.", manila.SHARE, immutable=True, on_delete=OnDelete.CASCADE)
    access_type = Text(
        "The kind of client.",
        spellings.OneOf("ip", "user", "cert", "cephx"),
        required_to_create=True,
        immutable=True,
        identifies=True,
    )
    access_to = Text(
        "The client, as an address or CIDR, a user, a certificate's common name or a Ceph id.",
        _client,
        required_to_create=True,
        immutable=True,
        identifies=True,
    )
    access_level = Text(
        "V(rw) or V(ro). A new rule is V(rw) by default. Changing it needs Manila API version 2.88.",
        spellings.OneOf("rw", "ro"),
        on_empty=Empty.REFUSED,
    )
    metadata = UncopiedMetadata(allows_empty_values=False, update=partial(write_metadata_by_key, merging_method="PUT"))
    return_access_key = Control("Return the Ceph key of a V(cephx) rule.")

    found_by = ((share, access_type, access_to),)
    info = Info("access_rules", by=[access_type, access_to], switches=[return_access_key])
    outputs = (
        *common_outputs("id created_at metadata updated_at"),
        Output("access_key", str, "The Ceph key, only with O(return_access_key).", only_with=return_access_key),
        Output("access_level", str, "V(rw) or V(ro)."),
        Output("access_to", str, "The client."),
        Output("access_type", str, "The kind of client."),
        Output("share_id", str, "Its share."),
        Output("state", str, "Its state."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted.get(cls.access_type) == "ip" and cls.access_to in wanted:
            spellings.respell("access_to", spellings.address_or_prefix, wanted[cls.access_to])
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        found = super().candidates(parents)
        if not found and self.is_absent:
            for rule in self.store.list_all(self.kind, {**parents, "access_type": self.wanted[self.access_type]}):
                if rule["access_to"] == manila.HIDDEN:
                    raise Failure(
                        f"The client may still have access: a lock hides whom the rule {rule['id']} is for. "
                        "Run the task as whoever set that lock, or as an administrator."
                    )
                # Directories ignore the letter case of a user's name. Ceph and certificates do not.
                if rule["access_type"] == "user" and rule["access_to"].lower() == self.wanted[self.access_to].lower():
                    raise Failure(
                        f"The client still has access: the {self.kind.describe(rule)} differs only in letter case."
                    )
        return found

    def check(self, plan: Plan) -> None:
        if plan.live and plan.change_of(self.access_level):
            self.store.require(self.kind, "2.88", "Changing access_level")

    def title(self, obj: Obj) -> str:
        return f"{obj['access_to']} on {self.lookup.label(manila.SHARE, obj['share_id'])}"
