import base64

from support.contract import Case, Replacement, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

from resources.object import file_with

SECRETS = "barbican/secrets"
# Its metadata and its payload take a request each.
resource = Resource("barbican", listed_at=SECRETS, holds_data=True, extra_requests=(2, 2))


def made(project, name=None, payload=b"one", **fields):
    encoded = {"payload": base64.b64encode(payload).decode(), "payload_content_encoding": "base64"}
    body = {"name": name or unique(), "payload_content_type": "application/octet-stream", **encoded, **fields}
    return project.api.get(f"{SECRETS}/{project.api.call('POST', SECRETS, body)['id']}")


def beside(api, secret_id):
    """What Barbican keeps outside the secret's own reply."""
    path = f"{SECRETS}/{secret_id}"
    payload, acl = api.send("GET", f"{path}/payload", headers={"Accept": "*/*"}), api.get(f"{path}/acl")
    return {
        "payload": payload.content.decode("latin-1") if payload.ok else None,
        "metadata": api.get(f"{path}/metadata"),
        "acl": {"users": sorted(acl.get("users", ())), "project_access": acl["project-access"]},
    }


def secrets(name):
    return lambda api: [one | beside(api, one["id"]) for one in api.list(SECRETS, name=name)]


@resource.parent
def secret(parents):
    return made(parents.project)


@resource.case
def case(parents):
    name, change = unique("case"), {"metadata": {"a": "1"}}
    create = {"payload": " one\n", "secret_type": "passphrase"}
    return Case({"name": name}, create, change, create, change, secrets(name), {})


@resource.export_sample
def export_sample(parents):
    api, secret = parents.project.api, made(parents.project, "key", b"password", secret_type="symmetric")
    api.call("PUT", f"{SECRETS}/{secret['id']}/acl", {"read": {"project-access": False}})
    api.call("POST", SECRETS, {})

    def check(tasks):
        stated = {"name": "key", "secret_type": "symmetric", "payload_content_type": "application/octet-stream"}
        assert stated | {"acl": {"users": [], "project_access": False}} in tasks
        assert all(options.get("name") for options in tasks)

    return check


@resource.sample
def sample(parents):
    name = unique()
    create = {
        "payload": "one",
        "secret_type": "passphrase",
        "payload_content_type": "text/plain",
        "expiration": "2100-01-01T00:00:00",
        "metadata": {"a": "1"},
        "acl": {"users": ["0" * 32], "project_access": False},
    }
    others, unshown = {"name": parents.secret["name"]}, {"payload": None, "acl": None}
    return Sample(secrets(name), {"name": name}, create, others, result_keys=unshown)


@resource.replacement
def every_option(parents):
    api = parents.project.api
    secret = made(parents.project, secret_type="symmetric", algorithm="aes", bit_length=256, mode="cbc")
    api.call("PUT", f"{SECRETS}/{secret['id']}/metadata", {"metadata": {"a": "1"}})
    api.call("PUT", f"{SECRETS}/{secret['id']}/acl", {"read": {"users": ["0" * 32]}})
    return Replacement(
        SECRETS,
        secret["id"],
        {"name": secret["name"], "payload": "two"},
        {"payload": "two"},
        volatile=("created", "updated"),
        more=lambda secret_id: beside(api, secret_id),
    )


@resource.replacement
def one_that_expires(parents):
    secret = made(parents.project, expiration="2100-01-01T00:00:00")
    return Replacement(SECRETS, secret["id"], {"name": secret["name"], "payload": "two"}, {}, may_refuse=True)


@resource.story
def secret_options(parents):
    binary, bob, eve = bytes(range(256)), "b" * 32, "e" * 32
    first = {
        "payload_file": file_with(binary),
        "secret_type": "Private",
        "payload_content_type": "application/octet-stream",
        "expiration": "2100-01-01T01:00:00+01:00",
        "metadata": {"Owner_1": 3},
        "acl": {"users": [bob], "project_access": False},
    }
    created = {"payload": binary.decode("latin-1"), "expiration": "2100-01-01T00:00:00", "metadata": {"owner_1": "3"}}
    renewed = {"payload": "two", "expiration": "none", "allow_replace": True}
    steps = [
        Step({}, "refused: give payload or payload_file"),
        Step({"payload_file": "/no/such/file"}, "refused: Cannot read payload_file: No such file"),
        Step({"payload_file": file_with(binary), "payload_content_type": "text/plain"}, "refused: not UTF-8"),
        Step({"payload": "x", "payload_content_type": "application/pkcs8"}, "refused: cannot be stored as"),
        Step({"payload": "x", "expiration": "2001-01-01"}, "refused: has passed"),
        Step(first, "create", created | {"acl": {"users": [bob], "project_access": False}}),
        Step({"payload": base64.encodebytes(binary).decode(), "payload_content_encoding": "base64"}, "none"),
        Step({"acl": {"users": [eve]}}, "update", {"acl": {"users": [bob, eve], "project_access": False}}),
        Step(
            {"acl": {"users": [eve]}, "purge_acl": True}, "update", {"acl": {"users": [eve], "project_access": False}}
        ),
        Step({"metadata": {"b": "2"}, "purge_metadata": True}, "update", {"metadata": {"b": "2"}}),
        Step({"payload": "two"}, r'refused: cannot change payload from "\*+" to "\*+".*create a new one, and then'),
        Step({"secret_type": "opaque", "allow_replace": True}, "refused: To replace the secret, give payload"),
        Step(
            renewed, "replace", {"payload": "two", "expiration": None, "secret_type": "private", "metadata": {"b": "2"}}
        ),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(lambda api: next(iter(secrets("options")(api)), None), {"name": "options"}, steps)


@resource.switch
def max_payload_size(parents):
    return Switch({"name": unique(), "payload": "x" * 20_001, "max_payload_size": 30_000})
