"""A Manila share network."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.fields import Description, Name, Setting, Text, updates
from ..._schema.options import Empty
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference, ReferenceSet
from ..._schema.resource import Resource
from ..._services import manila, neutron
from ..._services.kind import Obj, Visibility
from ..._store.unknown import known
from ..common import refuse_unknown_zone


def _further_subnets(network: Obj) -> list[Obj]:
    subnets = network.get("share_network_subnets")
    return subnets[1:] if isinstance(subnets, list) else []


def _subnet_metadata(network: Obj) -> list[Obj]:
    subnets = network.get("share_network_subnets")
    return [subnet["metadata"] for subnet in subnets if subnet.get("metadata")] if isinstance(subnets, list) else []


def _with_security_services(resource: Resource, network: Obj) -> Obj:
    links = resource.store.list_all(manila.SECURITY_SERVICE_LINK, {"share_network_id": network["id"]})
    return {**network, manila.SECURITY_SERVICES: [link["id"] for link in links]}


def _exported(resource: Resource) -> list[Obj]:
    return [_with_security_services(resource, network) for network in resource.store.list_all(resource.kind, {})]


class ShareNetwork(Resource):
    """Manage a Manila share network

    A share network tells Manila in which Neutron subnet to put its share servers.
    """

    kind = manila.SHARE_NETWORK
    comes_after = (neutron.SUBNET,)

    name = Name()
    description = Description()
    network = Reference(
        "The name or id of the Neutron network. It is enough by itself if it has one subnet.",
        neutron.NETWORK,
        wire="neutron_net_id",
        immutable=True,
        on_empty=Empty.OMITTED,
        group="place",
    )
    subnet = Reference(
        "The name or id of the Neutron subnet.",
        neutron.SUBNET,
        wire="neutron_subnet_id",
        within=network,
        immutable=True,
        on_empty=Empty.OMITTED,
        group="place",
    )
    availability_zone = Text("The availability zone.", str.strip, immutable=True, cleared=None, requires="2.51")
    security_services = ReferenceSet(
        "The exact set of its security services, by name or id, with at most one of each type. It can change only "
        "while the network has no shares and no share servers.",
        to=manila.SECURITY_SERVICE,
        wire=manila.SECURITY_SERVICES,
        aliases=["security_service_ids"],
        on_delete=OnDelete.BLOCK,
        after_creation=True,
        item_label="security service",
    )

    further_subnets = Setting("further subnets", reads=_further_subnets, cannot_be_carried=True)
    subnet_metadata = Setting("subnet's metadata", reads=_subnet_metadata, cannot_be_carried=True)

    info = Info("share_networks", by=[network])
    export = Export(objects=_exported)
    outputs = (
        *common_outputs("id name created_at description project_id updated_at status availability_zone"),
        Output("network_allocation_update_support", bool, "Whether it can get further subnets while it is in use."),
        Output("neutron_net_id", str, "Its Neutron network."),
        Output("neutron_subnet_id", str, "Its Neutron subnet."),
        Output("security_service_update_support", bool, "Whether its security services can change while it is in use."),
        Output("share_network_subnets", list, "All its subnets, from Manila API version 2.51."),
    )

    def enrich(self, obj: Obj) -> Obj:
        is_needed = self.security_services in self.wanted or self.allow_replace
        return _with_security_services(self, obj) if is_needed and manila.SECURITY_SERVICES not in obj else obj

    def check(self, plan: Plan) -> None:
        if not (change := plan.change_of(self.security_services)):
            return
        services = (self.lookup.by_id(manila.SECURITY_SERVICE, service_id) for service_id in change.after)
        types = [known(service["type"]) for service in services if service]
        if repeated := [one for one in types if types.count(one) > 1]:
            raise Failure(f"The option security_services names two of type {repeated[0]}, and Manila allows one.")
        if plan.live and (shares := self.store.list_all(manila.SHARE, {"share_network_id": plan.live["id"]})):
            raise Failure(
                f"Cannot change security_services of {self.kind.describe(plan.live)}: "
                f"it is in use by {manila.SHARE.describe(shares[0])}."
            )

    def foresee(self, plan: Plan) -> None:
        refuse_unknown_zone(self, plan.values.get(self.availability_zone))

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        """Manila wants both of Neutron's ids or neither."""
        network_id, subnet_id = plan.values.get(self.network), plan.values.get(self.subnet)
        if subnet_id and not network_id:
            return {**body, "neutron_net_id": self.required(self.subnet)["network_id"]}
        if network_id and not subnet_id:
            subnets = self.store.list_all(neutron.SUBNET, {"network_id": network_id}, Visibility.VISIBLE)
            if len(subnets) != 1:
                raise Failure(f"The network has {len(subnets)} subnets, so the share network needs the option subnet.")
            return {**body, "neutron_subnet_id": subnets[0]["id"]}
        return body

    @updates(security_services)
    def _link(self, live: Obj, changes: list[Change]) -> None:
        """Removals come first, because they make room for another service of the same type."""
        before, after = set(changes[0].before), set(changes[0].after)
        for action, ids in (("remove_security_service", before - after), ("add_security_service", after - before)):
            for service_id in sorted(ids):
                self.store.call(self.kind, live, "POST", "/action", {action: {"security_service_id": service_id}})
