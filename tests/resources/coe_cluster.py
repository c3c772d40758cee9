from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

from resources.coe_cluster_template import template

PATH = "magnum/clusters"
resource = Resource("magnum", listed_at=PATH, holds_data=True)


def cluster(parents, **fields):
    fields = {"name": unique("cluster"), "cluster_template_id": parents.kubernetes["id"], **fields}
    api = parents.project.api
    return api.appeared(f"{PATH}/{api.call('POST', PATH, fields)}")


@resource.case
def case(parents):
    create, created = (
        {"cluster_template_id": ByName(parents.kubernetes)},
        {"status": "CREATE_COMPLETE", "node_count": 1},
    )
    return named(f"{PATH}/detail", create, {"node_count": 2}, created, {"status": "UPDATE_COMPLETE", "node_count": 2})


@resource.export_sample
def export_sample(parents):
    name = cluster(parents, node_count=2)["name"]

    def leaves_to_the_template_what_it_can(tasks):
        assert {"name": name, "cluster_template_id": parents.kubernetes["name"], "node_count": 2} in tasks

    return leaves_to_the_template_what_it_can


@resource.story
def its_size(parents):
    api, balanced = parents.project.api, template(parents, master_lb_enabled=True)
    own = {"flavor_id": "tiny", "master_flavor_id": "tiny", "keypair": parents.project.key_pair(), "master_count": 3}
    own |= {"labels": {"a": "1"}, "floating_ip_enabled": False, "discovery_url": "http://127.0.0.1:9", "node_count": 3}

    def add_a_group(path):
        api.call("POST", f"{path}/nodegroups", {"name": "gpu", "node_count": 1})
        api.appeared(f"{path}/nodegroups/gpu")
        api.appeared(path)

    steps = [
        Step({**own, "cluster_template_id": parents.kubernetes["name"]}, "refused: More than one master"),
        Step({**own, "cluster_template_id": balanced["name"]}, "create", own),
        Step({"node_count": 2}, "refused: Set allow_shrink"),
        Step({"node_count": 2, "allow_shrink": True}, "update", {"node_count": 2}),
        Step({"flavor_id": "small"}, "refused: delete it, with its data"),
        Step({"labels": {}, "allow_replace": True}, "none"),
        Step({"node_count": 2, "allow_shrink": True}, "refused: further node groups", before=add_a_group),
        Step({"flavor_id": "small", "allow_replace": True}, 'refused: node group "gpu"'),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": "sized"}, steps)


@resource.sample
def sample(parents):
    name, options = unique("cluster"), {"cluster_template_id": ByName(parents.kubernetes), "labels": {"a": "1"}}
    others = {"name": cluster(parents)["name"], "cluster_template_id": template(parents)["name"]}
    return Sample(f"{PATH}/detail", {"name": name}, {**options, "node_count": 1}, others, where={"name": name})


@resource.replacement
def with_another_flavor(parents):
    settings = {"docker_volume_size": 3, "master_lb_enabled": True, "create_timeout": 30, "node_count": 2}
    made = cluster(parents, labels={"a": "1"}, floating_ip_enabled=False, master_flavor_id="tiny", **settings)
    change = {"flavor_id": "tiny"}
    return Replacement(PATH, made["id"], {"name": made["name"], **change}, change)
