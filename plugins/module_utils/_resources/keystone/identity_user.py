"""A Keystone user."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import OMITTED, Description, Flag, Name, Text
from ..._schema.options import Context, Switch
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._services import keystone
from ..._services.kind import Obj


class _Password(Text):
    """Setting a password, even the same one, revokes the user's tokens."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if live is None or context.wanted[User.update_password] == "always" else OMITTED


class User(Resource):
    """Manage a Keystone user

    For admins. The account that the task is logged in with cannot be deleted or disabled by it.
    """

    kind = keystone.USER
    result_keys = ("user",)
    needs_project = False
    info = Info("users")
    export = None

    name = Name()
    domain = Reference(
        "The name or id of its domain. It is needed where several domains have a user of this name.",
        keystone.DOMAIN,
        aliases=["domain_id"],
        parent=True,
        immutable=True,
    )
    description = Description()
    email = Text('Its email address. V("") clears it.', str.strip)
    default_project = Reference(
        'The name or id of the project that a login gets if it names none. V("") removes it.',
        keystone.PROJECT,
        aliases=["default_project_id"],
    )
    is_enabled = Flag("Whether it may log in.", wire="enabled", aliases=["enabled"])
    password = _Password("Its password. It appears in no result, diff, plan or log.", secret=True, write_only=True)
    update_password = Switch(
        "V(always) sets the password on every run, which reports a change and revokes the user's tokens. V(on_create) "
        "sets it only for a new user.",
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
        Output("links", dict, "Its address in the API."),
        Output("options", dict, "Its exceptions from the password rules."),
        Output("password", str, "Always null.", computed=lambda _user: None),
        Output("password_expires_at", str, "When its password expires."),
        Output("username", str, "The same as its name.", computed=lambda user: user["name"]),
    )

    def check(self, plan: Plan) -> None:
        if plan.live and plan.values.get(self.is_enabled) is False:
            self._refuse_own_account(plan.live, "disable")

    def delete(self, live: Obj) -> None:
        self._refuse_own_account(live, "delete")
        super().delete(live)

    def _refuse_own_account(self, live: Obj, verb: str) -> None:
        if live["id"] == self.store.operation.login.user_id:
            raise Failure(f"Cannot {verb} {self.kind.describe(live)}: the task is logged in with that account.")
