from support.contract import Replacement, Resource, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "neutron/address-scopes"
resource = Resource("neutron", listed_at=PATH, change=None)


@resource.case
def case(parents):
    return named(PATH, {"ip_version": 6}, {})


@resource.export_sample
def export_sample(parents):
    parents.sdk.network.create_address_scope(name="campus", ip_version=6)


@resource.story
def address_scope_options(parents):
    as_admin = {"cloud": "admin", "project": parents.project.id}
    steps = [
        Step({"value_specs": {"shared": False}}, "create", {"ip_version": 4}),
        Step({"ip_version": 6}, "refused: ip_version from 4 to 6"),
        Step({"ip_version": 6, "allow_replace": True}, "replace", {"ip_version": 6}),
        Step({"is_shared": True, **as_admin}, "update", {"shared": True}),
        Step({"state": "absent", **as_admin}, "delete"),
    ]
    return Story(PATH, {"name": "scope"}, steps)


@resource.replacement
def every_option(parents):
    made, change = parents.project.api.create(PATH, "address_scope", name=unique(), ip_version=4), {"ip_version": 6}
    return Replacement(PATH, made["id"], {"name": made["name"], **change}, change)
