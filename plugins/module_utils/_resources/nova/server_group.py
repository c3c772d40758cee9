"""A Nova server group."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Dictionary
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Name, OnlyIf, Text
from ..._schema.options import Empty, Params
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Info, MarkedOn
from ..._schema.resource import Resource
from ..._schema.spellings import OneOf, quoted
from ..._services import nova
from ..._services.kind import Obj
from .power import ON_A_HOST


class _Rules(Dictionary):
    def is_given(self, params: Params) -> bool:
        return bool(params.get(self.name))

    def parse(self, typed: Any) -> Any:
        limit = str(typed.get("max_server_per_host")).strip()
        if len(typed) > 1 or not limit.isdecimal() or int(limit) < 1:
            raise Failure(f"Invalid rules: {quoted(typed)} must hold only max_server_per_host, a number from 1.")
        return {"max_server_per_host": int(limit)}


def _takes_metadata(server: Obj) -> bool:
    return server["status"] in ON_A_HOST and not server.get("locked")


class ServerGroup(Resource):
    """Manage a Nova server group

    A group keeps its servers together on one host, or apart. Servers join it only when they are created, so a group
    with members is never replaced. Deleting it leaves its servers where they are.
    """

    kind = nova.SERVER_GROUP
    info = Info("server_groups")
    # Nova's tags are too short for the mark.
    marked_on = MarkedOn(
        nova.SERVER, "metadata", lambda group: group.get("members", []), _takes_metadata, comes_first=True
    )

    name = Name(immutable=True)
    policy = Text(
        "Where its servers go. The soft policies give way when there is no such place.",
        OneOf("affinity", "anti-affinity", "soft-affinity", "soft-anti-affinity"),
        required_to_create=True,
        immutable=True,
    )
    rules = _Rules(
        "Its one key, C(max_server_per_host), says how many servers may share a host.",
        immutable=True,
        on_empty=Empty.OMITTED,
        only_if=OnlyIf(policy, ["anti-affinity"]),
        requires="2.64",
    )

    outputs = (
        *common_outputs("id name project_id user_id"),
        Output("member_ids", list, "Its servers.", wire="members"),
        Output("metadata", dict, "Empty or null."),
        Output("policies", list, "Its policy in a list, before API version 2.64."),
        Output("policy", str, "Its policy."),
        Output("rules", dict, "Its rules."),
    )

    def fallout(self, live: Obj) -> list[Affected]:
        return [Affected(nova.SERVER, {"id": one}, Fate.USING, words=f"server {one}") for one in live["members"]]
