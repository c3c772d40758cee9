from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, each

from resources.share_security_service import security_service as new_service

resource = Resource("manila", listed_at="manila/share-networks/detail")


@resource.case
def case(parents):
    create = {"subnet": ByName(parents.subnet), "description": "old"}
    return named("manila/share-networks/detail", create, {"description": "new"}, {"description": "old"})


@resource.export_sample
def export_sample(parents):
    ids = {"neutron_net_id": parents.network["id"], "neutron_subnet_id": parents.subnet["id"]}
    parents.sdk.shared_file_system.create_share_network(name="servers", **ids)


@resource.story
def share_network_options(parents):
    other = parents.project.subnet(parents.project.network("second"), "second")
    steps = [
        Step(
            {"network": "parent", "subnet": "parent", "description": "kept", "availability_zone": "nova"},
            "create",
            returns={"neutron_subnet_id": parents.subnet["id"]},
        ),
        Step({"subnet": "second"}, 'refused: subnet from "parent" to "second"'),
        Step(
            {"subnet": "second", "allow_replace": True},
            "replace",
            {"description": "kept", "share_network_subnets": each("neutron_net_id", other["network_id"])},
            {"availability_zone": "nova"},
        ),
    ]
    return Story("manila/share-networks", {"name": "moving"}, steps)


@resource.story
def linked_security_services(parents):
    api = parents.project.api
    for name, protocol in (("old", "ldap"), ("new", "ldap"), ("realm", "kerberos")):
        new_service(parents.project, name, type=protocol)

    def read(_api):
        for network in api.list("manila/share-networks", name="secured"):
            return {**network, "linked": api.list("manila/security-services", share_network_id=network["id"])}

    def add_a_share(_path):
        parents.project.share("user", share_type="managed", share_network_id=read(api)["id"])

    steps = [
        Step(
            {"subnet": parents.subnet["id"], "security_services": ["old", "realm"]},
            "create",
            {"linked": each("name", "old", "realm")},
        ),
        Step({"security_services": ["old", "new"]}, "refused: two of type ldap"),
        Step({"security_service_ids": ["realm", "new"]}, "update", {"linked": each("name", "new", "realm")}),
        Step({"security_services": []}, 'refused: in use by share "user"', before=add_a_share),
    ]
    return Story(read, {"name": "secured"}, steps)


def _made(parents, **fields):
    ids = {"neutron_net_id": parents.network["id"], "neutron_subnet_id": parents.subnet["id"]}
    return parents.project.api.create("manila/share-networks", "share_network", name=unique(), **ids, **fields)


@resource.sample
def sample(parents):
    options = {
        "description": "Text",
        "network": ByName(parents.network),
        "subnet": ByName(parents.subnet),
        "availability_zone": "az2",
    }
    return Sample("manila/share-networks/detail", {"name": unique()}, options, {"name": _made(parents)["name"]})


def _replacement(parents, may_refuse=False):
    project, made = parents.project, _made(parents, description="kept", availability_zone="az2")
    subnet = project.subnet(project.network(unique()), unique())

    def more(network_id):
        """Its subnets, less their ids and times, and its security services."""
        subnets = project.api.get(f"manila/share-networks/{network_id}")["share_network_subnets"]
        services = project.api.list("manila/security-services", share_network_id=network_id)
        own = {item["availability_zone"]: item for item in subnets}
        return {
            "subnet": own.get("az2", {}).get("neutron_subnet_id"),
            "security services": [item["id"] for item in services],
            "share_network_subnets": [[item["availability_zone"], item["metadata"]] for item in subnets],
        }

    options = {"name": made["name"], "subnet": subnet["id"]}
    return Replacement(
        "manila/share-networks", made["id"], options, {"subnet": subnet["id"]}, more=more, may_refuse=may_refuse
    )


@resource.replacement
def every_option(parents):
    return _replacement(parents)


@resource.replacement
def second_subnet(parents):
    trial = _replacement(parents, may_refuse=True)
    subnet = {
        "neutron_net_id": parents.network["id"],
        "neutron_subnet_id": parents.subnet["id"],
        "availability_zone": "nova",
    }
    parents.project.api.call("POST", f"{trial.path}/{trial.id}/subnets", {"share-network-subnet": subnet})
    return trial


@resource.replacement
def metadata_of_its_subnet(parents):
    trial, api = _replacement(parents, may_refuse=True), parents.project.api
    (subnet,) = api.get(f"{trial.path}/{trial.id}")["share_network_subnets"]
    api.call("POST", f"{trial.path}/{trial.id}/subnets/{subnet['id']}/metadata", {"metadata": {"a": "1"}})
    return trial


@resource.replacement
def security_service(parents):
    trial, api = _replacement(parents), parents.project.api
    service = new_service(parents.project, unique())
    api.call(
        "POST", f"{trial.path}/{trial.id}/action", {"add_security_service": {"security_service_id": service["id"]}}
    )
    return trial
