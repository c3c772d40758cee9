"""A Barbican container, which joins secrets."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure, doing
from ..._schema import spellings
from ..._schema.container_fields import Items, Tags
from ..._schema.fallout import Affected
from ..._schema.fields import Name, Setting, Text, updates
from ..._schema.options import Empty
from ..._schema.outputs import Output
from ..._schema.plan import Change, Plan, creation_body
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._services import barbican
from ..._services.kind import Obj
from . import shared

# For each type but `generic`: the names that its secrets must have, and those that they may.
_NAMES = {
    "certificate": ({"certificate"}, {"private_key", "private_key_passphrase", "intermediates"}),
    "rsa": ({"public_key", "private_key"}, {"private_key_passphrase"}),
}


class _Fixed(list[Obj]):
    """The secrets of a container that cannot gain or lose any."""


class _Secrets(Items):
    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        paired = super().target(wanted, current, obj)
        return paired if obj["type"] == "generic" else _Fixed(paired)

    def needs_replacement(self, after: Any) -> bool:
        return isinstance(after, _Fixed)


class _Marks(Tags, Setting):
    pass


class SecretContainer(shared.Renewable):
    """Manage a Barbican container of secrets

    Only a V(generic) container can gain and lose secrets. For any other, that takes a replacement: the new container
    is made first, and the old one is deleted last. Deleting a container keeps its secrets. One that a listener or a
    pool uses is not deleted.
    """

    kind = barbican.CONTAINER
    result_keys = ("container",)
    info = Info("containers")
    export = Export(objects=shared.exported)

    name = Name(is_final=True, on_empty=Empty.REFUSED)
    type = Text(
        "A V(certificate) container holds C(certificate), and may hold C(private_key), C(private_key_passphrase) and "
        "C(intermediates). An V(rsa) one holds C(public_key) and C(private_key), and may hold the passphrase.",
        spellings.OneOf("generic", "certificate", "rsa"),
        default="generic",
        immutable=True,
    )
    secrets = _Secrets(
        "The exact set of its secrets.",
        {
            "secret_ref": Reference(
                "The name, id or URL of the secret.",
                barbican.SECRET,
                wire="secret_id",
                aliases=["secret"],
                required_to_create=True,
                on_delete=OnDelete.BLOCK,  # Barbican would silently take it out
            ),
            "name": Text("What the container calls it.", str.strip),
        },
        wire="secret_refs",
        item_label="secret",
    )
    acl = shared.acl_field()
    marks = _Marks(wire=barbican.MARKS, after_creation=True)

    outputs = (
        *shared.OUTPUTS,
        Output("consumers", list, "The services that have registered their use of it."),
        Output("container_ref", str, "Its URL.", computed=lambda container: shared.url_of(container, "container_ref")),
        Output("secret_refs", list, "Its secrets, each with C(name), C(secret_id) and C(secret_ref)."),
        Output("type", str, "Its type."),
    )

    def enrich(self, obj: Obj) -> Obj:
        needs_acl = (self.acl in self.wanted or self.allow_replace) and not self.is_absent
        return shared.with_acl(self, obj) if needs_acl else obj

    def check(self, plan: Plan) -> None:
        shared.refuse_lockouts(self, plan, self.acl)
        if plan.live and not plan.change_of(self.secrets):
            return
        members, kind_of_container = plan.after(self.secrets) or [], plan.after(self.type)
        for key, what in (("name", "name"), ("secret_id", "secret")):
            if len({one.get(key) for one in members}) < len(members):
                raise Failure(f"Two items of secrets have the same {what}, which Barbican refuses.")
        needed, allowed = _NAMES.get(kind_of_container, (set(), None))
        names = {one.get("name") or "" for one in members}
        if allowed is not None and not needed <= names <= needed | allowed:
            raise Failure(
                f"The secrets of a container of type {kind_of_container} must be named {' and '.join(sorted(needed))}, "
                f"and may also be {' or '.join(sorted(allowed))}."
            )

    def supersede(self, old: Obj, creation: Plan) -> None:
        super().supersede(old, creation)
        fingerprint = self.kind.fingerprint({"secret_refs": [], **creation_body(creation)})
        marks = self.marks.mark_format.with_memo(old[barbican.MARKS], "announced", fingerprint)
        self.store.update(self.kind, old, {barbican.MARKS: marks})

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        """A successor takes the old one's place only once it has that one's ACL and mark."""
        if not (old := plan.replaces and self.store.get(self.kind, plan.replaces)):
            return obj
        settings = {field.wire: plan.values[field] for field in (self.acl, self.marks) if plan.values.get(field)}
        with doing(f"finish {self.kind.describe(obj)}"):
            if shared.ACL in settings:
                shared.write_acl(self, obj, settings[shared.ACL])
            self.store.update(self.kind, obj, settings)
            marks = self.marks.mark_format.with_memo(old[barbican.MARKS], "announced", None)
            self.store.update(
                self.kind, old, {barbican.MARKS: self.marks.mark_format.with_memo(marks, "successor", obj["id"])}
            )
        return {**obj, **settings}

    @updates(marks)
    def _mark(self, live: Obj, changes: list[Change]) -> None:
        self.store.update(self.kind, live, {barbican.MARKS: changes[0].after})

    def fallout(self, live: Obj) -> list[Affected]:
        return shared.balancers_using(self, live)
