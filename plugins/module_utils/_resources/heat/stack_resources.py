"""The resources that a stack has, and the objects of other modules that they are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..._schema.fallout import Subject
from ..._schema.resource import Resource
from ..._services import (
    barbican,
    cinder,
    designate,
    glance,
    heat,
    manila,
    neutron,
    neutron_policies,
    nova,
    octavia,
    swift,
)
from ..._services.kind import Kind, Obj, Phase
from ..._store.unknown import is_unknown
from .definition import Definition
from .documents import section
from .stack_fields import definition_of

_HOLD_DATA = frozenset({
    "OS::Nova::Server", "OS::Cinder::Volume", "OS::Manila::Share", "OS::Swift::Container", "OS::Designate::Zone",
    "OS::Barbican::Secret", "OS::Barbican::Order", "OS::Glance::WebImage", "OS::Neutron::FloatingIP",
    "OS::Trove::Instance", "OS::Trove::Cluster", "OS::Magnum::Cluster",
    "AWS::EC2::Instance", "AWS::EC2::Volume", "AWS::EC2::EIP", "AWS::S3::Bucket",
})  # fmt: skip
# Those that a set's own objects may use, or be used by. What uses another comes before it.
_KINDS = {
    "OS::Octavia::Pool": octavia.POOL,
    "OS::Octavia::Listener": octavia.LISTENER,
    "OS::Octavia::LoadBalancer": octavia.LOAD_BALANCER,
    "OS::Neutron::FloatingIP": neutron.FLOATING_IP,
    "OS::Nova::Server": nova.SERVER,
    "OS::Cinder::Volume": cinder.VOLUME,
    "OS::Neutron::Port": neutron.PORT,
    "OS::Neutron::Router": neutron.ROUTER,
    "OS::Neutron::Subnet": neutron.SUBNET,
    "OS::Neutron::Net": neutron.NETWORK,
    "OS::Neutron::SecurityGroup": neutron.SECURITY_GROUP,
    "OS::Neutron::QoSPolicy": neutron_policies.QOS_POLICY,
    "OS::Nova::ServerGroup": nova.SERVER_GROUP,
    "OS::Glance::WebImage": glance.IMAGE,
    "OS::Manila::Share": manila.SHARE,
    "OS::Manila::ShareNetwork": manila.SHARE_NETWORK,
    "OS::Designate::Zone": designate.ZONE,
    "OS::Barbican::CertificateContainer": barbican.CONTAINER,
    "OS::Barbican::GenericContainer": barbican.CONTAINER,
    "OS::Barbican::RSAContainer": barbican.CONTAINER,
    "OS::Barbican::Secret": barbican.SECRET,
    "OS::Swift::Container": swift.CONTAINER,
}


class Part(NamedTuple):
    """One resource."""

    path: tuple[str, ...]  # the names of the nested stacks that it is in, and its own
    type: str  # whatever the environment calls it
    physical_id: str = ""
    has_failed: bool = False
    is_retained: bool = False  # Heat leaves it where it is

    def __str__(self) -> str:
        return f"{'/'.join(self.path)} ({self.type})"

    @property
    def object_id(self) -> str:
        return barbican.id_in(self.physical_id) if "::Barbican::" in self.type else self.physical_id

    @property
    def holds_data(self) -> bool:
        return self.type in _HOLD_DATA

    def is_within(self, other: Part) -> bool:
        return self.path[: len(other.path)] == other.path


def subjects_of(parts: Sequence[Part]) -> list[Subject]:
    """A nested template stands for its own resources, which are listed too."""
    return [Subject("resource", str(part), None) for part in sorted(parts) if "::" in part.type]


def real_type(name: str, of_type: str, definition: Definition) -> str:
    """A registry may give a type another name, for all resources or for one."""
    registry = definition.environment.get("resource_registry", {})
    particular = [one for pattern, one in section(registry, "resources").items() if fnmatchcase(name, pattern)]
    aliases = {key: one for mapping in (registry, *particular) for key, one in mapping.items() if isinstance(one, str)}
    for _step in aliases:
        by_a_prefix = (
            one[:-1] + of_type.removeprefix(key[:-1])
            for key, one in aliases.items()
            if key.endswith("*") and one.endswith("*") and of_type.startswith(key[:-1])
        )
        of_type = aliases.get(of_type) or next(by_a_prefix, of_type)
    return of_type


def stated_in(definition: Definition) -> dict[Part, Obj]:
    """The resources that the template and the files that it names state, each with its snippet."""

    def walk(template: Obj, path: tuple[str, ...]) -> Iterator[tuple[Part, Obj]]:
        for name, snippet in section(template, "resources").items():
            if isinstance(of_type := snippet.get("type") or snippet.get("Type"), dict):
                yield from walk(of_type, (*path, name))
            else:
                yield Part((*path, name), real_type(name, str(of_type), definition)), snippet

    return dict(walk(definition.whole_template, ()))


def parts_of(stack: Resource, live: Obj) -> list[Part]:
    """After a failure, a resource may not have got the policy that the template has for it."""
    listed, definition = [] if is_unknown(live["id"]) else stack.store.ask(heat.resources_of, live), definition_of(live)
    retained = {
        part.path
        for part, snippet in stated_in(definition).items()
        if "external_id" in snippet
        or str(snippet.get("deletion_policy", snippet.get("DeletionPolicy"))).lower() == "retain"
    }
    is_trusted, by_id = heat.STACK.phase(live) is Phase.READY, {one["physical_resource_id"]: one for one in listed}

    def path_of(resource: Obj) -> tuple[str, ...]:
        (holder,) = (link["href"].rpartition("/")[2] for link in resource["links"] if link["rel"] == "stack")
        return (*(path_of(by_id[holder]) if holder in by_id else ()), resource["resource_name"])

    return [
        Part(
            path_of(one),
            real_type(one["resource_name"], one["resource_type"], definition),
            one["physical_resource_id"],
            one["resource_status"].endswith("FAILED"),
            is_trusted and path_of(one) in retained,
        )
        for one in listed
    ]


def objects_of(stack: Resource, parts: Sequence[Part]) -> Iterator[tuple[Kind, Obj]]:
    """Those that go if these resources do."""
    store, going = stack.store, [part for part in parts if not part.is_retained]
    for of_type, kind in _KINDS.items():
        ids = (part.object_id for part in going if part.type == of_type and part.object_id)
        yield from ((kind, obj) for one in ids if (obj := store.get(kind, {"id": one})))
    for part in (part for part in going if part.type == "OS::Neutron::RouterInterface"):
        router_id, _colon, end = part.physical_id.partition(":")  # and then subnet_id=… or port_id=…
        key, _equals, end_id = end.partition("=")
        listed = store.list_all(neutron.ROUTER_INTERFACE, {"router_id": router_id}) if end_id else []
        yield from ((neutron.ROUTER_INTERFACE, obj) for obj in listed if obj.get(key) == end_id)


def ids_of(stack: Resource, parts: Sequence[Part]) -> Iterator[str]:
    """Of all that goes if these resources do. A share's access rules are its properties, and no resources."""
    for part in (part for part in parts if part.object_id and not part.is_retained):
        yield part.object_id
        if part.type == "OS::Manila::Share":
            yield from (rule["id"] for rule in stack.store.list_all(manila.ACCESS_RULE, {"share_id": part.object_id}))
