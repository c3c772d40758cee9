"""A Magnum cluster template."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.fields import ADMIN, Flag, Integer, Name, Roles, Text
from ..._schema.options import Empty
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.policies import Export, Info
from ..._schema.resource import Resource
from ..._schema.spellings import first_few, lower
from ..._services import glance, magnum, neutron, nova
from ..._services.kind import Visibility
from .shared import LABELS_DOC, OUTPUTS, Labels, PartlySecret, masked_output, name_or_id, without_secrets


class _Proxy(PartlySecret, Text):
    pass


def _switch(doc: str, wire: str, set_by: Roles | None = None) -> Flag:
    return Flag(doc, wire=wire, aliases=[wire], set_by=set_by)


def _text(doc: str) -> Text:
    return Text(doc, str.strip, cleared=None)


class ClusterTemplate(Resource):
    """Manage a Magnum cluster template

    While a cluster uses it, it can only be renamed or published, and is not deleted. It has no place for a set's mark,
    so C(prune) never removes one.
    """

    kind = magnum.CLUSTER_TEMPLATE
    result_keys = ("cluster_template",)
    info = Info("cluster_templates")
    export = Export(tidy=without_secrets)

    name = Name(on_empty=Empty.REFUSED, required_to_create=True)
    coe = Text("What the clusters run. Today's Magnum has only V(kubernetes).", lower, required_to_create=True)
    image_id = name_or_id(
        "The name or id of the nodes' image, which needs the property C(os_distro).",
        glance.IMAGE,
        "image_id",
        required_to_create=True,
    )
    keypair_id = name_or_id("The name of the nodes' key pair.", nova.KEYPAIR, "keypair_id")
    flavor_id = name_or_id("The name or id of the workers' flavor.", nova.FLAVOR, "flavor_id")
    master_flavor_id = name_or_id("The name or id of the masters' flavor.", nova.FLAVOR, "master_flavor_id")
    external_network_id = name_or_id(
        "The name or id of the external network.", neutron.NETWORK, "external_network_id", on_empty=Empty.OMITTED
    )
    fixed_network = name_or_id("The name or id of the nodes' network.", neutron.NETWORK, "fixed_network")
    fixed_subnet = name_or_id("The name or id of their subnet.", neutron.SUBNET, "fixed_subnet")
    dns_nameserver = _text("The nodes' name servers, with commas between them.")
    docker_storage_driver = Text("The storage driver for containers, such as V(overlay2).", lower, cleared=None)
    docker_volume_size = Integer("The size in GB of each node's volume for containers.", minimum=1)
    network_driver = Text("The network driver, such as V(calico).", lower, on_empty=Empty.OMITTED)
    volume_driver = Text("The volume driver, such as V(cinder).", lower, cleared=None)
    server_type = Text("V(vm), or V(bm) for bare metal.", lower, on_empty=Empty.OMITTED)
    labels = Labels(f"All the settings for the driver, {LABELS_DOC}.", on_empty=Empty.OMITTED, may_hold_secrets=True)
    http_proxy = _Proxy("The nodes' proxy for HTTP.", str.strip, cleared=None, may_hold_secrets=True)
    https_proxy = _Proxy("Their proxy for HTTPS.", str.strip, cleared=None, may_hold_secrets=True)
    no_proxy = _text("What they reach without a proxy, with commas between the items.")
    insecure_registry = _text("A registry that they may use without TLS.")
    is_floating_ip_enabled = _switch("Whether nodes get floating IPs, as they do by default.", "floating_ip_enabled")
    is_master_lb_enabled = _switch("Whether the masters are behind a load balancer.", "master_lb_enabled")
    is_registry_enabled = _switch("Whether a cluster gets a registry.", "registry_enabled")
    is_tls_disabled = _switch("Whether a cluster's API does without TLS.", "tls_disabled")
    is_public = _switch("Whether all projects may use it. For admins.", "public", ADMIN)

    outputs = (
        *OUTPUTS,
        Output("apiserver_port", int, "The port of a cluster's API."),
        Output("cluster_distro", str, "The C(os_distro) of its image."),
        Output("coe", str, "What the clusters run."),
        Output("dns_nameserver", str, "The nodes' name servers."),
        Output("docker_storage_driver", str, "The storage driver for containers."),
        Output("driver", str, "Magnum's driver."),
        Output("external_network_id", str, "The external network."),
        masked_output("http_proxy", str, "The nodes' proxy for HTTP."),
        masked_output("https_proxy", str, "Their proxy for HTTPS."),
        Output("image_id", str, "The nodes' image."),
        Output("insecure_registry", str, "A registry that they may use without TLS."),
        Output("is_hidden", bool, "Whether lists leave it out.", wire="hidden"),
        Output("is_public", bool, "Whether all projects may use it.", wire="public"),
        Output("is_registry_enabled", bool, "Whether a cluster gets a registry.", wire="registry_enabled"),
        Output("is_tls_disabled", bool, "Whether a cluster's API does without TLS.", wire="tls_disabled"),
        Output("keypair_id", str, "The nodes' key pair."),
        Output("network_driver", str, "The network driver."),
        Output("no_proxy", str, "What the nodes reach without a proxy."),
        Output("server_type", str, "V(vm) or V(bm)."),
        Output("tags", str, "Its tags, with commas between them."),
        Output("volume_driver", str, "The volume driver."),
    )

    def check(self, plan: Plan) -> None:
        if plan.change_of(self.image_id) and not self.required(self.image_id).get("os_distro"):
            image = self.required(self.image_id)
            if not self.store.as_planned(glance.IMAGE, image["id"]):
                raise Failure(f"The {glance.IMAGE.describe(image)} lacks the property os_distro, which Magnum needs.")
        is_harmless = [change.field for change in plan.changes] == [self.name] or plan.values == {self.is_public: True}
        if plan.live and not is_harmless:
            query = {"cluster_template_id": plan.live["id"]}
            if clusters := self.store.list_all(magnum.CLUSTER, query, Visibility.VISIBLE):
                options = " and ".join(change.field.name for change in plan.changes)
                raise Failure(
                    f"Cannot change {options} of {self.kind.describe(plan.live)}: it is in use by "
                    f"{first_few(list(map(magnum.CLUSTER.describe, clusters)))}. Make a template of another name."
                )
