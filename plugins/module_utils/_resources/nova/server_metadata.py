"""Some of the metadata of a Nova server."""

from __future__ import annotations

from typing import Any

from ..._schema.marks import PREFIX
from ..._schema.options import Control, Empty, Params
from ..._schema.plan import Plan
from ..._schema.resource import Resource
from ..._services import nova
from ..._services.kind import Obj
from ..common import write_metadata_by_key
from . import power, server_fields
from .server import Server
from .server_outputs import SERVER_OUTPUTS
from .server_reading import find_servers, server_name


class _Unwanted(list[str]):
    """Keys to remove."""


class _Keys(server_fields.ServerMetadata):
    def type_spec(self) -> Params:
        return {**super().type_spec(), "required": True}

    def take(self, params: Params) -> Any:
        if params["state"] == "present":
            return super().take(params)
        typed = params[self.name]  # to remove a key, its value does not matter and may be null
        return _Unwanted(self.parse(dict.fromkeys(typed, "") if isinstance(typed, dict) else typed))

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        if isinstance(wanted, _Unwanted):
            return {key: text for key, text in current.items() if key.startswith(PREFIX) or key not in wanted}
        return super().target(wanted, current, obj)


class ServerMetadata(Resource):
    """Set or remove keys in the metadata of a server

    Touches only the given keys, so several plays can each keep their own on one server.
    """

    kind = nova.EXISTING_SERVER
    result_keys = ("server",)
    outputs = SERVER_OUTPUTS
    only_updates = True
    takes_id = False
    comes_after = (nova.SERVER,)
    export = None

    name = server_name()
    metadata = _Keys(aliases=["meta"], on_empty=Empty.OMITTED, update=write_metadata_by_key)
    state = Control(
        "Whether the keys should be there. V(absent) removes them, whatever their values.",
        type="str",
        default="present",
        choices=["present", "absent"],
    )

    found_by = ((name,),)

    def candidates(self, parents: Obj) -> list[Obj]:
        return find_servers(self)

    def enrich(self, obj: Obj) -> Obj:
        return self.other(Server).enrich(obj)

    def check(self, plan: Plan) -> None:
        live = plan.live or {}
        power.refuse_if_locked(live, "change metadata of")
        power.refuse_in_status(live, live["status"], power.ON_A_HOST, "change metadata of")
