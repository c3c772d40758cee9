"""The transport and `Kind` on the two services that are least like the others: Swift and Barbican."""

import base64
import gzip
import io
import random

import pytest
from support import proxy as rules
from support.proxy import Proxy

from plugins.module_utils._cloud.connection import Connection
from plugins.module_utils._cloud.endpoints import Service
from plugins.module_utils._cloud.errors import CloudError, Refused, suppress_status
from plugins.module_utils._cloud.operation import Operation
from plugins.module_utils._cloud.run_folder import Cache
from plugins.module_utils._cloud.secrets import Secrets
from plugins.module_utils._cloud.waiting import Deadline
from plugins.module_utils._services.kind import Kind
from plugins.module_utils._store.live import LiveStore
from plugins.module_utils._store.lookup import Lookup

PAGE = b"<html><body>Not Found</body></html>"


class SwiftKind(Kind):
    """Its ids are names, its lists are bare arrays, and an object's fields are headers."""

    service = Service("Swift", ("object-store",), "v1", proof_of_origin="X-Trans-Id")

    def items_of(self, body):
        return body

    def list_parameters(self, filters):
        return {"format": "json"}

    def next_page(self, body, page_size, total):
        return {"marker": body[-1]["name"]} if body else None

    def get(self, operation, known):
        with suppress_status(404):
            headers = self.call(operation, known, "HEAD", "", None, raw=True).headers
            return self.adapt({"name": known["id"], "etag": headers.get("ETag")}, known)

    def create(self, operation, body):
        made = self.adapt({"name": body["name"]}, body)
        data = (lambda: io.BytesIO(body["data"])) if "data" in body else None
        self.call(operation, made, "PUT", "", None, data=data, headers=body.get("headers"))
        return made


class BarbicanKind(Kind):
    """A reply has no id, but a URL that ends in it."""

    service = Service("Barbican", ("key-manager",), "v1")

    def is_id(self, text):
        return bool(self.id_shape.fullmatch(text.rpartition("/")[2]))

    def canonical_id(self, text):
        return super().canonical_id(text.rpartition("/")[2] if self.is_id(text) else text)

    def adapt(self, raw, context):
        return {**raw, "id": self.canonical_id(raw[self.id_key])}

    def creation_request(self, operation, fields):
        return fields


CONTAINER = SwiftKind(label="container", path="", id_key="name", project_key=None, has_free_form_ids=True)
OBJECT = SwiftKind(label="object", path="/{container}", id_key="name", project_key=None)
SECRET = BarbicanKind(label="secret", path="/secrets", list_envelope="secrets", id_key="secret_ref", project_key=None)


@pytest.fixture(scope="module", autouse=True)
def services(sandbox):
    sandbox.start("swift", "barbican")


def store_for(cloud, seconds=60, **options):
    deadline = Deadline(seconds)
    return LiveStore(Operation.start(Connection({"cloud": cloud, **options}, Cache(), deadline, Secrets()), deadline))


@pytest.fixture
def store(project):
    made = store_for(project.cloud)
    made.create(CONTAINER, {"name": "box"})
    return made


def download(store, kind, obj, suffix=""):
    return b"".join(kind.call(store.operation, obj, "GET", suffix, None, raw=True).chunks())


def new_secret(store, name, payload=b"x"):
    encoded = {"payload": base64.b64encode(payload).decode(), "payload_content_encoding": "base64"}
    return store.create(SECRET, {"name": name, "payload_content_type": "application/octet-stream", **encoded})


def test_swifts_own_page_of_html_means_that_the_object_is_gone(store):
    with pytest.raises(Refused, match="Swift answered 404: Not Found The resource could not be found"):
        download(store, OBJECT, {"container": "box", "id": "missing"})
    assert store.get(OBJECT, {"container": "box", "id": "missing"}) is None
    assert store.list_all(OBJECT, {"container": "missing"}) == []


@pytest.mark.parametrize("status", [200, 404])
def test_a_proxys_page_is_neither_an_object_nor_its_absence(project, store, status):
    stored = store.create(OBJECT, {"container": "box", "name": "page", "data": b"mine"})
    page = rules.answer(status, {"Content-Type": "text/html"}, PAGE)
    once = rules.when(lambda exchange: exchange.path.endswith("/page"), page, times=1)
    with Proxy(project.sandbox, once) as proxy:
        assert download(store_for(proxy.cloud(project.cloud)), OBJECT, stored) == b"mine"
    assert len(once.hits) == 1


def test_an_error_in_plain_text_or_in_barbicans_form_is_quoted(store):
    with pytest.raises(Refused, match="Swift answered 400: Container name length of 300 longer than 256"):
        store.create(CONTAINER, {"name": "x" * 300})
    with pytest.raises(Refused, match=r"Barbican answered 400: .*'expiration' is before current time"):
        store.create(SECRET, {"name": "old", "expiration": "2001-01-01T00:00:00"})


def test_names_serve_as_ids_and_stay_what_they_are(project, store):
    names = ["a/b", "a//b", "/lead", "trail/", "a/../x", "sp ace?#%+", "é漢.json"]
    for name in names:
        store.create(OBJECT, {"container": "box", "name": name, "data": name.encode()})
    listed = project.api.send("GET", f"swift/AUTH_{project.id}/box", params={"format": "json"}).json()
    assert {one["name"]: one["hash"] for one in listed} == {
        name: store.get(OBJECT, {"container": "box", "id": name})["etag"] for name in names
    }
    assert Lookup(store).by_name_or_id(CONTAINER, "box", {})["id"] == "box"


def test_lists_without_links_or_with_offsets_are_read_whole(store):
    for number in range(101):
        store.create(OBJECT, {"container": "box", "name": str(number), "data": b""})
    for number in range(11):
        new_secret(store, str(number))
    assert sorted(int(one["id"]) for one in store.list_all(OBJECT, {"container": "box"})) == list(range(101))
    assert sorted(int(one["name"]) for one in store.list_all(SECRET, {})) == list(range(11))


@pytest.mark.parametrize(
    ("data", "headers"),
    [
        (random.Random(0).randbytes(3 << 20), {}),
        (PAGE, {"Content-Type": "text/html"}),
        (gzip.compress(b"packed", mtime=0), {"Content-Encoding": "gzip"}),
    ],
    ids=["large", "html", "gzip"],
)
def test_a_body_is_streamed_both_ways_byte_for_byte(store, data, headers):
    stored = store.create(OBJECT, {"container": "box", "name": "file", "data": data, "headers": headers})
    chunks = list(OBJECT.call(store.operation, stored, "GET", "", None, raw=True).chunks())
    assert b"".join(chunks) == data
    assert max(map(len, chunks)) <= 1 << 20


def test_a_download_that_breaks_off_is_an_error(project, store):
    stored = store.create(OBJECT, {"container": "box", "name": "cut", "data": b"all of it"})
    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.path.endswith("/cut"), rules.cut_short)) as proxy:
        through = store_for(proxy.cloud(project.cloud))
        with pytest.raises(CloudError, match="the download broke off"):
            download(through, OBJECT, stored)


def test_a_url_serves_as_an_id_and_a_payload_stays_out_of_the_log(project, tmp_path):
    store, payload = store_for(project.cloud), b'{"key": "not for the log"}\n'
    made = new_secret(store, "key", payload)
    for typed in (made["secret_ref"], made["id"].upper(), "key"):
        assert Lookup(store).by_name_or_id(SECRET, typed, {})["id"] == made["secret_ref"].rpartition("/")[2]
    logged = store_for(project.cloud, sdk_log_path=str(tmp_path / "log"), sdk_log_level="DEBUG")
    assert download(logged, SECRET, made, "/payload") == payload
    assert "/payload 200" in (tmp_path / "log").read_text()
    assert "not for the log" not in (tmp_path / "log").read_text()
    store.delete(SECRET, made)
    assert project.api.send("GET", f"barbican/secrets/{made['id']}").status_code == 404
