from support.contract import ByName, Case, Resource, Sample
from support.stories import Step, Story

from resources.volume_type import TYPES, private_type

LUKS = {"encryption_provider": "luks", "encryption_cipher": "aes-xts-plain64", "encryption_key_size": 256}
resource = Resource("cinder", admin=True, info=False)


def listing(volume_type):
    def listed(api):
        reply = api.send("GET", f"{TYPES}/{volume_type['id']}/encryption").json()
        return [{**reply, "id": reply["encryption_id"]}] if reply else []

    return listed


@resource.case
def case(parents):
    made = private_type(parents.project)
    change = {"encryption_key_size": 512, "encryption_control_location": "back-end"}
    created, changed = {"provider": "luks", "key_size": 256}, {"key_size": 512, "control_location": "back-end"}
    return Case({"volume_type": ByName(made)}, dict(LUKS), change, created, changed, listing(made), {})


@resource.story
def of_a_type_in_use(parents):
    project, made = parents.project, private_type(parents.project)
    volume = project.volume("user", volume_type=made["id"])
    steps = [
        Step(LUKS, 'refused: change the encryption of .* in use by volume "user"'),
        Step({**LUKS, "encryption_key_size": 100}, "refused: 128, 256 or 512"),
        Step(LUKS, "create", before=lambda _path: project.api.delete(f"cinder/volumes/{volume['id']}")),
        Step({"encryption_provider": "plain"}, "update", {"provider": "plain", "cipher": "aes-xts-plain64"}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(lambda api: next(iter(listing(made)(api)), None), {"volume_type": made["name"]}, steps)


@resource.sample
def sample(parents):
    made, other = private_type(parents.project), private_type(parents.project)
    return Sample(listing(made), {"volume_type": ByName(made)}, dict(LUKS), {"volume_type": other["name"]})
