"""A trait in Placement."""

from __future__ import annotations

import re

from ..._cloud.errors import Failure, doing, suppress_status
from ..._schema.fields import Name
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import first_few
from ..._services import placement
from ..._services.kind import Obj
from ..._store.unknown import known

_CUSTOM = re.compile(r"CUSTOM_[A-Z0-9_]{1,248}")


class Trait(Resource):
    """Manage a custom trait in Placement

    For admins. A trait that a resource provider has is not deleted, and neither is a standard one.
    """

    kind = placement.TRAIT
    needs_project = False
    takes_id = False
    info = Info("traits", name_aliases=["id"])

    name = Name("Its name, in any letter case. A new one must begin with V(CUSTOM_).", aliases=["id"], is_final=True)

    outputs = (Output("id", str, "The same as C(name)."), Output("name", str, "Its name."))

    def check(self, plan: Plan) -> None:
        if not _CUSTOM.fullmatch(known(name := plan.after(self.name))):
            raise Failure(f'Invalid name: "{name}" must be CUSTOM_ and then letters, digits and underscores.')

    def delete(self, live: Obj) -> None:
        what = self.kind.describe(live)
        if not _CUSTOM.fullmatch(live["name"]):
            raise Failure(f"Cannot delete {what}: it is a standard one.")
        with doing(f"list the providers with {what}"), suppress_status(400):  # a dry run may have only planned it
            providers = self.store.read(self.kind, f"/resource_providers?required={live['name']}")
            if names := [one["name"] for one in providers["resource_providers"]]:
                raise Failure(f"Cannot delete {what}: it is in use by resource provider {first_few(names)}.")
        super().delete(live)
