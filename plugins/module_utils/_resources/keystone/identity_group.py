"""A Keystone group."""

from __future__ import annotations

from ..._schema.fields import Description, Name
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import keystone
from ..._services.kind import Obj
from . import accounts, own_role


class Group(Resource):
    """Manage a Keystone group

    For admins. M(converge.openstack.group_assignment) adds users, and M(converge.openstack.role_assignment) gives it
    roles. Deleting a group takes those roles from its users, who stay. A task cannot delete the group that gives its
    own login the role C(admin) or C(manager).
    """

    kind = keystone.GROUP
    result_keys = ("group",)
    needs_project = False
    info = Info("groups", name_patterns=True)

    name = Name()
    domain = accounts.own_domain(accounts.domain_doc("group"))
    description = Description()

    outputs = (*common_outputs("id name description"), Output("domain_id", str, "Its domain."), accounts.LINKS)

    creation_body = accounts.in_a_domain
    predict = accounts.predicted_domain

    def delete(self, live: Obj) -> None:
        own_role.refuse_losing(
            self, f"delete {self.kind.describe(live)}", lambda grant: grant["group_id"] == live["id"]
        )
        super().delete(live)
