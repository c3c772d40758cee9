"""The exact set of a pool's members, which Octavia swaps in one request."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Items
from ..._schema.fields import Flag, Integer, PredictedByItsStep, Text
from ..._schema.plan import Change
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron, octavia
from ..._services.kind import Obj, Phase
from ..._store.live import LiveStore
from ..common import admin_state
from . import paused_members as paused

_IS_ENABLED = "admin_state_up"


def _place(member: Obj) -> tuple[str, int]:
    return spellings.comparable(spellings.ip_address, member["address"]), member["protocol_port"]


def _by_place(members: list[Obj] | None) -> dict[tuple[str, int], Obj]:
    return {_place(member): member for member in members or ()}


class Members(PredictedByItsStep, Items):
    """An address and a port make a member. It keeps the other parts where the task omits them."""

    def parse(self, typed: Any) -> Any:
        members: dict[tuple[str, int], Obj] = {}
        for member in map(self.parse_item, typed):
            if members.setdefault(_place(member), member) != member:
                raise Failure(
                    f"The option {self.name} lists {member['address']} port {member['protocol_port']} twice, "
                    "with different settings."
                )
        return list(members.values())

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        existing = _by_place((live or {}).get(self.wire))
        return [
            {key: value for key, value in member.items() if key != _IS_ENABLED}
            if paused.is_left_to_the_roll(context, member.get(_IS_ENABLED), existing.get(_place(member)))
            else member
            for member in super().resolve(wanted, context, live)
        ]

    def current(self, wanted: Any, obj: Obj) -> Any:
        """A paused member that is to be disabled counts as enabled, so that it is written, and without its pause."""
        disabled = _by_place([member for member in wanted if member.get(_IS_ENABLED) is False])
        return [
            {**old, **paused.tags_after_the_pause(old), _IS_ENABLED: True}
            if _place(old) in disabled and paused.is_paused(old)
            else old
            for old in super().current(wanted, obj) or ()
        ]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        live = _by_place(current)
        # Octavia compares addresses as text, so a member that stays must keep its spelling.
        return [
            {**old, **member, "address": old["address"]} if (old := live.get(_place(member))) else member
            for member in wanted
        ]


def members_field() -> Members:
    ports: dict[str, Any] = {"minimum": 1, "maximum": 65535}
    return Members(
        "The exact set of members. One request adds, changes and removes them, so the pool is never without any in "
        "between. A member that stays keeps the settings that its item omits.",
        {
            "address": Text("The member's address.", spellings.ip_address, required_to_create=True),
            "protocol_port": Integer("The member's port.", required_to_create=True, **ports),
            "name": Text("Its name.", str.strip),
            "subnet": Reference(
                "The name or id of the subnet through which a new member is reached.",
                neutron.SUBNET,
                aliases=["subnet_id"],
            ),
            "weight": Integer("Its share of the traffic, from V(0) to V(256).", maximum=256),
            "backup": Flag("Whether it gets traffic only when all others are down."),
            "monitor_address": Text("Another address to probe.", spellings.ip_address),
            "monitor_port": Integer("Another port to probe.", **ports),
            "is_admin_state_up": admin_state(),
        },
        wire="_members",
        update=_swap,
        after_creation=True,
        item_label="member",
        exported=False,  # each member gets a task of its own
    )


def of_pool(store: LiveStore, pool: Obj) -> list[Obj]:
    members = store.list_all(octavia.MEMBER, {"pool_id": pool["id"]})
    return [member for member in members if octavia.MEMBER.phase(member) is not Phase.DELETING]


def refuse_another_subnet(change: Change) -> None:
    """Octavia would store it, and go on reaching the member as before."""
    before = _by_place(change.before)
    for place, member in _by_place(change.after).items():
        if place in before and member.get("subnet_id") != before[place].get("subnet_id"):
            raise Failure(
                f"The member {place[0]} port {place[1]} cannot change its subnet in place. "
                "Take it out of members in one task, and add it again in the next."
            )


def _swap(resource: Resource, pool: Obj, changes: list[Change]) -> None:
    """Each member is sent whole, because Octavia resets what an item lacks. New ones get the set's mark."""
    store, change, marks = resource.store, changes[0], resource.part_mark(pool)
    kind, wires = octavia.MEMBER, ["tags", *(part.wire for part in change.field.parts())]
    members = [{**member, "tags": member.get("tags", marks or None)} for member in change.after]
    items = [{wire: member[wire] for wire in wires if member.get(wire) is not None} for member in members]
    store.call(octavia.POOL, pool, "PUT", "/members", {"members": items})
    before, after = _by_place(change.before), _by_place(items)
    for place in before.keys() - after.keys():  # first, since Octavia checks its quota against the difference
        store.expect_gone(kind, before[place])
    store.expect_along(kind, lambda: ((before.get(place), {**after[place], "pool_id": pool["id"]}) for place in after))
