from support import accounts
from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("keystone", admin=True, change=None)


def made(parents, *kinds, domain=None, **fields):
    return [accounts.make(parents.project.sandbox.admin, kind, domain or parents.domain, **fields) for kind in kinds]


def the_only(**query):
    def read(api):
        (one,) = accounts.assignments(api, **query) or [None]
        return one

    return read


@resource.case
def case(parents):
    user, project = made(parents, "user", "project")
    (role,) = parents.project.sandbox.admin.list("keystone/roles", name="reader")
    identity = {"role": ByName(role), "user": ByName(user), "project": ByName(project)}
    created = {"role": {"id": role["id"]}, "scope": {"project": {"id": project["id"]}}}
    return Case(identity, {}, {}, created, {}, lambda api: accounts.assignments(api, user_id=user["id"]), {})


@resource.story
def namesakes_in_two_domains(parents):
    name, own = unique(), parents.domain["name"]
    group, project, role = made(parents, "group", "project", "role", name=name)
    made(parents, "group", "project", "role", name=name, domain=parents.other_domain)
    given = {"id": f"projects/{project['id']}/groups/{group['id']}/roles/{role['id']}"}
    steps = [
        Step({"domain": own}, "refused: No global role"),
        Step({"role_domain": own, "project_domain": own}, "refused: 2 groups match"),
        Step({"role_domain": own, "project_domain": own, "group_domain": own}, "create", given),
        Step({"role_domain": own, "domain": own, "state": "absent"}, "delete"),
    ]
    return Story(the_only(group_id=group["id"]), {"role": name, "group": name, "project": name}, steps)


@resource.story
def inherited_from_a_domain_by_a_user_of_another(parents):
    (user,) = made(parents, "user", domain=parents.other_domain)
    own = {"user_domain": parents.other_domain["name"]}
    scope = {"domain": {"id": parents.domain["id"]}, "OS-INHERIT:inherited_to": "projects"}
    steps = [
        Step({**own, "inherited": True}, "create", {"scope": scope}, {"inherited": True, "user_name": user["name"]}),
        Step({**own, "state": "absent"}, "none", {"scope": scope}),
        Step({"inherited": True, "state": "absent"}, "refused: set user_domain", {"scope": scope}),
        Step({**own, "inherited": True, "state": "absent"}, "delete"),
        Step({"inherited": True, "state": "absent"}, "none"),
    ]
    identity = {"role": "reader", "user": user["name"], "domain": parents.domain["name"]}
    return Story(the_only(user_id=user["id"]), identity, steps)


@resource.story
def in_the_whole_system(parents):
    (group,) = made(parents, "group")
    steps = [
        Step({"system": "all"}, "create", {"scope": {"system": {"all": True}}}),
        Step({"system": "all", "inherited": True}, "refused: cannot be inherited"),
        Step({"state": "absent"}, "refused: Give project, domain or system"),
        Step({"system": "all", "state": "absent"}, "delete"),
    ]
    return Story(the_only(group_id=group["id"]), {"role": "reader", "group": group["id"]}, steps)


def sample_of(parents, kinds, scope, scope_in_others):
    own, other = (dict(zip(kinds, made(parents, *kinds), strict=True)) for _two in range(2))
    identity = {kind: ByName(obj) for kind, obj in own.items()} | scope
    identity |= {f"{kind}_domain": ByName(parents.domain) for kind in own}
    others = {kind: obj["name"] for kind, obj in other.items()} | scope_in_others
    others |= {f"{kind}_domain": parents.other_domain["name"] for kind in own}
    no_fields = {f"{kind}_domain": None for kind in own}
    return Sample(
        lambda api: accounts.assignments(api, role_id=own["role"]["id"]), identity, {}, others, result_keys=no_fields
    )


@resource.sample
def of_a_user_in_a_project(parents):
    return sample_of(parents, ("role", "user", "project"), {}, {"system": "all"})


@resource.sample
def of_a_group_below_a_domain(parents):
    scope = {"domain": ByName(parents.domain), "inherited": True}
    return sample_of(parents, ("role", "group"), scope, {"domain": parents.other_domain["name"], "inherited": False})
