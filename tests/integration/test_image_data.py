"""What an image's data is compared and verified with, also where Glance copies, converts or keeps it."""

import bz2
import contextlib
import gzip
import hashlib
import lzma
import re
from pathlib import Path

import pytest
from resources.image import disk, md5, raw, served
from support import proxy as rules
from support.api import until
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy

PATCH = {"Content-Type": "application/openstack-images-v2.1-json-patch"}
INTERIM = "os (replacement by converge.openstack)"


def images(project, **query):
    return project.api.list("glance/images", owner=project.id, **query)


def patch(project, image_id, **fields):
    changes = [{"op": "add", "path": f"/{key}", "value": value} for key, value in fields.items()]
    project.api.call("PATCH", f"glance/images/{image_id}", changes, headers=PATCH)


def digest(path, algorithm):
    return hashlib.new(algorithm, Path(path).read_bytes()).hexdigest()


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def test_a_compressed_file_is_refused_unless_it_is_meant(project, direct, tmp_path):
    path, options = tmp_path / "disk", {"name": "os", "disk_format": "raw"}
    for compress in (lzma.compress, bz2.compress, lambda data: b"\x28\xb5\x2f\xfd" + data, gzip.compress):
        path.write_bytes(compress(bytes(1024)).ljust(1024, b"\0"))
        for run in (direct.dry(), direct):
            assert "Unpack it" in run.refused("image", filename=str(path), **options)
    assert "is compressed" in direct.refused("image", uri="http://127.0.0.1/disk.raw.xz?signature=a", **options)
    assert images(project) == []
    direct.ok("image", filename=str(path), allow_compressed=True, **options)
    direct.ok("image", name="ramdisk", filename=str(path), disk_format="ari", container_format="ari")
    assert [image["checksum"] for image in images(project)] == [digest(path, "md5")] * 2


@pytest.mark.parametrize("algorithm", ["sha256", "sha512"])
def test_a_checksum_of_another_algorithm_is_verified(project, direct, algorithm):
    one, two = (digest(disk(text), algorithm) for text in ("one", "two"))
    assert "and not the checksum" in direct.refused("image", name="os", checksum=two, **raw("one"))
    for run, action in ((direct.dry(), "create"), (direct, "create"), (direct, "none")):
        assert run.ok("image", name="os", checksum=one, **raw("one"))["action"] == action
    assert not direct.ok("image", name="os", checksum=f"{algorithm}:{one}", filename="/no/such/file")["changed"]
    assert not direct.ok("image", name="os", checksum=two, state="absent")["changed"]
    direct.ok("image", name="os", checksum=two, allow_replace=True, **raw("two"))
    assert [image["checksum"] for image in images(project)] == [md5("two")]
    assert direct.ok("image", name="os", checksum=two, state="absent")["changed"]


def test_a_checksum_that_nothing_can_verify_is_refused(project, direct):
    direct.ok("image", name="os", **raw("one"))
    one, two = (digest(disk(text), "sha256") for text in ("one", "two"))
    assert not direct.ok("image", name="os", checksum=one, **raw("one"))["changed"]
    assert "and not the checksum" in direct.refused("image", name="os", checksum=two, **raw("one"))
    for options in ({"name": "os"}, {"name": "os", "state": "absent"}, {"name": "new", "uri": "http://127.0.0.1/a"}):
        assert "no SHA-256 hash" in direct.refused("image", checksum=two, **options)
    assert len(images(project)) == 1


def test_a_purge_leaves_the_key_of_an_encrypted_volume(project, direct):
    image = project.image("os")
    key = {"cinder_encryption_key_id": "key", "cinder_encryption_key_deletion_policy": "on_image_deletion"}
    patch(project, image["id"], other="a", **key)
    direct.ok("image", name="os", properties={}, purge_properties=True)
    (image,) = images(project)
    assert (key.items() <= image.items(), "other" in image) == (True, False)


def test_a_copy_to_a_second_store_hides_no_change(sandbox, project, direct):
    path = f"glance/images/{direct.ok('image', name='os', **raw('one'))['image']['id']}"
    sandbox.admin.call("POST", f"{path}/import", {"method": {"name": "copy-image"}, "stores": ["spare"]})
    until(lambda: "spare" in (now := project.api.get(path))["stores"] and "os_glance_import_task" not in now, "a copy")
    assert not direct.ok("image", name="os", **raw("one"))["changed"]
    assert "cannot change disk_format" in direct.refused("image", name="os", disk_format="iso")
    assert direct.ok("image", name="os", allow_replace=True, **raw("two"))["action"] == "replace"
    assert [image["checksum"] for image in images(project)] == [md5("two")]


@contextlib.contextmanager
def converting(project):
    """Glance's own conversion needs qemu-img. This leaves the same: a raw image of other bytes than were sent."""
    formats = []

    def convert(exchange, forward):
        image_id = re.search("images/([^/]+)", exchange.path)[1]
        formats.append(project.api.get(f"glance/images/{image_id}")["disk_format"])
        patch(project, image_id, disk_format="raw")
        exchange.body = exchange.body.upper() if exchange.method == "PUT" else exchange.body.replace(b"one", b"ONE")
        forward()

    sets_off_an_import = rules.when(lambda e: e.path.endswith("/stage") or b"web-download" in e.body, convert)
    with Proxy(project.sandbox, sets_off_an_import) as proxy:
        yield Direct(proxy.cloud(project.cloud)), formats


def test_an_image_that_the_import_converts_settles_and_is_replaced_from_its_first_format(project):
    def options(text):
        return {"name": "os", "filename": disk(text), "checksum": md5(text), "use_import": True, "allow_replace": True}

    with converting(project) as (direct, formats):
        actions = [direct.ok("image", **options(text))["action"] for text in ("one", "one", "two", "two")]
        assert not direct.ok("image", **options("two"), disk_format="qcow2")["changed"]
    assert (actions, formats) == (["create", "none", "replace", "none"], ["qcow2", "qcow2"])
    assert [(image["disk_format"], image["checksum"]) for image in images(project)] == [("raw", md5("TWO"))]


def test_a_url_that_the_import_converts_settles_until_its_checksum_changes(project):
    disk("ONE")
    with served() as url, converting(project) as (direct, _formats):
        options = {"name": "os", "uri": f"{url}/one.raw"}
        first, second = (direct.ok("image", checksum=md5("one"), **options) for _twice in range(2))
        assert "cannot change checksum" in direct.refused("image", checksum=md5("two"), **options)
    assert ("checksum was not verified" in first["warnings"][0], second["changed"]) == (True, False)
    assert [image["checksum"] for image in images(project)] == [md5("ONE")]


def test_a_qcow2_file_does_not_inherit_the_format_raw(project, direct, tmp_path):
    project.image("os")
    (tmp_path / "disk").write_bytes(b"QFI\xfb".ljust(1024))
    message = direct.refused("image", name="os", filename=str(tmp_path / "disk"), allow_replace=True)
    assert "Set disk_format: qcow2" in message


@pytest.mark.parametrize("in_a_set", [False, True])
def test_an_old_image_that_its_store_keeps_is_hidden(project, in_a_set):
    def run(direct, text):
        entry = {"name": "os", "allow_replace": True, **raw(text)}
        if in_a_set:
            return direct.ok("apply", name="set", prune=True, resources={"image": [entry]})
        return direct.ok("image", **entry)

    has_clones = rules.when(lambda exchange: exchange.method == "DELETE", rules.answer(409))  # as with Ceph
    with Proxy(project.sandbox, has_clones) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        run(direct, "one")
        assert "is now hidden" in run(direct, "two")["warnings"][0]
        assert not run(direct, "two")["changed"]
    assert [(image["name"], image["checksum"]) for image in images(project)] == [("os", md5("two"))]
    assert [image["checksum"] for image in images(project, os_hidden="true")] == [md5("one")]


def test_an_image_that_is_stuck_in_its_import_is_deleted(project):
    def stick(reply):
        for image in reply.get("images", [reply]):
            image["status"] = "importing"

    project.image("os")
    with Proxy(project.sandbox, rules.edit(lambda exchange: "/images" in exchange.path, stick)) as proxy:
        Direct(proxy.cloud(project.cloud), timeout=10).ok("image", name="os", state="absent")
    assert images(project) == []


def test_an_empty_image_that_an_earlier_run_left_never_takes_the_old_ones_place(project, direct):
    """The sandbox's volumes have no data to read, so the new copy fails."""
    old = project.image("os")
    project.api.call("POST", "glance/images", {"name": INTERIM, "disk_format": "qcow2", "container_format": "bare"})
    options = {"name": "os", "volume": project.volume()["id"], "disk_format": "qcow2", "allow_replace": True}
    assert "is untouched" in direct.run(task("image", **options)).get("msg", "")
    assert [image["id"] for image in images(project)] == [old["id"]]


def test_an_admins_image_of_a_volume_is_made_in_the_tasks_project(sandbox, project):
    """Cinder deletes the image again, since the volume has no data, so only Glance's log tells whose it was."""
    admin = Direct(sandbox.admin_cloud)
    options = {"name": "os", "volume": project.volume()["id"], "project": project.name}
    for run in (admin.dry(), admin):
        assert "who has a role in the project" in run.refused("image", **options)
    sandbox.grant(project.id, "admin")
    position = sandbox.log_position()
    assert "Cinder could not copy" in Direct(sandbox.admin_cloud).run(task("image", **options))["msg"]
    made = [one for one in sandbox.requests_since(position) if (one.method, one.path) == ("POST", "/v2/images")]
    assert project.id in [one.project for one in made]
