import uuid

from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

from .qos_policy import new_policy
from .subnet_pool import new_pool, new_scope

PATH = "neutron/rbac-policies"
resource = Resource("neutron", change=None, result_keys=("rbac_policy", "policy"))


def a_guest():
    """Neutron takes any id for a project's."""
    return uuid.uuid4().hex


def share(parents, obj, object_type="network", **fields):
    fields = {"action": "access_as_shared", "target_tenant": a_guest(), **fields}
    return parents.project.api.create(PATH, "rbac_policy", object_type=object_type, object_id=obj["id"], **fields)


def others_than_networks(parents):
    """One object of each, by its option and its type."""
    return {
        ("security_group", "security_group"): parents.security_group,
        ("qos_policy", "qos_policy"): new_policy(parents),
        ("address_group", "address_group"): parents.address_group,
        ("address_scope", "address_scope"): new_scope(parents),
        ("subnet_pool", "subnetpool"): new_pool(parents),
    }


@resource.case
def case(parents):
    network, guest = parents.project.network(unique()), a_guest()
    created = {"object_type": "network", "action": "access_as_shared", "target_tenant": guest}
    identity = {"network": ByName(network), "target_project": guest}
    return Case(identity, {}, {}, created, {}, f"{PATH}?object_id={network['id']}", {})


@resource.export_sample
def export_sample(parents):
    guest = share(parents, parents.project.security_group("lent"), "security_group")["target_tenant"]

    def check(tasks):
        assert tasks == [{"security_group": "lent", "action": "access_as_shared", "target_project": guest}]

    return check


@resource.story
def every_type_of_object(parents):
    steps = [
        Step({option: obj["name"]}, "create", {"object_type": object_type, "object_id": obj["id"]})
        for (option, object_type), obj in others_than_networks(parents).items()
    ]
    return Story(PATH, {"target_project": a_guest()}, steps)


@resource.story
def in_the_words_of_openstack_cloud(parents):
    network, guest, other = parents.project.network(unique()), parents.project.sandbox.new_project(), a_guest()
    made, as_admin = share(parents, network), {"cloud": "admin", "project_id": parents.project.id}
    named = {"object_type": "network", "object_id": network["id"]}
    steps = [
        Step({"policy_id": made["id"], "target_project_id": other}, "update", {"target_tenant": other}),
        Step(named | {"target_project": guest.name}, "refused: may not look up project"),
        Step(named | {"target_project": guest.name, **as_admin}, "create", {"target_tenant": guest.id}),
        Step(
            named | {"target_project": guest.id, "action": "access_as_external"},
            "create",
            {"action": "access_as_external"},
        ),
        Step(named | {"target_project": guest.id, "action": "access_as_external", "state": "absent"}, "delete"),
    ]
    return Story(PATH, {}, steps, id=made["id"])


@resource.switch
def target_all_project(parents):
    return Switch({"security_group": parents.security_group["id"], "target_all_project": True})


@resource.sample
def sample(parents):
    project = parents.project
    network, other = project.network(unique()), project.network(unique())
    others = {"network": other["name"], "target_project": a_guest(), "action": "access_as_external"}
    identity = {"network": ByName(network), "target_project": a_guest(), "action": "access_as_shared"}
    others |= {option: obj["name"] for (option, _type), obj in others_than_networks(parents).items()}
    others |= {"object_type": "security_group", "object_id": other["id"]}
    keys = {"target_project": "target_project_id"}
    return Sample(f"{PATH}?object_id={network['id']}", identity, {}, others, result_keys=keys)
