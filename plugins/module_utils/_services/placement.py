"""Placement: the traits that resource providers can have."""

from __future__ import annotations

import re
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import suppress_status
from .._cloud.operation import Operation
from .kind import Kind, Obj, Visibility

PLACEMENT = Service(
    "Placement",
    ("placement",),
    "v1",
    newest=(1, 18),
    version_header=lambda version: {"OpenStack-API-Version": f"placement {version}"},
)


class TraitKind(Kind):
    """A trait is only a name."""

    service = PLACEMENT
    id_shape = re.compile("(?!)")
    deletes_at_once = True

    def canonical_name(self, name: str) -> str:
        return name.strip().upper()

    def id_of(self, fields: Obj) -> str | None:
        return fields.get("name")

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        return super().request(operation, method, path, at_root=True, **options)  # its paths have no version

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        with suppress_status(404):
            self.call(operation, known, "GET", "", None)
            return {"id": known["id"], "name": known["id"]}
        return None

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "name" in query:
            return list(filter(None, [self.get(operation, {"id": query["name"]})]))
        return [{"id": name, "name": name} for name in self.items_of(self.request(operation, "GET", self.path))]

    def create(self, operation: Operation, body: Obj) -> Obj:
        trait = {"id": body["name"], "name": body["name"]}
        self.call(operation, trait, "PUT", "", None)
        return trait


TRAIT = TraitKind(label="trait", path="/traits", envelope="trait", filters={}, project_key=None, unique=True)
