"""What the modules share that only act on a node which exists."""

from __future__ import annotations

from ..._schema.options import Control
from ..._schema.resource import Resource
from ..._services import ironic
from ..._services.kind import Obj
from ..._store.lookup import NotFound


def node_name(doc: str = "") -> Control:
    return Control(f"The name or id of the node. {doc}".strip(), type="str", aliases=["id", "uuid"])


class OnANode(Resource):
    result_keys = ("node",)
    only_updates = True
    takes_id = False
    needs_project = False

    def candidates(self, parents: Obj) -> list[Obj]:
        typed = self.typed_name or ""
        if node := self.lookup.by_name_or_id(ironic.NODE, typed, {}):
            return [node]
        raise NotFound(f'No {ironic.NODE.label} "{typed}" was found.', ironic.NODE, typed)
