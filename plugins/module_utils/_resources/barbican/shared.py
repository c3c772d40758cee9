"""What secrets and their containers have in common: an ACL, the load balancers that use them, and their renewal."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, cast

from ..._cloud.errors import Failure, Refused, doing
from ..._schema.container_fields import Texts
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import UNREPORTED, Field, Flag, Labeller
from ..._schema.options import Control, Empty, Option, Params
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.resource import ReplacedByANamesake, Resource
from ..._schema.spellings import first_few, matching
from ..._services import barbican, octavia
from ..._services.kind import Obj
from ..._store.lookup import named
from ..._store.unknown import is_unknown

ACL = "_acl"
OUTPUTS = (
    *common_outputs("id name project_id status"),
    Output("created_at", str, "When it was created.", wire="created"),
    Output("creator_id", str, "The user who created it."),
    Output("updated_at", str, "When it last changed.", wire="updated"),
)
_USERS = Texts(
    "The ids of users who may read it, also from another project. Others stay, unless O(purge_acl) is set.",
    matching(r"[\w.@-]{1,255}", "is not a user's id"),
    name="users",
    on_empty=Empty.REFUSED,
)
_PROJECT_ACCESS = Flag(
    "Whether the project's users may read it. With V(false), only its creator and those in C(users) may.",
    name="project_access",
)
_PURGE = Control(
    "Remove the users that O(acl) does not list. Octavia adds its own user to each certificate that it uses, so list "
    "that one too. It does nothing if O(acl) has no C(users).",
    name="purge_acl",
)


@dataclass(eq=False, repr=False)
class Acl(Field):
    doc: str = "Who may read it. A new secret gets its payload only after this."

    def type_spec(self) -> Params:
        return {"type": "dict", "options": {part.name: part.spec() for part in self.parts()}}

    def parts(self) -> Sequence[Field]:
        return _USERS, _PROJECT_ACCESS

    def companions(self) -> Sequence[Option]:
        return [_PURGE]

    def take(self, params: Params) -> Any:
        typed = params[self.name]
        stated = {part.name: part.take(typed) for part in self.parts() if part.is_given(typed)}
        return {**stated, "is_exact": True} if params.get(_PURGE.name) else stated

    def initial(self, wanted: Any) -> Any:
        return self.target(wanted, barbican.OPEN_TO_THE_PROJECT, {})

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        current = current or barbican.OPEN_TO_THE_PROJECT
        staying = () if wanted.get("is_exact") and "users" in wanted else current["users"]
        users = sorted({*staying, *wanted.get("users", ())})
        return {"users": users, "project_access": wanted.get("project_access", current["project_access"])}

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED if obj.get(ACL) == barbican.OPEN_TO_THE_PROJECT else self.read(obj)

    def show(self, value: Any, label: Labeller) -> Any:
        return value and dict(value)


def _set_acl(resource: Resource, live: Obj, changes: list[Change]) -> None:
    write_acl(resource, live, changes[0].after)


def write_acl(resource: Resource, live: Obj, acl: Obj) -> None:
    body = {"read": {"users": acl["users"], "project-access": acl["project_access"]}}
    resource.store.call(resource.kind, live, "PUT", "/acl", body)


def acl_field() -> Acl:
    return Acl(wire=ACL, update=_set_acl, after_creation=True, on_empty=Empty.REFUSED)


def with_acl(resource: Resource, obj: Obj) -> Obj:
    if is_unknown(obj["id"]):
        return {ACL: barbican.OPEN_TO_THE_PROJECT, **obj}
    if ACL in obj:
        return obj
    with doing(f"read the ACL of {resource.kind.describe(obj)}"):
        return {**obj, ACL: resource.store.ask(barbican.acl_of, resource.kind, obj)}


def url_of(obj: Obj, key: str) -> str:
    """Of a planned object, its planned id. Options take that as they take a URL."""
    return str(obj["id"] if is_unknown(obj["id"]) else obj[key])


def exported(resource: Resource) -> list[Obj]:
    """One without a name is a service's, such as the key of an encrypted volume."""
    objects = []
    for obj in (one for one in resource.store.list_all(resource.kind, {}) if one["name"]):
        try:
            objects.append(with_acl(resource, obj))
        except Refused as error:
            if error.status != 403:
                raise
            resource.warn(f"The {resource.kind.describe(obj)} is private to another user.")
    return objects


def balancers_using(resource: Resource, live: Obj) -> list[Affected]:
    """Octavia registers no consumer, so Barbican would delete what it uses."""
    found = []
    for kind, keys in octavia.CERTIFICATE_KEYS.items():
        try:
            objects = resource.store.list_if_offered(kind, {})
        except Refused as error:
            if error.status != 403:
                raise
            raise Failure(
                f"Cannot tell whether a load balancer uses {resource.kind.describe(live)}: "
                f"this login may not list {kind.plural}."
            ) from error
        for obj in objects:
            if any(barbican.id_in(url) == live["id"] for key in keys for url in kind.values_of(obj, key) if url):
                found.append(Affected(kind, obj, Fate.BLOCKING))
    return found


def refuse_lockouts(resource: Resource, plan: Plan, acl: Acl) -> None:
    """Of this login, and of Octavia. No API tells which user is Octavia's, but it is one of those that are there."""
    change, user_id = plan.change_of(acl), resource.store.login.user_id
    is_anothers = plan.live and plan.live["creator_id"] != user_id and not is_unknown(plan.live["id"])
    if change and is_anothers and not change.after["project_access"]:
        raise Failure(
            f"Another user has made {resource.kind.describe(plan.live or {})}, so without project_access this login "
            "could manage it no longer."
        )
    if plan.live and change and change.before["users"] and not {*change.before["users"]} & {*change.after["users"]}:
        containers = resource.store.list_all(barbican.CONTAINER, {"secret_id": plan.live["id"]})
        if users := [one for obj in (plan.live, *containers) for one in balancers_using(resource, obj)]:
            raise Failure(
                f"The {users[0]} uses {resource.kind.describe(plan.live)}, so its ACL must keep Octavia's user, "
                f"which is among {first_few(change.before['users'])}."
            )


def refuse_with_consumers(resource: Resource, live: Obj) -> None:
    if consumers := live.get("consumers"):
        words = first_few([" ".join(map(str, consumer.values())) for consumer in consumers])
        raise Failure(f"Cannot delete {resource.kind.describe(live)}: it has the consumers {words}.")


class Renewable(ReplacedByANamesake):
    """The old object gets a memo that names the new one. So it stays clear which of two namesakes a name means."""

    _passed: Collection[str] = ()  # the ids of the namesakes that were there before this task's creation
    _abandoned: Collection[str] = ()  # those of them that an earlier replacement has left unfinished

    def candidates(self, parents: Obj) -> list[Obj]:
        """Called as on any resource. It must not return one that has been replaced."""
        namesakes = [obj for obj in super().candidates(parents) if obj["id"] not in self._passed]
        current = self.kind.preferred(namesakes)
        if self.is_absent and len(current) == 1 and (older := self._line_of(current[0], namesakes)):
            self.refuse(
                f"The {self.kind.describe(current[0])} has replaced {older[0]['id']}, which is still there: give the "
                "id of the one you mean."
            )
        return current

    def supersede(self, old: Obj, creation: Plan) -> None:
        kind, namesakes = cast(barbican.BarbicanKind, self.kind), named(self.store, self.kind, old["name"], {})
        self._passed = {obj["id"] for obj in namesakes}
        self._abandoned = {obj["id"] for obj in namesakes if kind.is_unfinished(obj, namesakes)}

    def predecessors(self, live: Obj) -> list[Obj]:
        kind, namesakes = cast(barbican.BarbicanKind, self.kind), named(self.store, self.kind, live["name"] or "", {})
        older = self._line_of(live, namesakes)
        others = (obj for obj in namesakes if obj["id"] != live["id"] and obj not in older)
        own = (obj for obj in others if obj["creator_id"] == self.store.login.user_id)
        return [*(obj for obj in own if obj["id"] in self._abandoned or (older and kind.is_unusable(obj))), *older]

    def _line_of(self, live: Obj, namesakes: list[Obj]) -> list[Obj]:
        """Those that it has replaced, and that those have, the oldest first."""
        kind, line = cast(barbican.BarbicanKind, self.kind), [live]
        while older := [
            old for old in namesakes if old not in line and any(kind.has_replaced(new, old) for new in line)
        ]:
            line += older
        return line[:0:-1]
