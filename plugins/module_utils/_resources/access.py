"""What the modules share that let a project use a private flavor, volume type or share type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._cloud.errors import Failure
from .._schema.options import Params
from .._schema.outputs import Output
from .._schema.reference_fields import Narrowing, OnDelete, Parent, Reference
from .._schema.resource import Resource
from .._services import keystone
from .._services.access import AccessKind
from .._services.kind import Obj
from .._store.lookup import looks_like_an_id
from .._store.unknown import known


def access_options(kind: AccessKind, **settings: Any) -> tuple[Reference, Narrowing, Reference]:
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


def find_access(resource: Resource, parents: Obj, private: Reference, project: Reference) -> list[Obj]:
    """The list keeps the access of a project that has been deleted, so an id that nothing narrows is not looked up."""
    typed = resource.wanted[project]
    is_trusted = looks_like_an_id(project.to, typed) and not (project.within and resource.wanted.get(project.within))
    project_id = typed if is_trusted else resource.required(project)["id"]
    found = resource.store.list_all(resource.kind, {**parents, "project_id": project_id})
    if resource.is_absent and not found and _is_public(live := resource.required(private)):
        resource.warn(f"The {private.to.describe(live)} is public, so the project can still use it.")
    return found


def require_private(resource: Resource, private: Reference) -> None:
    if known(_is_public(live := resource.required(private))):
        raise Failure(
            f"The {private.to.describe(live)} is public, so all projects can use it. "
            "To choose among them, give it is_public: false first."
        )


def access_title(resource: Resource, access: Obj, private: Reference) -> str:
    label = resource.lookup.label
    return f"{label(private.to, access[private.wire])} for {label(keystone.PROJECT, access['project_id'])}"


def access_result(resource: Resource, access: Obj, private: Reference, outputs: Sequence[Output]) -> Params:
    live = resource.lookup.by_id(private.to, access[private.wire])
    return {private.to.envelope: resource.to_result(live, private.to, outputs)} if live else {}


def _is_public(private: Obj) -> Any:
    return private.get("is_public", private.get("os-flavor-access:is_public"))
