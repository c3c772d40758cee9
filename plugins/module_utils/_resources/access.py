"""What the modules share that let a project use a private flavor, volume type or share type."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._schema.options import Params
from .._schema.plan import Plan
from .._schema.reference_fields import Narrowing, OnDelete, Parent, Reference
from .._schema.resource import Resource
from .._services import keystone
from .._services.access import AccessKind
from .._services.kind import Obj
from .._store.lookup import looks_like_an_id
from .._store.unknown import known


def access_options(kind: AccessKind, **settings: Any) -> tuple[Parent, Narrowing, Reference]:
    """The type or flavor, with these settings, the project's domain and the project."""
    private = Parent(
        f"The name or id of the private {kind.of.label}.",
        kind.of,
        wire=kind.parent_key,
        **{"on_delete": OnDelete.CASCADE, **settings},
    )
    domain = Narrowing(
        "The name or id of the project's domain. It is needed where several domains have a project of this name.",
        keystone.DOMAIN,
    )
    project = Reference(
        "The name or id of the project. Its id also removes the access of a project that has been deleted.",
        keystone.PROJECT,
        aliases=["project_id", "tenant_id"],
        within=domain,
        required_to_create=True,
        identifies=True,
        replaces_common_option=True,
    )
    return private, domain, project


class ProjectAccess(Resource):
    """A subclass takes its options from `access_options`. Its one further result is the type or flavor."""

    result_keys = ()
    takes_id = False
    needs_project = False

    name: Parent
    project_domain: Narrowing
    project: Reference

    def candidates(self, parents: Obj) -> list[Obj]:
        """The list keeps the access of a deleted project, so an id that nothing narrows is not looked up."""
        typed = self.wanted[self.project]
        is_trusted = looks_like_an_id(keystone.PROJECT, typed) and not self.wanted.get(self.project_domain)
        project_id = typed if is_trusted else self.required(self.project)["id"]
        found = self.store.list_all(self.kind, {**parents, "project_id": project_id})
        if self.is_absent and not found and _is_public(live := self.required(self.name)):
            self.warn(f"The {self.name.to.describe(live)} is public, so the project can still use it.")
        return found

    def check(self, plan: Plan) -> None:
        if known(_is_public(live := self.required(self.name))):
            raise Failure(
                f"The {self.name.to.describe(live)} is public, so all projects can use it. "
                "To choose among them, give it is_public: false first."
            )

    def title(self, obj: Obj) -> str:
        label = self.lookup.label
        return f"{label(self.name.to, obj[self.name.wire])} for {label(keystone.PROJECT, obj['project_id'])}"

    def results(self, obj: Obj) -> Params:
        result, live = self.further_results[0], self.lookup.by_id(self.name.to, obj[self.name.wire])
        return {result.name: self.to_result(live, self.name.to, result.contains)} if live else {}


def _is_public(private: Obj) -> Any:
    return private.get("is_public", private.get("os-flavor-access:is_public"))
