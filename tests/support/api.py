"""Plain HTTP calls to the sandbox, independent of the collection's own client."""

import functools
import time
from urllib.parse import quote

import requests

# service: (offset from Keystone's port, path)
SERVICES = {
    "keystone": (0, "/v3"),
    "neutron": (1, "/v2.0"),
    "cinder": (2, "/v3"),
    "manila": (3, "/v2"),
    "designate": (4, "/v2"),
    "octavia": (5, "/v2/lbaas"),
    "glance": (6, "/v2"),
    "placement": (7, ""),
    "nova": (8, "/v2.1"),
    "swift": (10, "/v1/AUTH_{project}"),
    "barbican": (11, "/v1"),
    "heat": (12, "/v1/{project}"),
    "ironic": (13, "/v1"),
    "magnum": (14, "/v1"),
}
VERSIONS = {
    "cinder": {"OpenStack-API-Version": "volume 3.66"},
    "nova": {"X-OpenStack-Nova-API-Version": "2.85"},
    "placement": {"OpenStack-API-Version": "placement 1.18"},
    "ironic": {"X-OpenStack-Ironic-API-Version": "1.111"},
    "magnum": {"OpenStack-API-Version": "container-infra 1.10"},
}
SETTLED = {
    "ACTIVE",
    "DOWN",
    "ERROR",
    "available",
    "in-use",
    "error",
    "active",
    "CREATE_COMPLETE",
    "UPDATE_COMPLETE",
    None,
}


_OF_ONE_REPLY = ("date", "connection", "x-trans-id", "x-openstack-request-id")


def is_a_read(method, path):
    """Heat's previews change nothing either."""
    return method in ("GET", "HEAD") or path.partition("?")[0].endswith("/preview")


def until(read, what, seconds=90):
    """The first truthy value of `read()`."""
    deadline = time.monotonic() + seconds
    while not (value := read()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.15)
    return value


class Api:
    """Paths begin with the service, as in "neutron/ports". Envelopes are taken off replies."""

    def __init__(self, auth):
        self.base_port = int(auth["auth_url"].rsplit(":", 1)[1].split("/")[0])
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # the services drop an idle one, perhaps just as it is used again
        domain = {"name": auth["user_domain_name"]}
        identity = {
            "methods": ["password"],
            "password": {"user": {"name": auth["username"], "domain": domain, "password": auth["password"]}},
        }
        scope = {"system": {"all": True}}
        if "system_scope" not in auth:
            scope = {"project": {"name": auth["project_name"], "domain": {"name": auth["project_domain_name"]}}}
        reply = self.send("POST", "keystone/auth/tokens", {"auth": {"identity": identity, "scope": scope}})
        assert reply.ok, reply.text
        self.token = self.http.headers["X-Auth-Token"] = reply.headers["X-Subject-Token"]
        self.project_id = reply.json()["token"].get("project", {}).get("id")
        self.user_id = reply.json()["token"]["user"]["id"]

    def send(self, method, path, body=None, headers=None, **options):
        service, _slash, rest = path.partition("/")
        offset, prefix = SERVICES[service]
        url = (
            f"http://127.0.0.1:{self.base_port + offset}{prefix.format(project=getattr(self, 'project_id', ''))}/{rest}"
        )
        version = _manila_version(self.base_port + offset) if service == "manila" else VERSIONS.get(service, {})
        headers = {**version, **(headers or {})}
        while True:
            reply = self.http.request(method, url, json=body, headers=headers, timeout=90, **options)
            # Magnum cannot show a cluster for the moment in which it has no masters.
            if not (service == "magnum" and method == "GET" and "master_count. Value: '0'" in reply.text):
                return reply

    def call(self, method, path, body=None, **options):
        def accepted():
            reply = self.send(method, path, body, **options)
            return (
                None
                if reply.status_code == 409
                and any(word in reply.text for word in ("immutable", "PENDING_", "is locked by"))
                else [reply]
            )

        (reply,) = until(accepted, f"{path} to be free")
        assert reply.ok, f"{method} {path}: {reply.status_code} {reply.text}"
        return _opened(reply)

    def get(self, path):
        """None for an object that does not exist. One of Swift's is its headers, with names in lower case."""
        is_swifts = path.startswith("swift/")
        reply = self.send("HEAD", quote(path)) if is_swifts else self.send("GET", path)
        assert reply.ok or reply.status_code == 404, f"{path}: {reply.status_code} {reply.text}"
        if not reply.ok:
            return None
        if is_swifts:
            headers = {name.lower(): text.encode("latin-1").decode() for name, text in reply.headers.items()}
            return {name: text for name, text in headers.items() if name not in _OF_ONE_REPLY}
        obj = _opened(reply)
        return None if obj and path.startswith("heat/") and obj.get("stack_status") == "DELETE_COMPLETE" else obj

    def list(self, path, **query):
        """The first page."""
        reply = self.send("GET", path, params=query, headers={"Accept": "application/json"})
        assert reply.ok, f"{path}: {reply.status_code} {reply.text}"
        if isinstance(body := reply.json(), list):
            return body
        listed = next(value for key, value in body.items() if isinstance(value, list) and "links" not in key)
        return list(map(_with_id, listed)) if path.startswith(("barbican/", "ironic/", "magnum/")) else listed

    def create(self, path, envelope=None, /, **fields):
        """Create an object and return it once it has settled."""
        made = self.call("POST", path, {envelope: fields} if envelope else fields)
        return self.settled(f"{path}/{made['id']}")

    def settled(self, path):
        def read():
            obj = self.get(path)
            assert obj, f"{path} is gone"
            state = obj.get("provisioning_status") or obj.get("state") or obj.get("status")
            return state in SETTLED and obj

        return until(read, f"{path} to settle")

    def appeared(self, path):
        """Magnum accepts a cluster before it has a record of it."""
        until(lambda: self.send("GET", path).ok, f"{path} to appear")
        return self.settled(path)

    def delete(self, path):
        self.call("DELETE", path)
        until(lambda: self.get(path.partition("?")[0]) is None, f"{path} to go")


@functools.cache
def _manila_version(port):
    """OpenStack 2023.1 ends at 2.78."""
    with requests.Session() as http:
        http.trust_env = False
        newest = http.get(f"http://127.0.0.1:{port}/", timeout=90).json()["versions"][-1]["version"]
    return {"X-OpenStack-Manila-API-Version": f"2.{min(88, int(newest.partition('.')[2]))}"}


def _opened(reply):
    body = reply.json() if reply.content and "json" in reply.headers.get("Content-Type", "json") else None
    if isinstance(body, dict) and body.keys() & {"secret_ref", "container_ref"}:
        return _with_id(body)
    if isinstance(body, dict) and "uuid" in body and "id" not in body and len(body) > 1:
        return _with_id(body)
    return next(iter(body.values())) if isinstance(body, dict) and len(body) == 1 else body


def _with_id(obj):
    """Barbican gives only a URL. Ironic and Magnum call it otherwise."""
    return {**obj, "id": (obj.get("uuid") or obj.get("secret_ref") or obj["container_ref"]).rpartition("/")[2]}
