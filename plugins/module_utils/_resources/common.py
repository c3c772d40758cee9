"""Fields, steps and checks that several resources share."""

from __future__ import annotations

from collections.abc import Collection
from typing import cast

from .._cloud.errors import Failure, Refused, doing, suppress_status
from .._schema.container_fields import Metadata, Tags
from .._schema.fields import Field, Flag
from .._schema.options import Control, Option, Values
from .._schema.outputs import common_outputs
from .._schema.plan import Change
from .._schema.reference_fields import Source
from .._schema.resource import Resource
from .._schema.task import Context
from .._services import keystone
from .._services.kind import Obj, path_segment
from .._store.lookup import NotFound, looks_like_an_id
from .._store.unknown import known

# The fields that most objects of a service have:
NEUTRON_OUTPUTS = common_outputs("id created_at description project_id revision_number tenant_id updated_at")
OCTAVIA_OUTPUTS = common_outputs(
    "id name created_at is_admin_state_up project_id provisioning_status tags tenant_id updated_at"
)


class OptionalSwitch(Option):
    """Unlike a `Control`, it has no default."""

    TYPE = {"type": "bool"}


# Options of the `_info` modules of Cinder:
STATUS = Control("Only those with this status.", name="status", type="str")
DETAILS = OptionalSwitch(
    "Accepted for the sake of C(openstack.cloud). The result always has all details.", name="details"
)


def _replace_tags(resource: Resource, live: Obj, changes: list[Change]) -> Obj | None:
    tagged, first = {**live, "tags": changes[0].after, "revision_number": None}, resource.interim_mark_field
    resource.store.call(resource.kind, live, "PUT", "/tags", {"tags": changes[0].after})
    if not (first and first.sets_of(live) and cast(Tags, changes[0].field).sets_of(tagged)):
        return None
    # The mark leaves the description now, since the reply to that saves reading the object in between.
    return resource.store.update(resource.kind, tagged, {first.wire: first.mark_format.without_marks(live[first.wire])})


def write_metadata(resource: Resource, live: Obj, changes: list[Change], sent_again: Collection[str] = ()) -> None:
    """Merge where that is enough, so that keys which another client sets meanwhile survive.

    `sent_again` are those of the service's keys that it stores like a user's, and so would drop.
    """
    change = changes[0]
    before = change.before or {}
    if set(before) <= set(change.after):
        method, metadata = "POST", {key: text for key, text in change.after.items() if before.get(key) != text}
    else:  # the service keeps its own keys through this
        is_services = cast(Metadata, change.field).is_service_key
        method = "PUT"
        metadata = {key: text for key, text in change.after.items() if key in sent_again or not is_services(key)}
    resource.store.call(resource.kind, live, method, "/metadata", {"metadata": metadata}, repeatable=True)


def write_metadata_by_key(resource: Resource, live: Obj, changes: list[Change], merging_method: str = "POST") -> None:
    """Touch only the keys that change."""
    before, after, store = changes[0].before or {}, changes[0].after, resource.store
    if changed := {key: text for key, text in after.items() if before.get(key) != text}:
        store.call(resource.kind, live, merging_method, "/metadata", {"metadata": changed}, repeatable=True)
    for key in sorted(set(before) - set(after)):
        with suppress_status(404):
            store.call(resource.kind, live, "DELETE", f"/metadata/{path_segment(key)}")


def without_outgrown_size(resource: Resource, values: Values, obj: Obj, size: Field) -> Values:
    """For an export. A copy cannot be made smaller than its original, which may have grown since it was copied."""
    for source in resource.fields:
        if isinstance(source, Source) and source in values and source.to.service is resource.kind.service:
            origin = resource.lookup.by_id(source.to, values[source]) or {}
            original = resource.lookup.by_id(resource.kind, origin.get(f"{resource.kind.envelope}_id") or origin["id"])
            if original and original["size"] > obj["size"]:
                resource.warn(
                    f"The size of {resource.kind.describe(obj)}: its source has grown since, "
                    f"so in another project it gets {original['size']} GB and not {obj['size']}."
                )
                return {field: value for field, value in values.items() if field is not size}
    return values


def refuse_unknown_zone(resource: Resource, zone: str | None) -> None:
    """For the availability zones of Nova, Cinder and Manila."""
    if not known(zone):
        return
    kind, store = resource.kind, resource.store
    with doing("list availability zones"):
        if kind.service.name == "Manila":
            names = [one["name"] for one in store.read(kind, "/availability-zones")["availability_zones"]]
        else:
            listed = store.read(kind, "/os-availability-zone")["availabilityZoneInfo"]
            # Nova takes a zone whose hosts are all down just now, and Cinder does not.
            names = [one["zoneName"] for one in listed if one["zoneState"]["available"] or kind.service.name == "Nova"]
    if zone not in names:
        raise Failure(f'{kind.service.name} has no availability zone "{zone}", only {", ".join(sorted(names))}.')


def project_id(typed: str, option: str, context: Context) -> str:
    """Of a project to share with. Keystone shows other projects only to an admin, so an id is taken at its word."""
    kind = keystone.PROJECT
    if looks_like_an_id(kind, typed):
        return kind.canonical_id(typed)
    try:
        project = context.lookup.by_name_or_id(kind, typed, {})
    except Refused as error:
        if error.status != 403:
            raise
        raise Failure(f'This login may not look up project "{typed}": give its id in {option}.') from error
    if project is None:
        raise NotFound(f'No project "{typed}" was found, for the option {option}.', kind, typed)
    return str(project["id"])


def neutron_tags() -> Tags:
    return Tags(update=_replace_tags, after_creation=True, requires="standard-attr-tag", most=50)


def octavia_tags() -> Tags:
    return Tags(requires="2.5")


def admin_state() -> Flag:
    return Flag("Whether it is enabled.", wire="admin_state_up", aliases=["admin_state_up"])


def the_named_one(resource: Resource, parents: Obj) -> list[Obj]:
    """The hook `candidates` of a module that only acts on an object which exists."""
    kind, typed = resource.kind, resource.typed_name or ""
    if obj := resource.lookup.by_name_or_id(kind, typed, {}):
        return [obj]
    raise NotFound(f'No {kind.label} "{typed}" was found.', kind, typed)


def long_timeout(seconds: int) -> Control:
    doc = "Seconds for the whole task."
    return Control(doc, name="timeout", type="int", default=seconds, replaces_common_option=True)
