"""Keeps a task from taking away the role that lets its own login manage accounts."""

from __future__ import annotations

from collections.abc import Callable

from ..._cloud.errors import Failure
from ..._cloud.login import Login
from ..._schema.resource import Resource
from ..._services import assignments, keystone
from ..._services.kind import Obj

_MANAGING_ROLES = ("admin", "manager")  # the first implies the second


def refuse_losing(resource: Resource, deed: str, goes: Callable[[Obj], bool]) -> None:
    """`goes` says whether the login's user loses an assignment, which may be that of a group."""
    login = resource.store.credential_login
    role = next((role for role in _MANAGING_ROLES if role in login.roles), None)
    if role is None:
        return
    query = {"role_id": login.role_ids[login.roles.index(role)]}
    listed = resource.store.list_all(assignments.ROLE_ASSIGNMENT, query)

    def is_own(grant: Obj) -> bool:
        return _holds_in_scope(resource, login, grant) and _reaches_user(resource, login, grant)

    if not any(is_own(grant) for grant in listed if goes(grant)):
        return
    # Keystone deletes a user's application credentials with any of the user's assignments in their project.
    if login.credential_id or not any(is_own(grant) for grant in listed if not goes(grant)):
        raise Failure(
            f"Cannot {deed}: that gives this user the role {role}, and the task is logged in with that role. "
            "Use another login for this."
        )


def _reaches_user(resource: Resource, login: Login, grant: Obj) -> bool:
    if not grant["group_id"]:
        return bool(grant["user_id"] == login.user_id)
    link = {"group_id": grant["group_id"], "user_id": login.user_id}
    return resource.store.get(assignments.MEMBERSHIP, {**link, "id": assignments.MEMBERSHIP.id_of(link)}) is not None


def _holds_in_scope(resource: Resource, login: Login, grant: Obj) -> bool:
    if not grant["inherited"]:
        return (grant["project_id"], grant["domain_id"]) == (login.project_id, login.domain_id)
    if grant["domain_id"]:
        return bool(grant["domain_id"] == login.project_domain_id)
    project_id = login.project_id
    while project_id and (project := resource.lookup.by_id(keystone.PROJECT, project_id)):
        if project["parent_id"] == grant["project_id"]:
            return True
        project_id = None if project["parent_id"] == project["domain_id"] else project["parent_id"]
    return False
