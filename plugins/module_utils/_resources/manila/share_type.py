"""A Manila share type."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Flag, Name, Text, updates
from ..._schema.options import Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import OneOf, quoted, respell
from ..._services import manila
from ..._services.kind import Obj, Visibility
from ..._services.manila import HANDLES_SERVERS
from ..storage_types import ACCESS_PROJECT_IDS, ExtraSpecs, access_results, is_default, refuse_while_used


class _ShareSpecs(ExtraSpecs):
    def parse(self, typed: Any) -> Any:
        specs = super().parse(typed)
        if empty := [key for key, text in specs.items() if not text.strip()]:
            raise Failure(f"Invalid {self.name}: the value of {quoted(empty[0])} is empty, which Manila refuses.")
        if zones := specs.get("availability_zones"):  # Manila stores this list without spaces
            specs["availability_zones"] = ",".join(filter(None, map(str.strip, zones.split(","))))
        return specs


def _required_specs(share_type: Obj) -> Obj:
    return {HANDLES_SERVERS: str(share_type[HANDLES_SERVERS])}


def _about_one(resource: Resource, live: Obj) -> Params:
    return {"share_type": resource.to_result(live), **access_results(resource, manila.SHARE_TYPE_ACCESS, live)}


class ShareType(Resource):
    """Manage a Manila share type

    For admins, who must log in to a project: Manila refuses a login to the system.
    M(converge.openstack.share_type_access) lets projects use a private one. Changing its name,
    O(description) or O(is_public) needs Manila API version 2.50.

    A type that shares have is not deleted, and the task names them. Otherwise the projects' access goes with it, and
    the plan and RV(removes) list that.
    """

    kind = manila.SHARE_TYPE
    needs_project = False

    # The specs come first, so that nothing is written if Manila refuses one.
    extra_specs = _ShareSpecs(
        "What it asks of the back end, such as C(snapshot_support). A change does not reach the shares that exist.",
        wire="optional_extra_specs",
    )
    driver_handles_share_servers = Flag(
        "Whether its shares get share servers, and so need a share network. It may stand in O(extra_specs) instead.",
        default=True,
    )
    name = Name()
    description = Text("A description.", requires="2.41", on_empty=Empty.CLEARS)
    is_public = Flag("Whether all projects may use it. A new one is public unless this is V(false).")

    outputs = (
        *common_outputs("id name"),
        Output("description", str, "Its description.", computed=lambda one: one.get("description") or ""),
        Output(HANDLES_SERVERS, bool, "Whether its shares get share servers."),
        Output(
            "extra_specs",
            dict,
            "What it asks of the back end. Only admins see all keys.",
            wire="optional_extra_specs",
            computed=lambda share_type: {**_required_specs(share_type), **share_type["optional_extra_specs"]},
        ),
        Output("is_default", bool, "Whether a share that names no type gets this one."),
        Output("is_public", bool, "Whether all projects may use it."),
        Output("optional_extra_specs", dict, f"The extra specs other than C({HANDLES_SERVERS})."),
        Output("required_extra_specs", dict, f"Only the extra spec C({HANDLES_SERVERS}).", computed=_required_specs),
        Output("share_type_access:is_public", bool, "The same as C(is_public).", wire="is_public"),
    )
    info = Info(
        "share_types",
        about_one=_about_one,
        results_about_one=[
            Output("share_type", dict, "That type.", contains=outputs, returned=ACCESS_PROJECT_IDS.returned),
            ACCESS_PROJECT_IDS,
        ],
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        specs, flag = dict(wanted.get(cls.extra_specs, {})), cls.driver_handles_share_servers
        if HANDLES_SERVERS not in specs:
            return wanted
        handles_servers = respell(HANDLES_SERVERS, OneOf("true", "false"), specs.pop(HANDLES_SERVERS)) == "true"
        if wanted.get(flag, handles_servers) != handles_servers:
            raise Failure(f"The options extra_specs and {flag.name} contradict each other.")
        return {**wanted, cls.extra_specs: specs, flag: handles_servers}

    def check(self, plan: Plan) -> None:
        if plan.live is None:
            return
        for field in filter(plan.change_of, (self.name, self.description, self.is_public)):
            self.store.require(self.kind, "2.50", f"Changing {field.name}")
        if plan.change_of(self.name):
            self._warn_if_default(plan.live)

    def delete(self, live: Obj) -> None:
        query, narrowing = {"share_type": live["id"]}, {"share_type_id": live["id"]}
        shares = self.store.list_all(manila.SHARE, query, Visibility.ALL_PROJECTS, narrowing)
        refuse_while_used(self, "delete", live, manila.SHARE, shares)
        self._warn_if_default(live)
        super().delete(live)

    @updates(driver_handles_share_servers)
    def _set_handles_servers(self, live: Obj, changes: list[Change]) -> None:
        body = {"extra_specs": {HANDLES_SERVERS: str(changes[0].after)}}
        self.store.call(self.kind, live, "POST", "/extra_specs", body, repeatable=True)

    def _warn_if_default(self, live: Obj) -> None:
        if is_default(self, live):
            self.warn(
                f'Manila\'s default type is called "{live["name"]}". Without one, each new share must name a type.'
            )
