"""What the results for Nova's and Cinder's services share."""

from __future__ import annotations

from .._schema.outputs import Output, common_outputs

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
