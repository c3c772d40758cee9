"""An identity provider that Keystone trusts."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.container_fields import Texts
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Integer, Text
from ..._schema.options import Empty
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._services import federation, keystone
from ..._services.kind import Obj
from . import accounts
from .federation_names import federation_name


class IdentityProvider(Resource):
    """Manage an identity provider in Keystone

    For admins. Its protocols are deleted with it. Its domain stays, even one that Keystone has made for it.
    """

    kind = federation.IDENTITY_PROVIDER
    result_keys = ("identity_provider",)
    needs_project = False
    takes_id = False
    info = Info("identity_providers", name_aliases=["id"])

    name = federation_name()
    description = Text("A description.", on_empty=Empty.CLEARS)
    domain_id = Reference(
        "The name or id of the domain for its users. Without it, Keystone makes one.",
        keystone.DOMAIN,
        wire="domain_id",
        aliases=["domain"],
        immutable=True,
        on_empty=Empty.REFUSED,
    )
    is_enabled = accounts.enabled("Whether its users can log in. A new one is disabled unless this is V(true).")
    remote_ids = Texts(
        "The exact set of issuers that it stands for. Without any, Keystone does not check the issuer.",
        str.strip,
        on_empty=Empty.REFUSED,
    )
    authorization_ttl = Integer("For how many minutes a user keeps the groups of a login.")

    outputs = (
        *common_outputs("id name description"),
        Output("authorization_ttl", int, "For how many minutes a user keeps the groups of a login."),
        Output("domain_id", str, "The domain of its users."),
        Output("remote_ids", list, "The issuers that it stands for."),
        accounts.IS_ENABLED,
        accounts.LINKS,
    )

    def check(self, plan: Plan) -> None:
        """Keystone's own refusal does not say which id it is."""
        wanted = set(plan.values.get(self.remote_ids) or ())
        for other in self.store.list_all(self.kind, {}) if wanted else ():
            if (taken := wanted.intersection(other["remote_ids"])) and not plan.concerns(other):
                raise Failure(f"The {self.kind.describe(other)} already has the remote id {min(taken)}.")

    def fallout(self, live: Obj) -> list[Affected]:
        domain = self.lookup.by_id(keystone.DOMAIN, live["domain_id"])
        was_made_for_it = domain and domain["name"] == domain["id"]
        return [Affected(keystone.DOMAIN, domain, Fate.SPARED)] if domain and was_made_for_it else []
