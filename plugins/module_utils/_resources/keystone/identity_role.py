"""A Keystone role."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.fields import Description, Name
from ..._schema.options import Control
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import assignments, keystone
from ..._services.kind import Obj
from . import accounts
from .holdings import refuse_or_warn


class Role(Resource):
    """Manage a Keystone role

    For admins. Keystone deletes a role with all its assignments, and with the application credentials that their users
    have in those projects. So O(state=absent) refuses a role that is assigned, unless O(force) is set.

    A role that the task's own login has cannot be deleted by it.
    """

    kind = keystone.ROLE
    result_keys = ("role",)
    needs_project = False
    info = Info("roles", name_patterns=True)

    name = Name()
    domain = accounts.own_domain(
        "The name or id of its domain, if it is for that domain alone. Without it, the name means a global role."
    )
    description = Description()
    force = Control("Delete it even if it is assigned.")

    outputs = (
        *common_outputs("id name description"),
        Output("domain_id", str, "Its domain, or null for a global role."),
        accounts.LINKS,
        accounts.OPTIONS,
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        return super().candidates({self.domain.wire: None, **parents})

    def check(self, plan: Plan) -> None:
        if plan.live:
            accounts.refuse_immutable(self.kind, plan.live, "change")

    def delete(self, live: Obj) -> None:
        if not live["domain_id"] and live["name"].lower() in self.store.credential_login.roles:
            raise Failure(f"Cannot delete {self.kind.describe(live)}: the task is logged in with that role.")
        accounts.refuse_immutable(self.kind, live, "delete")
        if count := len(self.store.list_all(assignments.ROLE_ASSIGNMENT, {"role_id": live["id"]})):
            loss = (
                f'With role "{live["name"]}" go its assignments ({count}), and the application credentials that '
                "their users have in those projects."
            )
            refuse_or_warn(self, live, [loss], is_forced=self.wanted[self.force])
        super().delete(live)
