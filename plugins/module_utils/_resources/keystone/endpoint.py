"""An address of a service in Keystone's catalog."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.fields import Text
from ..._schema.options import Empty
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._schema.spellings import OneOf, matching
from ..._services import keystone
from ..._services.kind import Obj
from ..._store.unknown import known
from . import accounts

_url = matching(r"[a-zA-Z][a-zA-Z0-9+.-]*://\S+", "is not a URL with a scheme, such as https://")


class CatalogEndpoint(Resource):
    """Manage an endpoint in Keystone's catalog

    For admins. An endpoint is found by its service, its interface and, if the task gives one, its region.
    """

    kind = keystone.ENDPOINT
    needs_project = False

    service = Parent(
        "The name or id of its service.", keystone.CATALOG_SERVICE, aliases=["service_id"], on_delete=OnDelete.CASCADE
    )
    endpoint_interface = Text(
        "Whom it is for. O(interface) is something else: it chooses the endpoints that the task itself uses.",
        OneOf("public", "internal", "admin"),
        wire="interface",
        required_to_create=True,
        identifies=True,
    )
    region = Text(
        "The id of its region, which must exist. O(region_name) is the region that the task itself uses.",
        str.strip,
        wire="region_id",
        aliases=["endpoint_region"],
        identifies=True,
        replaces_common_option=True,
        on_empty=Empty.REFUSED,
    )
    url = Text("Its address.", _url, required_to_create=True, identifies=True)
    is_enabled = accounts.enabled("Whether it appears in the catalog.")

    found_by = ((service, endpoint_interface),)
    info = Info("endpoints", by=(endpoint_interface, region), needs_parent=False)
    outputs = (
        *common_outputs("id name"),
        Output("interface", str, "Whom it is for."),
        Output("region_id", str, "Its region."),
        Output("service_id", str, "Its service."),
        Output("url", str, "Its address."),
        accounts.IS_ENABLED,
        accounts.LINKS,
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        given = {
            field.wire: self.wanted[field] for field in (self.endpoint_interface, self.region) if field in self.wanted
        }
        return self.store.list_all(self.kind, {**parents, **given})

    def check(self, plan: Plan) -> None:
        if (region := plan.values.get(self.region)) and not self.lookup.by_id(keystone.REGION, known(region)):
            raise Failure(f'No region "{region}" was found, for the option region.')

    def title(self, obj: Obj) -> str:
        where = f" in {obj['region_id']}" if obj.get("region_id") else ""
        return f"{obj['interface']} of {self.lookup.label(self.service.to, obj['service_id'])}{where}"
