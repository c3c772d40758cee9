"""What volume types and share types have in common."""

from __future__ import annotations

from collections.abc import Sequence

from .._cloud.errors import Failure, suppress_status
from .._schema.container_fields import TextDictionary
from .._schema.options import Params
from .._schema.outputs import Output
from .._schema.plan import Change
from .._schema.resource import Resource
from .._schema.spellings import first_few
from .._services.access import AccessKind
from .._services.kind import Kind, Obj, path_segment

ACCESS_PROJECT_IDS = Output(
    "access_project_ids",
    list,
    "The projects that may use that type. Null for a public type, and for all but admins.",
    returned="when O(name) finds a type",
)


def write_extra_specs(resource: Resource, live: Obj, changes: list[Change]) -> None:
    """The request that may be refused for a bad key or value comes before those that remove keys."""
    field, store, kind = changes[0].field, resource.store, resource.kind
    before, after = changes[0].before or {}, changes[0].after
    same = field.key(before).items() & field.key(after).items()
    if changed := {key: after[key] for key, value in field.key(after).items() if (key, value) not in same}:
        store.call(kind, live, "POST", "/extra_specs", {"extra_specs": changed}, repeatable=True)
    for key in sorted(before.keys() - after.keys()):
        as_format = ".json" * key.endswith(".json")  # the service cuts one such ending off the path
        with suppress_status(404):
            store.call(kind, live, "DELETE", f"/extra_specs/{path_segment(key)}{as_format}")


class ExtraSpecs(TextDictionary):
    def __post_init__(self) -> None:
        self.doc += " Keys that it does not list are removed. Numbers and booleans are stored as text."
        self.update = write_extra_specs


def refuse_while_used(resource: Resource, action: str, live: Obj, kind: Kind, users: Sequence[Obj]) -> None:
    if users:
        named = first_few([f"{kind.describe(user)} of project {kind.owner(user)}" for user in users])
        raise Failure(f"Cannot {action} {resource.kind.describe(live)}: it is in use by {named}.")


def is_default(resource: Resource, live: Obj) -> bool:
    return (resource.lookup.default_of(resource.kind) or {}).get("id") == live["id"]


def access_results(resource: Resource, kind: AccessKind, live: Obj) -> Params:
    ids = None
    if not live["is_public"] and resource.store.login.is_admin:
        ids = [access["project_id"] for access in resource.store.list_all(kind, {kind.parent_key: live["id"]})]
    return {ACCESS_PROJECT_IDS.name: ids}
