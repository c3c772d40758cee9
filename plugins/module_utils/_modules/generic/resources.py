"""The `resources` module: any list that openstacksdk has."""

from __future__ import annotations

from ..._cloud.errors import doing
from ..._schema.options import UNKNOWN_OPTIONS, Control, Params
from ..._schema.outputs import Output
from ..._store.live import LiveStore
from ..._store.unknown import holds_unknown
from ..module import Mode, Module
from .sdk_type import SERVICE, SHOW_SECRETS, TYPE, as_data, for_the_result, planned_objects, sdk_type

_PARAMETERS = Control("The arguments of openstacksdk's call, such as filters.", name="parameters", type="dict")


class ResourcesModule(Module):
    """List objects of any type that openstacksdk knows

    For types that have no C(_info) module. The list is the SDK's, so an administrator's may cover all projects. In a
    dry run it shows the cloud as it is. If earlier tasks would have changed such objects, the plan is incomplete.
    """

    options = (SERVICE, TYPE, _PARAMETERS, SHOW_SECRETS)
    results = (Output("resources", list, "The objects, with openstacksdk's fields.", returned="success"),)
    diff_doc = "It changes nothing."
    needs_project = False

    def parse(self, params: Params) -> Params:
        SERVICE.take(params)
        TYPE.take(params)
        return params

    def unplanned_result(self, parsed: Params) -> Params:
        return {"resources": []}

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        parameters = params[_PARAMETERS.name] or {}
        is_unknown = holds_unknown([parameters, store.project_id]) or params.get(UNKNOWN_OPTIONS)
        with sdk_type(store, params, may_write=False) as kind, doing(f"list each {kind.label}"):
            kind.refuse_unknown_filters(parameters)
            listed = [] if is_unknown else kind.listed(parameters)
        result["resources"] = [for_the_result(kind, as_data(one), params) for one in listed]
        if is_unknown or any(map(kind.may_be_that_of, planned_objects(store))):
            store.note_gap(f"A list of each {kind.label} does not show what earlier tasks have planned")
