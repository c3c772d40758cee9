"""Rebuilds a server for its task, or refuses that before the first write."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from ..._cloud.errors import Failure
from ..._schema.fields import updates
from ..._schema.options import is_blank
from ..._schema.plan import Change, Plan
from ..._schema.resource import Resource
from ..._services import cinder, glance, nova
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN
from ..common import write_metadata_by_key
from . import disks, flavor_choice, power
from . import server_record as records
from . import server_staleness as staleness
from .server_outputs import planned_image
from .server_updates import flavor_after, made_changeable, wakes

if TYPE_CHECKING:
    from .server import Server

STARTS_FROM = ("ACTIVE", "SHUTOFF", "ERROR")
_STOPPING_SECONDS = 10.0


def check(server: Server, plan: Plan, live: Obj) -> None:
    cannot = f"Cannot rebuild {server.kind.describe(live)}"
    server.store.require(server.kind, "2.57", "The option allow_rebuild")
    if plan.after(server.is_locked):
        power.refuse_if_locked(live, "rebuild")
    if not (wakes(server, live) or live[nova.CONFIRMS]):
        advice = " Set power_state: running or stopped to wake it first." * (live["status"] in power.WAKING)
        power.refuse_in_status(live, live["status"], STARTS_FROM, "rebuild", advice)
    if plan.change_of(staleness.NEW_USER_DATA) and is_blank(server.typed(server.userdata)):
        raise Failure(f"{cannot} for an empty userdata, which an unset variable leaves. To remove it, give {{}}.")
    server.userdata.body(server.wanted.get(server.userdata, ""), None)
    if (volume := volume_to_wipe(server, live)) and not server.wanted.get(server.boot_from_volume):
        raise Failure(f"{cannot}: that wipes its {cinder.VOLUME.describe(volume)}. Give boot_from_volume: true too.")
    image_id = staleness.image_after(live, plan.deciding)
    if not (image_id and (image := server.lookup.by_id(glance.IMAGE, image_id))):
        raise Failure(f"{cannot}: the image that it runs is gone. Give the id of a new one in image.")
    server.lookup.remember_meaning(glance.IMAGE, image_id, image_id)  # so that no set deletes it meanwhile
    resize = plan.change_of(server.flavor) or plan.change_of(server.flavor_ram)
    flavor = flavor_after(server, resize, live) if resize and live["status"] != "ERROR" else live["flavor"]
    if not flavor_choice.holds(flavor, server.store.await_ready(glance.IMAGE, image), is_local=not volume):
        raise Failure(f"{cannot}: its flavor is too small for {glance.IMAGE.describe(image)}.")


def volume_to_wipe(resource: Resource, live: Obj) -> Obj | None:
    """The boot volume, which Nova wipes as it does a local disk. Only one that Nova has made for the server may be."""
    if live["image"]:
        return None
    volume = disks.own_boot_volume(resource, live)
    if volume is None or disks.is_listed(resource, volume):
        name = resource.lookup.label(cinder.VOLUME, str(disks.boot_volume_id(resource, live)))
        raise Failure(
            f'Cannot rebuild {nova.SERVER.describe(live)}: that would wipe the volume "{name}", which is your own. '
            "To boot from another volume, make a new server."
        )
    resource.store.require(nova.SERVER, "2.93", "Rebuilding a server that boots from a volume")
    return volume


def send(resource: Resource, live: Obj, request: Obj) -> Obj:
    """Rebuild the server, once. Returns the server as a dry run expects it, and as it was in a real one."""
    if volume := volume_to_wipe(resource, live):
        resource.wiped.append(disks.subject_of(volume))
    if "metadata" not in request and (typed := records.recorded_image(live)[1]):  # the record must not name the old one
        record = {**records.record_of(live), records.IMAGE: records.image_memo(request["imageRef"], typed)}
        request = {**request, "metadata": records.with_record(live["metadata"], record)}
    power.act_once(resource.store, live, {"rebuild": request}, "rebuild")
    after: Obj = {key: request[key] for key in ("metadata", "key_name") if key in request}
    after |= power.in_status("SHUTOFF" if live["status"] == "SHUTOFF" else "ACTIVE")
    image = live["image"] and planned_image(request["imageRef"])
    return resource.store.expect(resource.kind, live, {**after, "image": image, nova.LAUNCHED_AT: UNKNOWN})


@updates(staleness.NEW_IMAGE, staleness.NEW_USER_DATA, staleness.NEW_KEY)
def rebuild(server: Server, live: Obj, changes: list[Change]) -> Obj | None:
    """Nova stores the new image and metadata first, so only the memo `rebuilding` tells a later run to look closer."""
    store, kind, live = server.store, server.kind, made_changeable(server, live)
    store.announce(kind, live, [server.record.name])
    image_id, metadata = cast(str, staleness.image_after(live, changes)), live["metadata"]
    if server.metadata in server.wanted:
        metadata = server.metadata.target(server.wanted[server.metadata], metadata, live)
    record = staleness.record_after(server, live, image_id)
    pending = records.with_record(metadata, {**record, records.REBUILDING: "1"})
    request: Obj = {"imageRef": image_id, "metadata": pending}
    if staleness.states_user_data(server, live):
        request["user_data"] = server.userdata.body(server.wanted[server.userdata], None).get(server.userdata.wire)
    if new_key := next((change for change in changes if change.field is staleness.NEW_KEY), None):
        request["key_name"] = new_key.after

    earlier = {action["request_id"] for action in power.logged_actions(store, live)}
    rebuilt = _await_end(server, send(server, live, request), live["status"])
    news = (action for action in power.logged_actions(store, live) if action["request_id"] not in earlier)
    if any(action["action"] == "rebuild" and action["message"] for action in news):
        raise store.failure(kind, rebuilt, "was not rebuilt")
    record.pop(records.REBUILDING, None)
    return write_record(server, {**rebuilt, "metadata": pending}, [Change(server.record, None, record)])


def write_record(server: Server, live: Obj, changes: list[Change]) -> Obj | None:
    metadata = records.with_record(live["metadata"], changes[0].after)
    write_metadata_by_key(server, live, [Change(server.metadata, live["metadata"], metadata)])
    return server.store.get(server.kind, server.store.expect(server.kind, live, {"metadata": metadata}))


def _await_end(server: Server, live: Obj, status_before: str) -> Obj:
    """A stopped server is active for a moment, with no task state, before Nova stops it again."""
    wait = server.store.wait(f"{server.kind.describe(live)} to stop again")
    while (current := server.store.await_outcome(server.kind, live, is_current=False))["status"] == "ACTIVE":
        if status_before != "SHUTOFF" or wait.elapsed > _STOPPING_SECONDS:
            break
        wait.pause("ACTIVE")
    return current
