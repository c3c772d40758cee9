"""One connection under many operations: threads, forks, and the kinds of request that an operation can send."""

import hashlib
import io
import json
import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import proxy as rules
from support.direct import Direct
from support.proxy import when
from support.sandbox import unique

from plugins.action.network import ActionModule as NetworkAction
from plugins.module_utils._cloud.connection import Connection
from plugins.module_utils._cloud.endpoints import Service
from plugins.module_utils._cloud.errors import Failure, NotInCatalog, Refused
from plugins.module_utils._cloud.operation import Operation
from plugins.module_utils._cloud.run_folder import Cache, RunFolder, RunKey
from plugins.module_utils._cloud.secrets import Secrets
from plugins.module_utils._cloud.waiting import Deadline, TimedOut
from plugins.module_utils._entry.options import argument_rules
from plugins.module_utils._entry.turns import turn
from plugins.module_utils._modules.arguments import validated
from plugins.module_utils._modules.module import Mode
from plugins.module_utils._services.cinder import CINDER
from plugins.module_utils._services.keystone import KEYSTONE, enter_project
from plugins.module_utils._services.neutron import NEUTRON
from plugins.module_utils._services.nova import NOVA
from plugins.module_utils._store.live import LiveStore

GLANCE = Service("Glance", ("image",), "v2")
THREADS = 20


@pytest.fixture(params=["memory", "folder"])
def cache(request, tmp_path):
    return Cache() if request.param == "memory" else RunFolder(str(tmp_path), RunKey(b"key"))


def connect(cloud, secrets=None, **options):
    deadline = Deadline(120)
    return Operation.start(Connection({"cloud": cloud, **options}, Cache(), deadline, secrets or Secrets()), deadline)


def reconcile_network(operation, **options):
    task, result = NetworkAction.task, {}
    parsed = task.parse(validated(options, argument_rules(task)))
    task.run(LiveStore(operation), parsed, result, Mode(check=False, diff=False))
    return result


def test_twenty_threads_reconcile_their_own_objects_over_one_login(project, proxy):
    existing = {f"n{number}": project.network(f"n{number}") for number in range(1, THREADS, 2)}
    all_have_asked = threading.Barrier(THREADS, timeout=60)

    def hold_until_all_have_asked(_exchange, forward):
        all_have_asked.wait()
        forward()

    proxy.rules = [
        when(lambda e: e.method == "GET" and "name=" in e.path, hold_until_all_have_asked, times=THREADS),
        when(lambda e: e.is_write and b'"n0"' in e.body, rules.answer(429, {"Retry-After": "100"})),
    ]
    parent = connect(proxy.cloud(project.cloud))
    operations = {f"n{number}": parent.sibling(None if number else Deadline(90)) for number in range(THREADS)}
    with ThreadPoolExecutor(THREADS) as pool:
        runs = {name: pool.submit(reconcile_network, operation, name=name) for name, operation in operations.items()}

    assert "timeout leaves no time" in str(runs.pop("n0").exception())
    created = sorted(runs.keys() - existing.keys())
    assert sorted(name for name, run in runs.items() if run.result()["changed"]) == created
    assert sorted(name for name, operation in operations.items() if operation.written) == created
    request_ids = {
        json.loads(e.body)["network"]["name"]: [
            v for k, v in e.reply_headers.items() if k.lower().endswith("request-id")
        ]
        for e in proxy.exchanges
        if e.is_write
    }
    for name, operation in operations.items():
        assert operation.write_request_ids == request_ids.get(name, [])
    live = {network["name"]: network["id"] for network in project.api.list("neutron/networks", project_id=project.id)}
    assert live == {name: run.result()["id"] for name, run in runs.items()}
    assert (parent.written, parent.write_request_ids) == (False, [])
    assert sum(e.is_login for e in proxy.exchanges) == 1
    assert sum((e.service, e.path) == ("neutron", "/") for e in proxy.exchanges) == 1


def test_threads_that_lose_their_token_together_log_in_once_more(project, proxy):
    parent = connect(proxy.cloud(project.cloud))
    proxy.rules = [rules.revoke(lambda exchange: not exchange.is_discovery)]
    with ThreadPoolExecutor(THREADS) as pool:
        replies = list(pool.map(lambda _: parent.sibling().request(NEUTRON, "GET", "/ports"), range(THREADS)))
    assert [reply["ports"] for reply in replies] == [[]] * THREADS
    assert sum(exchange.is_login for exchange in proxy.exchanges) == 2


def test_an_operation_that_moves_to_another_project_takes_no_other_with_it(sandbox, project):
    other, parent = sandbox.new_project(), connect(project.cloud)
    moved = parent.sibling()
    enter_project(moved, other.name)
    moved.warnings.append("its own")
    assert (moved.sibling().project_id, moved.sibling().login.project_id) == (other.id, other.id)
    assert (parent.project_id, parent.login.project_id) == (project.id, project.id)
    assert parent.warnings == moved.sibling().warnings == []


def test_a_fork_opens_its_own_socket(project, proxy):
    """The proxy serves each connection in a thread of its own."""
    direct, sockets = Direct(proxy.cloud(project.cloud)), []
    direct.ok("port_info")
    proxy.rules = [lambda _exchange, forward: (sockets.append(threading.current_thread()), forward())]
    direct.ok("port_info")
    child = multiprocessing.get_context("fork").Process(target=direct.ok, args=("port_info",))
    child.start()
    child.join()
    direct.ok("port_info")
    before, in_child, after = sockets
    assert (child.exitcode, after) == (0, before)
    assert in_child is not before


@pytest.mark.parametrize(
    ("held", "wanted", "waits"),
    [
        (["p", "r"], ["p", "r"], True),
        (["p", "r"], ["p"], True),
        (["p", "r"], [], True),
        ([], ["p", "r"], True),
        (["p", "r"], ["p", "other"], False),
        (["p"], ["other", "r"], False),
    ],
    ids=str,
)
def test_a_turn_excludes_every_place_that_may_be_the_same(cache, held, wanted, waits):
    def must_wait(identity):
        try:
            with turn(cache, identity, wanted, Deadline(0)):
                return False
        except TimedOut:
            return True

    with turn(cache, "v", held, Deadline(0)):
        assert (must_wait("v"), must_wait("another")) == (waits, False)
    assert not must_wait("v")


class TestUpload:
    @pytest.fixture
    def image(self, api):
        return api.call("POST", "glance/images", {"name": "i", "disk_format": "raw", "container_format": "bare"})

    def test_each_attempt_sends_the_whole_stream(self, project, proxy, image, tmp_path):
        file = tmp_path / "disk"
        file.write_bytes(os.urandom(1 << 20))
        proxy.rules = [when(lambda exchange: exchange.is_write, rules.answer(503), times=1)]
        operation = connect(proxy.cloud(project.cloud))
        operation.request(GLANCE, "PUT", f"/images/{image['id']}/file", data=lambda: file.open("rb"))
        assert [exchange.status for exchange in proxy.exchanges if exchange.is_write] == [503, 204]
        stored = project.api.get(f"glance/images/{image['id']}")
        assert (stored["os_hash_value"], operation.written) == (hashlib.sha512(file.read_bytes()).hexdigest(), True)

    def test_a_redirect_or_a_missing_file_uploads_nothing(self, project, proxy, image, tmp_path):
        path, operation = f"/images/{image['id']}/file", connect(proxy.cloud(project.cloud))
        redirect = rules.answer(307, {"Location": f"{proxy.url}/glance/v2{path}"})
        proxy.rules = [when(lambda exchange: exchange.is_write, redirect, times=1)]
        with pytest.raises(Failure, match="redirects the upload"):
            operation.request(GLANCE, "PUT", path, data=lambda: io.BytesIO(b"data"))
        with pytest.raises(Failure, match=r"cannot be read .*missing"):
            operation.request(GLANCE, "PUT", path, data=lambda: (tmp_path / "missing").open("rb"))
        assert (project.api.get(f"glance/images/{image['id']}")["status"], operation.written) == ("queued", False)

    def test_the_caller_chooses_the_content_type(self, project, image):
        patch = [{"op": "replace", "path": "/name", "value": "renamed"}]
        headers = {"content-type": "application/openstack-images-v2.1-json-patch"}
        connect(project.cloud).request(GLANCE, "PATCH", f"/images/{image['id']}", body=patch, headers=headers)
        assert project.api.get(f"glance/images/{image['id']}")["name"] == "renamed"


def test_head_is_a_read(sandbox, project):
    operation = connect(sandbox.admin_cloud)
    operation.request(KEYSTONE, "HEAD", f"/projects/{project.id}")
    with pytest.raises(Refused, match="404"):
        operation.request(KEYSTONE, "HEAD", "/projects/missing")
    assert (operation.written, operation.write_request_ids) == (False, [])


def test_one_request_may_use_a_lower_microversion(project):
    """Nova lists a flavor's description from 2.55."""
    operation = connect(project.cloud)
    flavors = [operation.request(NOVA, "GET", "/flavors", version=v)["flavors"][0] for v in ("2.54", None, "2.999")]
    assert ["description" in flavor for flavor in flavors] == [False, True, True]


def test_the_request_log_shows_no_secret_of_any_service(sandbox, tmp_path):
    log, name, secrets = tmp_path / "log", unique(), Secrets()
    operation = connect(sandbox.new_project("admin").cloud, secrets, sdk_log_path=str(log), sdk_log_level="DEBUG")
    made = operation.request(NOVA, "POST", "/os-keypairs", body={"keypair": {"name": name}}, version="2.91")
    operation.request(NOVA, "DELETE", f"/os-keypairs/{name}")
    operation.request(KEYSTONE, "POST", "/users", body={"user": {"name": name, "password": "marker-1"}})
    # Nova quotes the value that it refuses, and this one is longer than a message may be.
    server = {
        "name": "s",
        "flavorRef": "1",
        "networks": "none",
        "adminPass": "marker-2",
        "user_data": "marker!\n" * 200,
    }
    for body in ({"server": server}, {"server": {"secret": ["marker-3"]}}):
        with pytest.raises(Refused) as refusal:
            operation.request(NOVA, "POST", "/servers", body=body)
        assert "marker" not in secrets.mask(str(refusal.value))
    text = log.read_text()
    assert made["keypair"]["fingerprint"] in text
    assert "marker" not in text and made["keypair"]["private_key"].splitlines()[1] not in text


@pytest.fixture(scope="module")
def clouds(sandbox):
    """The name of a new admin, its domain and a project there, and its cloud for each scope."""
    admin, name = sandbox.admin, unique("operator")
    domain = admin.call("POST", "keystone/domains", {"domain": {"name": name}})
    user = admin.call("POST", "keystone/users", {"user": {"name": name, "password": "sesame"}})
    admin.call("POST", "keystone/projects", {"project": {"name": name, "domain_id": domain["id"]}})
    (role,) = admin.list("keystone/roles", name="admin")
    for target in ("system", f"domains/{domain['id']}"):
        admin.call("PUT", f"keystone/{target}/users/{user['id']}/roles/{role['id']}")
    auth = {"auth_url": sandbox.admin_cloud["auth"]["auth_url"], "user_id": user["id"], "password": "sesame"}
    scopes = {"system": {"system_scope": "all"}, "domain": {"domain_id": domain["id"]}, "none": {}}
    return name, {scope: {"auth": {**auth, **keys}} for scope, keys in scopes.items()}


class TestLoginAboveProjects:
    @pytest.mark.parametrize("scope", ["system", "domain"])
    def test_it_serves_a_task_that_needs_no_project(self, clouds, scope):
        name, operation = clouds[0], connect(clouds[1][scope])
        with pytest.raises(Failure, match="not scoped to a project"):
            enter_project(operation, None)
        enter_project(operation, None, needs_project=False)
        assert (operation.project_id, operation.acts_for_another_project) == ("", False)
        (project,) = operation.request(KEYSTONE, "GET", "/projects", query={"name": name})["projects"]
        assert operation.request(NOVA, "GET", "/flavors")["flavors"]
        enter_project(operation, name, needs_project=False)
        assert (operation.project_id, operation.login.project_id) == (project["id"], None)

    def test_a_login_without_any_scope_is_refused(self, clouds):
        with pytest.raises(Failure, match="The login has no scope"):
            enter_project(connect(clouds[1]["none"]), None, needs_project=False)

    def test_an_endpoint_that_needs_a_project_is_explained(self, proxy, clouds):
        def leave_out_cinders_urls(data):
            """As Keystone does where they end in the project's id."""
            for entry in data["token"]["catalog"]:
                if entry["type"] in CINDER.types:
                    entry["endpoints"] = []

        proxy.rules = [rules.edit(lambda exchange: exchange.is_login, leave_out_cinders_urls)]
        with pytest.raises(NotInCatalog, match="for a login without a project"):
            connect(proxy.cloud(clouds[1]["system"])).endpoint(CINDER)
