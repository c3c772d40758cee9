"""A Nova key pair."""

from __future__ import annotations

import contextlib
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Name, Text
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Export, Info
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import nova
from ..._services.kind import Obj
from ..._store.unknown import NotKnownYet, known, placeholder
from . import public_keys


class _PublicKey(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """The file is read only here, on the host that runs the task."""
        if not (path := context.wanted.get(Keypair.public_key_file)):
            with contextlib.suppress(NotKnownYet):
                return public_keys.checked(known(wanted), "The option public_key")
            return wanted
        return public_keys.from_file(path)

    def key(self, value: Any) -> Any:
        return " ".join((value or "").split()[:2])


def _those_of_servers(keypair: Keypair) -> list[Obj]:
    """A user's other key pairs have nothing to do with the project."""
    names = {server["key_name"] for server in keypair.store.list_all(nova.SERVER, {})} - {None}
    return [obj for obj in keypair.store.list_all(keypair.kind, {}) if obj["name"] in names] if names else []


def _after_the_marker(keypair: Keypair, objects: list[Obj]) -> list[Obj]:
    marker = keypair.typed(_MARKER)
    return [obj for obj in objects if not marker or obj["name"] > marker]


_MARKER = Control("Only those whose name sorts after this one.", name="marker", type="str")


class Keypair(Resource):
    """Manage an SSH key pair in Nova

    A key pair belongs to the user who is logged in, in all projects. Servers keep a key that is deleted or replaced.

    Without a public key, Nova generates a pair. Only the task that creates it returns the private key. It is in
    no diff, plan or request log.
    """

    kind = nova.KEYPAIR
    takes_id = False
    export = Export(objects=_those_of_servers)
    info = Info(
        "keypairs",
        filters=[Control("List the key pairs of the user with this id. For admins.", name="user_id", type="str")],
        switches=[
            _MARKER,
            Control(
                "Accepted for the sake of C(openstack.cloud). The result always has every page.",
                name="limit",
                type="int",
            ),
        ],
        select=_after_the_marker,
    )

    name = Name("The name, which finds the key pair.", immutable=True)
    public_key = _PublicKey(
        "An OpenSSH public key. Its comment and white space are not compared.",
        immutable=True,
        on_empty=Empty.REFUSED,
    )
    public_key_file = Control("A file with the public key, on the host where the task runs.", type="path")
    state = Control(
        "Whether the key pair should exist. V(replace) is V(present) with O(allow_replace=true).",
        type="str",
        default="present",
        choices=["present", "absent", "replace"],
    )

    exclusive = ((public_key, public_key_file),)
    outputs = (
        *common_outputs("name created_at updated_at"),
        Output("id", str, "The same as its name."),
        Output("deleted_at", str, "Always null."),
        Output("fingerprint", str, "The fingerprint of its public key."),
        Output("is_deleted", bool, "Always false.", wire="deleted", missing=False),
        Output("private_key", str, "Null, except from the task that had Nova generate it."),
        Output("public_key", str, "Its public key."),
        Output("type", str, "V(ssh) or V(x509)."),
        Output("user_id", str, "The user who owns it."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        return {**wanted, cls.public_key: "in the file"} if cls.public_key_file in wanted else wanted

    def predict(self, obj: Obj) -> Obj:
        generated = {} if obj.get("public_key") else {"private_key": placeholder()}
        return {"private_key": None, "user_id": self.store.login.user_id, **generated}

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        if self.public_key not in plan.values and not obj.get("private_key"):
            raise Failure(
                f"The reply with the private key of {self.kind.describe(obj)} was lost, and Nova keeps no copy. "
                "Delete the key pair and run this task again."
            )
        return obj
