"""A Keystone user."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import OMITTED, Description, Name, Text
from ..._schema.options import Control, Empty
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._schema.task import NO_TASK, Context, Task
from ..._services import keystone
from ..._services.kind import Obj
from ..._store.live import LiveStore
from ..._store.lookup import Lookup, looks_like_an_id
from . import accounts


class _Password(Text):
    """Setting a password, even the same one, revokes the user's tokens."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if live is None or context.wanted[User.update_password] == "always" else OMITTED


class _DefaultProject(Reference):
    def find(self, typed: str, context: Context) -> Obj:
        domain = None if looks_like_an_id(self.to, typed) else User.domain.given(context)
        nearby = domain and context.lookup.by_name_or_id(self.to, typed, {"domain_id": domain["id"]})
        return nearby or super().find(typed, context)


class User(Resource):
    """Manage a Keystone user

    For admins. The account that the task is logged in with cannot be deleted or disabled by it.
    """

    kind = keystone.USER
    result_keys = ("user",)
    needs_project = False
    info = Info("users")

    name = Name()
    domain = accounts.own_domain(accounts.domain_doc("user"))
    description = Description()
    email = Text("Its email address.", str.strip, on_empty=Empty.CLEARS)
    default_project = _DefaultProject(
        "The name or id of the project that a login gets if it names none. One in O(domain) comes first.",
        keystone.PROJECT,
        aliases=["default_project_id"],
        on_delete=OnDelete.UNLINK,
    )
    is_enabled = accounts.enabled(
        "Whether it may log in. Keystone deletes the application credentials of one that may not."
    )
    password = _Password("Its password. It appears in no result, diff, plan or log.", secret=True, write_only=True)
    update_password = Control(
        "V(always) needs O(password), and sets it on every run, which reports a change and revokes the user's tokens. "
        "V(on_create) sets it only for a new user.",
        type="str",
        default="on_create",
        choices=["always", "on_create"],
    )

    outputs = (
        *common_outputs("id name description"),
        Output("default_project_id", str, "Its default project."),
        Output("domain_id", str, "Its domain."),
        Output("email", str, "Its email address."),
        Output("federated", list, "Its identities at other providers."),
        Output("is_enabled", bool, "Whether it may log in.", wire="enabled"),
        accounts.LINKS,
        Output("options", dict, "Its exceptions from the password rules."),
        Output("password", str, "Always null.", computed=lambda _user: None),
        Output("password_expires_at", str, "When its password expires."),
        Output("username", str, "The same as its name.", computed=lambda user: user["name"]),
    )

    def __init__(self, store: LiveStore, task: Task = NO_TASK, lookup: Lookup | None = None) -> None:
        super().__init__(store, task, lookup)
        if self.wanted.get(self.update_password) == "always" and not (self.password in self.wanted or self.is_absent):
            raise Failure("The option update_password: always needs password.")

    def check(self, plan: Plan) -> None:
        if plan.live and plan.values.get(self.is_enabled) is False:
            self._refuse_lockout(plan.live, "disable")

    creation_body = accounts.in_a_domain
    predict = accounts.predicted_domain

    def delete(self, live: Obj) -> None:
        self._refuse_lockout(live, "delete")
        super().delete(live)

    def _refuse_lockout(self, live: Obj, verb: str) -> None:
        accounts.refuse_lockout(self.kind, live, verb, [self.store.credential_login.user_id])
