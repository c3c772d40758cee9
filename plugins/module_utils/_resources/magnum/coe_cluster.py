"""A Magnum cluster."""

from __future__ import annotations

from ..._cloud.errors import Failure, doing
from ..._schema.fields import Flag, Integer, Name, Setting, Text
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan, creation_body
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._schema.spellings import matching, quoted
from ..._services import glance, magnum, neutron, nova
from ..._services.kind import Kind, Obj
from ..._store.unknown import known
from ..common import long_timeout
from .shared import LABELS_DOC, OUTPUTS, Labels, masked_output, name_or_id, without_secrets

_FROM_THE_TEMPLATE = (
    *("labels", "flavor_id", "master_flavor_id", "docker_volume_size", "fixed_network", "fixed_subnet"),
    *("floating_ip_enabled", "master_lb_enabled"),
)
_USED: dict[str, Kind] = {
    "image_id": glance.IMAGE,
    "flavor_id": nova.FLAVOR,
    "master_flavor_id": nova.FLAVOR,
    "keypair": nova.KEYPAIR,
    "external_network_id": neutron.NETWORK,
    "fixed_network": neutron.NETWORK,
    "fixed_subnet": neutron.SUBNET,
}


def _further_groups(resource: Resource, cluster: Obj) -> list[Obj]:
    if not resource.store.offers(resource.kind, "1.9"):
        return []
    with doing(f"list the node groups of {resource.kind.describe(cluster)}"):
        groups = resource.store.read(resource.kind, "/nodegroups", of=cluster).get("nodegroups", ())
    return [group for group in groups if not group["is_default"]]


def _as_a_task(resource: Cluster, values: Values, cluster: Obj) -> Values:
    if groups := _further_groups(resource, cluster):
        names = ", ".join(group["name"] for group in groups)
        resource.warn(f"The node groups {names} of {resource.kind.describe(cluster)}, and so its node_count.")
    stated = {field: values[field] for field in values if not (groups and field is resource.node_count)}
    return without_secrets(resource, stated, cluster)


class Cluster(Resource):
    """Manage a Magnum cluster

    Only O(node_count) changes in place. A cluster holds data, so a replacement needs O(allow_replace), and fewer
    workers need O(allow_shrink). It has no place for a set's mark, so C(prune) never removes one.

    The tests run Magnum with a driver that makes no servers, so they do not show Kubernetes coming up.
    """

    kind = magnum.CLUSTER
    result_keys = ("cluster",)
    holds_data = True
    info = Info("clusters")
    export = Export(tidy=_as_a_task)

    name = Name(
        spelling=matching(
            r"[a-zA-Z][a-zA-Z0-9_.-]{0,241}", "must begin with a letter, and have only those, digits and _.-"
        ),
        required_to_create=True,
        is_final=True,
    )
    cluster_template_id = Reference(
        "The name or id of its template.",
        magnum.CLUSTER_TEMPLATE,
        wire="cluster_template_id",
        aliases=["cluster_template"],
        required_to_create=True,
        identifies=True,
        immutable=True,
        on_delete=OnDelete.BLOCK,
    )
    node_count = Integer("The number of workers. Omit it where an autoscaler decides.")
    master_count = Integer("The number of masters.", minimum=1, immutable=True)
    flavor_id = name_or_id(
        "The name or id of the workers' flavor.", nova.FLAVOR, "flavor_id", immutable=True, on_empty=Empty.OMITTED
    )
    master_flavor_id = name_or_id(
        "The name or id of the masters' flavor.",
        nova.FLAVOR,
        "master_flavor_id",
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    keypair = name_or_id(
        "The name of the nodes' key pair.", nova.KEYPAIR, "keypair", immutable=True, on_empty=Empty.OMITTED
    )
    labels = Labels(
        f"Settings for the driver, in place of all those of the template, {LABELS_DOC}.",
        may_hold_secrets=True,
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    is_floating_ip_enabled = Flag(
        "Whether the nodes get floating IPs.",
        wire="floating_ip_enabled",
        aliases=["floating_ip_enabled"],
        immutable=True,
    )
    discovery_url = Text("Where the nodes of etcd find each other.", str.strip, creation_only=True)
    allow_shrink = Control("Whether a smaller O(node_count) may delete workers, with what their disks hold.")

    docker_volume_size = Setting()
    fixed_network = Setting()
    fixed_subnet = Setting()
    master_lb_enabled = Setting()
    create_timeout = Setting()

    further_options = (long_timeout(3600),)
    outputs = (
        *OUTPUTS,
        *common_outputs("status"),
        Output("api_address", str, "The address of its API."),
        Output("cluster_template_id", str, "Its template."),
        Output("coe_version", str, "Its version of Kubernetes."),
        Output("container_version", str, "Its version of the container runtime."),
        Output("create_timeout", int, "The minutes that its creation may take."),
        Output("discovery_url", str, "Where the nodes of etcd find each other."),
        Output("health_status", str, "Its health."),
        Output("health_status_reason", dict, "The checks behind that."),
        Output("keypair", str, "The nodes' key pair."),
        masked_output("labels_added", dict, "The labels that its template lacks."),
        masked_output("labels_overridden", dict, "The labels of its template that it has otherwise."),
        masked_output("labels_skipped", dict, "The labels of its template that it lacks."),
        Output("merge_labels", bool, "Always false: Magnum does not store how the labels were made."),
        Output("master_addresses", list, "The addresses of its masters."),
        Output("master_count", int, "The number of masters."),
        Output("node_addresses", list, "The addresses of its workers."),
        Output("node_count", int, "The number of workers, in all its node groups."),
        Output("stack_id", str, "What its driver knows it by."),
        Output("status_reason", str, "The reason for its state."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        """Magnum takes no labels for those of the template."""
        return {option: value for option, value in wanted.items() if value or option is not cls.labels}

    def check(self, plan: Plan) -> None:
        live, count = plan.live, plan.change_of(self.node_count)
        if live and count:
            what = self.kind.describe(live)
            if _further_groups(self, live):
                raise Failure(
                    f"The {what} has further node groups, which its {count.before} workers include: omit node_count."
                )
            if known(count.after) < known(count.before) and not self.wanted[self.allow_shrink]:
                raise Failure(
                    f"The {what} has {count.before} workers. Set allow_shrink: true to delete all but {count.after}."
                )
        elif not live and known(plan.values.get(self.master_count, 1)) > 1:
            template = self.lookup.by_id(magnum.CLUSTER_TEMPLATE, plan.values[self.cluster_template_id]) or {}
            if not plan.values.get(self.master_lb_enabled, template.get("master_lb_enabled")):
                raise Failure("More than one master needs a template with is_master_lb_enabled.")

    def foresee(self, plan: Plan) -> None:
        """Only before a replacement, since Magnum's releases differ in some of this."""
        if not (old := plan.replaces):
            return
        problem = f"Cannot replace {self.kind.describe(old)}"
        for key in (
            key for key, text in self.wanted.get(self.labels, {}).items() if not text and old["labels"].get(key)
        ):
            raise Failure(f"{problem}: the label {key} is empty, which must not cost the cluster's data.")
        template = self.lookup.by_id(magnum.CLUSTER_TEMPLATE, plan.values[self.cluster_template_id]) or {}
        new = {**template, **self.predict({"cluster_template_id": template.get("id")}), **creation_body(plan)}
        if known(new.get("master_count", 1)) % 2 == 0:
            raise Failure(f"{problem}: Magnum may refuse an even master_count.")
        if template.get("hidden") and not self.store.login.is_admin:
            raise Failure(f"{problem}: only an administrator can use a hidden template.")
        for key, kind in _USED.items():
            found = new.get(key) and self.lookup.by_name_or_id(kind, known(new[key]), {})
            if not found and (new.get(key) or kind is nova.FLAVOR):
                raise Failure(
                    f"{problem}: the new one's {key} would be {quoted(new.get(key))}, which is no {kind.label}."
                )
            if kind is nova.FLAVOR and found and not found["disk"] and not new["labels"].get("boot_volume_size"):
                raise Failure(f"{problem}: its {key} has no disk, and so needs the label boot_volume_size.")

    def predict(self, obj: Obj) -> Obj:
        template = self.lookup.by_id(magnum.CLUSTER_TEMPLATE, obj["cluster_template_id"])
        return (
            {"keypair": template["keypair_id"], **{key: template[key] for key in _FROM_THE_TEMPLATE}}
            if template
            else {}
        )

    def attached_to(self, live: Obj) -> list[str]:
        return [f'node group "{group["name"]}"' for group in _further_groups(self, live)]
