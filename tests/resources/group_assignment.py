from support import accounts
from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("keystone", admin=True, change=None, key=None, info=False)


def group_and_user(parents):
    return (accounts.make(parents.project.sandbox.admin, kind, parents.domain) for kind in ("group", "user"))


@resource.case
def case(parents):
    group, user = group_and_user(parents)
    identity = {"group": ByName(group), "user": ByName(user)}
    return Case(identity, {}, {}, {"id": user["id"]}, {}, f"keystone/groups/{group['id']}/users", {})


@resource.story
def namesakes_in_two_domains(parents):
    admin, name = parents.project.sandbox.admin, unique()
    group, user, _group, _user = (
        accounts.make(admin, kind, domain, name=name)
        for domain in (parents.domain, parents.other_domain)
        for kind in ("group", "user")
    )
    own = dict.fromkeys(("group_domain", "user_domain"), parents.domain["name"])
    steps = [Step({}, "refused: 2 groups match"), Step(own, "create", {"id": user["id"]})]
    return Story(
        lambda api: next(iter(api.list(f"keystone/groups/{group['id']}/users")), None),
        {"group": name, "user": name},
        steps,
    )


@resource.sample
def sample(parents):
    (group, user), (other_group, other_user) = group_and_user(parents), group_and_user(parents)
    domains = ("group_domain", "user_domain")
    identity = {"group": ByName(group), "user": ByName(user), **dict.fromkeys(domains, parents.domain["name"])}
    others = {"group": other_group["name"], "user": other_user["name"]}
    others |= dict.fromkeys(domains, parents.other_domain["name"])
    return Sample(f"keystone/groups/{group['id']}/users", identity, {}, others)
