"""Keystone: domains, projects and users, and the way to act in the project that a task names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from .._cloud.endpoints import Service
from .._cloud.errors import Failure, Refused, doing
from .._cloud.operation import Operation
from .kind import Conflict, Kind, Obj, path_segment

KEYSTONE = Service("Keystone", ("identity",), "v3")


@dataclass(eq=False, repr=False, kw_only=True)
class KeystoneKind(Kind):
    service = KEYSTONE
    id_shape = re.compile(r"([0-9a-f]{32}){1,2}", re.IGNORECASE)  # the longer ones are of users in a directory

    filters: Mapping[str, str] = field(default_factory=lambda: {"name": "name", "domain_id": "domain_id"})
    project_key: str | None = None
    is_shared: Callable[[Obj], bool] | None = lambda _obj: True
    unique: bool = True

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        # Keystone leaves out what was never set. Only the reply to an update has `extra`, which repeats other fields.
        return {**self.defaults, **{key: value for key, value in raw.items() if key != "extra"}}

    def conflict(self, error: Refused) -> Conflict | None:
        return None  # 409 always means a duplicate

    def next_links(self, body: Obj) -> Iterator[str]:
        if link := body["links"].get("next"):
            yield link

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        return self.adapt(self.call(operation, obj, "PATCH", "", {self.envelope: fields})[self.envelope], obj)


DOMAIN = KeystoneKind(
    label="domain", path="/domains", envelope="domain", filters={"name": "name"}, has_free_form_ids=True
)
PROJECT = KeystoneKind(label="project", path="/projects", envelope="project")
USER = KeystoneKind(
    label="user",
    path="/users",
    envelope="user",
    defaults={"description": None, "email": None, "default_project_id": None, "enabled": True},
)


def enter_project(operation: Operation, name_or_id: str | None, *, needs_project: bool = True) -> None:
    """An admin acts in another project with its own token. Anyone else needs a role there, and a token for it.

    A task whose objects belong to no project, such as flavors or users, passes `needs_project=False`. A login to the
    system or to a domain is then enough, and it keeps its own token even if the task names a project.
    """
    login = operation.login
    acts_from_above = login.is_above_projects and not needs_project
    if name_or_id is None:
        if login.project_id or acts_from_above:
            return
        if needs_project:
            raise Failure("The login is not scoped to a project: add project_name to auth, or set project.")
        raise Failure("The login has no scope: add project_name, domain_name or system_scope to auth.")
    name_or_id = name_or_id.strip()
    if not name_or_id:
        raise Failure("The option project is empty.")
    if name_or_id in (login.project_id, login.project_name):
        return
    as_admin = acts_from_above or (login.is_admin and bool(login.project_id))
    if login.is_bound_to_project and not as_admin:
        raise Failure(f'The application credential belongs to project "{login.project_name}", not to "{name_or_id}".')
    with doing(f'find project "{name_or_id}"'):
        projects = _any_project(operation, name_or_id) if as_admin else _own_projects(operation, name_or_id)
    if not projects:
        among = "" if as_admin else " among those in which this user has a role"
        raise Failure(f'No project "{name_or_id}" was found{among}.')
    if len(projects) > 1:
        ids = ", ".join(f"{project['id']} in domain {project['domain_id']}" for project in projects)
        raise Failure(f'Several projects are called "{name_or_id}" ({ids}): give the id.')
    operation.act_in(projects[0]["id"], with_own_token=not as_admin)


def _own_projects(operation: Operation, name_or_id: str) -> list[Obj]:
    projects = operation.request(KEYSTONE, "GET", "/auth/projects")["projects"]
    return [project for project in projects if name_or_id in (project["id"], project["name"])]


def _any_project(operation: Operation, name_or_id: str) -> list[Obj]:
    if len(name_or_id) >= 32:
        try:
            return [operation.request(KEYSTONE, "GET", f"/projects/{path_segment(name_or_id)}")["project"]]
        except Refused as error:
            if error.status != 404:
                raise
    projects = operation.request(KEYSTONE, "GET", "/projects", query={"name": name_or_id})["projects"]
    return [project for project in projects if project["name"] == name_or_id]
