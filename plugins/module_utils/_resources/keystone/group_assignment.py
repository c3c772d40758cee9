"""A user's membership in a Keystone group."""

from __future__ import annotations

from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import assignments, keystone
from ..._services.kind import Obj
from . import accounts, own_role


class GroupAssignment(Resource):
    """Add a user to a Keystone group

    For admins. The group's other users stay. Taking a user out of a group revokes that user's tokens. A task
    cannot take its own user out of the group that gives its login the role C(admin) or C(manager).
    """

    kind = assignments.MEMBERSHIP
    result_keys = ()
    takes_id = False
    needs_project = False

    group_domain = accounts.domain_of("group")
    user_domain = accounts.domain_of("user")
    group = Parent(
        "The name or id of the group.",
        keystone.GROUP,
        aliases=["group_id"],
        within=group_domain,
        on_delete=OnDelete.CASCADE,
    )
    user = Parent(
        "The name or id of the user.",
        keystone.USER,
        aliases=["user_id"],
        within=user_domain,
        on_delete=OnDelete.CASCADE,
    )

    found_by = ((group, user),)

    def candidates(self, parents: Obj) -> list[Obj]:
        found = self.store.get(self.kind, {**parents, "id": self.kind.id_of(parents)})
        return [found] if found else []

    def delete(self, live: Obj) -> None:
        if live["user_id"] == self.store.credential_login.user_id:
            deed = f"end the membership of {self.title(live)}"
            own_role.refuse_losing(self, deed, lambda grant: grant["group_id"] == live["group_id"])
        super().delete(live)

    def title(self, obj: Obj) -> str:
        return " in ".join(accounts.title_of(self, obj, party) for party in (self.user, self.group))
