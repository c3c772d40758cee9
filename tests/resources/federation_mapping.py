from support.contract import Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

from resources.federation_idp import PATH as PROVIDERS
from resources.federation_idp import by_its_id, provider

PATH = "keystone/OS-FEDERATION/mappings"
BY_NAME, BY_MAIL = ({"remote": [{"type": claim}], "local": [{"user": {"name": "{0}"}}]} for claim in ("name", "mail"))
resource = Resource("keystone", admin=True)


def mapping(project):
    made = project.sandbox.admin.call("PUT", f"{PATH}/{unique('mapping')}", {"mapping": {"rules": [BY_NAME]}})
    return {**made, "name": made["id"]}


@resource.case
def case(parents):
    return by_its_id(named(PATH, {"rules": [BY_NAME]}, {"rules": [BY_MAIL]}))


@resource.story
def its_version_and_its_users(parents):
    name, admin = unique("mapping"), parents.project.sandbox.admin
    protocol = f"{PROVIDERS}/{provider(parents.project)['id']}/protocols/openid"

    def use_it(_path):
        admin.call("PUT", protocol, {"protocol": {"mapping_id": name}})

    steps = [
        Step({"rules": []}, "refused: at least one rule"),
        Step({"rules": [BY_NAME, BY_MAIL]}, "create", {"schema_version": "1.0"}),
        Step({"schema_version": "2.0"}, "update", {"schema_version": "2.0", "rules": [BY_NAME, BY_MAIL]}),
        Step({"rules": [BY_MAIL, BY_NAME]}, "update", {"schema_version": "2.0", "rules": [BY_MAIL, BY_NAME]}),
        Step({"state": "absent"}, 'refused: in use by federation protocol "openid"', before=use_it),
        Step({"state": "absent"}, "delete", before=lambda _path: admin.call("DELETE", protocol)),
    ]
    return Story(PATH, {"id": name}, steps)


@resource.sample
def sample(parents):
    name, options = unique("mapping"), {"rules": [BY_NAME], "schema_version": "2.0"}
    return Sample(PATH, {"name": name}, options, {"name": mapping(parents.project)["id"]}, where={"id": name})
