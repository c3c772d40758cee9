"""What the modules share that act on a server which must exist."""

from __future__ import annotations

from ..._schema.options import Control
from ..._schema.resource import Resource
from ..._services.kind import Obj, Visibility
from ..._store.lookup import NotFound, looks_like_an_id, named


def server_name() -> Control:
    return Control("The name or id of the server.", type="str", required=True, aliases=["server"])


def find_servers(resource: Resource, visibility: Visibility = Visibility.OWN) -> list[Obj]:
    kind, store, typed = resource.kind, resource.store, resource.typed_name or ""
    by_id = looks_like_an_id(kind, typed) and store.get(kind, {"id": kind.canonical_id(typed)})
    if found := [by_id] if by_id else named(store, kind, typed, {}, visibility):
        return found
    raise NotFound(f'No server "{typed}" was found.', kind, typed)
