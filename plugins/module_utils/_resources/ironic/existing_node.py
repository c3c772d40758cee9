"""What the modules share that only act on a node which exists."""

from __future__ import annotations

from ..._schema.options import Control
from ..._schema.resource import Resource
from ..common import the_named_one


def node_name(doc: str = "") -> Control:
    return Control(f"The name or id of the node. {doc}".strip(), type="str", aliases=["id", "uuid"])


class OnANode(Resource):
    result_keys = ("node",)
    only_updates = True
    takes_id = False
    needs_project = False

    candidates = the_named_one
