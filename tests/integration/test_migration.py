"""Moving from `openstack.cloud` is a change of prefix. `make peer` unpacks the release to compare with."""

import json
import os
import re
import subprocess

import pytest
import yaml
from resources import object_container, share_type, stack, volume_type
from resources.baremetal_deploy_template import BIOS
from resources.baremetal_node import DRIVER, IMAGE, mac, node
from resources.baremetal_port_group import port_group
from resources.coe_cluster import cluster
from resources.coe_cluster_template import PATH as TEMPLATES
from resources.compute_flavor import new_flavor
from resources.compute_service import new_host
from resources.federation_idp import PATH as PROVIDERS
from resources.federation_idp import issuer, provider
from resources.federation_mapping import BY_NAME, mapping
from resources.keypair import create as create_keypair
from resources.network_segment import segment
from resources.object_sync import tree
from resources.trait import new_name
from resources.volume_manage import HOST
from resources.volume_type_encryption import LUKS
from support import accounts
from support.cases import Parents
from support.playbooks import ANSIBLE_BIN, ROOT, Ansible, failing, task
from support.sandbox import unique

PEER = ROOT / ".local/peer"
COLLECTIONS = f"{os.environ.get('ANSIBLE_COLLECTIONS_PATH')}{os.pathsep}{PEER}"
SHARED = sorted(path.stem for path in PEER.glob("ansible_collections/openstack/cloud/plugins/modules/[a-z]*.py"))

THEIR_GROUP, OUR_GROUP = "group/openstack.cloud.openstack", "group/converge.openstack.openstack"
RETURN_NOTHING = ("server_action", "group_assignment", "role_assignment", "baremetal_node_action")
RETURN_NOTHING += ("volume_manage", "volume_type_encryption")  # unless they change something
# These leak the SDK's `location`, which describes the connection and is not in their docs.
LEAKING = {"subnet": "subnet", "port_forwarding": "port_forwarding", "volume_retype": "volume"}
LEAKING["volume_image_metadata"] = "volume"

pytestmark = pytest.mark.needs("ironic", "magnum")
each_module = pytest.mark.parametrize("module", SHARED)


def theirs(module, keywords=None, /, **options):
    return {f"openstack.cloud.{module}": options, **(keywords or {})}


def with_peer(project, folder):
    ansible = Ansible(project, folder)
    ansible.environment["ANSIBLE_COLLECTIONS_PATH"] = COLLECTIONS
    return ansible


@pytest.fixture(scope="module")
def docs(tmp_path_factory):
    """{module: (their documentation, ours)}"""
    names = [f"{prefix}.{module}" for prefix in ("openstack.cloud", "converge.openstack") for module in SHARED]
    home = tmp_path_factory.mktemp("ansible-doc")
    output = subprocess.check_output(
        [ANSIBLE_BIN / "ansible-doc", "--json", *names],
        env={**os.environ, "ANSIBLE_COLLECTIONS_PATH": COLLECTIONS, "ANSIBLE_HOME": str(home)},
        stdin=subprocess.DEVNULL,
    )
    found = json.loads(output)
    return {module: (found[f"openstack.cloud.{module}"], found[f"converge.openstack.{module}"]) for module in SHARED}


def lacking(their_entries, our_entries, nested, prefix=""):
    """Each name, alias and choice of theirs, at any depth, that ours lack."""
    ours = {spelling: entry for name, entry in our_entries.items() for spelling in (name, *entry.get("aliases", ()))}
    for name, entry in their_entries.items():
        yield from (prefix + spelling for spelling in (name, *entry.get("aliases", ())) if spelling not in ours)
        if name in ours:
            if "choices" in ours[name]:
                yield from (f"{prefix}{name}={c}" for c in entry.get("choices", ()) if c not in ours[name]["choices"])
            # Ansible allows no suboptions where an item may be text or have other keys, so the description names them.
            described = re.findall(r"C\((\w+)\)", str(ours[name].get("description")))
            inner = ours[name].get(nested) or {key: {} for key in described}
            yield from lacking(entry.get(nested, {}), inner, nested, f"{prefix}{name}.")


def test_what_is_lacking_is_listed():
    their_options = {"a": {"aliases": ["b"], "suboptions": {"c": {}, "d": {}}, "choices": [1, 2]}, "e": {}}
    our_options = {"z": {"aliases": ["a"], "suboptions": {"c": {}}, "choices": [1]}}
    assert list(lacking(their_options, our_options, "suboptions")) == ["b", "a=2", "a.d", "e"]


def test_all_their_modules_are_compared():
    assert len(SHARED) == 106, "run `make peer` first"


@each_module
def test_we_take_all_their_options(docs, module):
    their_options, our_options = (entry["doc"]["options"] for entry in docs[module])
    if module == "routers_info":  # it lists some filters, and ours takes every field of the result
        fields = docs[module][1]["return"]["routers"]["contains"]
        our_options = {**our_options, "filters": {"suboptions": fields}}
    assert list(lacking(their_options, our_options, "suboptions")) == []
    required = {name for name, option in our_options.items() if option.get("required")}
    assert {name for name in required if not their_options.get(name, {}).get("required")} == set()


@each_module
def test_we_document_all_their_results(docs, module):
    their_results, our_results = (entry["return"] or {} for entry in docs[module])
    assert list(lacking(their_results, {**our_results, "changed": {}}, "contains")) == []


def existing_accounts(project):
    admin = project.sandbox.admin
    group, role = (accounts.make(admin, kind) for kind in ("group", "role"))
    user = accounts.make(admin, "user")
    admin.call("PUT", f"keystone/groups/{group['id']}/users/{user['id']}")
    named = {
        "project": {"name": project.name, "domain": "default"},
        "identity_domain": {"name": "Default"},
        "identity_group": {"name": group["name"]},
        "identity_role": {"name": role["name"]},
    }
    (nova,) = admin.list("keystone/services", name="nova")
    (endpoint,) = admin.list("keystone/endpoints", service_id=nova["id"], interface="public")
    for_admins = {
        **{f"{module}{twin}": options for module, options in named.items() for twin in ("", "_info")},
        "group_assignment": {"group": group["name"], "user": user["name"]},
        "role_assignment": {"role": "member", "user": "demo", "project": project.name},
        "catalog_service": {"name": "nova", "type": "compute"},
        "catalog_service_info": {"name": "nova"},
        "endpoint": {"service": "nova", "endpoint_interface": "public", "url": endpoint["url"], "region": "RegionOne"},
    }
    return {
        **{module: {"cloud": "admin", **options} for module, options in for_admins.items()},
        "application_credential": {"cloud": "test", "name": unique(), "roles": [{"name": "member"}]},
        "auth": {},
    }


def existing_equipment(project):
    """What an operator manages."""
    admin, system, parents = project.sandbox.admin, project.system, Parents(project)
    idp, rules = provider(project, remote_ids=[issuer()])["id"], mapping(project)["id"]
    admin.call("PUT", f"{PROVIDERS}/{idp}/protocols/openid", {"protocol": {"mapping_id": rules}})
    admin.call("PUT", f"placement/traits/{(trait := new_name())}")
    encrypted = volume_type.private_type(project)
    luks = {key.removeprefix("encryption_"): value for key, value in LUKS.items()}
    admin.call(
        "POST", f"cinder/types/{encrypted['id']}/encryption", {"encryption": {**luks, "control_location": "front-end"}}
    )
    host = new_host(project)
    for_admins = {
        **{f"federation_idp{twin}": {"id": idp} for twin in ("", "_info")},
        "federation_mapping": {"id": rules, "rules": [BY_NAME]},
        "federation_mapping_info": {"name": rules},
        "keystone_federation_protocol": {"name": "openid", "idp_id": idp, "mapping_id": rules},
        "keystone_federation_protocol_info": {"idp": idp},
        "trait": {"id": trait},
        "compute_service": host,
        "compute_service_info": host,
        "volume_service_info": {"host": "sandbox", "binary": "cinder-volume"},
        "volume_type_encryption": {
            "volume_type": encrypted["name"],
            "encryption_control_location": "front-end",
            **LUKS,
        },
        "network_segment": {"name": segment(project, project.network(unique()))["name"]},
    }
    metal, address = node(project, "manageable", driver_info={"a": "1"}, properties={"cpus": "4"}), mac()
    system.call("POST", "ironic/ports", {"node_uuid": metal["id"], "address": address})
    steps = {"name": new_name(), "steps": [BIOS]}
    system.call("POST", "ironic/deploy_templates", steps)
    deployed, named = node(project, "active"), {"name": metal["name"]}
    system.call("PUT", f"ironic/nodes/{deployed['id']}/states/power", {"target": "power on"})
    for_the_system = {
        "baremetal_node": {**named, **DRIVER, "driver_info": {"a": "1"}, "nics": [{"mac": address}]},
        "baremetal_node_info": {"mac": address},
        "baremetal_node_action": {"name": deployed["name"], "instance_info": IMAGE},
        "baremetal_inspect": {"name": node(project, "manageable")["name"]},
        "baremetal_port": {"address": address, "node": metal["name"]},
        "baremetal_port_info": {"node": metal["name"]},
        "baremetal_port_group": {"name": port_group(project, metal)["name"]},
        "baremetal_deploy_template": steps,
    }
    template = {"name": parents.kubernetes["name"], "coe": "kubernetes", "image_id": parents.ubuntu["name"]}
    project.api.call(
        "PATCH",
        f"{TEMPLATES}/{parents.kubernetes['id']}",
        [{"op": "add", "path": "/external_network_id", "value": "public"}],
    )
    return {
        **{module: {"cloud": "admin", **options} for module, options in for_admins.items()},
        **{module: {"cloud": "system", **options} for module, options in for_the_system.items()},
        "coe_cluster_template": {**template, "external_network_id": "public"},
        "coe_cluster": {"name": cluster(parents)["name"], "cluster_template_id": parents.kubernetes["id"]},
        "volume_manage": {"cloud": project.admin_cloud, "name": "volume", "host": HOST, "source_name": "taken"},
        "volume_retype": {"volume": "volume", "new_type": "__DEFAULT__"},
        "volume_image_metadata": {"volume": "volume", "image_metadata": {}},
        "resource": {"service": "network", "type": "network", "attributes": {"name": "net"}},
        "resources": {"service": "network", "type": "network", "parameters": {"name": "net"}},
        "config": {"clouds": ["test"]},
    }


def existing_objects(project):
    """Makes one object of each kind, and returns for each module the options of a task that finds it unchanged."""
    api = project.api
    subnet = project.subnet(project.network("net", description="text"), dns_nameservers=["192.0.2.53"])
    group = project.security_group("group")
    rule = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22, "direction": "ingress"}
    api.create("neutron/security-group-rules", "security_group_rule", security_group_id=group["id"], **rule)
    project.port(subnet["network_id"], "port", security_groups=[group["id"]])
    volume = project.volume("volume", metadata={"a": "1"})
    api.create("cinder/snapshots", "snapshot", name="snapshot", volume_id=volume["id"])
    api.create("cinder/backups", "backup", name="backup", volume_id=volume["id"])
    of_volumes = {"cloud": "admin", "name": volume_type.private_type(project)["name"]}
    of_shares = {"cloud": "admin", "name": share_type.private_type(project)["id"]}  # theirs needs a private one's id
    server = project.server("server", [{"uuid": subnet["network_id"]}], metadata={"a": "1"})
    project.attach(server, project.volume("attached"))
    api.call("POST", "nova/os-server-groups", {"server_group": {"name": "together", "policy": "affinity"}})
    balancer = project.load_balancer(subnet, "lb")
    pool = project.pool(balancer, "pool", listener_id=project.listener(balancer, "listener")["id"])
    member = {"name": "member", "address": "192.0.2.20", "protocol_port": 80}
    api.create(f"octavia/pools/{pool['id']}/members", "member", **member)
    monitor = {"name": "monitor", "type": "HTTP", "delay": 5, "max_retries": 3}
    api.create("octavia/healthmonitors", "healthmonitor", pool_id=pool["id"], timeout=3, **monitor)
    api.settled(f"octavia/loadbalancers/{balancer['id']}")
    project.router(subnet)
    project.image("image")
    inner, outer = (project.port(subnet["network_id"], name) for name in ("inner", "outer"))
    api.create("neutron/trunks", "trunk", name="trunk", port_id=inner["id"])
    public = {"floating_network_id": api.list("neutron/networks", name="public")[0]["id"]}
    whole = api.create("neutron/floatingips", "floatingip", port_id=outer["id"], **public)["floating_ip_address"]
    split = api.create("neutron/floatingips", "floatingip", **public)["id"]
    forwarded = {"protocol": "tcp", "external_port": 2222, "internal_port": 22}
    target = {"internal_port_id": inner["id"], "internal_ip_address": inner["fixed_ips"][0]["ip_address"]}
    api.call("POST", f"neutron/floatingips/{split}/port_forwardings", {"port_forwarding": forwarded | target})
    zone = project.zone()
    record = {"name": f"www.{zone['name']}", "records": ["192.0.2.1"]}
    api.create(f"designate/zones/{zone['id']}/recordsets", type="A", **record)
    api.settled(f"designate/zones/{zone['id']}")
    api.call("POST", "neutron/address-scopes", {"address_scope": {"name": "scope", "ip_version": 4}})
    keypair = {"name": create_keypair(api, unique("key"))["name"]}
    admin, flavor = project.sandbox.admin, new_flavor(Parents(project))
    admin.call("POST", f"nova/flavors/{flavor['id']}/action", {"addTenantAccess": {"tenant": project.id}})
    aggregate = admin.call("POST", "nova/os-aggregates", {"aggregate": {"name": unique("aggregate")}})
    api.create("neutron/subnetpools", "subnetpool", name="pool", prefixes=["10.0.0.0/16"])
    lent = {"object_type": "security_group", "object_id": group["id"], "action": "access_as_shared"}
    api.create("neutron/rbac-policies", "rbac_policy", target_tenant=admin.project_id, **lent)
    object_container.made(project, "box", x_container_read=".r:*", x_container_meta_a="1")
    api.call("PUT", "swift/box/file", data=b"text", headers={"X-Object-Meta-A": "1"})
    stack.made(project, "stack", tags="a")
    return {
        **existing_accounts(project),
        **existing_equipment(project),
        "object": {"container": "box", "name": "file", "data": "text"},
        "object_container": {"name": "box", "read_ACL": ".r:*", "metadata": {"a": "1"}},
        "object_containers_info": {"name": "box"},
        "stack": {"name": "stack", "template": f"{tree({'echo.yaml': yaml.safe_dump(stack.ECHO)})}/echo.yaml"},
        "stack_info": {"name": "stack"},
        "address_scope": {"name": "scope"},
        "neutron_rbac_policy": {"project_id": project.id, "target_project_id": admin.project_id, **lent},
        "neutron_rbac_policies_info": {"object_id": group["id"]},
        "subnet_pool": {"name": "pool", "prefixes": ["10.0.0.0/16"]},
        "compute_flavor": {"cloud": "admin", "name": "tiny", "ram": 64, "vcpus": 1, "disk": 1},
        "compute_flavor_access": {"cloud": "admin", "name": flavor["id"], "project": project.name},
        "compute_flavor_info": {"ram": "<=128", "vcpus": "2"},
        "host_aggregate": {"cloud": "admin", "name": aggregate["name"]},
        "host_aggregate_info": {"cloud": "admin", "name": aggregate["name"]},
        "identity_user": {"cloud": "admin", "name": "other"},
        "identity_user_info": {"cloud": "admin", "name": "other"},
        "keypair": keypair,
        "keypair_info": keypair,
        "quota": {"cloud": "admin", "name": project.name},
        "dns_zone": {"name": zone["name"]},
        "dns_zone_info": {"name": zone["name"]},
        "floating_ip": {"floating_ip_address": whole, "network": "public"},
        "floating_ip_info": {"port": "outer", "floating_network": "public"},
        "image": {"name": "image", "visibility": "shared"},
        "image_info": {"image": "image", "properties": {"disk_format": "raw"}},
        "port_forwarding": {"floating_ip": split, "network_port": "inner", **forwarded},
        "port_forwarding_info": {"external_port": 2222},
        "router": {"name": "router", "network": "public", "interfaces": ["subnet"]},
        "routers_info": {"name": "router"},
        "trunk": {"name": "trunk", "port": "inner"},
        "lb_health_monitor": {"pool": "pool", "health_monitor_timeout": 3, **monitor},
        "lb_listener": {"name": "listener", "load_balancer": "lb", "protocol_port": 80},
        "lb_member": {"pool": "pool", **member},
        "lb_pool": {"name": "pool", "listener": "listener"},
        "loadbalancer": {"name": "lb", "vip_subnet": "subnet"},
        "network": {"name": "net"},
        "networks_info": {"name": "net"},
        "port": {"name": "port", "network": "net", "security_groups": ["group"]},
        "port_info": {"name": "port"},
        "recordset": {"zone": zone["name"], "recordset_type": "a", **record},
        "security_group": {"name": "group"},
        "security_group_info": {"name": "group"},
        "security_group_rule": {"security_group": "group", **rule},
        "security_group_rule_info": {"security_group": "group", "protocol": "tcp"},
        "server": {"name": "server", "image": "blank", "flavor": "tiny", "auto_ip": False, "meta": "a=1"},
        "server_action": {"name": "server", "action": "start"},
        "server_group": {"name": "together", "policy": "affinity"},
        "server_info": {"name": "server"},
        "server_metadata": {"name": "server", "meta": {"a": "1"}},
        "server_volume": {"server": "server", "volume": "attached"},
        "subnet": {"name": "subnet", "network": "net", "cidr": subnet["cidr"], "dns_nameservers": ["192.0.2.53"]},
        "subnets_info": {"name": "subnet"},
        "volume": {"name": "volume", "size": 1},
        "share_type": {**of_shares, "is_public": False, "driver_handles_share_servers": False},
        "share_type_info": of_shares,
        "volume_backup": {"name": "backup", "volume": "volume"},
        "volume_backup_info": {"volume": "volume"},
        "volume_type": {**of_volumes, "is_public": False},
        "volume_type_access": {**of_volumes, "project": project.name},
        "volume_type_info": of_volumes,
        "volume_info": {"name": "volume", "details": True},
        "volume_snapshot": {"name": "snapshot", "volume": "volume"},
        "volume_snapshot_info": {"name": "snapshot", "details": True},
    }


@pytest.fixture(scope="module")
def results(sandbox, tmp_path_factory):
    """{module: (their result, ours)} of the same task on the same object, in one play."""
    project = sandbox.new_project()
    options = existing_objects(project)
    tasks = [make(module, {"ignore_errors": True}, **options[module]) for module in SHARED for make in (theirs, task)]
    # A result with a token is hidden from callbacks, so it is read from its variable.
    tasks[2 * SHARED.index("auth") + 1]["register"] = "login"
    ansible = with_peer(project, tmp_path_factory.mktemp("migration"))
    ansible.write("config/clouds.yaml", {"clouds": {**ansible.clouds, "system": project.system_cloud}})
    *both, shown = ansible.play(*tasks, {"ansible.builtin.debug": {"var": "login"}})
    pairs = dict(zip(SHARED, zip(both[::2], both[1::2], strict=True), strict=True))
    return {**pairs, "auth": (pairs["auth"][0], shown["login"])}


def differences(their, our, path=""):
    """Ours may have more keys, and a value where theirs has none."""
    if isinstance(their, dict) and isinstance(our, dict):
        for key, value in their.items():
            yield from differences(value, our[key], f"{path}.{key}") if key in our else [f"{path}.{key} is missing"]
    elif isinstance(their, list) and isinstance(our, list) and len(their) == len(our):
        for their_item, our_item in zip(in_order(their), in_order(our), strict=True):
            yield from differences(their_item, our_item, f"{path}[]")
    elif their is not None and (their != our or type(their) is not type(our)):
        yield f"{path} is {our!r}, not {their!r}"


def without_what_is_the_sdks(mapping):
    return {key: None if key == "transaction_id" else one for key, one in mapping.items() if not key.startswith("_")}


def in_order(items):
    return sorted(items, key=lambda item: str(item.get("id"))) if all(isinstance(i, dict) for i in items) else items


@each_module
def test_the_same_task_returns_the_same_values(results, docs, module):
    their, our = results[module]
    if module == "application_credential":  # theirs makes a new one each time, which ours then finds
        their = {"failed": their["failed"], "changed": False, module: {**their[module], "secret": None}}
    if module == "stack":  # theirs updates it each time, which ours then finds
        their = {**their, "changed": False}
    if module.startswith("object"):  # the SDK's private keys, and the id of a request
        their = json.loads(json.dumps(their), object_hook=without_what_is_the_sdks)
    if module == "baremetal_inspect":  # each inspects it again
        times = dict.fromkeys(("inspection_finished_at", "provision_updated_at", "updated_at", "reservation"))
        their, our = (
            {**their, "changed": False, "node": {**their["node"], **times}},
            {**our, "changed": not our["changed"]},
        )
    if module == "config":
        their["clouds"][0]["config"]["auth"]["password"] = "********"
    if module == "auth":  # each has its own login
        their, our = ({**result, "auth_token": result["auth_token"][:6]} for result in (their, our))
    for result in (their, our):
        assert (result["failed"], result["changed"]) == (False, False), result.get("msg")
    ansibles_own = ("invocation", "warnings", "deprecations", "diff", "failed", "changed")
    payload = {key: value for key, value in their.items() if key not in ansibles_own and not key.startswith("_")}
    assert (payload or module in RETURN_NOTHING) and all(payload.values())
    if module == "quota":  # theirs has all that the SDK's classes have, such as an empty `reservation`
        documented = docs[module][0]["return"]["quotas"]["contains"]
        payload = {
            "quotas": {k: {key: their["quotas"][k].get(key) for key in documented[k]["contains"]} for k in documented}
        }
    assert list(differences(payload, our)) == ([f".{LEAKING[module]}.location is missing"] if module in LEAKING else [])


def test_both_work_in_one_play_and_no_task_falls_back_to_another_cloud(sandbox, project, tmp_path):
    ansible = with_peer(project, tmp_path)
    other = sandbox.new_project()
    ansible.write("config/clouds.yaml", {"clouds": {"test": project.cloud, "other": other.cloud}})

    def with_defaults(name, defaults, **options):
        return failing("network", name=name, **options) | {"module_defaults": defaults}

    run = ansible.play(
        failing("network", name="stranded"),
        with_defaults("no-cloud", {OUR_GROUP: {"timeout": 60}}),
        with_defaults("no-region", {THEIR_GROUP: {"cloud": "other", "region_name": "RegionOne"}}, cloud="other"),
        with_defaults("of-a-module", {"openstack.cloud.network": {"mtu": 1400}}, cloud="other"),
        {
            "module_defaults": {OUR_GROUP: {"cloud": "other"}},
            "block": [
                with_defaults("overtaken", {THEIR_GROUP: {"cloud": "{{ 'test' }}"}}),
                task("network", {"register": "net"}, name="mixed"),
                task("subnet", name="mixed", network="mixed", cidr="192.0.2.0/24"),
                theirs("port", {"register": "made"}, name="theirs", network="{{ net.id }}"),
                task("port", id="{{ made.port.id }}", description="changed by ours"),
            ],
        },
        task("network", name="own-cloud", cloud="test"),
        with_defaults("omitted", {THEIR_GROUP: {"cloud": "{{ nothing | default(omit) }}", "timeout": 60}}),
        play={"module_defaults": {THEIR_GROUP: {"cloud": "other"}}},
    )
    assert [OUR_GROUP in result.get("msg", "") for result in run.results[:5]] == [True, True, True, False, True]
    assert "gives mtu to openstack.cloud.network" in run.results[3]["msg"]
    assert {network["name"] for network in project.everything()["neutron/networks"]} == {"own-cloud", "omitted"}
    there = other.everything()
    (network,), (port,) = there["neutron/networks"], there["neutron/ports"]
    assert (network["name"], port["network_id"]) == ("mixed", network["id"])
    assert (port["name"], port["description"]) == ("theirs", "changed by ours")
