"""One action on a Nova server."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Field, Impact, updates
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.plan import Change, Plan
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._services import glance, nova
from ..._services.kind import Obj, Visibility
from . import power, server_rebuild
from .server import Server
from .server_outputs import SERVER_OUTPUTS
from .server_reading import find_servers, server_name

_LOCKS = {"lock": True, "unlock": False}
_EACH_TIME = ("reboot_soft", "reboot_hard", "rebuild")


class _Action(Field):
    """It is compared with the server's state, which stands in a diff as the value before."""

    def type_spec(self) -> Params:
        return {"type": "str", "required": True, "choices": sorted([*power.TRANSITIONS, *_LOCKS, "rebuild"])}

    def read(self, obj: Obj) -> Any:
        return obj["status"]

    def current(self, wanted: Any, obj: Obj) -> Any:
        if wanted in _LOCKS:
            return wanted if obj["locked"] == _LOCKS[wanted] else "locked" if obj["locked"] else "unlocked"
        is_so = obj["_has_acted"] if wanted in _EACH_TIME else obj["status"] in power.TRANSITIONS[wanted].leads_to
        return wanted if is_so else obj["status"]

    def impact_of(self, after: Any) -> Impact:
        return Impact.REBUILD if after == "rebuild" else Impact.RESTART if after in _EACH_TIME else Impact.NONE

    def predict(self, after: Any) -> Obj:
        if after in _LOCKS:
            return {"locked": _LOCKS[after]}
        return power.in_status(power.TRANSITIONS[after].leads_to[0]) if after in power.TRANSITIONS else {}


# It is no field, since a server's present image says nothing about whether to rebuild it.
_IMAGE = Reference("", glance.IMAGE, name="image")


class ServerAction(Resource):
    """Start, stop, reboot, rebuild, lock or shelve a server

    An action whose outcome is already so changes nothing. A reboot and a rebuild happen each time, and their request
    is never sent twice. A rebuild erases the server's disk. It is refused for a boot volume that Nova did not make
    for the server.
    """

    kind = nova.EXISTING_SERVER
    result_keys = ("server",)
    outputs = SERVER_OUTPUTS
    only_updates = True
    takes_id = False
    comes_after = (nova.SERVER, nova.ATTACHMENT, glance.IMAGE)
    export = None

    name = server_name()
    action = _Action("What to do.")
    image = Control("For V(rebuild), the name or id of the image.", type="str", on_empty=Empty.OMITTED)
    admin_password = Control(
        "For V(rebuild), the password of the guest's administrator.", type="str", secret=True, on_empty=Empty.OMITTED
    )
    all_projects = Control("Look for the server in all projects. For admins.")

    found_by = ((name,),)

    _has_acted = False

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if wanted[cls.action] == "rebuild" and cls.image not in wanted:
            raise Failure("The action rebuild needs image.")
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        if not self.wanted[self.all_projects]:
            return find_servers(self)
        found = find_servers(self, Visibility.ALL_PROJECTS)
        if len(found) > 1:
            ids = ", ".join(sorted(obj["id"] for obj in found))
            raise Failure(f'{len(found)} servers match the name "{self.typed_name}" ({ids}): give the id of one.')
        if self.store.is_foreign(self.kind, found[0]):
            self.store.act_in(found[0]["tenant_id"])
        return found

    def enrich(self, obj: Obj) -> Obj:
        return {**self.other(Server).enrich(obj), "_has_acted": self._has_acted}

    def check(self, plan: Plan) -> None:
        live, action = plan.live or {}, self.wanted[self.action]
        if action in _LOCKS:
            return
        power.refuse_if_locked(live, action)
        starts_from = server_rebuild.STARTS_FROM if action == "rebuild" else power.TRANSITIONS[action].starts_from
        power.refuse_in_status(live, live["status"], starts_from, action)
        if action == "rebuild":
            server_rebuild.volume_to_wipe(self, live)
            self.store.await_ready(glance.IMAGE, self._new_image())

    @updates(action)
    def _act(self, live: Obj, changes: list[Change]) -> Obj | None:
        action = changes[0].after
        if action == "rebuild":
            return self._rebuild(live)
        if action in _LOCKS:
            power.set_lock(self.store, live, _LOCKS[action])
        elif action in _EACH_TIME:
            power.act_once(self.store, live, power.TRANSITIONS[action].request, action)
            self._has_acted = True
        else:
            power.act(self.store, live, power.TRANSITIONS[action].request)
        return None

    def _rebuild(self, live: Obj) -> Obj | None:
        image, password = self._new_image()["id"], self.wanted.get(self.admin_password)
        expected = server_rebuild.send(self, live, {"imageRef": image, **({"adminPass": password} if password else {})})
        self._has_acted = True
        return self.store.get(self.kind, expected)

    def _new_image(self) -> Obj:
        return _IMAGE.find(_IMAGE.parse(self.wanted[self.image]), self)
