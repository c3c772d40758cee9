"""Fields that several resources share."""

from __future__ import annotations

from .._reconcile.container_fields import ExtraFields, Texts
from .._reconcile.fields import Flag
from .._reconcile.plan import Change
from .._reconcile.resource import Resource
from .._services.kind import Obj


def _replace_tags(resource: Resource, live: Obj, changes: list[Change]) -> None:
    resource.cloud.call(resource.kind, live, "PUT", "/tags", {"tags": changes[0].after})


def write_metadata(resource: Resource, live: Obj, changes: list[Change]) -> None:
    """Merge where that is enough, so that keys which another client sets meanwhile survive."""
    change = changes[0]
    before = change.before or {}
    if set(before) <= set(change.after):
        method, metadata = "POST", {key: text for key, text in change.after.items() if before.get(key) != text}
    else:
        method, metadata = "PUT", change.field.portable({"metadata": change.after})
    resource.cloud.call(resource.kind, live, method, "/metadata", {"metadata": metadata}, repeatable=True)


NEUTRON_TAGS = Texts("tags", str.strip, update=_replace_tags, after_creation=True, needs="standard-attr-tag")
OCTAVIA_TAGS = Texts("tags", str.strip, needs="2.5")
ADMIN_STATE = Flag("is_admin_state_up", wire="admin_state_up", aliases=["admin_state_up"])
VALUE_SPECS = ExtraFields("value_specs")
