"""What the modules share that act on a server which must exist."""

from __future__ import annotations

from ..._schema.options import Switch
from ..._schema.resource import Resource
from ..._services.kind import Obj, Visibility
from ..._store.lookup import NotFound, looks_like_an_id, named, tidy_id


def server_name() -> Switch:
    return Switch("The name or id of the server.", type="str", required=True, aliases=["server"])


def find_servers(resource: Resource, visibility: Visibility = Visibility.OWN) -> list[Obj]:
    kind, store, typed = resource.kind, resource.store, resource.typed_name or ""
    by_id = looks_like_an_id(kind, typed) and store.get(kind, {"id": tidy_id(kind, typed)})
    if found := [by_id] if by_id else named(store, kind, typed, {}, visibility):
        return found
    raise NotFound(f'No server "{typed}" was found.', kind, typed)
