from support.contract import Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "keystone/OS-FEDERATION/identity_providers"
resource = Resource("keystone", admin=True)


def provider(project, **fields):
    body = {"identity_provider": {"domain_id": "default", **fields}}
    made = project.sandbox.admin.call("PUT", f"{PATH}/{unique('idp')}", body)
    return {**made, "name": made["id"]}


def by_its_id(case):
    case.where = {"id": case.identity["name"]}
    return case


def issuer():
    return f"https://{unique()}.example.org"


@resource.case
def case(parents):
    remote = {"remote_ids": [issuer()]}
    create, change = {"domain_id": "default", "description": "Text", **remote}, {"is_enabled": True}
    return by_its_id(
        named(PATH, create, change, {"domain_id": "default", "enabled": False, **remote}, {"enabled": True})
    )


@resource.story
def its_issuers(parents):
    first, second, taken = issuer(), issuer(), issuer()
    provider(parents.project, remote_ids=[taken])
    steps = [
        Step({"remote_ids": [second, first], "authorization_ttl": 60}, "create", {"authorization_ttl": 60}),
        Step({"remote_ids": [first, f" {second}"]}, "none"),
        Step({"remote_ids": ""}, "refused: remote_ids is empty"),
        Step({"remote_ids": [taken]}, f"refused: {taken}"),
        Step({"remote_ids": [first], "enabled": True}, "update", {"remote_ids": [first], "enabled": True}),
        Step({"domain_id": "Default"}, "refused: cannot change domain_id"),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"id": unique("idp")}, steps)


@resource.sample
def sample(parents):
    options = {"description": "Text", "is_enabled": True, "remote_ids": [issuer()], "authorization_ttl": 5}
    name = unique("idp")
    return Sample(PATH, {"name": name}, options, {"name": provider(parents.project)["id"]}, where={"id": name})


@resource.replacement
def in_another_domain(parents):
    admin = parents.project.sandbox.admin
    made = provider(parents.project, description="Text", enabled=True, remote_ids=[issuer()], authorization_ttl=5)
    domain = admin.call("POST", "keystone/domains", {"domain": {"name": unique("domain")}})
    change = {"domain_id": domain["id"]}
    return Replacement(PATH, made["id"], {"name": made["id"], **change}, change)
