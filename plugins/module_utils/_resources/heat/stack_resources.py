"""The resources in a stack: those that a change would add, delete or replace, and those that go with the stack."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..._cloud.errors import Failure, Refused
from ..._schema.fallout import Affected, Fate, Subject
from ..._schema.resource import Resource
from ..._services import cinder, heat, neutron, nova, octavia
from ..._services.kind import Obj, is_uuid
from ..._store.unknown import holds_unknown, is_unknown
from . import differences
from .definition import Definition, mappings_in
from .documents import section
from .stack_fields import definition_of
from .stack_requests import Request

_HOLD_DATA = frozenset({
    "OS::Nova::Server", "OS::Cinder::Volume", "OS::Manila::Share", "OS::Swift::Container", "OS::Designate::Zone",
    "OS::Barbican::Secret", "OS::Barbican::Order", "OS::Glance::WebImage", "OS::Neutron::FloatingIP",
    "OS::Trove::Instance", "OS::Trove::Cluster", "OS::Magnum::Cluster",
    "AWS::EC2::Instance", "AWS::EC2::Volume", "AWS::EC2::EIP", "AWS::S3::Bucket",
})  # fmt: skip
# Those that a set's own objects may use, or be used by. What uses another comes before it.
_KINDS = {
    "OS::Octavia::LoadBalancer": octavia.LOAD_BALANCER,
    "OS::Neutron::FloatingIP": neutron.FLOATING_IP,
    "OS::Nova::Server": nova.SERVER,
    "OS::Cinder::Volume": cinder.VOLUME,
    "OS::Neutron::Port": neutron.PORT,
    "OS::Neutron::Router": neutron.ROUTER,
    "OS::Neutron::Subnet": neutron.SUBNET,
    "OS::Neutron::Net": neutron.NETWORK,
    "OS::Neutron::SecurityGroup": neutron.SECURITY_GROUP,
}


class Part(NamedTuple):
    name: str
    type: str

    def __str__(self) -> str:
        return f"{self.name} ({self.type})"

    @property
    def subject(self) -> Subject:
        return Subject("resource", str(self), None)


class Forecast(NamedTuple):
    added: list[Part]
    deleted: list[Part]
    replaced: list[Part]  # only those that hold data


def _parts(resources: list[Obj]) -> list[Part]:
    """A nested stack stands for its own resources, which are listed too."""
    parts = (Part(one["resource_name"], one["resource_type"]) for one in resources)
    return sorted(part for part in parts if "::" in part.type)


def _stated(template: Obj, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Part, Obj]]:
    """The resources that the template and its nested ones state, each with its path and its own snippet."""
    for name, snippet in section(template, "resources").items():
        of_type = snippet.get("type") or snippet.get("Type")
        if isinstance(of_type, dict):
            yield from _stated(of_type, (*path, name))
        else:
            yield (*path, name), Part(name, str(of_type)), snippet


def _by_the_templates(old: Definition, new: Definition) -> Forecast:
    """Without Heat's preview. It knows neither conditions nor the members of groups."""
    before, after = ({(path, part) for path, part, _snippet in _stated(one.whole_template)} for one in (old, new))
    return Forecast(sorted(part for _path, part in after - before), sorted(part for _path, part in before - after), [])


def forecast(
    stack: Resource, live: Obj | None, new: Definition, request: Request, unchanged: Request | None
) -> Forecast:
    """It refuses what Heat would. `unchanged` is the request that would leave an existing stack as it is."""
    old, store = definition_of(live), stack.store
    if is_unknown(store.project_id) or (live and store.as_planned(heat.STACK, live["id"])):
        return _by_the_templates(old, new)
    try:
        if not (live and unchanged):
            return Forecast(_parts(store.ask(heat.preview_creation, request.body)), [], [])
        changes = store.ask(heat.preview_update, live, request.method, request.body)
    except Refused as error:
        # A reader may not ask, and a dry run may have planned the deletion of the stack that has the name.
        is_unsure = holds_unknown(request.body) or store.may_name_what_is_planned(error.text)
        if error.status in (403, 409) or (error.status in (400, 404) and is_unsure):
            return _by_the_templates(old, new)
        if error.status in (400, 404, 413):
            raise Failure(f"Heat refuses the stack: {error.text.rstrip('. ')}.") from error
        raise
    replaced = Counter(part for part in _parts(changes["replaced"]) if part.type in _HOLD_DATA)
    if replaced:  # Heat says so even of an unchanged one that refers to another
        anyway = Counter(_parts(store.ask(heat.preview_update, live, unchanged.method, unchanged.body)["replaced"]))
        touched = _touched(old, new)
        replaced -= Counter({part: count for part, count in anyway.items() if part not in touched})
    return Forecast(_parts(changes["added"]), _parts(changes["deleted"]), list(replaced.elements()))


def _touched(old: Definition, new: Definition) -> set[Part]:
    """The resources whose own snippet changes, or a parameter in it. Nested ones go by their outermost parent."""
    changed = set(differences.differing(old.parameters, new.parameters)) | set(
        differences.differing(old.declared, new.declared)
    )
    names = {path.partition(".")[0] for path in changed} | changed
    before, after = (section(one.whole_template, "resources") for one in (old, new))

    def is_touched(name: str) -> bool:
        used = (one["get_param"] for one in mappings_in(after[name]) if "get_param" in one)
        uses_one = any(str(call[0] if isinstance(call, list) else call) in names for call in used)
        return uses_one or bool(differences.differing(before.get(name, {}), after[name]))

    return {part for path, part, _snippet in _stated(new.whole_template) if is_touched(path[0])}


def losses(old: Definition, expected: Forecast) -> list[str]:
    """In words, what would be lost with its data."""
    retained = _retained(old)
    return [
        f"{verb} {part}"
        for verb, parts in (("delete", expected.deleted), ("replace", expected.replaced))
        for part in parts
        if part.type in _HOLD_DATA and part not in retained
    ]


def _retained(definition: Definition) -> set[Part]:
    """Heat leaves these where they are. One whose namesake in another nested template would go does not count."""
    stays = {
        (
            part,
            "external_id" in snippet
            or str(snippet.get("deletion_policy", snippet.get("DeletionPolicy"))).lower() == "retain",
        )
        for _path, part, snippet in _stated(definition.whole_template)
    }
    return {part for part, is_retained in stays if is_retained and (part, False) not in stays}


def going_with(stack: Resource, live: Obj) -> list[Obj]:
    if is_unknown(live["id"]):
        return []
    retained = _retained(definition_of(live))
    resources = stack.store.ask(heat.resources_of, live)
    return [one for one in resources if Part(one["resource_name"], one["resource_type"]) not in retained]


def subjects_of(resources: list[Obj]) -> list[Subject]:
    return [part.subject for part in _parts(resources)]


def fallout(stack: Resource, live: Obj) -> list[Affected]:
    resources, whole = going_with(stack, live), heat.STACK.key(live["id"])
    objects = [
        (kind, obj)
        for of_type, kind in _KINDS.items()
        for one in resources
        if one["resource_type"] == of_type and is_uuid(one["physical_resource_id"])
        if (obj := stack.store.get(kind, {"id": one["physical_resource_id"]}))
    ]
    objects += [(neutron.ROUTER_INTERFACE, obj) for obj in _interfaces(stack, resources)]
    return [Affected(kind, obj, Fate.DELETED, part_of=whole) for kind, obj in objects]


def _interfaces(stack: Resource, resources: list[Obj]) -> Iterator[Obj]:
    """Heat's id for one is `<router>:subnet_id=<subnet>` or `<router>:port_id=<port>`."""
    for one in (one for one in resources if one["resource_type"] == "OS::Neutron::RouterInterface"):
        router_id, _colon, end = one["physical_resource_id"].partition(":")
        key, _equals, end_id = end.partition("=")
        listed = stack.store.list_all(neutron.ROUTER_INTERFACE, {"router_id": router_id}) if end_id else []
        yield from (interface for interface in listed if interface.get(key) == end_id)
