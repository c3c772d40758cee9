"""What domains, projects, users, groups and roles have in common."""

from __future__ import annotations

from collections.abc import Collection

from ..._cloud.errors import Failure
from ..._schema.fields import Flag
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.reference_fields import Narrowing, OnDelete, Parent, Reference
from ..._schema.resource import Resource
from ..._services import keystone
from ..._services.kind import Kind, Obj

IS_ENABLED = Output("is_enabled", bool, "Whether it is enabled.", wire="enabled")
LINKS = Output("links", dict, "Its address in the API.")
OPTIONS = Output("options", dict, "Its options, such as C(immutable).")


def enabled(doc: str) -> Flag:
    return Flag(doc, wire="enabled", aliases=["enabled"])


def own_domain(doc: str) -> Parent:
    return Parent(
        doc,
        keystone.DOMAIN,
        aliases=["domain_id"],
        immutable=True,
        on_delete=OnDelete.CASCADE,
        required_to_create=False,
    )


def domain_doc(noun: str) -> str:
    return (
        f"The name or id of its domain. Without it, the name must be that of only one {noun} in all domains, and a new "
        "one goes into the domain that the login is scoped to, or else into the default domain."
    )


def domain_of(option: str) -> Narrowing:
    return Narrowing(f"The name or id of the domain in which to look up O({option}).", keystone.DOMAIN)


def in_a_domain(resource: Resource, plan: Plan, body: Obj) -> Obj:
    """Keystone would choose the login's domain too, but only after its policy has refused a domain's manager."""
    domain_id = resource.store.credential_login.domain_id
    return {"domain_id": domain_id, **body} if domain_id else body


def predicted_domain(resource: Resource, obj: Obj) -> Obj:
    domain_id = obj.get("domain_id") or (resource.lookup.by_id(keystone.DOMAIN, "default") or {}).get("id")
    return {"domain_id": domain_id} if domain_id else {}


def refuse_lockout(kind: Kind, live: Obj, verb: str, own_ids: Collection[str | None]) -> None:
    if live["id"] in own_ids:
        raise Failure(
            f"Cannot {verb} {kind.describe(live)}: the task is logged in with that account. Use another login for this."
        )


def refuse_immutable(kind: Kind, live: Obj, verb: str) -> None:
    if live["options"].get("immutable"):
        raise Failure(f"Cannot {verb} {kind.describe(live)}: it has Keystone's option immutable.")


def title_of(resource: Resource, link: Obj, party: Reference) -> str:
    """The name of one of the objects that an assignment joins."""
    return link.get(f"{party.name}_name") or resource.lookup.label(party.to, link[party.wire])
