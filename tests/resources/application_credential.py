from support.contract import Case, Replacement, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story, each

RULE = {"service": "compute", "method": "GET", "path": "/v2.1/servers"}
EXPIRY = "2099-12-31T23:00:00.000000"
resource = Resource("keystone", in_project=False, change="replace")


def path(parents):
    return f"keystone/users/{parents.project.api.user_id}/application_credentials"


def create(parents, **fields):
    return parents.project.api.call("POST", path(parents), {"application_credential": {"name": unique(), **fields}})


@resource.case
def case(parents):
    name, old, new = unique("credential"), {"description": "old"}, {"description": "new"}
    identity = {"name": name, "allow_replace": True}
    # A generated secret would hide the result from the tests' callback.
    create, change = ({**options, "secret": "chosen"} for options in (old, new))
    return Case(identity, create, change, old, new, f"{path(parents)}?name={name}", {}, hidden=("secret",))


@resource.story
def roles_and_those_that_they_imply(parents):
    (member,) = parents.project.sandbox.admin.list("keystone/roles", name="member")
    replace = {"allow_replace": True}
    steps = [
        Step({"roles": [{"name": "member"}]}, "create", {"roles": each("name", "member", "reader")}, {"secret": bool}),
        Step({"roles": [member["id"], "reader"]}, "none", returns={"secret": None}),
        Step({"roles": ["admin"], **replace}, 'refused: lacks the role "admin"'),
        Step({"roles": [], **replace}, "refused: roles is empty"),
        Step({"roles": ["Reader"], **replace}, "replace", {"roles": each("name", "reader")}),
    ]
    return Story(path(parents), {"name": unique("credential")}, steps)


@resource.story
def limits(parents):
    options = {"expires_at": "2100-01-01T01:00:00+02:00", "access_rules": [{**RULE, "method": "get"}]}
    shown = {"expires_at": EXPIRY, "access_rules": each("path", RULE["path"]), "unrestricted": True}
    steps = [
        Step({**options, "unrestricted": True}, "create", shown),
        Step({"expires_at": "2001-01-01", "allow_replace": True}, "refused: has passed"),
        Step({"access_rules": [{**RULE, "path": "servers"}], "allow_replace": True}, "refused: must begin with /"),
        Step({"unrestricted": False}, "refused: cannot change unrestricted"),
    ]
    return Story(path(parents), {"name": unique("credential")}, steps)


@resource.story
def a_name_that_the_user_has_in_another_project(parents):
    name = unique("credential")
    parents.project.sandbox.new_project().application_credential(name=name)
    steps = [Step({}, "refused: cannot have that name twice"), Step({"state": "absent"}, "none")]
    return Story(path(parents), {"name": name}, steps)


@resource.sample
def sample(parents):
    name = unique("credential")
    options = {"description": "A", "roles": ["reader"], "expires_at": EXPIRY, "unrestricted": True}
    return Sample(
        f"{path(parents)}?name={name}",
        {"name": name},
        {**options, "access_rules": [RULE]},
        {"name": create(parents)["name"]},
        spellings={"expires_at": ["2099-12-31 23:00:00Z"], "roles": [[{"name": "reader"}]]},
    )


@resource.replacement
def another_description(parents):
    old = create(parents, roles=[{"name": "reader"}], expires_at=EXPIRY, unrestricted=True, access_rules=[RULE])
    change = {"description": "new"}
    return Replacement(path(parents), old["id"], {"name": old["name"], **change}, change)
