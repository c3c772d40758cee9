"""Times `apply` beside Terraform. TERRAFORM_PLUGIN_DIR holds its provider, for `terraform init -plugin-dir`."""

import json
import os
import shutil
from collections import defaultdict

import yaml
from support.playbooks import ROOT
from support.proxy import Proxy, delay
from support.sandbox import unique

from .measuring import OURS
from .sets import MARK, applying, ports

COUNTED = ("networks", "routers", "ports", "floatingips", "security-groups", "security-group-rules")


def _is_missing(work):
    missing = not (os.environ.get("TERRAFORM_PLUGIN_DIR") and shutil.which("terraform"))
    if missing:
        print(f"| {work} | left out, for want of `terraform` and TERRAFORM_PLUGIN_DIR |")
    return missing


def _terraform(watch, resources):
    """A function that runs a command of Terraform on these resources, in the stopwatch's cloud."""
    watch.environment |= {"HOME": str(watch.ansible.folder), "CHECKPOINT_DISABLE": "1"}
    watch.ansible.write("main.tf.json", json.dumps({"resource": resources}))

    def run(*arguments):
        return watch.command(shutil.which("terraform"), *arguments)

    run("init", f"-plugin-dir={os.environ['TERRAFORM_PLUGIN_DIR']}")
    return run


def unchanged_ports(bench):
    if _is_missing(work := "`apply`: 300 unchanged ports, against `terraform plan`"):
        return
    project = bench.with_ports(0)
    (network,) = project.api.list("neutron/networks", name="net")
    port = {"count": 300, "name": "port-${count.index}", "network_id": network["id"], "tags": [MARK]}
    watch = bench.stopwatch(project)
    terraform = _terraform(watch, {"openstack_networking_port_v2": {"port": port}})
    terraform("apply", "-auto-approve", "-parallelism=30")
    bench.compare(
        work, lambda name: watch.play(applying(ports(300))) if name == OURS else terraform("plan", "-detailed-exitcode")
    )


def _environments():
    """The name, the range and the nodes of each environment of the cluster example."""
    variables = yaml.safe_load((ROOT / "examples/cluster.yml").read_text())[0]["vars"]
    for env in (variables["staging"], variables["production"]):
        yield env["name"], env["cidr"], ["bastion", *(node["name"] for node in env["masters"] + env["workers"])]


def _rules(cidr):
    ssh = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22, "remote_ip_prefix": "198.51.100.0/24"}
    return [
        {"direction": "egress"},
        {"direction": "ingress", "remote_ip_prefix": cidr},
        {"direction": "ingress", **ssh},
    ]


def _as_a_set(domain):
    parts = []
    for env, cidr, nodes in _environments():
        zone = f"{env}.{domain}"
        parts.append(
            {
                "network": [{"name": env}],
                "subnet": [{"name": env, "network": env, "cidr": cidr}],
                "router": [{"name": env, "network": "public", "interfaces": [env]}],
                "security_group": [{"name": env, "security_group_rules": _rules(cidr)}],
                "server_group": [{"name": env, "policy": "soft-anti-affinity"}],
                "dns_zone": [{"name": zone, "email": "hostmaster@example.org"}],
            }
        )
        parts += [
            {
                "port": [{"name": f"{env}-{node}", "network": env, "security_groups": [env]}],
                "floating_ip": [{"port": f"{env}-{node}", "network": "public", "register": "ip"}],
                "recordset": [
                    {
                        "zone": zone,
                        "name": node,
                        "type": "A",
                        "records": [{"ref": "ip.floating_ip.floating_ip_address"}],
                    }
                ],
            }
            for node in nodes
        ]
    return parts


def _as_terraform(domain, public_id):
    resources = defaultdict(dict)

    def block(kind, label, attribute="id", /, **arguments):
        resources[f"openstack_{kind}_v2"][label] = arguments
        return f"${{openstack_{kind}_v2.{label}.{attribute}}}"

    for env, cidr, nodes in _environments():
        network = block("networking_network", env, name=env)
        subnet = block("networking_subnet", env, name=env, network_id=network, cidr=cidr)
        router = block("networking_router", env, name=env, external_network_id=public_id)
        block("networking_router_interface", env, router_id=router, subnet_id=subnet)
        group = block("networking_secgroup", env, name=env, delete_default_rules=True)
        for number, rule in enumerate(_rules(cidr)):
            block("networking_secgroup_rule", f"{env}-{number}", security_group_id=group, ethertype="IPv4", **rule)
        block("compute_servergroup", env, name=env, policies=["soft-anti-affinity"])
        zone = block("dns_zone", env, name=f"{env}.{domain}", email="hostmaster@example.org")
        for node in nodes:
            name, routed = f"{env}-{node}", [f"openstack_networking_router_interface_v2.{env}"]
            in_subnet = {"network_id": network, "fixed_ip": [{"subnet_id": subnet}]}
            port = block("networking_port", name, name=name, security_group_ids=[group], **in_subnet)
            address = block("networking_floatingip", name, "address", pool="public", port_id=port, depends_on=routed)
            block("dns_recordset", name, zone_id=zone, name=f"{node}.{env}.{domain}", type="A", records=[address])
    return resources


def cluster_network(bench):
    work = "`apply`: the cluster example's networks, ports, groups and DNS at 50 ms, against `terraform apply`"
    if _is_missing(work):
        return
    built = set()

    def run(name):
        project, domain = bench.sandbox.new_project(), f"{unique()}.example."
        watch, api = bench.stopwatch(project, proxy.cloud(project.cloud)), project.api
        if name == OURS:
            figures = watch.play(applying(_as_a_set(domain)), changes=1)
        else:
            (public,) = api.list("neutron/networks", name="public")
            figures = _terraform(watch, _as_terraform(domain, public["id"]))("apply", "-auto-approve")
        counts = [len(api.list(f"neutron/{path}", project_id=project.id)) for path in COUNTED]
        built.add((*counts, len(api.list("designate/recordsets")), len(api.list("nova/os-server-groups"))))
        assert len(built) == 1, f"the two sides built different things: {built}"
        return figures

    with Proxy(bench.sandbox, delay(0.05)) as proxy:
        bench.compare(work, run)
