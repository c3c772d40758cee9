import atexit
import contextlib
import functools
import hashlib
import shutil
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from support.contract import Replacement, Resource, Sample, Switch, named
from support.sandbox import unique
from support.stories import Step, Story, unordered

IMAGES = "glance/images"

resource = Resource(
    "glance",
    listed_at=f"{IMAGES}?visibility=private",
    holds_data=True,
    is_built_in=lambda image: image["name"] == "blank",
)


@functools.cache
def folder():
    made = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, made)
    return Path(made)


def disk(text):
    """A raw image with this content."""
    path = folder() / f"{text}.raw"
    path.write_bytes(text.encode().ljust(1024))
    return str(path)


@contextlib.contextmanager
def served():
    """The URL of the folder that holds the disks."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def md5(text):
    return hashlib.md5(text.encode().ljust(1024)).hexdigest()


def raw(text):
    return {"filename": disk(text), "disk_format": "raw"}


@resource.case
def case(parents):
    create, change = raw("one") | {"tags": ["a"]}, {"min_ram": 64, "properties": {"os_distro": "debian"}, "tags": ["b"]}
    made = named(
        IMAGES, create, change, {"status": "active", "checksum": md5("one")}, {"min_ram": 64, "os_distro": "debian"}
    )
    made.path += f"?name={made.identity['name']}"
    made.diff = {**change, "properties": {"stores": "files", "os_distro": "debian"}}  # Glance keeps its own
    return made


@resource.export_sample
def export_sample(parents):
    fields = {"disk_format": "raw", "container_format": "bare", "os_distro": "debian", "os_hidden": True}
    parents.project.api.call("POST", IMAGES, {"name": "os:1", "visibility": "private", **fields})

    def check(tasks):
        assert {
            "name": "os:1",
            "disk_format": "raw",
            "is_hidden": True,
            "properties": {"os_distro": "debian"},
        }.items() <= next(options for options in tasks if options["name"] == "os:1").items()

    return check


@resource.sample
def sample(parents):
    name, other = unique(), parents.project.image(unique())
    create = raw("one") | {
        "checksum": md5("one"),
        "min_disk": 1,
        "properties": {"a": "1"},
        "tags": ["a"],
        "visibility": "shared",
    }
    others = {"name": other["name"], "checksum": md5("other")}
    return Sample(f"{IMAGES}?name={name}", {"name": name}, create, others, result_keys={"filename": None})


@resource.replacement
def other_content(parents):
    image = parents.project.image(unique())
    settings = {
        "min_disk": 2,
        "min_ram": 64,
        "os_hidden": True,
        "tags": ["a"],
        "os_distro": "debian",
        "visibility": "community",
    }
    settings["kernel_id"] = parents.project.image(unique())["id"]
    patch = [{"op": "add", "path": f"/{key}", "value": value} for key, value in settings.items()]
    headers = {"Content-Type": "application/openstack-images-v2.1-json-patch"}
    parents.project.api.call("PATCH", f"{IMAGES}/{image['id']}", patch, headers=headers)
    changed = {"checksum": md5("two"), "size": 1024, "virtual_size": 1024}
    options = {"name": image["name"], "filename": disk("two")}
    return Replacement(IMAGES, image["id"], options, changed, volatile=("os_hash_value",))


@resource.story
def image_options(parents):
    kernel, ramdisk = (parents.project.image(name)["id"] for name in ("kernel", "ramdisk"))
    first = raw("one") | {
        "container_format": "BARE",
        "checksum": md5("one").upper(),
        "visibility": "Shared",
        "min_disk": 1,
        "kernel": "kernel",
        "ramdisk": "ramdisk",
        "properties": {"a/b~": 1, "hw_boot_menu": True},
        "tags": ["b", "a"],
        "protected": True,
    }
    shown = {"a/b~": "1", "kernel_id": kernel, "ramdisk_id": ramdisk, "tags": unordered("a", "b"), "protected": True}
    second = {
        "properties": {"c": "2"},
        "purge_properties": True,
        "kernel": "none",
        "protected": False,
        "is_hidden": True,
    }
    purged = {"properties": lambda found: found.keys() - {"stores"} == {"c", "ramdisk_id"}}
    steps = [
        Step(first, "create", shown, {"is_hw_boot_menu_enabled": True}),
        Step({"state": "absent"}, "refused: is protected"),
        Step(second | {"state": "inactive"}, "update", {"status": "deactivated", "os_hidden": True}, purged),
        Step({"filename": disk("two")}, 'refused: cannot change filename from "data of sha512 .*allow_replace'),
        Step({"filename": disk("two"), "allow_replace": True}, "replace", {"status": "active", "checksum": md5("two")}),
        Step({"filename": "/no/such/file"}, "refused: no file /no/such/file"),
    ]
    return Story(IMAGES, {"name": "os:options"}, steps)


@resource.story
def an_upload_in_the_wrong_format_is_finished_later(parents):
    steps = [
        Step({"filename": "/no/such/file"}, "refused: Cannot read /no/such/file: No such file"),
        Step(raw("one") | {"checksum": md5("two")}, "refused: The MD5 hash of"),
        Step({"disk_format": "qcow2"}, "create", {"status": "queued"}, warns="has no data"),
        Step(raw("one") | {"use_import": True}, "update", {"status": "active", "checksum": md5("one")}),
        Step(raw("two"), "refused: cannot change filename"),
    ]
    return Story(IMAGES, {"name": "late"}, steps)


@resource.switch
def is_public(parents):
    return Switch({"name": "everyones", "is_public": True})


@resource.switch
def keep_previous(parents):
    return Switch({"name": parents.project.image("kept")["name"], **raw("other"), "keep_previous": True})


@resource.switch
def allow_compressed(parents):
    return Switch({"id": queued(parents), "uri": "http://127.0.0.1/disk.raw.gz", "allow_compressed": True})


@resource.switch
def uri(parents):
    return Switch({"id": queued(parents), "uri": "http://127.0.0.1/disk.raw"})


@resource.switch
def import_method(parents):
    return Switch({"id": queued(parents), "uri": "http://127.0.0.1/disk.raw", "import_method": "glance-download"})


@resource.switch
def volume(parents):
    return Switch({"name": "copy", "volume": parents.project.volume()["id"]})


@resource.switch
def owner(parents):
    return Switch({"cloud": parents.project.sandbox.admin_cloud, "name": "theirs", "owner": parents.project.name})


@resource.switch
def owner_domain(parents):
    return Switch(owner(parents).options | {"owner_domain": "another"})


def queued(parents):
    return parents.project.api.call(
        "POST", IMAGES, {"name": unique(), "disk_format": "raw", "container_format": "bare"}
    )["id"]
