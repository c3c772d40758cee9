"""An application credential of the user who is logged in."""

from __future__ import annotations

import contextlib
from datetime import datetime, timezone

from ..._cloud.errors import Failure
from ..._schema.container_fields import Items
from ..._schema.fields import Flag, Name, Text
from ..._schema.options import Empty, Params
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import OneOf, matching, time_in_utc
from ..._services import keystone
from ..._services.kind import Obj, Visibility
from ..._store.unknown import NotKnownYet, known, placeholder
from . import accounts
from .credential_roles import CredentialRoles

_service_type = matching(r"[a-zA-Z0-9-]{1,64}", "is not the type of a service, such as compute")
_request_path = matching(r"/.{0,224}", "must begin with / and have at most 225 characters")


class ApplicationCredential(Resource):
    """Manage an application credential

    A credential belongs to the user who is logged in, and to the project of the task. Nothing in it can change in
    place, and a replacement has a new id. The one that the task is logged in with cannot be deleted or replaced by it.

    Without O(secret), one is generated. Only the task that creates the credential returns it, and it is in no diff,
    plan or request log. In M(converge.openstack.apply), give O(secret), or else C(register) the entry and store the
    secret from the first run's result.
    """

    kind = keystone.APPLICATION_CREDENTIAL
    further_results = (
        Output(
            "cloud",
            dict,
            "An entry for C(clouds.yaml) that logs in with the credential. It holds the secret.",
            returned="from the task that generated the secret",
        ),
    )
    info = Info("application_credentials")
    export = None

    name = Name("The name, which finds the credential. A user cannot have it in two projects.", immutable=True)
    description = Text("A description.", immutable=True, cleared=None, on_empty=Empty.OMITTED)
    secret = Text("The secret. It appears in no result, diff, plan or log.", secret=True, creation_only=True)
    roles = CredentialRoles(
        "Its roles, which the login must have. Each is a name, an id, or a dictionary with C(name) or C(id), whose "
        "C(domain_id) must be empty. Keystone adds the roles that they imply, which must be listed too, except for "
        "C(manager), C(member) and C(reader). A new credential gets all roles of the login by default.",
        immutable=True,
        item_label="role",
        on_empty=Empty.REFUSED,
    )
    expires_at = Text(
        "When it expires, such as V(2030-12-31T23:00:00Z). A time without a zone is in UTC.",
        time_in_utc,
        immutable=True,
        cleared=None,
        on_empty=Empty.REFUSED,
    )
    unrestricted = Flag("Whether it may create and delete other credentials and trusts.", immutable=True)
    access_rules = Items(
        "The only requests that it may make. With none, it may make all.",
        keys={
            "service": Text("The type of a service, such as V(compute).", _service_type, required_to_create=True),
            "method": Text(
                "The method.", OneOf("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"), required_to_create=True
            ),
            "path": Text("The path, in which C(*) and C(**) are wildcards.", _request_path, required_to_create=True),
        },
        immutable=True,
        item_label="access rule",
    )

    outputs = (
        *common_outputs("id name description project_id user_id"),
        Output("access_rules", list, "The only requests that it may make."),
        Output("expires_at", str, "When it expires, in UTC."),
        Output("roles", list, "Its roles, each with C(id) and C(name)."),
        Output("secret", str, "Null, except from the task that generated it."),
        Output("system", str, "Always null."),
        Output("user", str, ALWAYS_NULL),
        Output("unrestricted", bool, "Whether it may make others.", computed=lambda obj: bool(obj["unrestricted"])),
        accounts.LINKS,
    )

    def check(self, plan: Plan) -> None:
        name = plan.values[self.name]
        for other in self.store.list_all(self.kind, {"name": name}, Visibility.ALL_PROJECTS):
            if not plan.concerns(other):
                raise Failure(
                    f"This user already has the {self.kind.describe(other)} in project {other['project_id']}, and "
                    "cannot have that name twice."
                )
        expiry = plan.values.get(self.expires_at)
        if expiry and known(expiry) <= time_in_utc(datetime.now(timezone.utc).isoformat()):
            raise Failure(f"Invalid expires_at: {expiry} UTC has passed.")
        login = self.store.creating_login()
        for role in known(plan.values.get(self.roles, ())):
            if role.get("id") not in login.role_ids and role.get("name", "").lower() not in login.roles:
                raise Failure(
                    f'The login lacks the role "{role.get("name") or role["id"]}", so it cannot pass it on. '
                    f"It has {', '.join(sorted(login.roles))}."
                )

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        """By id, since Keystone may mind the letter case of a role's name."""
        with contextlib.suppress(NotKnownYet):
            login = self.store.creating_login()
            ids = dict(zip(login.roles, login.role_ids, strict=True))
            roles = [{"id": role.get("id") or ids[role["name"].lower()]} for role in known(body).get("roles", ())]
            return {**body, "roles": roles} if roles else body
        return body

    def predict(self, obj: Obj) -> Obj:
        return {"user_id": self.store.login.user_id, "system": None, "user": None, "secret": placeholder()}

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        if self.secret not in self.wanted and not obj.get("secret"):
            raise Failure(
                f"The reply with the secret of {self.kind.describe(obj)} was lost, and Keystone keeps no copy. "
                "Delete the credential and run this task again."
            )
        if self.roles in self.wanted and (doubt := self.roles.doubt_about(self.wanted[self.roles], obj)):
            self.warn(f"{doubt} The listed roles imply them. List them too, or the next run will fail.")
        return obj

    def attached_to(self, live: Obj) -> list[str]:
        return ["the login of this task"] if live["id"] == self.store.credential_login.credential_id else []

    def delete(self, live: Obj) -> None:
        accounts.refuse_lockout(self.kind, live, "delete", [self.store.credential_login.credential_id])
        super().delete(live)

    def results(self, obj: Obj) -> Params:
        secret = None if self.secret in self.wanted else obj.get("secret")
        results = super().results({**obj, "secret": secret})
        return {**results, "cloud": self._cloud_entry(obj["id"], secret)} if secret else results

    def _cloud_entry(self, credential_id: str, secret: str) -> Params:
        profile = self.store.connection_settings
        return {
            "auth_type": "v3applicationcredential",
            "auth": {
                "auth_url": self.store.login.auth_url,
                "application_credential_id": credential_id,
                "application_credential_secret": secret,
            },
            "interface": profile.interface,
            **({"region_name": profile.region} if profile.region else {}),
            **({"cacert": profile.verify} if isinstance(profile.verify, str) else {"verify": profile.verify}),
        }
