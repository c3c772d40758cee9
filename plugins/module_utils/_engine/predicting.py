"""What a creation request holds, and how its object will read."""

from __future__ import annotations

import contextlib

from .._schema.plan import Plan, creation_body, predicted
from .._schema.resource import Resource
from .._services.kind import Obj
from .._store.planned import planned_object
from .._store.unknown import UNKNOWN, NotKnownYet


def server_defaults(resource: Resource, obj: Obj) -> Obj:
    """What the server fills in for such an object, where the request is silent."""
    with contextlib.suppress(NotKnownYet):
        return {**resource.kind.defaults, **resource.predict(obj)}
    return dict(resource.kind.defaults)


def predict_new(resource: Resource, creation: Plan) -> Obj:
    """The object as the creation request alone will leave it."""
    sent = [change for change in creation.changes if change.after is not None and not change.field.after_creation]
    stated = {**request_body(resource, creation), **predicted(sent)}
    for change in sent:
        if change.field.write_only or change.field.secret:
            stated.pop(change.field.wire, None)
    unknown = {output.key: UNKNOWN for output in resource.outputs if not output.computed and output.key != "id"}
    fields = {**unknown, "name": None, **server_defaults(resource, stated), **stated}
    store, kind = resource.store, resource.kind
    lacking = [field.wire for field in resource.fields if field.requires and not store.offers(kind, field.requires)]
    fields = {key: value for key, value in fields.items() if key not in lacking}
    return resource.enrich(planned_object(store.operation, kind, fields))


def request_body(resource: Resource, creation: Plan) -> Obj:
    return resource.creation_body(creation, creation_body(creation))
