"""The lists of projects that may use a private flavor, volume type or share type."""

from __future__ import annotations

from dataclasses import dataclass

from .._cloud.operation import Operation
from .kind import Kind, Obj


@dataclass(eq=False, repr=False, kw_only=True)
class AccessKind(Kind):
    """A project's access to a private type or flavor. The API only lists these within that, and gives them no ids."""

    of: Kind
    project_word: str = "project"  # Nova still says "tenant"
    project_key: str | None = None
    unique: bool = True

    def __post_init__(self) -> None:
        self.service = self.of.service  # type: ignore[misc]
        self.filters = {}

    @property
    def parent_key(self) -> str:
        return f"{self.of.envelope}_id"

    def describe(self, obj: Obj) -> str:
        return f"access of project {obj['project_id']} to {self.of.label} {obj[self.parent_key]}"

    def id_of(self, fields: Obj) -> str | None:
        return f"{fields[self.parent_key]}/{fields['project_id']}"

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        access = {**raw, "project_id": raw.get("project_id") or raw[f"{self.project_word}_id"]}
        return {**access, "id": self.id_of(access)}

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        return next((access for access in self.list_all(operation, known) if access["id"] == known["id"]), None)

    def create(self, operation: Operation, body: Obj) -> Obj:
        self._act(operation, body, "add", repeatable=False)
        return self.adapt(body, body)

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        self._act(operation, obj, "remove", repeatable=True)

    def _act(self, operation: Operation, access: Obj, verb: str, *, repeatable: bool) -> None:
        body = {f"{verb}{self.project_word.title()}Access": {self.project_word: access["project_id"]}}
        self.of.call(operation, {"id": access[self.parent_key]}, "POST", "/action", body, repeatable=repeatable)
