"""Whether a server still has the image, user data and key pair of its task, and which difference asks for a rebuild."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, cast

from ..._cloud.errors import CloudError, Failure, NotOffered, Refused
from ..._cloud.run_folder import digest
from ..._cloud.waiting import TimedOut
from ..._schema.fields import OMITTED, Impact, Labeller, NotReproducible, PredictedByItsStep, Setting
from ..._schema.options import Control, Values, is_blank
from ..._schema.plan import Change
from ..._schema.reference_fields import Reference
from ..._schema.task import Context
from ..._services import cinder, glance, nova
from ..._services.kind import Obj
from ..._store.lookup import looks_like_an_id
from ..._store.unknown import is_unknown
from ..glance.image_fields import stated_content
from . import disks, power
from . import server_record as records

if TYPE_CHECKING:
    from .server import Server

ALLOW_REBUILD = Control(
    "Whether another O(image), O(userdata) or O(key_name) may rebuild the server. That wipes its root disk and any "
    "ephemeral disks, and keeps its id, ports, addresses and data volumes. The task always waits for it.",
    name="allow_rebuild",
)
_RUNNING_IMAGE, _IS_UNFINISHED = "_running_image", "_has_a_failed_rebuild"
_FAILED = " (rebuild failed)"


class _Cause(NotReproducible, PredictedByItsStep, Setting):
    """Compares an option that is otherwise sent only at creation. `causes` adds it to a task with `allow_rebuild`."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return self.asked_for(cast("Server", context), live) if live and not nova.has_never_run(live) else OMITTED

    def asked_for(self, server: Server, live: Obj) -> Any:
        raise NotImplementedError


class _NewImage(_Cause):
    def asked_for(self, server: Server, live: Obj) -> Any:
        named = _named_image(server, live)
        differs = live[_IS_UNFINISHED] or named != live[_RUNNING_IMAGE]
        if named and differs and (_has_new_text(server, live) or _has_new_content(server, live, named)):
            return named
        if not live[_IS_UNFINISHED]:
            return OMITTED
        meant = records.recorded_image(live)[0]  # Nova may have put the old image back
        return meant if meant and server.lookup.by_id(glance.IMAGE, meant) else named or live[_RUNNING_IMAGE] or OMITTED

    def read(self, obj: Obj) -> Any:
        return f"{obj[_RUNNING_IMAGE]}{_FAILED}" if obj.get(_IS_UNFINISHED) else obj.get(_RUNNING_IMAGE)

    def show(self, value: Any, label: Labeller) -> Any:
        image_id = value and value.removesuffix(_FAILED)
        return value and (label(glance.IMAGE, image_id) + value[len(image_id) :] if _is_an_id(image_id) else value)


class _NewUserData(_Cause):
    def asked_for(self, server: Server, live: Obj) -> Any:
        text = server.wanted[server.userdata]
        return text if records.has_user_data(live, text) is False else OMITTED

    def read(self, obj: Obj) -> Any:
        return "other user data"

    def current(self, wanted: Any, obj: Obj) -> Any:
        return self.read(obj) if records.has_user_data(obj, wanted) is False else wanted

    def show(self, value: Any, label: Labeller) -> Any:
        return super().show(value or "none", label)


class _NewKey(_Cause):
    def asked_for(self, server: Server, live: Obj) -> Any:
        if not _rebuilds_for_a_key(server, live):
            return OMITTED
        return Reference.resolve(server.key_name, server.wanted[server.key_name], server, live)

    def read(self, obj: Obj) -> Any:
        return obj.get("key_name")


class KeyName(Reference):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        is_rebuilt = live and _rebuilds_for_a_key(cast("Server", context), live)
        return OMITTED if is_rebuilt else super().resolve(wanted, context, live)


class RecordField(NotReproducible, PredictedByItsStep, Setting):
    """Completes the record of a server that is not rebuilt, as soon as Nova takes metadata."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        server = cast("Server", context)
        if not (live and keeps_a_record(server)) or live["status"] not in power.ON_A_HOST or live.get("locked"):
            return OMITTED
        if any(not cause.agrees(value, live) for cause, value in _causes_at_work(server, live).items()):
            return OMITTED
        record = records.record_of(live)
        if not live[_IS_UNFINISHED]:
            record.pop(records.REBUILDING, None)
        if (named := _named_image(server, live)) and named == live[_RUNNING_IMAGE]:
            record[records.IMAGE] = records.image_memo(named, server.wanted[server.image])
        if named and (named == live[_RUNNING_IMAGE] or _has_new_content(server, live, named) is None):
            record |= content_record(server, named)
        if states_user_data(server, live) and records.USER_DATA not in record:
            record[records.USER_DATA] = user_data_memo(server, live["name"])
        return record

    def read(self, obj: Obj) -> Any:
        return records.record_of(obj)

    def show(self, value: Any, label: Labeller) -> Any:
        image = [f"image {value[records.IMAGE].partition(':')[2]}"] if records.IMAGE in value else []
        return ", ".join([*image, *sorted(value.keys() - {records.IMAGE})]) or None


NEW_IMAGE = _NewImage(name="image", wire="_new_image", impact=Impact.REBUILD)
NEW_USER_DATA = _NewUserData(name="userdata", wire="_new_user_data", impact=Impact.REBUILD, secret=True)
NEW_KEY = _NewKey(name="key_name", wire="_new_key", impact=Impact.REBUILD)


def causes(server: type[Server], wanted: Values) -> Values:
    """For `parse`. Even a task without an image finishes a rebuild that has failed."""
    given = {NEW_IMAGE: True, NEW_USER_DATA: server.userdata in wanted, NEW_KEY: server.key_name in wanted}
    return {cause: True for cause, is_given in given.items() if is_given and wanted[ALLOW_REBUILD]}


def enriched(server: Server, obj: Obj) -> Obj:
    running = obj["image"]["id"] if obj["image"] else records.recorded_image(obj)[0]
    is_compared = not server.is_absent and (server.image in server.wanted or NEW_IMAGE in server.wanted)
    if is_compared and not running and (volume_id := disks.boot_volume_id(server, obj)):
        running = (server.lookup.by_id(cinder.VOLUME, volume_id) or {}).get("imageRef")
    is_pending = records.REBUILDING in records.record_of(obj) and server.record in server.wanted
    return {**obj, _RUNNING_IMAGE: running, _IS_UNFINISHED: is_pending and _has_failed_to_rebuild(server, obj)}


def outdated(server: Server, live: Obj) -> list[Change]:
    at_work, running, changes = _causes_at_work(server, live), live[_RUNNING_IMAGE], []
    named = _named_image(server, live)
    if not named and running and server.image in server.wanted and _has_new_text(server, live):
        named = server.wanted[server.image]
    has_other_image = running and named not in (None, running) and named != at_work.get(NEW_IMAGE)
    if has_other_image or (live[_IS_UNFINISHED] and NEW_IMAGE not in at_work):
        changes.append(Change(NEW_IMAGE, NEW_IMAGE.read(live), named or running))
        if running and not _image_if_readable(server, running) and (typed := records.recorded_image(live)[1]):
            server.lookup.remember_label(glance.IMAGE, running, typed)
    text = server.wanted.get(server.userdata)
    is_known = text is not None and not is_unknown(text) and NEW_USER_DATA not in at_work
    if is_known and records.has_user_data(live, cast(str, text)) is False:
        changes.append(Change(NEW_USER_DATA, NEW_USER_DATA.read(live), text))
    return changes


def keeps_a_record(server: Server) -> bool:
    return bool(server.task.set_name or server.wanted[ALLOW_REBUILD])


def states_user_data(server: Server, live: Obj) -> bool:
    """An empty value, which an unset variable leaves, says nothing about a server whose user data is unknown."""
    is_recorded = records.USER_DATA in records.record_of(live)
    return server.userdata in server.wanted and (is_recorded or not is_blank(server.typed(server.userdata)))


def content_record(server: Server, image_id: str) -> records.Record:
    """Empty unless an entry of the set says what that image holds, so that only the set gives its name to another."""
    way, text = stated_content(dict(server.lookup.wanted_for(glance.IMAGE, image_id) or {})) or ("", "")
    return {records.CONTENT: f"{way}:{digest(image_id if is_unknown(text) else text)[:32]}"} if way else {}


def user_data_memo(server: Server, name: str) -> str:
    return records.user_data_memo(server.wanted.get(server.userdata, ""), server.store.project_id, name)


def image_after(live: Obj, changes: list[Change]) -> str | None:
    """What a rebuild for these changes puts on the disk. Only a new image changes that."""
    return next((change.after for change in changes if change.field is NEW_IMAGE), live[_RUNNING_IMAGE])


def record_after(server: Server, live: Obj, image_id: str) -> records.Record:
    """Of a server that is rebuilt with this image."""
    record, typed = records.record_of(live), records.recorded_image(live)[1]
    if typed := server.wanted[server.image] if _named_image(server, live) == image_id else typed:
        record[records.IMAGE] = records.image_memo(image_id, typed)
    record |= content_record(server, image_id)
    if states_user_data(server, live):
        record[records.USER_DATA] = user_data_memo(server, live["name"])
    return record


def _causes_at_work(server: Server, live: Obj) -> dict[_Cause, Any]:
    given = (cause for cause in (NEW_IMAGE, NEW_USER_DATA, NEW_KEY) if cause in server.wanted)
    values = {cause: cause.resolve(True, server, live) for cause in given}
    return {cause: value for cause, value in values.items() if value is not OMITTED}


def _rebuilds_for_a_key(server: Server, live: Obj) -> bool:
    """A server on the user's own boot volume is never rebuilt, but it can be replaced."""
    if not server.wanted[ALLOW_REBUILD] or nova.has_never_run(live):
        return False
    return bool(live["image"] or not server.allow_replace or disks.own_boot_volume(server, live))


def _named_image(server: Server, live: Obj) -> str | None:
    """The id that `image` means now. An image may be long gone, which matters only to a task that has changed."""
    typed = server.wanted.get(server.image)
    if not typed or typed == live[_RUNNING_IMAGE]:
        return typed
    if server._named_image is None:
        try:
            server._named_image = server.image.find(typed, server)["id"]
        except Failure as error:
            is_forbidden = isinstance(error, Refused) and error.status == 403
            is_needed = server.wanted[ALLOW_REBUILD] and _has_new_text(server, live)
            if is_needed or (isinstance(error, (CloudError, TimedOut)) and not is_forbidden):
                raise
            server._named_image = ""
    return server._named_image or None


def _has_new_text(server: Server, live: Obj) -> bool:
    """Whether the task surely names another image than it did. A provider may give a name to a newer image."""
    typed, recorded = server.wanted[server.image], records.recorded_image(live)[1]
    if recorded:
        return recorded != records.as_recorded(typed)
    if _is_an_id(typed):
        return True
    # Without a record, the running image tells what it was called then, but only if nobody has touched it since.
    running = live[_RUNNING_IMAGE] and _image_if_readable(server, live[_RUNNING_IMAGE])
    if not running or running["os_hidden"]:
        return False
    name, changed, launched = running["name"] or "", running.get("updated_at"), live.get(nova.LAUNCHED_AT)
    is_untouched = is_unknown(launched) or (not is_unknown(changed) and str(changed)[:19] <= (launched or "")[:19])
    return is_untouched and typed.strip() not in name and not fnmatchcase(name, typed)


def _image_if_readable(server: Server, image_id: str) -> Obj | None:
    try:
        return server.lookup.by_id(glance.IMAGE, image_id)
    except (Refused, NotOffered):
        return None


def _has_new_content(server: Server, live: Obj, image_id: str) -> bool | None:
    """Not if the same data was uploaded again, nor if somebody has restored the server from another image.

    None if nothing tells, as when the entry names its data in another way than it did.
    """
    now, then = (one.get(records.CONTENT, "") for one in (content_record(server, image_id), records.record_of(live)))
    return now != then if now and now.partition(":")[0] == then.partition(":")[0] else None


def _has_failed_to_rebuild(server: Server, live: Obj) -> bool:
    """Nova stores the new image before it begins, and a failed server may have been rebooted since."""
    actions = power.logged_actions(server.store, live)
    last = next((action for action in actions if action["action"] == "rebuild"), None)
    return bool(last and (last["message"] or (live["status"] == "ERROR" and last is actions[0])))


def _is_an_id(text: str) -> bool:
    return looks_like_an_id(glance.IMAGE, text)
