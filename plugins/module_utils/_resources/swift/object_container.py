"""A Swift container."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.run_folder import digest
from ..._cloud.secrets import MASK
from ..._schema.container_fields import UncopiedMetadata
from ..._schema.fallout import Affected, Fate, Subject
from ..._schema.fields import Flag, Integer, Name, Setting, Text, updates
from ..._schema.marks import InMetadata
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.resource import Resource
from ..._schema.spellings import first_few, quoted
from ..._schema.task import Context
from ..._services import swift, swift_objects
from ..._services.kind import Obj
from ..._services.swift_objects import OBJECT
from ..._store.unknown import UNKNOWN, is_unknown
from . import names, prefixes

_MOST_LISTED = 10_000  # a container with more objects is not listed in order to tell that it is not empty
_HALF_THE_ROOM = {**swift.USUAL_LIMITS, "max_meta_count": 45, "max_meta_overall_size": 2048}


def _acl(text: str) -> str:
    """As Swift rewrites it."""
    grants = filter(None, map(str.strip, names.header_value(text).split(",")))
    if not (acl := ",".join(map(_grant, grants))):
        raise ValueError("grants nothing. To clear the ACL, give none")
    return acl


def _grant(text: str) -> str:
    designator, colon, host = map(str.strip, text.partition(":"))
    if not (colon and designator.startswith(".")):
        return text
    if designator not in (".r", ".ref", ".referer", ".referrer"):
        raise ValueError(f"has {designator}:, and Swift knows only .r:")
    sign, host = ("-", host[1:].strip()) if host.startswith("-") else ("", host)
    host = host if host == "*" else host.removeprefix("*").strip()
    if host in ("", "."):
        raise ValueError("has no host after .r:")
    return f".r:{sign}{host}"


def _write_acl(text: str) -> str:
    if any(grant.startswith(".r:") for grant in _acl(text).split(",")):
        raise ValueError("names a referrer, which only read_ACL can")
    return _acl(text)


class _Metadata(UncopiedMetadata, names.HeaderMetadata):
    """A key whose value is None is removed."""

    def initial(self, wanted: Any) -> Any:
        return {key: text for key, text in super().initial(wanted).items() if text is not None}

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return {key: text for key, text in super().target(wanted, current, obj).items() if text is not None}

    def has_room_for(self, mark: str, value: Any, *, is_needed: bool) -> bool:
        marked = self.mark_format.with_marks(value, [mark])
        return not names.excess(marked, swift.USUAL_LIMITS if is_needed else _HALF_THE_ROOM)


class _Key(Text):
    """It may have come in the option `metadata`, where nothing says that it is secret."""

    @property
    def takes_none(self) -> bool:
        return True

    def parse(self, typed: Any) -> Any:
        if typed.strip() == MASK:
            raise Failure(f"Invalid {self.name}: these are the stars that a result shows in place of the key.")
        try:
            return names.header_value(typed)
        except ValueError as error:
            raise Failure(f"Invalid {self.name}: it {error}.") from error

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        context.store.hide(wanted)
        return wanted

    def current(self, wanted: Any, obj: Obj) -> Any:
        return obj.get(swift.digest_key(self.wire))

    def key(self, value: Any) -> Any:
        return value if is_unknown(value) else swift.digest_of(value)

    def predict(self, after: Any) -> Obj:
        return {self.wire: after, swift.digest_key(self.wire): self.key(after)}


class _Policy(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """Swift reports a policy by its first name."""
        if is_unknown(wanted) or (live and self.key(live.get(self.wire)) == self.key(wanted)):
            return wanted
        policies = _policies(context)
        for policy in policies:
            if self.key(wanted) in map(self.key, [policy["name"], *policy.get("aliases", "").split(",")]):
                return policy["name"]
        if policies:
            known = ", ".join(policy["name"] for policy in policies)
            raise Failure(f"Swift has no storage policy {quoted(wanted)}, only {known}.")
        return wanted

    def key(self, value: Any) -> Any:
        return (value or "").strip().lower()


def _policies(context: Context) -> list[Obj]:
    return list(context.store.ask(swift.capabilities).get("swift", {}).get("policies", ()))


def _masked(key: str) -> Callable[[Obj], str | None]:
    return lambda container: (container.get(key) or container.get(swift.digest_key(key))) and MASK


def _own_metadata(container: Obj) -> Obj:
    quotas = (key for key in ("quota_bytes", "quota_count") if container[key] != swift.NO_QUOTA)
    own = InMetadata().without_marks(container["metadata"])
    return {**own, **{swift.IN_METADATA[key]: str(container[key]) for key in quotas}}


def _what_an_export_lacks(_resource: Resource, container: Obj) -> str | None:
    has_a_key = container["temp_url_key"] or container["temp_url_key_2"]
    parts = ["objects"] * bool(container["object_count"]) + ["temporary URL keys"] * bool(has_a_key)
    parts += [key for key in ("versions_location", "history_location", "sync_to") if container[key]]
    return f"The {' and '.join(parts)} of {swift.CONTAINER.describe(container)}." if parts else None


class Container(Resource):
    """Manage a Swift container

    A container that holds objects or old versions is deleted only with O(delete_with_all_objects), or by a set whose
    C(allow_data_loss) names it. It is never replaced while it holds any.
    """

    kind = swift.CONTAINER
    result_keys = ("container",)
    takes_id = False
    holds_data = True
    export = Export(lacks=_what_an_export_lacks)
    info = Info(
        "containers",
        name_aliases=["container"],
        other_names=["object_containers_info"],
        switches=[prefixes.OPTION],
        parameters=prefixes.parameters,
        select=prefixes.having_it,
    )

    name = Name(
        "The name. It counts exactly as typed, with its letter case and spaces.",
        names.container_name,
        aliases=["container"],
        is_final=True,
        on_empty=Empty.REFUSED,
    )
    read_ACL = Text("Who else may read, such as V(.r:*) for anyone, or V(PROJECT_ID:*).", _acl)
    write_ACL = Text("Who else may write, such as V(PROJECT_ID:USER_ID).", _write_acl)
    is_versioned = Flag("Whether an object that is overwritten or deleted stays as an old version.")
    storage_policy = _Policy("The name of its storage policy.", str.strip, immutable=True, on_empty=Empty.OMITTED)
    quota_bytes = Integer("The most bytes that it may hold. V(-1) means no limit.", minimum=swift.NO_QUOTA)
    quota_count = Integer("The most objects that it may hold. V(-1) means no limit.", minimum=swift.NO_QUOTA)
    temp_url_key = _Key(
        "The key that signs temporary URLs.",
        cleared=None,
        secret=True,
        exported=False,
    )
    temp_url_key_2 = _Key("A second such key, for changing the first.", cleared=None, secret=True, exported=False)
    metadata = _Metadata(
        "Keys to set, in any letter case and without underscores. V(Temp-URL-Key), V(Temp-URL-Key-2), V(Quota-Bytes) "
        "and V(Quota-Count) stand for the options of those names.",
        allows_empty_values=False,
        may_hold_secrets=True,
    )
    delete_metadata_keys = Control(
        "Keys to remove from the metadata.", type="list", aliases=["keys"], on_empty=Empty.OMITTED
    )
    delete_with_all_objects = Control("With O(state=absent), first delete all its objects and their old versions.")
    sync_to = Setting()
    sync_key = Setting(secret=True)
    versions_location = Setting()
    history_location = Setting()

    outputs = (
        *common_outputs("name project_id"),
        Output("id", str, "Its name."),
        Output("metadata", dict, "Its metadata, with keys in lower case.", computed=_own_metadata),
        Output("bytes", int, "The same as C(bytes_used).", wire="bytes_used"),
        Output("bytes_used", int, "The size of its objects."),
        Output("content_type", str, "The type of its listing."),
        Output("count", int, "The same as C(object_count).", wire="object_count"),
        Output("history_location", str, "The container that archives its old and deleted objects."),
        Output("if_none_match", str, ALWAYS_NULL),
        Output("is_content_type_detected", bool, ALWAYS_NULL),
        Output("is_newest", bool, ALWAYS_NULL),
        Output("is_versioned", bool, "Whether it keeps old versions."),
        Output("meta_temp_url_key", str, "Stars if it has such a key.", computed=_masked("temp_url_key")),
        Output("meta_temp_url_key_2", str, "Stars if it has a second one.", computed=_masked("temp_url_key_2")),
        Output("object_count", int, "The number of its objects, with the segments of large ones."),
        Output("quota_bytes", int, "The most bytes that it may hold, or V(-1)."),
        Output("quota_count", int, "The most objects that it may hold, or V(-1)."),
        Output("read_ACL", str, "Who else may read."),
        Output("storage_policy", str, "Its storage policy."),
        Output("sync_key", str, "Stars if it has a key for synchronisation.", computed=_masked("sync_key")),
        Output("sync_to", str, "The container that it is synchronised to."),
        Output("timestamp", str, "When it was created, in seconds since 1970."),
        Output("transaction_id", str, ALWAYS_NULL),
        Output("versions_location", str, "The container that archives its overwritten objects."),
        Output("write_ACL", str, "Who else may write."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        unwanted = [key.strip().lower() for key in wanted.get(cls.delete_metadata_keys, ())]
        if not (unwanted or cls.metadata in wanted):
            return wanted
        values, stated = dict(wanted), wanted.get(cls.metadata, {})
        for key in (key for key in unwanted if key in stated):
            raise Failure(f"The key {quoted(key)} is both in metadata and in delete_metadata_keys.")
        values[cls.metadata] = metadata = type(stated)({**stated, **dict.fromkeys(unwanted)})
        for field in (one for one in cls.fields if swift.IN_METADATA.get(one.name) in metadata):
            key = swift.IN_METADATA[field.name]
            value = metadata.pop(key)
            if isinstance(field, Integer):
                if not (value is None or value.isdecimal()):
                    raise Failure(f"Invalid metadata: the value of {quoted(key)} must be a number.")
                value = swift.NO_QUOTA if value is None else int(value)
            elif value is not None:
                value = field.take({field.name: value})
            if values.setdefault(field, value) != value:
                raise Failure(f"The option {field.name} and the metadata key {quoted(key)} contradict each other.")
        return values

    def check(self, plan: Plan) -> None:
        limits = self.store.ask(swift.limits)
        names.refuse_long_name(plan.after(self.name), "container", limits)
        inside = {swift.IN_METADATA[one.name]: plan.after(one) for one in self.fields if one.name in swift.IN_METADATA}
        stated = {key: str(value) for key, value in inside.items() if value not in (None, swift.NO_QUOTA)}
        names.refuse_excess({**(plan.after(self.metadata) or {}), **stated}, limits)
        if plan.values.get(self.is_versioned):
            offered = self.store.ask(swift.capabilities)
            if offered and "object_versioning" not in offered:
                raise Failure("The option is_versioned needs object versioning, which this Swift does not offer.")
            if plan.after(self.versions_location) or plan.after(self.history_location):
                raise Failure("The option is_versioned is for a container that archives its versions in no other.")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        """Even "false" would give the container a place for versions."""
        return {key: value for key, value in body.items() if value is not False}

    def predict(self, obj: Obj) -> Obj:
        usual = next((policy["name"] for policy in _policies(self) if policy.get("default")), UNKNOWN)
        return {"storage_policy": usual}

    @updates(metadata)
    def _set_metadata(self, live: Obj, changes: list[Change]) -> None:
        self.store.update(self.kind, live, {"metadata": changes[0].after})

    def attached_to(self, live: Obj) -> list[str]:
        return list(filter(None, [self._contents(live)]))

    def fallout(self, live: Obj) -> list[Affected]:
        """Only the objects that a set lists or keeps are judged by themselves. The others are the container's data."""
        marks = self.metadata.mark_format.links_of(live["metadata"], live["id"])
        objects = filter(None, (self.store.get(OBJECT, OBJECT.from_id(mark.link_id)) for mark in marks))
        return [Affected(OBJECT, obj, Fate.DELETED, part_of=self.kind.key(live["id"])) for obj in objects]

    def delete(self, live: Obj) -> None:
        contents = self._contents(live)
        if contents and not (self.wanted[self.delete_with_all_objects] or self.task.is_leftover):
            raise Failure(
                f"Cannot delete {self.kind.describe(live)}: it holds {contents}. "
                "Set delete_with_all_objects: true to delete those too."
            )
        if contents or live["object_count"] or live[swift.HAS_VERSIONS]:
            # With no contents, only the segments of an upload that was cut off can be left.
            with_versions = bool(contents) and live[swift.HAS_VERSIONS]
            self.store.perform(
                self.kind,
                live,
                functools.partial(
                    swift_objects.empty, container=live, with_versions=with_versions, only_segments=not contents
                ),
            )
            self.removed += [Subject("objects", contents, digest(self._names(live))[:16])] if contents else []
        self.store.delete(self.kind, live)

    def _names(self, live: Obj) -> list[str] | None:
        """None if there are too many to list. Their digest makes an approval cover them all."""
        if not is_unknown(live["object_count"]) and live["object_count"] > _MOST_LISTED:
            return None
        return sorted(one["name"] for one in self.lookup.listed(OBJECT, "container", live["id"]))

    def _contents(self, live: Obj) -> str | None:
        """In words, or None if it is empty."""
        if (objects := self._names(live)) is None:
            return f"about {live['object_count']} objects"
        if objects:
            return f"the object{'s' * (len(objects) > 1)} {first_few(list(map(quoted, objects)))}"
        has_versions = live[swift.HAS_VERSIONS] and self.store.ask(swift_objects.has_old_versions, live)
        return "old versions of its objects" if has_versions else None
