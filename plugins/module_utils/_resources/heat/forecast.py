"""What a creation or an update does to a stack's resources.

Heat's preview errs both ways. It calls replaced whatever refers to another resource, makes up new names for the members
of a scaling group, and calls a rebuilt server updated. So it is read together with what the change reaches.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..._cloud.errors import Failure, Refused
from ..._schema.resource import Resource
from ..._services import heat
from ..._services.kind import Obj
from ..._store.unknown import holds_unknown, is_unknown
from .definition import Definition
from .reach import Reach
from .stack_fields import definition_of
from .stack_requests import Request
from .stack_resources import Part, parts_of, real_type, stated_in

_MADE_UP_NAME = re.compile(r"[a-z2-7]{12}")
_SERVER = "OS::Nova::Server"


class Forecast(NamedTuple):
    added: Sequence[Part] = ()
    deleted: Sequence[Part] = ()
    replaced: Sequence[Part] = ()  # only those that hold data
    in_doubt: Sequence[Part] = ()  # those with data that the change reaches, if Heat gave no preview

    @property
    def going(self) -> list[Part]:
        return [*self.deleted, *self.replaced]


def _is_unanswerable(stack: Resource, error: Refused, request: Request) -> bool:
    """A reader may not ask. A dry run may have planned what the stack needs, or the deletion of its namesake."""
    is_unsure = holds_unknown(request.body) or stack.store.may_name_what_is_planned(error.text)
    if error.status in (400, 404, 413) and not is_unsure:
        raise Failure(f"Heat refuses the stack: {error.text.rstrip('. ')}.") from error
    return error.status in (400, 403, 404, 409)


def _new_parts(resources: list[Obj], new: Definition) -> list[Part]:
    """The preview of a creation does not tell in which nested stack each is."""
    stated = {part.path[-1] for part in stated_in(new)}
    named = ((one["resource_name"], one["resource_type"]) for one in resources)
    return [
        Part(
            ("a member" if _MADE_UP_NAME.fullmatch(name) and name not in stated else name,),
            real_type(name, of_type, new),
        )
        for name, of_type in named
    ]


def _by_name_alone(parts: Collection[Part]) -> list[Part]:
    return [Part(part.path[-1:], part.type) for part in parts]


def of_a_creation(stack: Resource, new: Definition, request: Request) -> Forecast:
    """It refuses what Heat would."""
    try:
        if not is_unknown(stack.store.project_id):
            return Forecast(_new_parts(stack.store.ask(heat.preview_creation, request.body), new))
    except Refused as error:
        if not _is_unanswerable(stack, error, request):
            raise
    return Forecast(_by_name_alone(stated_in(new)))


def of_an_update(stack: Resource, live: Obj, new: Definition, reach: Reach, requests: Sequence[Request]) -> Forecast:
    """It refuses what Heat would. `requests` are the update's, and the one that would leave the stack as it is."""
    (request, unchanged), store = requests, stack.store
    try:
        is_planned = store.as_planned(heat.STACK, live["id"])
        changes = None if is_planned else store.ask(heat.preview_update, live, request.method, request.body)
    except Refused as error:
        if not _is_unanswerable(stack, error, request):
            raise
        changes = None
    if changes is None:
        return _by_the_templates(stack, live, new, reach)
    parts = parts_of(stack, live)

    def is_reached(part: Part) -> bool:
        return part.path[0] in reach.resources or part.has_failed

    ids = {one["physical_resource_id"] for one in changes["deleted"]} - {""}
    gone = [part for part in parts if part.physical_id in ids and (is_reached(part) or len(part.path) == 1)]
    suspects = _among(parts, changes["replaced"])
    if any(one.holds_data for one in parts if any(map(one.is_within, suspects))):
        anyway = _among(parts, store.ask(heat.preview_update, live, unchanged.method, unchanged.body)["replaced"])
        suspects = [
            one
            for one in suspects
            if one not in anyway or (is_reached(one) and _may_be_replaced(stack, one, new, reach))
        ]
    suspects += [one for one in parts if one.type == _SERVER and _is_rebuilt(one, reach)]
    deleted = [part for part in parts if any(map(part.is_within, gone))]
    replaced = [
        part for part in parts if part.holds_data and part not in deleted and any(map(part.is_within, suspects))
    ]
    is_grouped = any(len(part.path) > 1 and is_reached(part) for part in parts) or reach.resources - {
        one.path[0] for one in parts
    }
    added = [part for part in _new_parts(changes["added"], new) if is_grouped or part.path != ("a member",)]
    return Forecast(added, deleted, replaced)


def _among(parts: Sequence[Part], previewed: list[Obj]) -> list[Part]:
    """The preview shows each as it would be, with its new type and without an id."""
    places = {(one.get("parent_resource"), one["resource_name"]) for one in previewed}
    return [part for part in parts if ((None, *part.path)[-2], part.path[-1]) in places]


def _may_be_replaced(stack: Resource, part: Part, new: Definition, reach: Reach) -> bool:
    """For one that the preview calls replaced whatever changes."""
    snippet = stated_in(new).get(Part(part.path, part.type))
    if part.has_failed or len(part.path) > 1 or snippet is None:
        return True
    changing, properties = reach.properties_of(part.path[0]), snippet.get("properties") or {}
    by_policy = (
        {"user_data": "user_data_update_policy", "flavor": "flavor_update_policy"} if part.type == _SERVER else {}
    )
    usual = {"user_data": "REPLACE", "flavor": "RESIZE"}
    if any(
        properties.get(by_policy[key], usual[key]) not in ("IGNORE", "RESIZE") for key in changing & by_policy.keys()
    ):
        return True
    return bool(changing - stack.store.ask(heat.updatable_properties, part.type))


def _is_rebuilt(server: Part, reach: Reach) -> bool:
    """Another image wipes its disk, and so may other user data."""
    top, is_nested = server.path[0], len(server.path) > 1
    wiping = ["image", *["user_data"] * ("REBUILD" in reach.values_within(top, "user_data_update_policy"))]
    return any(reach.changes_within(top, key) if is_nested else key in reach.properties_of(top) for key in wiping)


def _by_the_templates(stack: Resource, live: Obj, new: Definition, reach: Reach) -> Forecast:
    """They tell neither conditions, nor the members of groups, nor what is replaced."""
    before, after = set(stated_in(definition_of(live))), set(stated_in(new))
    parts = parts_of(stack, live)
    retained = {part.path for part in parts if part.is_retained}
    reached = (part for part in parts if part.path[0] in reach.resources or part.has_failed)
    if any(part.path[0] in reach.resources for part in before & after):
        stack.store.note_gap(f"Heat could not preview the update of {heat.STACK.describe(live)}")
    return Forecast(
        _by_name_alone(after - before),
        [one._replace(is_retained=one.path in retained) for one in before - after],
        in_doubt=[part for part in reached if part.holds_data and not part.is_retained],
    )
