"""The running sandbox that the variable TEST_SANDBOX names, and throw-away projects in it."""

import functools
import os
import subprocess
import uuid
from collections import namedtuple
from pathlib import Path

import yaml

from . import shared_logins
from .api import Api, is_a_read

FURTHER_SERVICES = ("swift", "barbican", "heat", "ironic", "magnum")  # they run only where a test run needs them


class Request(namedtuple("Request", "time service method path status agent project")):
    @property
    def is_write(self):
        is_a_login = self.method == "POST" and self.path.endswith("/auth/tokens")
        return not (is_a_login or is_a_read(self.method, self.path))


def unique(prefix="t"):
    return f"{prefix}-{uuid.uuid4().hex[:8]}"


class Sandbox:
    def __init__(self):
        assert "TEST_SANDBOX" in os.environ, "set TEST_SANDBOX to the folder of a running sandbox, or use `make test`"
        self.root = Path(os.environ["TEST_SANDBOX"]).resolve()
        self.uses_mariadb = (self.root / "mariadb").exists()
        self.is_older = "2023.1" in (self.root / "release").read_text()
        self.clouds = yaml.safe_load((self.root / "clouds.yaml").read_text())["clouds"]
        self.admin_cloud = self.clouds["sandbox-admin"]
        self.admin = Api(self.admin_cloud["auth"])
        self._user_ids = {}
        self._roles = {role["name"]: role["id"] for role in self.admin.list("keystone/roles")}

    def start(self, *services):
        """A login from before lacks them in its catalog."""
        if all(map(self.runs, services)):
            return
        program = [(self.root / "python").read_text(), Path(__file__).parents[1] / "sandbox/sandbox.py"]
        subprocess.run([*program, "up", self.root, "--with", *services], check=True, capture_output=True)

    def runs(self, service):
        return service not in FURTHER_SERVICES or bool(self.admin.list("keystone/services", name=service))

    def new_project(self, role="member"):
        """An empty project, in which the user `demo` has the role."""
        name = unique("project")
        project = self.admin.call("POST", "keystone/projects", {"project": {"name": name, "domain_id": "default"}})
        self._grant(project["id"], "demo", role)
        entry = self.clouds["sandbox"]
        return Project(self, project["id"], name, {**entry, "auth": {**entry["auth"], "project_name": name}})

    def grant(self, project_id, user_name, role="member"):
        self._grant(project_id, user_name, role)
        shared_logins.forget(project_id)

    def _grant(self, project_id, user_name, role):
        if user_name not in self._user_ids:
            (user,) = self.admin.list("keystone/users", name=user_name, domain_id="default")
            self._user_ids[user_name] = user["id"]
        user_id = self._user_ids[user_name]
        self.admin.call("PUT", f"keystone/projects/{project_id}/users/{user_id}/roles/{self._roles[role]}")

    def log_position(self):
        return (self.root / "requests.log").stat().st_size

    def requests_since(self, position):
        """Only whole lines. A service may have been halfway through one at that position, and may be so now."""
        with (self.root / "requests.log").open("rb") as log:
            log.seek(max(position - 1, 0))
            lines = log.read().split(b"\n")[1 if position else 0 : -1]
        return [Request(*line.decode().split("\t")) for line in lines]


class Project:
    """A project, with shortcuts that make its objects through the API. `cloud` is its entry for a clouds.yaml."""

    def __init__(self, sandbox, project_id, name, cloud):
        self.sandbox, self.id, self.name, self.cloud = sandbox, project_id, name, cloud

    @functools.cached_property
    def api(self):
        return Api(self.cloud["auth"])

    @functools.cached_property
    def admin_cloud(self):
        """An administrator's login to this project, so that the request log tells its requests from other tests'."""
        self.sandbox.grant(self.id, "admin", "admin")
        entry = self.sandbox.admin_cloud
        return {**entry, "auth": {**entry["auth"], "project_name": self.name}}

    @functools.cached_property
    def system_cloud(self):
        """A login to the whole system. The request log shows its user's name, which is this project's id."""
        admin, auth = self.sandbox.admin, self.cloud["auth"]
        user = admin.call("POST", "keystone/users", {"user": {"name": self.id, "password": auth["password"]}})
        admin.call("PUT", f"keystone/system/users/{user['id']}/roles/{self.sandbox._roles['admin']}")
        unscoped = {key: value for key, value in auth.items() if not key.startswith("project")}
        return {**self.cloud, "auth": {**unscoped, "username": self.id, "system_scope": "all"}}

    @functools.cached_property
    def system(self):
        return Api(self.system_cloud["auth"])

    def application_credential(self, **fields):
        """A new one, as the option `auth` takes it."""
        body = {"application_credential": {"name": unique(), **fields}}
        made = self.api.call("POST", f"keystone/users/{self.api.user_id}/application_credentials", body)
        secret = {"application_credential_id": made["id"], "application_credential_secret": made["secret"]}
        return {"auth_url": self.cloud["auth"]["auth_url"], **secret}

    def network(self, name="net", **fields):
        return self.api.create("neutron/networks", "network", name=name, **fields)

    def subnet(self, network=None, name="subnet", cidr="192.0.2.0/24", **fields):
        """Neutron picks addresses at random, so it gets .100 to .199 and the tests keep the rest of a /24."""
        network = network or self.network()
        if cidr.endswith(".0/24"):
            fields = {"allocation_pools": [{"start": f"{cidr[:-4]}100", "end": f"{cidr[:-4]}199"}], **fields}
        fields = {"network_id": network["id"], "cidr": cidr, "ip_version": 6 if ":" in cidr else 4, **fields}
        return self.api.create("neutron/subnets", "subnet", name=name, **fields)

    def port(self, network_id, name="port", **fields):
        return self.api.create("neutron/ports", "port", name=name, network_id=network_id, **fields)

    def security_group(self, name="group", **fields):
        return self.api.create("neutron/security-groups", "security_group", name=name, **fields)

    def volume(self, name="volume", size=1, **fields):
        return self.api.create("cinder/volumes", "volume", name=name, size=size, **fields)

    def share(self, name="share", size=1, **fields):
        return self.api.create("manila/shares", "share", name=name, size=size, share_proto="NFS", **fields)

    def zone(self, name=None, **fields):
        return self.api.create("designate/zones", name=name or f"{unique()}.example.", email="a@example.org", **fields)

    def load_balancer(self, subnet=None, name="lb", **fields):
        subnet = subnet or self.subnet()
        return self.api.create("octavia/loadbalancers", "loadbalancer", name=name, vip_subnet_id=subnet["id"], **fields)

    def listener(self, balancer, name="listener", protocol="HTTP", protocol_port=80):
        fields = {"loadbalancer_id": balancer["id"], "protocol": protocol, "protocol_port": protocol_port}
        return self._part(balancer, "octavia/listeners", "listener", name=name, **fields)

    def pool(self, balancer=None, name="pool", protocol="HTTP", **fields):
        balancer = balancer or self.load_balancer()
        fields = {"loadbalancer_id": balancer["id"], "protocol": protocol, "lb_algorithm": "ROUND_ROBIN", **fields}
        return self._part(balancer, "octavia/pools", "pool", name=name, **fields)

    def server(self, name="server", networks="none", **fields):
        (flavor,) = [flavor for flavor in self.api.list("nova/flavors") if flavor["name"] == "tiny"]
        fields = {"imageRef": self.api.list("glance/images", name="blank")[0]["id"], **fields}
        return self.api.create("nova/servers", "server", name=name, flavorRef=flavor["id"], networks=networks, **fields)

    def key_pair(self):
        """Its name. Key pairs belong to the user, whom all tests share."""
        key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB"
        return self.api.call("POST", "nova/os-keypairs", {"keypair": {"name": unique("key"), "public_key": key}})[
            "name"
        ]

    def image(self, name):
        image = self.api.call("POST", "glance/images", {"name": name, "disk_format": "raw", "container_format": "bare"})
        headers = {"Content-Type": "application/octet-stream"}
        self.api.call("PUT", f"glance/images/{image['id']}/file", data=bytes(1 << 20), headers=headers)
        return image

    def attach(self, server, volume):
        path = f"nova/servers/{server['id']}/os-volume_attachments"
        self.api.call("POST", path, {"volumeAttachment": {"volumeId": volume["id"]}})
        return self.api.settled(f"cinder/volumes/{volume['id']}")

    def router(self, subnet, name="router"):
        """Joins the subnet to the external network, which floating IPs need."""
        (public,) = self.api.list("neutron/networks", name="public")
        router = self.api.create(
            "neutron/routers", "router", name=name, external_gateway_info={"network_id": public["id"]}
        )
        self.api.call("PUT", f"neutron/routers/{router['id']}/add_router_interface", {"subnet_id": subnet["id"]})
        return router

    def everything(self):
        """All objects that the collection could manage, as {path: list}, less the default security group."""
        from .cases import RESOURCES  # their files import this one

        found = {}
        for resource in (one for one in RESOURCES.values() if self.sandbox.runs(one.service)):
            for path in resource.listed_at:
                objects = self.api.list(path, **({"project_id": self.id} if path.startswith("neutron/") else {}))
                if objects := [obj for obj in objects if not resource.is_built_in(obj)]:
                    found[path] = objects
        return found

    def _part(self, balancer, path, envelope, **fields):
        part = self.api.create(path, envelope, **fields)
        self.api.settled(f"octavia/loadbalancers/{balancer['id']}")
        return part
