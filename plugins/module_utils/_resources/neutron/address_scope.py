"""A Neutron address scope."""

from __future__ import annotations

from ..._schema.container_fields import ExtraFields
from ..._schema.fields import ADMIN, Flag, Integer, Name
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import neutron_addresses


class AddressScope(Resource):
    """Manage a Neutron address scope

    The subnet pools in one scope cannot overlap, so routers need no NAT between them.
    """

    kind = neutron_addresses.ADDRESS_SCOPE
    info = Info("address_scopes")

    name = Name()
    ip_version = Integer("V(4) or V(6).", minimum=4, maximum=6, default=4, immutable=True)
    is_shared = Flag(
        "Whether all projects may use it. For admins. It cannot be turned off.",
        wire="shared",
        aliases=["shared"],
        set_by=ADMIN,
    )
    value_specs = ExtraFields(aliases=["extra_specs"])

    outputs = (
        *common_outputs("id name project_id tenant_id"),
        Output("ip_version", int, "Its IP version."),
        Output("is_shared", bool, "Whether all projects may use it.", wire="shared"),
    )
