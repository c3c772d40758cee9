"""Keystone's links between accounts. They have no id and no body: a PUT to an address makes one."""

from __future__ import annotations

from .._cloud.errors import suppress_status
from .._cloud.operation import Operation
from .keystone import KeystoneKind
from .kind import Obj, Visibility, path_segment

PARTIES = ("role", "user", "group", "project", "domain")  # what an assignment joins


class LinkKind(KeystoneKind):
    """An object's id is its address."""

    def segments(self, link: Obj) -> list[str]:
        raise NotImplementedError

    def id_of(self, fields: Obj) -> str:
        return "/".join(self.segments(fields))

    def address(self, link: Obj) -> str:
        return "".join(f"/{path_segment(segment)}" for segment in self.segments(link))

    def create(self, operation: Operation, body: Obj) -> Obj:
        self.request(operation, "PUT", self.address(body))
        link = self._link(body)
        return self.get(operation, link) or link

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        self.request(operation, "DELETE", self.address(obj))

    def _link(self, fields: Obj) -> Obj:
        return {**self.defaults, **fields, "id": self.id_of(fields)}


class MembershipKind(LinkKind):
    deletes_at_once = True  # and revokes the user's tokens, which may be the task's own

    def segments(self, link: Obj) -> list[str]:
        return ["groups", link["group_id"], "users", link["user_id"]]

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        with suppress_status(404):
            self.request(operation, "GET", self.address(known))
            return self._link({key: known[key] for key in ("group_id", "user_id")})
        return None

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """The query names a group or a user."""
        kind = _USERS_OF_A_GROUP if "group_id" in query else _GROUPS_OF_A_USER
        return [
            self._link({**query, f"{kind.envelope}_id": other["id"], f"{kind.envelope}_name": other["name"]})
            for other in kind.list_all(operation, query)
        ]


class RoleAssignmentKind(LinkKind):
    def segments(self, link: Obj) -> list[str]:
        def one_of(*parties: str) -> list[str]:
            return next(([f"{party}s", link[f"{party}_id"]] for party in parties if link.get(f"{party}_id")), [])

        grant = [*(one_of("project", "domain") or ["system"]), *one_of("user", "group"), *one_of("role")]
        return ["OS-INHERIT", *grant, "inherited_to_projects"] if link.get("inherited") else grant

    def list_parameters(self, filters: Obj) -> Obj:
        return {**filters, "include_names": "true"}

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        scope = raw["scope"]
        parties = {party: found for party, found in {**raw, **scope}.items() if party in PARTIES}
        fields = {f"{party}_{key}": found.get(key) for party, found in parties.items() for key in ("id", "name")}
        system = "all" if "system" in scope else None
        return self._link({**fields, "system": system, "inherited": "OS-INHERIT:inherited_to" in scope})

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        """Only a list tells the names."""
        listed = self.list_all(operation, {key: known[key] for key in self.filters if known.get(key)})
        return next((obj for obj in listed if obj["id"] == known["id"]), None)


_USERS_OF_A_GROUP = KeystoneKind(label="user", path="/groups/{group_id}/users", envelope="user")
_GROUPS_OF_A_USER = KeystoneKind(label="group", path="/users/{user_id}/groups", envelope="group")

MEMBERSHIP = MembershipKind(label="group membership", path="/groups", filters={})
ROLE_ASSIGNMENT = RoleAssignmentKind(
    label="role assignment",
    path="/role_assignments",
    envelope="role_assignment",
    has_free_form_ids=True,
    filters={
        "role_id": "role.id",
        "user_id": "user.id",
        "group_id": "group.id",
        "project_id": "scope.project.id",
        "domain_id": "scope.domain.id",
        "system": "scope.system",
    },
    defaults={
        **{f"{party}_{key}": None for party in PARTIES for key in ("id", "name")},
        "system": None,
        "inherited": False,
    },
)
