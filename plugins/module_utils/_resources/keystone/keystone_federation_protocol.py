"""A way to log in through an identity provider."""

from __future__ import annotations

from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent, Reference
from ..._schema.resource import Resource
from ..._services import federation
from ..._services.kind import Obj
from . import accounts
from .federation_names import federation_name


class FederationProtocol(Resource):
    """Manage a protocol of an identity provider in Keystone

    For admins. It joins the provider to a mapping. Its name must be one of Keystone's login methods, such as V(openid).
    Deleting it ends the link between the provider's accounts and their users in Keystone.
    """

    kind = federation.PROTOCOL
    result_keys = ("protocol",)
    needs_project = False
    takes_id = False
    info = Info("protocols", name_aliases=["id"])

    name = federation_name()
    idp = Parent(
        "The name of its identity provider.",
        federation.IDENTITY_PROVIDER,
        aliases=["idp_id", "idp_name"],
        on_delete=OnDelete.CASCADE,
    )
    mapping = Reference(
        "The name of its mapping.",
        federation.MAPPING,
        aliases=["mapping_id", "mapping_name"],
        required_to_create=True,
        on_delete=OnDelete.BLOCK,
    )

    found_by = ((name, idp),)
    outputs = (
        Output("id", str, "The same as C(name).", wire="name"),
        *common_outputs("name"),
        Output("idp_id", str, "Its identity provider."),
        Output("mapping_id", str, "Its mapping."),
        accounts.LINKS,
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        return self.store.list_all(self.kind, {**parents, "name": self.wanted[self.name]})
