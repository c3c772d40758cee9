"""A service in Keystone's catalog."""

from __future__ import annotations

from ..._schema.fields import Description, Name, Text
from ..._schema.outputs import common_outputs
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import keystone
from ..._services.kind import Obj
from . import accounts


class CatalogService(Resource):
    """Manage a service in Keystone's catalog

    For admins. M(converge.openstack.endpoint) gives it addresses, and those are deleted with it.
    """

    kind = keystone.CATALOG_SERVICE
    result_keys = ("service",)
    needs_project = False
    info = Info("services", name_patterns=True)

    name = Name()
    type = Text(
        "Its type, such as V(compute). A namesake of another type is another service, unless O(id) finds it.",
        str.strip,
        aliases=["service_type"],
        required_to_create=True,
        identifies=True,
    )
    description = Description()
    is_enabled = accounts.enabled("Whether it appears in the catalog.")

    outputs = (
        *common_outputs("id name description type"),
        accounts.IS_ENABLED,
        accounts.LINKS,
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        return super().candidates({"type": self.wanted[self.type]} if self.type in self.wanted else {})
