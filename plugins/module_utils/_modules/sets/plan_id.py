"""The digest by which a plan is approved. It covers all that would be sent, and gives none of it away."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ..._engine.describing import as_json
from ..._schema.options import Control
from ..._schema.plan import Action
from ..._store.unknown import UNKNOWN, each_text, for_people
from ..chosen_addresses import ADDRESS
from .dry_pass import DryWork
from .entries import Entry
from .planning import SetPlan
from .refs import registered_name

_ROUNDS = 200_000  # the plan may be public but for a short password, which a quick digest would let anyone guess
_ID_OR_ADDRESS = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|" + ADDRESS.pattern)


def plan_id(plan: SetPlan, is_new: Callable[[str], bool] = lambda _value: False) -> str:
    """`is_new(value)`: an earlier task got that id or address. It is hashed as the placeholder that a dry run saw."""
    operation = plan.final.operation
    targets = {work.entry: asdict(work.change.subject) for work in plan.works.values() if work.entry}
    changes = [_all_of(work, targets) for work in plan.works.values() if work.change.is_a_change]
    if plan.roll.all_turns:
        the_set = plan.the_set
        changes += [{"roll": [the_set.serial, the_set.waits_for_health]}, *map(as_json, plan.roll.returns())]
    changes = each_text(
        for_people(changes), lambda text: _ID_OR_ADDRESS.sub(lambda one: UNKNOWN if is_new(one[0]) else one[0], text)
    )
    material = "\n".join(sorted(map(_as_text, changes)))  # the order of independent changes means nothing
    salt = _as_text([plan.the_set.name, operation.project_id, operation.connection.profile.region])
    return hashlib.pbkdf2_hmac("sha256", material.encode(), salt.encode(), _ROUNDS if changes else 1).hex()[:16]


def _all_of(work: DryWork, targets: dict[Entry, Any]) -> dict[str, Any]:
    resource, change, entry = work.resource, work.change, work.entry

    paths, sources = (entry.paths_by_option, entry.sources) if entry else ({}, {})
    refs = {option: [[targets[sources[registered_name(path)]], path] for path in paths[option]] for option in paths}
    sent = {one.name: one.field.sent_for(one.sent) if one.field else one.sent for one in change.options}
    if change.action in (Action.REPLACE, Action.REBUILD):  # what is never compared is no change, but it is sent
        sent |= {
            one.name: resource.wanted[one] for one in resource.fields if one.creation_only and one in resource.wanted
        }
    switches = {one.name: value for one, value in resource.wanted.items() if isinstance(one, Control)}
    return {
        "shown": as_json(change),
        "sent": _in_any_order(for_people(sent)),
        "switches": switches,
        "refs": refs,
        "region": resource.store.operation.endpoint(resource.kind.service).region,
    }


def _in_any_order(value: Any) -> Any:
    """Services list tags and rules as they please. Where the order matters, the shown value has it."""
    if isinstance(value, dict):
        # An item may hold the live object that it stands for, whose times and revision are no part of the change.
        kept = (key for key, item in value.items() if not (str(key).startswith("_") and isinstance(item, dict)))
        return {key: _in_any_order(value[key]) for key in kept}
    return sorted(map(_in_any_order, value), key=_as_text) if isinstance(value, list) else value


def _as_text(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=str)
