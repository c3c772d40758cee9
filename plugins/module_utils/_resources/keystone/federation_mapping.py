"""The rules by which Keystone makes a user of an identity provider's claims."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Items
from ..._schema.fields import Field, Labeller, Text
from ..._schema.options import Empty
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import federation
from ..._services.kind import Obj
from . import accounts
from .federation_names import federation_name


class _Side(Field):
    TYPE = {"type": "list", "elements": "dict"}

    def parse(self, typed: Any) -> Any:
        if not typed:
            raise Failure(f"A rule's {self.name} is empty.")
        return typed


class _Rules(Items):
    """Their order counts: the first rule that names a user decides."""

    def parse(self, typed: Any) -> Any:
        if not typed:
            raise Failure("A mapping needs at least one rule.")
        return list(map(self.parse_item, typed))

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return wanted

    def key(self, value: Any) -> Any:
        return value

    def show(self, value: Any, label: Labeller) -> Any:
        return value


class Mapping(Resource):
    """Manage a federation mapping in Keystone

    For admins. A mapping that a protocol uses is not deleted, although Keystone would allow that.
    """

    kind = federation.MAPPING
    result_keys = ("mapping",)
    needs_project = False
    takes_id = False
    info = Info("mappings", name_aliases=["id"])

    name = federation_name()
    rules = _Rules(
        "All its rules, in order.",
        {
            "local": _Side("The user, groups and projects that the rule gives.", required_to_create=True),
            "remote": _Side("The claims that it needs.", required_to_create=True),
        },
        required_to_create=True,
        item_label="rule",
    )
    schema_version = Text("The version of the rules' format, such as V(2.0).", str.strip, on_empty=Empty.OMITTED)

    outputs = (
        *common_outputs("id name"),
        Output("rules", list, "Its rules."),
        Output("schema_version", str, "The version of their format."),
        accounts.LINKS,
    )
