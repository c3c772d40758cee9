"""One of Nova's services on one host."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.options import Params
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._services import hosts
from ..._services.kind import Obj
from ..host_services import SERVICE_OUTPUTS, HostService, service_fields


class ComputeService(HostService):
    """Enable or disable Nova's compute service on a host

    For admins. A disabled host gets no new servers, and those that it has keep running.
    """

    kind = hosts.COMPUTE_SERVICE

    host, binary, status, disabled_reason = service_fields("nova-compute")

    found_by = ((host, binary),)
    info = Info("compute_services", by=(host, binary))
    outputs = (
        *SERVICE_OUTPUTS,
        Output("is_forced_down", bool, "Whether an operator has declared it down.", wire="forced_down"),
    )
    further_results = (Output("compute_services", list, "The same, as the only item of a list.", contains=outputs),)

    def check(self, plan: Plan) -> None:
        if self.wanted[self.binary] != "nova-compute":
            raise Failure(f"Nova can enable and disable only nova-compute, and not {self.wanted[self.binary]}.")

    def results(self, obj: Obj) -> Params:
        return {**super().results(obj), "compute_services": [self.to_result(obj)]}
