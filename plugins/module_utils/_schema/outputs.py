"""The fields of a module's result, declared once with their documentation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .._services.kind import Obj
from .options import Control


@dataclass(frozen=True)
class Output:
    name: str  # openstacksdk's, where it has one
    type: type
    doc: str
    _keywords: KW_ONLY
    wire: str = ""  # the API's name, if it differs
    missing: Any = None  # the value where the reply lacks the field
    computed: Callable[[Obj], Any] | None = None
    only_with: Control | None = None  # null unless the task sets this switch
    # For a key of the result itself:
    contains: Sequence[Output] = ()
    returned: str = "when it exists"

    @property
    def key(self) -> str:
        return self.wire or self.name

    def value(self, obj: Obj) -> Any:
        return self.computed(obj) if self.computed else obj.get(self.key, self.missing)


ALWAYS_NULL = "Always null. It is there because openstacksdk has it."
_COMMON = {
    output.name: output
    for output in (
        Output("id", str, "Its id."),
        Output("name", str, "Its name."),
        Output("description", str, "Its description."),
        Output("status", str, "Its state."),
        Output("metadata", dict, "Its metadata."),
        Output("tags", list, "Its tags.", missing=[]),
        Output("created_at", str, "When it was created."),
        Output("updated_at", str, "When it last changed."),
        Output("project_id", str, "The project that owns it."),
        Output("tenant_id", str, "The same as C(project_id)."),
        Output("user_id", str, "The user who created it."),
        Output("revision_number", int, "Rises with each change."),
        Output("if_match", list, ALWAYS_NULL),
        Output("is_admin_state_up", bool, "Whether it is enabled.", wire="admin_state_up"),
        Output("links", list, "Its addresses in the API."),
        Output("availability_zone", str, "Its availability zone."),
        Output("is_shared", bool, "Whether other projects may use it.", wire="shared"),
        Output("type", str, "Its type."),
        Output("size", int, "The size in GB."),
        Output("protocol", str, "Its protocol."),
        Output("operating_status", str, "Whether it passes traffic."),
        Output("provisioning_status", str, "The state of its last change."),
    )
}
REGION = Output("region", str, "The region that it is in.")


def common_outputs(names: str) -> list[Output]:
    """Those with these space-separated names, of the fields that mean the same in every service."""
    return [_COMMON[name] for name in names.split()]
