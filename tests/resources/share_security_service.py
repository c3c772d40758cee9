from support.contract import Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

SERVICES = "manila/security-services"

resource = Resource("manila", listed_at=f"{SERVICES}/detail")


def security_service(project, name, **fields):
    return project.api.call("POST", SERVICES, {"security_service": {"name": name, "type": "ldap", **fields}})


def link(project, network, service):
    action = {"add_security_service": {"security_service_id": service["id"]}}
    project.api.call("POST", f"manila/share-networks/{network['id']}/action", action)


@resource.case
def case(parents):
    create = {"type": "ldap", "server": "ldap.example.org", "user": "reader"}
    return named(f"{SERVICES}/detail", create, {"description": "new", "dns_ip": "192.0.2.53", "ou": "dc=example"})


@resource.export_sample
def export_sample(parents):
    network = parents.project.api.create("manila/share-networks", "share_network", name="secured")
    link(parents.project, network, security_service(parents.project, "directory", server="192.0.2.89"))

    def check(tasks):
        assert tasks == [{"name": "directory", "type": "ldap", "server": "192.0.2.89"}]

    return check


@resource.story
def security_service_options(parents):
    project = parents.project
    network = project.api.create("manila/share-networks", "share_network", name="office")
    first = {"domain": "corp.example.org", "default_ad_site": "east", "user": "join", "password": " first secret"}
    steps = [
        Step({"type": "Active-Directory", **first}, "create", {"type": "active_directory", **first}),
        Step(
            {"password": "second secret", "default_ad_site": "none"},
            "update",
            {"password": "second secret", "default_ad_site": None},
            {"share_network_ids": [network["id"]]},
            before=lambda path: link(project, network, project.api.get(path)),
        ),
        Step({"state": "absent"}, 'refused: in use by share network "office"'),
    ]
    return Story(SERVICES, {"name": "corp"}, steps)


@resource.sample
def sample(parents):
    options = {"description": "Text", "type": "kerberos", "server": "kdc", "dns_ip": "192.0.2.53", "domain": "realm"}
    others = {"name": security_service(parents.project, unique())["name"]}
    return Sample(f"{SERVICES}/detail", {"name": unique()}, options | {"ou": "unit", "user": "reader"}, others)
