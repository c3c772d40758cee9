"""What only a cloud's operators see of Nova: the projects that may use a flavor, and the aggregates of hosts."""

from __future__ import annotations

from .._cloud.operation import Operation
from .access import AccessKind
from .kind import Obj
from .nova import FLAVOR, NovaKind


class AggregateKind(NovaKind):
    """Its id is a number. It has a UUID too, which only Placement takes in a path."""

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {"hosts": [], "metadata": {}, **raw, "id": str(raw["id"])}  # a creation's reply lacks the first two

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        if known["id"].isascii() and known["id"].isdecimal():
            return super().get(operation, known)
        listed = self.list_all(operation, {}) if self.is_id(known["id"]) else []
        return next((aggregate for aggregate in listed if aggregate.get("uuid") == known["id"]), None)


FLAVOR_ACCESS = AccessKind(
    of=FLAVOR,
    project_word="tenant",
    label="flavor access",
    path="/flavors/{flavor_id}/os-flavor-access",
    list_envelope="flavor_access",
)
AGGREGATE = AggregateKind(
    label="host aggregate",
    path="/os-aggregates",
    envelope="aggregate",
    filters={},
    has_free_form_ids=True,
    project_key=None,
    unique=True,
    defaults={"availability_zone": None, "hosts": [], "metadata": {}, "deleted": False, "deleted_at": None},
)
