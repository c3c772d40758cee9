"""What a task's `is_admin_state_up` means for a pool member that a set's roll has paused.

A set's `true` leaves it to the roll, which enables it when its server is back. Anybody's `false` ends the pause, so
that the roll leaves it disabled.
"""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import OMITTED, Flag, NotReproducible, PredictedByItsStep, Setting
from ..._schema.marks import InTags
from ..._schema.plan import Change
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import octavia
from ..._services.kind import Obj


def is_paused(member: Obj | None) -> bool:
    return InTags().memo_in((member or {}).get("tags"), octavia.PAUSED) is not None


def is_left_to_the_roll(context: Context, is_enabled: bool | None, member: Obj | None) -> bool:
    return bool(is_enabled and context.task.set_name and is_paused(member))


def tags_after_the_pause(member: Obj) -> Obj:
    return {"tags": InTags().with_memo(member["tags"], octavia.PAUSED, None)}


def refuse_to_replace_anothers(member: Resource, old: Obj) -> None:
    """The new member would get traffic, and the roll would not know it."""
    set_name = (InTags().memo_in(old.get("tags"), octavia.PAUSED) or "").partition(":")[0]
    if set_name and set_name not in (member.task.set_name, *member.task.former_sets):
        raise Failure(f'Cannot replace {member.kind.describe(old)} until set "{set_name}" has finished its roll.')


class AdminState(Flag):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return OMITTED if is_left_to_the_roll(context, wanted, live) else wanted

    def portable(self, obj: Obj) -> Any:
        return is_paused(obj) or super().portable(obj)


class _IsPaused(NotReproducible, PredictedByItsStep, Setting):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if is_paused(live) else OMITTED

    def read(self, obj: Obj) -> Any:
        return is_paused(obj)


def _end_the_pause(member: Resource, live: Obj, _changes: list[Change]) -> Obj | None:
    return member.store.update(member.kind, live, tags_after_the_pause(live))


# It has the option's name, since a member may be paused between a set's plan and the step that disables it.
IS_PAUSED = _IsPaused(name="is_admin_state_up", wire="_paused", update=_end_the_pause)
