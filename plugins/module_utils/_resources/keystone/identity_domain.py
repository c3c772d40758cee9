"""A Keystone domain."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import suppress_status
from ..._schema.fields import OMITTED, Description, Name
from ..._schema.options import ID, Control
from ..._schema.outputs import common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import keystone
from ..._services.federation import IDENTITY_PROVIDER
from ..._services.kind import Obj
from . import accounts, own_role
from .holdings import counted, orphans, refuse_or_warn

_CONTENTS = (keystone.PROJECT, keystone.USER, keystone.GROUP, keystone.ROLE)


class _Name(Name):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """The word `default` finds the default domain, and must not become its name."""
        is_its_id = live and wanted == live["id"] == "default" and not context.typed(ID)
        return OMITTED if is_its_id else super().resolve(wanted, context, live)


class Domain(Resource):
    """Manage a Keystone domain

    For admins. Keystone deletes a domain with all its projects, users, groups and roles, and leaves the projects'
    servers, volumes and the like without an owner. So O(state=absent) names all of that and refuses, unless O(force)
    is set.

    A domain of the user or the project that the task is logged in with cannot be deleted or disabled by it.
    """

    kind = keystone.DOMAIN
    result_keys = ("domain",)
    needs_project = False
    info = Info("domains", name_patterns=True)

    name = _Name()
    description = Description()
    is_enabled = accounts.enabled("Whether its users may log in, and anyone to its projects.")
    force = Control("Delete it even if it is not empty.")

    outputs = (*common_outputs("id name description tags"), accounts.IS_ENABLED, accounts.LINKS, accounts.OPTIONS)

    def candidates(self, parents: Obj) -> list[Obj]:
        """The id of the default domain is a word, and its name is usually that word with a capital."""
        found = super().candidates(parents)
        if not found and (self.typed_name or "").strip() == "default" and (obj := self.lookup.default_of(self.kind)):
            return [obj]
        return found

    def check(self, plan: Plan) -> None:
        if plan.live:
            accounts.refuse_immutable(self.kind, plan.live, "change")
            if plan.values.get(self.is_enabled) is False:
                self._refuse_lockout(plan.live, "disable")

    def delete(self, live: Obj) -> None:
        self._refuse_lockout(live, "delete")
        accounts.refuse_immutable(self.kind, live, "delete")
        contents = {kind: self.store.list_all(kind, {"domain_id": live["id"]}) for kind in _CONTENTS}
        for project in contents[keystone.PROJECT]:  # Keystone would stop there, halfway
            accounts.refuse_immutable(keystone.PROJECT, project, f"delete {self.kind.describe(live)} with its")
        if groups := {group["id"] for group in contents[keystone.GROUP]}:
            deed = f"delete {self.kind.describe(live)} with its groups"
            own_role.refuse_losing(self, deed, lambda grant: grant["group_id"] in groups)
        with suppress_status(403):
            contents[IDENTITY_PROVIDER] = self.store.list_all(IDENTITY_PROVIDER, {"domain_id": live["id"]})
        lost = ", ".join(counted(kind, objects) for kind, objects in contents.items() if objects)
        losses = [f'With domain "{live["name"]}" go {lost}.'] if lost else []
        losses += orphans(self.store, contents[keystone.PROJECT])
        refuse_or_warn(self, live, losses, is_forced=self.wanted[self.force])
        if live["enabled"]:  # Keystone deletes only a disabled one
            self.store.update(self.kind, live, {"enabled": False})
        super().delete(live)

    def _refuse_lockout(self, live: Obj, verb: str) -> None:
        login = self.store.credential_login
        accounts.refuse_lockout(self.kind, live, verb, [login.domain_id, login.project_domain_id, login.user_domain_id])
