"""A Nova flavor."""

from __future__ import annotations

import dataclasses
import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fallout import Subject
from ..._schema.fields import Description, Field, Flag, Integer, Name, Setting, Text, updates
from ..._schema.options import Empty, Params
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.task import NO_TASK, Task
from ..._services import keystone, nova
from ..._services.kind import Obj, path_segment
from ..._services.nova_operators import FLAVOR_ACCESS
from ..._store.live import LiveStore
from ..._store.lookup import Lookup
from . import flavor_search
from .settable_keys import SettableKeys

_CHOSEN_BY_NOVA = "auto"
_MOST = 2**31 - 1


def _flavor_id(text: str) -> str:
    if not re.fullmatch(r"[a-zA-Z0-9. _-]{1,255}", text.strip()):
        raise ValueError("may have only ASCII letters, digits, spaces and ._-")
    return nova.FLAVOR.canonical_id(text).strip()


class _Id(Text):
    def is_given(self, params: Params) -> bool:
        return super().is_given(params) and params[self.name].strip() != _CHOSEN_BY_NOVA


class _Factor(Field):
    TYPE = {"type": "float"}

    def parse(self, typed: Any) -> Any:
        if not 0 < typed < 3.4e38:
            raise Failure(f"Invalid {self.name}: it must be a number above 0, not {typed}.")
        return typed

    def key(self, value: Any) -> Any:
        return value and f"{value:.6g}"  # all the digits that MySQL keeps


def _size(doc: str, minimum: int = 0, **options: Any) -> Integer:
    return Integer(doc, minimum=minimum, maximum=_MOST, immutable=True, **options)


class Flavor(Resource):
    """Manage a Nova flavor

    For admins. Only the description and the extra specs change in place. A replacement keeps the id, the extra specs
    and the projects that have access. Servers keep their own copy of the flavor that they were given.
    """

    kind = nova.FLAVOR
    result_keys = ("flavor",)
    needs_project = False
    may_be_given_an_id = True
    info = Info("flavors", switches=flavor_search.SWITCHES, select=flavor_search.select)

    name = Name("The name, which finds the flavor. Nova cannot rename one.", required_to_create=True, is_final=True)
    id = _Id(
        "The id, which finds the flavor directly. If no flavor has it, the new one gets it. V(auto) counts as omitted.",
        _flavor_id,
        aliases=["flavorid"],
        on_empty=Empty.REFUSED,
    )
    description = Description(cleared=None, requires="2.55")
    ram = _size("Memory in MB.", 1, required_to_create=True)
    vcpus = _size("The number of virtual processors.", 1, required_to_create=True)
    disk = _size("The root disk in GB. With V(0), members can boot only from a volume.", required_to_create=True)
    ephemeral = _size("A second disk in GB, which goes with the server.", wire=nova.EPHEMERAL)
    swap = _size("Swap space in MB.")
    rxtx_factor = _Factor("A factor for the bandwidth, which only the Xen driver used.", immutable=True)
    is_public = Flag(
        "Whether all projects may use it, as they may a new one by default. To open a private one to a project, use "
        "M(converge.openstack.compute_flavor_access).",
        wire=nova.IS_PUBLIC,
        immutable=True,
        group="access",
    )
    extra_specs = SettableKeys(
        "The exact set of extra specs. Numbers and booleans are stored as text.", after_creation=True, requires="2.61"
    )

    project_ids = Setting(wire="_project_ids", after_creation=True, group="access")
    is_disabled = Setting("being disabled", wire=nova.IS_DISABLED, cannot_be_carried=True)

    outputs = (
        *common_outputs("id name description links"),
        Output("disk", int, "Its root disk in GB."),
        Output("ephemeral", int, "Its second disk in GB.", wire=nova.EPHEMERAL),
        Output("extra_specs", dict, "Its extra specs.", missing={}),
        Output("is_disabled", bool, "Whether it is closed to new servers.", wire=nova.IS_DISABLED),
        Output("is_public", bool, "Whether all projects may use it.", wire=nova.IS_PUBLIC),
        Output("original_name", str, ALWAYS_NULL, computed=lambda _: None),
        Output("ram", int, "Its memory in MB."),
        Output("rxtx_factor", float, "Its factor for the bandwidth."),
        Output("swap", int, "Its swap space in MB."),
        Output("vcpus", int, "Its number of virtual processors."),
    )

    def __init__(self, store: LiveStore, task: Task = NO_TASK, lookup: Lookup | None = None) -> None:
        super().__init__(
            store, dataclasses.replace(task, params={**task.params, "id": task.wanted.get(self.id)}), lookup
        )

    def enrich(self, obj: Obj) -> Obj:
        """Only a replacement needs to know who has access. Nova lists deleted projects too, but would refuse them."""
        if not self.allow_replace:
            return obj
        ids = sorted(access["project_id"] for access in self._accesses(obj))
        return {**obj, self.project_ids.wire: [one for one in ids if self.lookup.by_id(keystone.PROJECT, one)]}

    def check(self, plan: Plan) -> None:
        old, name = plan.live or plan.replaces, plan.after(self.name)
        if old and old["name"] != name:
            raise Failure(f'The {self.kind.describe(old)} cannot be renamed to "{name}": Nova does not offer that.')
        if plan.replaces:  # an older Nova does not show the extra specs that the new one must get
            self.store.require(self.kind, "2.61", "Replacing a flavor")
        elif not old and self.has_id_option:
            for other in self.store.list_all(self.kind, {"name": name}):
                raise Failure(f"The {self.kind.describe(other)} has that name already, and its id cannot change.")

    def delete(self, live: Obj) -> None:
        accesses = self._accesses(live)
        super().delete(live)
        for access in accesses:
            self.store.expect_gone(FLAVOR_ACCESS, access)
            title = f"{live['name']} for {self.lookup.label(keystone.PROJECT, access['project_id'])}"
            self.removed.append(Subject("compute_flavor_access", title, access["id"]))

    @updates(extra_specs)
    def _write_extra_specs(self, live: Obj, changes: list[Change]) -> None:
        before, after = changes[0].before, changes[0].after
        if changed := {key: text for key, text in after.items() if before.get(key) != text}:
            self.store.call(self.kind, live, "POST", "/os-extra_specs", {"extra_specs": changed}, repeatable=True)
        for key in sorted(before.keys() - after.keys()):
            self.store.call(self.kind, live, "DELETE", f"/os-extra_specs/{path_segment(key)}", repeatable=False)

    @updates(project_ids)
    def _restore_access(self, live: Obj, changes: list[Change]) -> None:
        for project_id in changes[0].after:
            if project_id not in changes[0].before:
                self.store.create(FLAVOR_ACCESS, {"flavor_id": live["id"], "project_id": project_id})

    def _accesses(self, flavor: Obj) -> list[Obj]:
        return [] if flavor[nova.IS_PUBLIC] else self.store.list_all(FLAVOR_ACCESS, {"flavor_id": flavor["id"]})
