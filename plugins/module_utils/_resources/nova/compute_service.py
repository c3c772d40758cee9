"""One of Nova's services on one host."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Text, updates
from ..._schema.options import Empty, Params, Values
from ..._schema.outputs import Output
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import lower
from ..._services import hosts
from ..._services.kind import Obj
from ..._store.lookup import NotFound
from ..host_services import SERVICE_OUTPUTS

_DISABLED = "disabled"


class _Status(Text):
    def type_spec(self) -> Params:
        return {"type": "str", "choices": ["enabled", _DISABLED]}

    def predict(self, after: Any) -> Obj:
        return {self.wire: after, **({} if after == _DISABLED else {"disabled_reason": None})}


class ComputeService(Resource):
    """Enable or disable Nova's compute service on a host

    For admins. A disabled host gets no new servers, and those that it has keep running.
    """

    kind = hosts.COMPUTE_SERVICE
    only_updates = True
    takes_id = False
    needs_project = False

    host = Text("The name of its host.", str.strip, identifies=True, required_to_create=True)
    binary = Text("Its program, which is V(nova-compute).", str.strip, identifies=True, required_to_create=True)
    status = _Status(
        "Whether the scheduler gives it new servers. Without it, the service is enabled.", lower, on_empty=Empty.REFUSED
    )
    disabled_reason = Text("Why it is disabled. It counts only with O(status=disabled).", on_empty=Empty.OMITTED)

    found_by = ((host, binary),)
    info = Info("compute_services", by=(host, binary))
    outputs = (
        *SERVICE_OUTPUTS,
        Output("is_forced_down", bool, "Whether an operator has declared it down.", wire="forced_down"),
    )
    further_results = (Output("compute_services", list, "The same, as the only item of a list.", contains=outputs),)

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if cls.disabled_reason in wanted and cls.status not in wanted:
            raise Failure("The option disabled_reason needs status, without which the task would enable the service.")
        wanted = {cls.status: "enabled", **wanted}
        is_disabled = wanted.get(cls.status) == _DISABLED
        return {option: wanted[option] for option in wanted if is_disabled or option is not cls.disabled_reason}

    def candidates(self, parents: Obj) -> list[Obj]:
        host, binary = self.wanted[self.host], self.wanted[self.binary]
        if found := self.store.list_all(self.kind, {"host": host, "binary": binary}):
            return found
        raise NotFound(f'No {self.kind.label} "{binary}" was found on the host "{host}".')

    def check(self, plan: Plan) -> None:
        if self.wanted[self.binary] != "nova-compute":
            raise Failure(f"Nova can enable and disable only nova-compute, and not {self.wanted[self.binary]}.")
        self.store.require(self.kind, "2.53", f"Changing a {self.kind.label}")

    def title(self, obj: Obj) -> str:
        return f"{obj['binary']} on {obj['host']}"

    def results(self, obj: Obj) -> Params:
        return {**super().results(obj), "compute_services": [self.to_result(obj)]}

    @updates(status, disabled_reason)
    def _write(self, live: Obj, changes: list[Change]) -> None:
        """Nova takes a reason only beside the status."""
        stated = (field for field in (self.status, self.disabled_reason) if field in self.wanted)
        self.store.call(self.kind, live, "PUT", "", {field.wire: self.wanted[field] for field in stated})
