"""A role that a user or a group has in a project, in a domain or in the whole system."""

from __future__ import annotations

from dataclasses import dataclass

from ..._cloud.errors import Failure
from ..._schema.fields import Flag, Text
from ..._schema.options import Empty, Params, Values, is_blank
from ..._schema.outputs import Output
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent, Reference
from ..._schema.resource import Resource
from ..._schema.spellings import OneOf
from ..._schema.task import Context
from ..._services import assignments, keystone
from ..._services.kind import Obj
from ..._store.lookup import NotFound, looks_like_an_id
from . import accounts, own_role


@dataclass(eq=False, repr=False, kw_only=True)
class _Party(Parent):
    """One of the objects that an assignment joins."""

    required_to_create: bool = False
    on_delete: OnDelete = OnDelete.CASCADE

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.aliases = [self.wire]

    def is_bare_name(self, typed: str, context: Context) -> bool:
        return not looks_like_an_id(self.to, typed) and not (self.within and context.wanted.get(self.within))


class _Role(_Party):
    def find(self, typed: str, context: Context) -> Obj:
        if not self.is_bare_name(typed, context):
            return super().find(typed, context)
        if role := context.lookup.by_name_or_id(self.to, typed, {"domain_id": None}):
            return role
        raise NotFound(f'No global role "{typed}" was found. For a domain\'s own, set role_domain.', self.to, typed)


class _InTheDomain(_Party):
    """Without a domain of its own, a name is looked up in the option `domain`."""

    def find(self, typed: str, context: Context) -> Obj:
        try:
            return self._find_there(typed, context)
        except NotFound as error:
            is_narrowed = context.typed(RoleAssignment.domain) is not None and self.is_bare_name(typed, context)
            if not (is_narrowed and error.kind is self.to):
                raise
            namesakes = context.store.list_all(self.to, {"name": typed.strip()})
            advice = f"if you mean that, set {self.name}_domain."
            if context.task.params.get("state") == "absent":
                if any(self._has_the_role(other, context) for other in namesakes):
                    raise Failure(f"{error} Another domain has one, with this assignment: {advice}") from error
            elif namesakes:
                context.warn(f"{error} Another domain has one: {advice}")
            raise

    def _find_there(self, typed: str, context: Context) -> Obj:
        option = RoleAssignment.domain
        if context.typed(option) is None or not self.is_bare_name(typed, context):
            return super().find(typed, context)
        domain = option.find(option.take(dict(context.task.params)), context)
        if obj := context.lookup.by_name_or_id(self.to, typed, {"domain_id": domain["id"]}):
            return obj
        raise NotFound(f'No {self.to.label} "{typed}" was found in {option.to.describe(domain)}.', self.to, typed)

    def _has_the_role(self, namesake: Obj, context: Context) -> bool:
        """Whether the task's assignment exists with this object in the option's place. Then it is likely meant."""
        query = {self.wire: namesake["id"], "inherited": bool(context.wanted.get(RoleAssignment.inherited))}
        for party, typed in context.wanted.items():
            if isinstance(party, _Party) and party is not self:
                find = party._find_there if isinstance(party, _InTheDomain) else party.find
                query[party.wire] = find(typed, context)["id"]
        return bool(context.store.list_all(assignments.ROLE_ASSIGNMENT, query))


class _Domain(_Party):
    def is_given(self, params: Params) -> bool:
        """Beside a project it only narrows the search for names, but an empty one is still refused."""
        return super().is_given(params) and (params.get("project") is None or is_blank(params[self.name]))


class RoleAssignment(Resource):
    """Give a Keystone role to a user or a group

    For admins. Give O(role), one of O(user) and O(group), and one of O(project), O(domain) and O(system). Other roles
    stay. A role that comes from a group, from a parent project or domain, or from a role that implies it does not
    count as this assignment.

    The task cannot take away the role C(admin) or C(manager) that it is logged in with, be it from its user or from a
    group.
    """

    kind = assignments.ROLE_ASSIGNMENT
    takes_id = False
    needs_project = False

    role_domain = accounts.domain_of("role")
    user_domain = accounts.domain_of("user")
    group_domain = accounts.domain_of("group")
    project_domain = accounts.domain_of("project")
    role = _Role(
        "The name or id of the role. Without O(role_domain), a name means a global role.",
        keystone.ROLE,
        within=role_domain,
        required_to_create=True,
    )
    user = _InTheDomain("The name or id of the user.", keystone.USER, within=user_domain)
    group = _InTheDomain("The name or id of the group.", keystone.GROUP, within=group_domain)
    project = _InTheDomain(
        "The name or id of the project in which the role holds.",
        keystone.PROJECT,
        within=project_domain,
        replaces_common_option=True,
    )
    domain = _Domain(
        "The name or id of the domain in which the role holds, unless O(project) is given. Either way, the names of "
        "the user, the group and the project are looked up in it, unless their own domain is given.",
        keystone.DOMAIN,
    )
    system = Text("V(all), for a role in the whole system.", OneOf("all"), identifies=True, on_empty=Empty.REFUSED)
    inherited = Flag(
        "Whether the role holds in all projects below the project or domain, and not in that itself. Without this "
        "option, the task manages the direct assignment, which Keystone keeps apart from the inherited one.",
        identifies=True,
    )

    found_by = ((role,),)
    exclusive = ((user, group), (project, system))
    info = Info(
        "role_assignments",
        by=(role_domain, user_domain, group_domain, project_domain, system, inherited),
        needs_parent=False,
    )
    outputs = (
        Output("id", str, "Its address in the API."),
        *(
            Output(f"{party}_{key}", str, f"The {key} of its {party}{'' if party == 'role' else ', if it has one'}.")
            for party in assignments.PARTIES
            for key in ("id", "name")
        ),
        Output("inherited", bool, "Whether it holds in the projects below."),
        Output("system", str, "V(all) for a role in the whole system."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if cls.user not in wanted and cls.group not in wanted:
            raise Failure("Give user or group.")
        if not any(scope in wanted for scope in (cls.project, cls.domain, cls.system)):
            raise Failure("Give project, domain or system, to say where the role holds.")
        if cls.system in wanted and cls.domain in wanted:
            raise Failure("Give domain or system, not both. To look up a name, use user_domain or group_domain.")
        if cls.system in wanted and wanted.get(cls.inherited):
            raise Failure("A role in the whole system cannot be inherited.")
        for party in (cls.user, cls.group, cls.project):
            if party.within and wanted.get(party.within) and party not in wanted:
                raise Failure(f"The option {party.within.name} needs {party.name}.")
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        grant = {**parents, "system": self.wanted.get(self.system), "inherited": self.wanted.get(self.inherited)}
        found = self.store.get(self.kind, {**grant, "id": self.kind.id_of(grant)})
        return [found] if found else []

    def predict(self, obj: Obj) -> Obj:
        return {f"{party.name}_name": accounts.title_of(self, obj, party) for party in self._parties(obj)}

    def delete(self, live: Obj) -> None:
        if live["role_id"] in self.store.credential_login.role_ids:
            own_role.refuse_losing(self, f"take away {self.title(live)}", lambda grant: grant["id"] == live["id"])
        super().delete(live)

    def title(self, obj: Obj) -> str:
        role, *others = ((party.name, accounts.title_of(self, obj, party)) for party in self._parties(obj))
        actor, *scope = map(" ".join, others)
        return (
            f"{role[1]} for {actor} {'below' if obj.get('inherited') else 'in'} {scope[0] if scope else 'the system'}"
        )

    def _parties(self, obj: Obj) -> list[Reference]:
        return [party for party in (self.role, self.user, self.group, self.project, self.domain) if obj.get(party.wire)]
