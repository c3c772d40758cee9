import base64
import tempfile

from support.api import Api
from support.contract import Case, Replacement, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

PATH = "nova/os-keypairs"
resource = Resource("nova", key="name", in_project=False, exported=True, change="replace")


def public_key(number):
    """Any 32 bytes are an Ed25519 key."""
    return "ssh-ed25519 " + base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes([number] * 32)).decode()


def saved(content):
    with tempfile.NamedTemporaryFile(suffix=".pub", delete=False) as file:
        file.write(content)
    return file.name


def create(api, name, number=1):
    return api.call("POST", PATH, {"keypair": {"name": name, "public_key": public_key(number)}})


@resource.case
def case(parents):
    name, old, new = unique("key"), {"public_key": public_key(1)}, {"public_key": public_key(2)}

    def listed(api):
        return list(filter(None, [api.get(f"{PATH}/{name}")]))

    return Case({"name": name, "allow_replace": True}, old, new, old, new, listed, {"name": name})


@resource.export_sample
def export_sample(parents):
    used, unused = (create(parents.project.api, unique("key"))["name"] for _each in range(2))
    parents.project.server("keyed", key_name=used)

    def only_the_used_one(tasks):
        assert {"name": used, "public_key": public_key(1)} in tasks
        assert unused not in [task["name"] for task in tasks]

    return only_the_used_one


@resource.story
def keys_as_people_keep_them(parents):
    first, second = public_key(1), public_key(2)
    from_windows = saved(b"\xef\xbb\xbf" + f"{second} me@host\r\n\r\n".encode())
    private = "-----BEGIN OPENSSH PRIVATE KEY-----\nc2VjcmV0\n-----END OPENSSH PRIVATE KEY-----\n"
    steps = [
        Step({"public_key": f"{first} a comment\n"}, "create", {"public_key": f"{first} a comment"}),
        Step({"public_key": "  " + first.replace(" ", "  ")}, "none"),
        Step({"public_key_file": from_windows}, "refused: cannot change public_key"),
        Step({"public_key_file": from_windows, "state": "replace"}, "replace", {"public_key": f"{second} me@host"}),
        Step({"public_key": first[:-9], "state": "replace"}, "refused: must hold one OpenSSH public key"),
        Step(
            {"public_key": private, "state": "replace"}, r"refused: ^The option public_key holds a private key\. Give"
        ),
        Step({"public_key_file": "/nowhere.pub", "state": "replace"}, "refused: Cannot read .* No such file"),
        Step({"state": "absent"}, "delete"),
    ]
    name = unique("me@host.key")
    return Story(lambda api: api.get(f"{PATH}/{name}"), {"name": name}, steps)


@resource.story
def a_generated_key(parents):
    steps = [
        Step({}, "create", returns={"private_key": lambda key: "PRIVATE KEY" in key}),
        Step({}, "none", returns={"private_key": None}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": unique("key")}, steps)


@resource.sample
def sample(parents):
    name, other = unique("key"), create(parents.project.api, unique("key"))

    def listed(api):
        return list(filter(None, [api.get(f"{PATH}/{name}")]))

    return Sample(listed, {"name": name}, {"public_key": public_key(1)}, {"name": other["name"]})


@resource.replacement
def another_key(parents):
    """The administrator's own, because a key pair shows only to its user."""
    name, change = (
        create(Api(parents.project.admin_cloud["auth"]), unique("key"))["name"],
        {"public_key": public_key(2)},
    )
    return Replacement(PATH, name, {"name": name, **change}, change, volatile=["fingerprint"], admin=True)
