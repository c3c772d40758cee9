from support.contract import ByName, Replacement, Resource, Sample, Switch, named
from support.sandbox import unique
from support.stories import Step, Story, unordered

PATH = "neutron/subnetpools"
resource = Resource("neutron", listed_at=PATH)


def new_scope(parents):
    return parents.project.api.create("neutron/address-scopes", "address_scope", name=unique(), ip_version=4)


def new_pool(parents, **fields):
    return parents.project.api.create(PATH, "subnetpool", name=unique(), **{"prefixes": ["10.0.0.0/16"], **fields})


@resource.case
def case(parents):
    return named(PATH, {"prefixes": ["10.0.0.0/16"]}, {"description": "new", "prefixes": ["10.8.0.0/16"]})


@resource.export_sample
def export_sample(parents):
    scope = new_scope(parents)
    pool = new_pool(parents, min_prefixlen=20, address_scope_id=scope["id"])

    def check(tasks):
        stated = {"prefixes": ["10.0.0.0/16"], "address_scope": scope["name"], "minimum_prefix_length": 20}
        assert {"name": pool["name"], **stated} in tasks

    return check


@resource.story
def its_prefixes(parents):
    def take_a_subnet(path):
        parents.project.subnet(cidr="10.1.5.0/25", subnetpool_id=path.rsplit("/", 1)[1])

    steps = [
        Step({"prefixes": ["10.1.0.0/16", "10.0.0.9/16"]}, "create", {"prefixes": ["10.0.0.0/15"]}),
        Step({"prefixes": ["10.0.0.0/16"]}, "refused: must still hold 10.1.5.0/25", before=take_a_subnet),
        Step(
            {"prefixes": ["10.1.0.0/17", "10.9.0.0/24"]},
            "update",
            {"prefixes": unordered("10.1.0.0/17", "10.9.0.0/24")},
        ),
        Step({"prefixes": ["2001:db8::/48"]}, "refused: cannot change to prefixes of IPv6"),
        Step({"state": "absent"}, "refused: in use by subnet"),
    ]
    return Story(PATH, {"name": "prefixes"}, steps)


@resource.story
def its_other_options(parents):
    scope, as_admin = new_scope(parents), {"cloud": "admin", "project": parents.project.id}
    lengths = {"minimum_prefix_length": 20, "default_prefix_length": 24, "maximum_prefix_length": 28}
    first = {"prefixes": ["10.0.0.0/16"], "default_quota": 512, "tags": ["a"]}
    steps = [
        Step(
            first | lengths | {"address_scope": scope["name"]},
            "create",
            first | {"address_scope_id": scope["id"]},
            lengths,
        ),
        Step({"min_prefixlen": 25}, "refused: would be 25, 24 and 28"),
        Step(
            {"address_scope": "none", "extra_specs": {"default_prefix_length": 26}},
            "update",
            {"address_scope_id": None, "default_prefixlen": "26"},
        ),
        Step({"shared": True, "allow_replace": True}, "refused: takes the role admin"),
        Step({"shared": True, "allow_replace": True, **as_admin}, "replace", first | {"shared": True}),
        Step({"state": "absent", **as_admin}, "delete"),
    ]
    return Story(PATH, {"name": unique()}, steps)


@resource.switch
def is_default(parents):
    """No test may really make the default pool of the sandbox that all share."""
    return Switch({"name": unique(), "prefixes": ["10.0.0.0/16"], "is_default": True})


@resource.sample
def sample(parents):
    options = {"prefixes": ["10.0.0.0/16"], "description": "Text", "address_scope": ByName(new_scope(parents))}
    options |= {"default_prefix_length": 24, "tags": ["a"]}
    return Sample(PATH, {"name": unique()}, options, {"name": new_pool(parents)["name"]})


@resource.replacement
def every_option(parents):
    """From shared to private, so that no shared pool is left behind."""
    project, lengths = parents.project, {"min_prefixlen": 20, "default_prefixlen": 24, "max_prefixlen": 28}
    made = project.sandbox.admin.create(
        PATH, "subnetpool", name=unique(), prefixes=["10.0.0.0/16"], shared=True, project_id=project.id,
        description="kept", default_quota=512, **lengths,
    )  # fmt: skip
    project.sandbox.admin.call("PUT", f"{PATH}/{made['id']}/tags", {"tags": ["a"]})
    return Replacement(PATH, made["id"], {"name": made["name"], "shared": False}, {"shared": False}, admin=True)
