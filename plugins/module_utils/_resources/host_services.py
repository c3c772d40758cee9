"""What the modules for Nova's and Cinder's services share."""

from __future__ import annotations

from typing import Any

from .._schema.fields import Text
from .._schema.options import Empty, Params, Values
from .._schema.outputs import Output, common_outputs
from .._schema.plan import Change
from .._schema.resource import Resource
from .._services.hosts import DISABLED
from .._services.kind import Obj
from .._store.lookup import NotFound

SERVICE_OUTPUTS = (
    *common_outputs("id updated_at"),
    Output("name", str, "The same as C(binary)."),
    Output("availability_zone", str, "Its availability zone.", wire="zone"),
    Output("binary", str, "Its program."),
    Output("disabled_reason", str, "Why it is disabled."),
    Output("host", str, "Its host."),
    Output("state", str, "Whether it reports in, as V(up) or V(down)."),
    Output("status", str, "V(enabled) or V(disabled)."),
    Output("update_at", str, "The same as C(updated_at).", wire="updated_at"),
)


class _Status(Text):
    def type_spec(self) -> Params:
        return {"type": "str", "choices": ["enabled", DISABLED], "default": "enabled"}

    def predict(self, after: Any) -> Obj:
        return {self.wire: after, **({} if after == DISABLED else {"disabled_reason": None})}


def _write(resource: Resource, live: Obj, changes: list[Change]) -> None:
    """Each request states both, and one without a reason removes that."""
    fields = {key: live[key] for key in ("status", "disabled_reason")} | {c.field.wire: c.after for c in changes}
    reason = fields["disabled_reason"] if fields["status"] == DISABLED else None
    resource.store.update(resource.kind, live, {**fields, "disabled_reason": reason})


def service_fields(example: str) -> tuple[Text, Text, Text, Text]:
    return (
        Text("The name of its host.", str.strip, identifies=True, required_to_create=True),
        Text(f"Its program, such as V({example}).", str.strip, identifies=True, required_to_create=True),
        _Status("Whether the scheduler gives it new work.", on_empty=Empty.REFUSED, update=_write),
        Text("Why it is disabled. It counts only with O(status=disabled).", on_empty=Empty.OMITTED, update=_write),
    )


class HostService(Resource):
    only_updates = True
    takes_id = False
    needs_project = False

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        is_disabled = any(option.name == "status" and value == DISABLED for option, value in wanted.items())
        return {option: wanted[option] for option in wanted if is_disabled or option.name != "disabled_reason"}

    def candidates(self, parents: Obj) -> list[Obj]:
        query = {option.name: self.wanted[option] for option in self.found_by[0]}
        if found := self.store.list_all(self.kind, query):
            return found
        raise NotFound(f'No {self.kind.label} "{query["binary"]}" was found on the host "{query["host"]}".')

    def title(self, obj: Obj) -> str:
        return f"{obj['binary']} on {obj['host']}"
