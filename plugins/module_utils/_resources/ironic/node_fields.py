"""The options of a node that compare in their own way."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Dictionary, Items, Structure
from ..._schema.fields import OMITTED, Field, Impact, Labeller, Text
from ..._schema.options import Control, Empty, Option, Params
from ..._schema.spellings import OneOf, mac_address
from ..._schema.task import Context
from ..._services import ironic
from ..._services.kind import Obj
from .provisioning import AVAILABLE, ENROLL, MANAGEABLE
from .shared import WithSecrets, refuse_empty_values, refuse_masks

NICS = "_nics"
_SECTIONS = ("power", "deploy", "management", "console")
_PURGE = Control(
    "Remove the keys that O(driver_info) does not list. It does nothing if O(driver_info) is omitted.",
    name="purge_driver_info",
)
# How far a node in each state has come. Any other state is beyond all three.
_STAGES = {ENROLL: "enroll|verifying", MANAGEABLE: "manageable|inspect.*|clean.*", AVAILABLE: "available"}


class DriverInfo(WithSecrets, Dictionary):
    def companions(self) -> Sequence[Option]:
        return [_PURGE]

    def parse(self, typed: Any) -> Any:
        sections = [typed[key] for key in _SECTIONS if isinstance(typed.get(key), dict)]
        flat = {key: value for part in (typed, *sections) for key, value in part.items() if value not in sections}
        for key in flat:
            if not re.fullmatch(r"[\w-]+", str(key)):
                raise Failure(f'Invalid {self.name}: the key "{key}" may have only letters, digits and _-.')
        refuse_empty_values(self.name, flat)
        return flat

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        stated, current = super().resolve(wanted, context, live), (live or {}).get(self.wire) or {}
        refuse_masks(self.name, {key: value for key, value in stated.items() if value != current.get(key)})
        return stated if context.wanted[_PURGE] else {**current, **stated}

    def key(self, value: Any) -> Any:
        """Another client may have stored a number as text."""
        return {key: str(one) for key, one in ironic.hidden(value or {}).items()}


class PasswordUpdate(Field):
    """No read shows a password, so with `always` this is a change on every run."""

    def type_spec(self) -> Params:
        return {"type": "str", "choices": ["always", "on_create"], "default": "on_create"}

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if live and wanted == "always" else OMITTED


class _Capabilities(Text):
    def key(self, value: Any) -> Any:
        pairs = (f"{key}:{one}" for key, one in value.items()) if isinstance(value, dict) else (value or "").split(",")
        return sorted(pair.strip() for pair in pairs)


class _Hints(Dictionary):
    def parse(self, typed: Any) -> Any:
        refuse_empty_values(self.name, typed)
        return typed


class Properties(Structure):
    """Inspection adds keys of its own, which stay."""

    def parse(self, typed: Any) -> Any:
        return self.parse_parts(typed)

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return {**(current or {}), **wanted}

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: after}


def properties() -> Properties:
    parts: dict[str, Field] = {
        "cpu_arch": Text("The architecture of its processors, such as V(x86_64).", str.strip),
        "cpus": Text("Their number.", str.strip),
        "memory_mb": Text("Its memory in MB.", str.strip, aliases=["ram"]),
        "local_gb": Text("The size of its root disk in GB.", str.strip, aliases=["disk_size"]),
        "capabilities": _Capabilities("Pairs such as V(boot_mode:uefi), with commas between them.", str.strip),
        "root_device": _Hints("The hints that choose its root disk."),
    }
    return Properties("Its hardware. Keys that are not given stay.", parts)


class Nics(Items):
    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return [*(current or ()), *(nic for nic in wanted if nic not in (current or ()))]

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted(value or (), key=str)


def nics() -> Nics:
    return Nics(
        "Its network cards. Each that it lacks gets a port. Other ports stay: remove one with "
        "M(converge.openstack.baremetal_port).",
        {"mac": Text("The MAC address.", mac_address, required_to_create=True)},
        wire=NICS,
        after_creation=True,
        item_label="port",
    )


class Stage(Text):
    """A node only moves forward, so one that has been deployed since is as the task asks."""

    def current(self, wanted: Any, obj: Obj) -> Any:
        state, stages = obj[self.wire], list(_STAGES)
        reached = next((stage for stage in stages if re.fullmatch(_STAGES[stage], state)), AVAILABLE)
        return wanted if stages.index(reached) >= stages.index(wanted) else state

    def impact_of(self, after: Any) -> Impact:
        return Impact.REBUILD if after == AVAILABLE else Impact.NONE


def stage() -> Stage:
    return Stage(
        "How far to take it. V(manageable) has Ironic check the controller's login. V(available) then has it cleaned, "
        "which erases its disks, and offers it for deployment. Without this, a new node stays in V(enroll). A node "
        "that has come further, such as a deployed one, is left there.",
        OneOf(*_STAGES),
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
