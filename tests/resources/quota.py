from support import accounts, declarations
from support.contract import Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("keystone", admin=True, create="update", key=None, info=False, extra_requests=(2, 2))


def limits(api, project_id):
    """One limit of each service."""
    everywhere = {"X-Auth-All-Projects": "true"}
    cinder = api.get(f"cinder/os-quota-sets/{project_id}")
    return {
        "server_groups": api.get(f"nova/os-quota-sets/{project_id}")["server_groups"],
        "groups": cinder["groups"],
        "volumes_fast": cinder["volumes_fast"],
        "rbac_policies": api.get(f"neutron/quotas/{project_id}")["rbac_policy"],
        "share_gigabytes": api.get(f"manila/quota-sets/{project_id}")["gigabytes"],
        "pools": api.get(f"octavia/quotas/{project_id}")["pool"],
        "zones": api.call("GET", f"designate/quotas/{project_id}", headers=everywhere)["zones"],
    }


@resource.case
def case(parents):
    project = parents.project.sandbox.new_project()
    create, change = {"server_groups": 3, "groups": 4}, {"server_groups": 5, "groups": 6}
    defaults = {"server_groups": 10, "groups": 10}

    def listed(api):
        own = {"server_groups": "nova", "groups": "cinder"}
        return [{key: api.get(f"{service}/os-quota-sets/{project.id}")[key] for key, service in own.items()}]

    return Case({"name": project.name}, create, change, create, change, listed, {}, deleted=defaults)


@resource.story
def every_limit(parents):
    project = parents.project.sandbox.new_project()
    defaults = limits(project.sandbox.admin, project.id)
    every = {name: 77 for name, option in declarations.options("quota").items() if option["type"] == "int"}
    set_all = dict.fromkeys(defaults, 77)
    steps = [
        Step({**every, "volume_type_quota": {"volumes_fast": "77"}}, "update", set_all, warns="fixed_ips"),
        Step({"volume_type_quota": {"volumes_fats": 1}}, 'refused: no limit "volumes_fats"'),
        Step({"name": "no-such-project", "zones": 1}, 'refused: No project "no-such-project"'),
        Step({"zones": -1, "pools": 0}, "update", {**set_all, "zones": -1, "pools": 0}),
    ]
    return Story(lambda api: limits(api, project.id), {"name": project.id}, steps)


@resource.switch
def fixed_ips(parents):
    return Switch({"name": parents.project.name, "fixed_ips": 1, "cores": -1})


@resource.switch
def domain(parents):
    admin, name = parents.project.sandbox.admin, unique()
    for own in (parents.domain, parents.other_domain):
        accounts.make(admin, "project", own, name=name)
    return Switch({"name": name, "domain": parents.domain["name"], "cores": 1})


@resource.sample
def sample(parents):
    own, other = (accounts.make(parents.project.sandbox.admin, "project", parents.domain) for _two in range(2))
    return Sample(
        lambda api: [api.get(f"nova/os-quota-sets/{own['id']}")],
        {"name": own["name"], "domain": parents.domain["name"]},
        {"server_groups": 3},
        {"name": other["name"], "domain": parents.other_domain["name"]},
    )
