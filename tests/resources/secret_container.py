from support.contract import Case, Replacement, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story, each

from resources import secret

CONTAINERS = "barbican/containers"
# Its secret is found by name, which takes that one's metadata too.
resource = Resource("barbican", listed_at=CONTAINERS, extra_requests=(2, 2))


def made(project, name=None, type="generic", **members):
    refs = [{"name": key, "secret_ref": member["secret_ref"]} for key, member in members.items()]
    created = project.api.call("POST", CONTAINERS, {"name": name or unique(), "type": type, "secret_refs": refs})
    return project.api.get(f"{CONTAINERS}/{created['id']}")


@resource.case
def case(parents):
    name, members = unique("case"), (parents.secret, secret.made(parents.project))
    create, change = ({"secrets": [{"secret_ref": one["name"], "name": "key"}]} for one in members)
    created, changed = ({"secret_refs": [{"name": "key", "secret_ref": one["secret_ref"]}]} for one in members)
    return Case({"name": name}, create, change, created, changed, f"{CONTAINERS}?name={name}", {})


@resource.export_sample
def export_sample(parents):
    made(parents.project, "bundle", "certificate", certificate=secret.made(parents.project, "bundle.crt"))

    def check(tasks):
        members = [{"secret_ref": "bundle.crt", "name": "certificate"}]
        assert {"name": "bundle", "type": "certificate", "secrets": members} in tasks

    return check


@resource.sample
def sample(parents):
    name = unique()
    create = {
        "type": "certificate",
        "secrets": [{"secret_ref": parents.secret["name"], "name": "certificate"}],
        "acl": {"users": ["0" * 32]},
    }
    others, unshown = {"name": made(parents.project)["name"]}, {"secrets": None, "acl": None}
    return Sample(f"{CONTAINERS}?name={name}", {"name": name}, create, others, result_keys=unshown)


@resource.replacement
def every_option(parents):
    api, container = parents.project.api, made(parents.project, certificate=parents.secret)
    api.call("PUT", f"{CONTAINERS}/{container['id']}/acl", {"read": {"users": ["0" * 32]}})
    return Replacement(
        CONTAINERS,
        container["id"],
        {"name": container["name"], "type": "certificate"},
        {"type": "certificate"},
        volatile=("created", "updated"),
        more=lambda container_id: {"users": api.get(f"{CONTAINERS}/{container_id}/acl")["users"]},
    )


@resource.story
def container_options(parents):
    first, second = (secret.made(parents.project, name) for name in ("first", "second"))
    certificate, key = (
        {"name": "certificate", "secret": "first"},
        {"name": "private_key", "secret": second["secret_ref"]},
    )
    both = {"secret_refs": each("name", "certificate", "private_key")}
    steps = [
        Step({"type": "rsa", "secrets": [certificate]}, "refused: must be named private_key and public_key"),
        Step({"secrets": [certificate, {"secret": first["id"]}]}, "refused: the same secret"),
        Step({"secrets": [{"secret": "first"}], "acl": {"users": ["b" * 32]}}, "create", {"type": "generic"}),
        Step({"secrets": [certificate, key]}, "update", both),
        Step({"acl": {"users": []}, "purge_acl": True}, "update"),
        Step({"type": "certificate", "allow_replace": True}, "replace", both),
        Step({"secrets": [certificate]}, "refused: cannot change secrets"),
        Step(
            {"secrets": [certificate], "allow_replace": True}, "replace", {"secret_refs": each("name", "certificate")}
        ),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(CONTAINERS, {"name": "options"}, steps)
