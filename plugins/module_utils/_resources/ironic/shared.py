"""Fields and checks that Ironic's resources share."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.secrets import secret_values
from ..._schema.container_fields import Dictionary
from ..._schema.fields import Field, Labeller, Text
from ..._schema.options import Empty, is_blank
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._schema.spellings import matching
from ..._schema.task import Context
from ..._services import ironic
from ..._services.kind import Kind, Obj, is_uuid

OUTPUTS = (
    *common_outputs("id name created_at updated_at links"),
    Output("extra", dict, "Its own metadata."),
    Output("uuid", str, "The same as C(id).", wire="id"),
)
LOCATION = Output("location", dict, ALWAYS_NULL)
NODE_ID = Output("node_id", str, "Its node.", wire="node_uuid")

logical_name = matching(r"[A-Za-z0-9._~-]{1,255}", "may have only ASCII letters, digits and ._~-")


def _uuid(text: str) -> str:
    if not is_uuid(text.strip()):
        raise ValueError("is not a UUID")
    return text.strip().lower()


def uuid_field(doc: str, wire: str, alias: str, on_empty: Empty | None = None) -> Text:
    return Text(doc, _uuid, wire=wire, aliases=[alias], cleared=None, on_empty=on_empty)


def own_id() -> Text:
    return uuid_field(
        "The id, which finds it directly. If none has it, the new one gets it.", "uuid", "uuid", Empty.REFUSED
    )


def extra() -> Dictionary:
    return Dictionary("All its own metadata.")


def node_reference() -> Parent:
    return Parent("The name or id of its node.", ironic.NODE, wire="node_uuid", on_delete=OnDelete.CASCADE)


class WithSecrets(Field):
    """Ironic never shows the secrets in it again, so only the rest is compared."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        context.store.hide(list(secret_values(wanted)))
        return wanted

    def key(self, value: Any) -> Any:
        return ironic.hidden(value)

    def predict(self, after: Any) -> Obj:
        return {self.wire: ironic.hidden(after)}

    def show(self, value: Any, label: Labeller) -> Any:
        return ironic.hidden(value)


def refuse_taken(resource: Resource, plan: Plan, field: Field) -> None:
    """For a name or an address, which only one object of the whole cloud can have."""
    if value := plan.values.get(field):
        refuse_if_another_has(resource, resource.kind, field.wire, value, (plan.live or {}).get("id"))


def refuse_moving(resource: Resource, plan: Plan, node: Field) -> None:
    if plan.live and plan.change_of(node):
        raise Failure(f"The {resource.kind.describe(plan.live)} is another node's. To move it, delete it first.")


def refuse_if_another_has(resource: Resource, kind: Kind, key: str, value: str, own_id: str | None = None) -> None:
    for other in resource.store.list_all(kind, {key: value}):
        if other["id"] != own_id:
            where = f" of node {resource.lookup.label(ironic.NODE, other['node_uuid'])}" if "node_uuid" in other else ""
            raise Failure(f"The {kind.describe(other)}{where} already has the {key} {value}.")


def refuse_unless_idle(resource: Resource, node: Obj, what: str, states: str) -> None:
    """Ironic takes some changes only in these space-separated states of the node, or in maintenance."""
    if node["provision_state"] not in states.split() and not node["maintenance"]:
        raise Failure(
            f"Cannot change {what} while {ironic.NODE.describe(node)} is {node['provision_state']}: "
            "put it in maintenance first."
        )


def update_with_secrets(resource: Resource, live: Obj, fields: Obj) -> Obj | None:
    """An ordinary update would leave them in a dry run's notes."""
    return resource.store.perform(resource.kind, live, lambda work: resource.kind.update(work, live, fields), fields)


def refuse_empty_values(option: str, typed: Obj) -> None:
    for key in (key for key, value in typed.items() if value is None or is_blank(value)):
        raise Failure(f"Invalid {option}: {key} is empty. Give it a value, or omit it.")


def refuse_masks(option: str, typed: Any) -> None:
    """For a value that was copied from a result."""
    if ironic.HIDDEN in secret_values(typed):
        raise Failure(f"Invalid {option}: a secret in it is the mask that Ironic shows, and not the secret itself.")
