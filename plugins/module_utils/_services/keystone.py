"""Keystone: accounts, credentials and the catalog, and the way to act in the project that a task names."""

from __future__ import annotations

import contextlib
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, Failure, Refused, Unclear, doing, suppress_status
from .._cloud.operation import Operation
from .kind import Kind, Obj, Visibility, path_segment, same_names

KEYSTONE = Service("Keystone", ("identity",), "v3")
PAGE_SIZE = 1000  # the most that Keystone gives by default
SAMPLE_SIZE = 100


class CutShort(CloudError):
    """Keystone has left out a part of a list, and has no next page."""


@dataclass(eq=False, repr=False, kw_only=True)
class KeystoneKind(Kind):
    service = KEYSTONE
    id_shape = re.compile(r"([0-9a-f]{32}){1,2}", re.IGNORECASE)  # the longer ones are of users in a directory

    filters: Mapping[str, str] = field(default_factory=lambda: {"name": "name", "domain_id": "domain_id"})
    project_key: str | None = None
    is_shared: Callable[[Obj], bool] | None = lambda _obj: True
    unique: bool = True
    longest_name: int = 255
    has_pages: bool = False  # in newer releases, and not with LDAP

    def canonical_name(self, name: str) -> str:
        if len(name.strip()) > self.longest_name:  # Keystone may answer 500, even to a search for it
            raise ValueError(f"is longer than {self.longest_name} characters")
        return name.strip()

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        # Keystone leaves out what was never set. Only the reply to an update has `extra`, which repeats other fields.
        return {**self.defaults, **{key: value for key, value in raw.items() if key != "extra"}}

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        try:
            return super().get(operation, known)
        except Refused as error:
            # A domain's manager gets 403 for an object that is gone, since the policy cannot see its domain.
            if error.status != 403 or not {"name", "domain_id"} <= known.keys():
                raise
            listed = self.list_all(operation, {"name": known["name"], "domain_id": known["domain_id"]})
            return next((obj for obj in listed if obj["id"] == known["id"]), None)

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """A list that has pages ends at `max_db_limit` without saying so, unless the request states a limit."""
        if self.has_pages and "name" not in query:
            with contextlib.suppress(CutShort):  # by our own limit, perhaps
                return super()._list(operation, query, visibility, {"limit": PAGE_SIZE, **parameters})
        return super()._list(operation, query, visibility, parameters)

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        """A list without pages may have a link all the same, which leads to the same objects."""
        reply = super().request(operation, method, path, **options)
        if isinstance(reply, dict) and reply.get("truncated"):
            page = self.next_page(reply, 0, 0)
            if page is None or page.get("marker") == (options.get("query") or {}).get("marker"):
                raise CutShort(
                    "Keystone shows only a part of them, because of its setting list_limit. "
                    "Narrow the search, or ask the operator to raise that"
                )
        return reply

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        return self.adapt(self.call(operation, obj, "PATCH", "", {self.envelope: fields})[self.envelope], obj)


class ProjectKind(KeystoneKind):
    """Keystone stores any key that it does not know beside its own. Here those are kept apart, in `extra_specs`."""

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        project = super().adapt(raw, context)
        extra = {key: project.pop(key) for key in list(project) if key not in PROJECT_KEYS.split()}
        return {**project, "extra_specs": {key: value for key, value in extra.items() if key != "extra_specs"}}

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        """A domain answers at this path too, and can even be deleted through it."""
        project = super().get(operation, known)
        return None if project and project["is_domain"] else project

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        own = {key: value for key, value in fields.items() if key != "extra_specs"}
        return super().update(operation, obj, {**fields.get("extra_specs", {}), **own})


class IdentityKind(KeystoneKind):
    """Users and groups. With a driver for each domain, as for LDAP, a list without a domain covers only one."""

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "default_project_id" in query:
            # This only tells what a project's deletion changes, which is not worth reading whole directories for.
            with contextlib.suppress(CutShort):
                return super()._list(operation, query, visibility, parameters)
            return []
        found = super()._list(operation, query, visibility, parameters)
        is_settled = "domain_id" in query or operation.login.domain_id or ("name" in query and found)
        if is_settled or self._shows_all_domains(operation, found):
            return found
        with doing(f"search each domain for {self.plural}, since the task gives no domain"):
            for domain in DOMAIN.list_all(operation, {}):
                if domain["id"] != operation.login.project_domain_id:
                    found += super()._list(operation, {**query, "domain_id": domain["id"]}, visibility, parameters)
        return list({obj["id"]: obj for obj in found}.values())

    def _shows_all_domains(self, operation: Operation, found: list[Obj]) -> bool:
        """No API tells the setting, but an object of another domain than the login's project proves it to be off."""
        own = operation.login.project_domain_id
        if own is None:  # a login to the system gets all domains of the default driver
            return False

        def has_others(objects: list[Obj]) -> bool:
            return any(obj["domain_id"] != own for obj in objects)

        def sample() -> bool:
            with doing(f"list {self.plural}"):
                reply = operation.request(self.service, "GET", self.path, query={"limit": SAMPLE_SIZE})
            return has_others(reply[self.plural])

        return has_others(found) or operation.discovered(self.service, f"{self.plural} of all domains", sample)


class CredentialKind(KeystoneKind):
    """Those of the user who is logged in. A new one takes the project of the token."""

    creates_only_in_own_project = True

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {}

    def create(self, operation: Operation, body: Obj) -> Obj:
        """Keystone can generate the secret too, but then it is lost if the reply is."""
        body = {"secret": secrets.token_urlsafe(48), **body}
        try:
            return super().create(operation, body)
        except Unclear:
            for made in self.list_all(operation, {"name": body["name"]}):
                if (made["name"], made["project_id"]) == (body["name"], operation.project_id):
                    return {**made, "secret": body["secret"]}
            raise

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        return super().request(operation, method, f"/users/{path_segment(operation.login.user_id)}{path}", **options)


PROJECT_KEYS = "id name description domain_id enabled is_domain links options parent_id tags"

DOMAIN = KeystoneKind(
    label="domain",
    path="/domains",
    envelope="domain",
    filters=same_names("name"),
    has_free_form_ids=True,
    has_pages=True,
    longest_name=64,
    defaults={"description": "", "enabled": True, "options": {}, "tags": []},
)
PROJECT = ProjectKind(
    label="project",
    path="/projects",
    envelope="project",
    filters=same_names("name domain_id parent_id"),
    has_pages=True,
    longest_name=64,
    defaults={"description": "", "enabled": True, "extra_specs": {}, "is_domain": False, "options": {}, "tags": []},
)
USER = IdentityKind(
    label="user",
    path="/users",
    envelope="user",
    has_pages=True,
    defaults={"description": None, "email": None, "default_project_id": None, "enabled": True},
    secret_keys=("password",),
)
GROUP = IdentityKind(
    label="group", path="/groups", envelope="group", has_pages=True, longest_name=64, defaults={"description": ""}
)
# A list without `domain_id` holds only the roles of no domain.
ROLE = KeystoneKind(
    label="role", path="/roles", envelope="role", defaults={"description": None, "domain_id": None, "options": {}}
)
APPLICATION_CREDENTIAL = CredentialKind(
    label="application credential",
    path="/application_credentials",
    envelope="application_credential",
    filters=same_names("name"),
    project_key="project_id",
    is_shared=None,
    defaults={"description": None, "expires_at": None, "access_rules": [], "unrestricted": False},
    secret_keys=("secret",),
)
CATALOG_SERVICE = KeystoneKind(
    label="service",
    path="/services",
    envelope="service",
    filters=same_names("name type"),
    defaults={"description": None, "enabled": True},
    unique=False,
)
ENDPOINT = KeystoneKind(
    label="endpoint",
    path="/endpoints",
    envelope="endpoint",
    filters=same_names("service_id interface region_id"),
    defaults={"enabled": True, "region_id": None},
    unique=False,
)
REGION = KeystoneKind(label="region", path="/regions", envelope="region", filters={})

# (kind, the objects that the cloud has for a query, that query) -> the objects as a dry run has planned them
AsPlanned = Callable[[Kind, list[Obj], Obj], list[Obj]]


def enter_project(
    operation: Operation,
    name_or_id: str | None,
    domain: str | None = None,
    *,
    needs_project: bool = True,
    as_planned: AsPlanned = lambda _kind, objects, _query: objects,
) -> None:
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
    if domain:
        name_or_id = _project_in_domain(operation, name_or_id, domain.strip())
    if name_or_id in (login.project_id, login.project_name):
        return
    as_admin = acts_from_above or (login.is_admin and bool(login.project_id))
    if login.is_bound_to_project and not as_admin:
        raise Failure(f'The application credential belongs to project "{login.project_name}", not to "{name_or_id}".')
    with doing(f'find project "{name_or_id}"'):
        projects = _any_project(operation, name_or_id, as_planned) if as_admin else _own_projects(operation, name_or_id)
    if not projects:
        among = "" if as_admin else " among those in which this user has a role"
        raise Failure(f'No project "{name_or_id}" was found{among}.')
    if len(projects) > 1:
        ids = ", ".join(f"{project['id']} in domain {project['domain_id']}" for project in projects)
        raise Failure(f'Several projects are called "{name_or_id}" ({ids}): give the id.')
    operation.act_in(projects[0]["id"], with_own_token=not as_admin)


def _project_in_domain(operation: Operation, project: str, domain: str) -> str:
    with doing(f'find project "{project}" in domain "{domain}"'):
        domains = DOMAIN.list_all(operation, {"name": domain})
        projects = PROJECT.list_all(operation, {"domain_id": domains[0]["id"] if domains else domain})
    for one in projects:
        if project in (one["id"], one["name"]):
            return one["id"]
    raise Failure(f'No project "{project}" was found in domain "{domain}".')


def _own_projects(operation: Operation, name_or_id: str) -> list[Obj]:
    projects = operation.request(KEYSTONE, "GET", "/auth/projects")["projects"]
    return [project for project in projects if name_or_id in (project["id"], project["name"])]


def _any_project(operation: Operation, name_or_id: str, as_planned: AsPlanned) -> list[Obj]:
    if planned := as_planned(PROJECT, [], {"id": name_or_id}):
        return planned
    if len(name_or_id) >= 32:
        with suppress_status(404):
            return [operation.request(KEYSTONE, "GET", f"/projects/{path_segment(name_or_id)}")["project"]]
    projects = PROJECT.list_all(operation, {"name": name_or_id})
    return as_planned(PROJECT, [one for one in projects if one["name"] == name_or_id], {"name": name_or_id})
