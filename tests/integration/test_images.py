"""Uploads and imports that go wrong, and replacements that are interrupted."""

import os
import uuid

import pytest
from resources.image import disk, md5, raw, served
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy

from plugins.module_utils._cloud.errors import Failure
from plugins.module_utils._resources.glance import image_file


def images(project):
    found = project.api.list("glance/images", owner=project.id)
    return sorted((image["name"], image["status"], image["checksum"]) for image in found)


def is_upload(exchange):
    return exchange.path.endswith("/file")


def through(project, *proxy_rules, **options):
    with Proxy(project.sandbox, *proxy_rules) as proxy:
        return Direct(proxy.cloud(project.cloud)).run(task("image", name="os", **options))


@pytest.mark.parametrize("fault", [rules.lose_reply, rules.reset, rules.answer(502, after_forwarding=True)])
def test_an_upload_with_no_clear_answer_ends_in_one_whole_image(project, fault):
    result = through(project, rules.when(is_upload, fault, times=1), **raw("one"))
    assert (result.get("msg"), images(project)) == (None, [("os", "active", md5("one"))])


def test_data_that_arrives_damaged_fails_the_task(project):
    def damage(exchange, forward):
        exchange.body = exchange.body.upper()
        forward()

    result = through(project, rules.when(is_upload, damage), **raw("one"))
    assert (result["failed"], result["changed"], "holds other data than" in result["msg"]) == (True, True, True)
    assert "cannot change filename" in Direct(project.cloud).refused("image", name="os", **raw("one"))


def test_a_cloud_that_reports_no_hash_causes_no_failure(project):
    def drop_hashes(reply):
        for image in reply.get("images", [reply]):
            image.update(checksum=None, os_hash_algo=None, os_hash_value=None)

    rule = rules.edit(lambda exchange: "/images" in exchange.path, drop_hashes)
    assert [through(project, rule, **raw("one")).get("action") for _twice in range(2)] == ["create", "none"]


def test_an_image_whose_data_glance_stored_and_then_refused_takes_a_replacement(project):
    assert "Glance answered 415" in through(project, filename=disk("one"))["msg"]
    assert 'from "data of a refused upload"' in through(project, **raw("one"))["msg"]
    assert through(project, allow_replace=True, **raw("one"))["action"] == "replace"
    assert images(project) == [("os", "active", md5("one"))]


@pytest.mark.parametrize("writes", range(4))
def test_a_replacement_that_stops_after_any_write_keeps_a_whole_image_and_is_resumed(project, writes):
    direct = Direct(project.cloud)
    direct.ok("image", name="os", **raw("one"))
    allowed = iter(range(writes))
    stop = rules.when(lambda exchange: exchange.is_write and next(allowed, None) is None, rules.answer(403))
    assert through(project, stop, allow_replace=True, **raw("two"))["failed"]
    assert (("os", "active", md5("one")) in images(project)) == (writes < 3)
    assert (md5("two") in [checksum for _name, _status, checksum in images(project)]) == (writes > 1)
    direct.ok("image", name="os", allow_replace=True, **raw("two"))
    assert images(project) == [("os", "active", md5("two"))]


def test_a_half_done_replacement_from_another_file_is_not_used(project):
    direct = Direct(project.cloud)
    direct.ok("image", name="os", **raw("one"))
    keep_the_old = rules.when(lambda exchange: exchange.method == "DELETE", rules.answer(403))
    assert through(project, keep_the_old, allow_replace=True, **raw("two"))["failed"]
    direct.ok("image", name="os", allow_replace=True, **raw("three"))
    assert images(project) == [("os", "active", md5("three"))]


def test_glance_fetches_a_url_and_a_failed_import_can_be_repeated(project):
    name, direct = os.path.basename(disk("one")), Direct(project.cloud)
    with served() as url:
        options = {"name": "os", "disk_format": "raw"}
        failed = direct.run(task("image", uri=f"{url}/missing", **options))
        results = [direct.ok("image", uri=f"{url}/{name}?signature=secret", **options) for _twice in range(2)]
    assert 'the import into store "files" failed' in failed["msg"]
    assert [result["action"] for result in results] == ["update", "none"]
    assert results[0]["diff"]["after"] == {"uri": f"{url}/{name}"}
    assert images(project) == [("os", "active", md5("one"))]


def test_a_new_image_takes_the_given_id_and_owner(sandbox, project):
    admin, chosen = Direct(sandbox.admin_cloud), str(uuid.uuid4())
    owner = {"owner": project.name, "owner_domain": "Default"}
    assert "No image has the id" in admin.refused("image", id=chosen, name="os", **owner)
    admin.ok("image", id=chosen, name="os", **owner, **raw("one"))
    assert project.api.get(f"glance/images/{chosen}")["owner"] == project.id


def test_a_volume_that_cinder_cannot_copy_fails_the_task(project):
    """The sandbox's volumes have no data to read."""
    project.volume("disk")
    assert "Cinder could not copy volume" in through(project, volume="disk", disk_format="raw")["msg"]
    assert images(project) == []


def test_an_upload_that_is_cut_off_is_finished_by_the_next_run(project, monkeypatch):
    def break_off(upload):
        yield bytes(100)
        raise Failure("The disk has gone.")

    with monkeypatch.context() as patch:
        patch.setattr(image_file.Upload, "__iter__", break_off)
        assert Direct(project.cloud).run(task("image", name="os", **raw("one")))["failed"]
    assert Direct(project.cloud).ok("image", name="os", **raw("one"))["action"] == "update"
    assert images(project) == [("os", "active", md5("one"))]


@pytest.mark.parametrize(
    ("status", "message"),
    [(409, b"Image status transition from saving to saving is not allowed"), (410, b"could not be found after upload")],
)
def test_an_upload_that_meets_another_which_breaks_off_is_sent_again(project, status, message):
    """A rerun can reach Glance before the upload of the run that was cut off has ended there."""
    refusal = rules.answer(status, body=b'{"message": "%s"}' % message)
    once = rules.when(lambda exchange: exchange.path.endswith("/file"), refusal, times=1)
    with rules.Proxy(project.sandbox, once) as proxy:
        assert Direct(proxy.cloud(project.cloud)).ok("image", name="os", **raw("one"))["action"] == "create"
    assert (len(once.hits), images(project)) == (1, [("os", "active", md5("one"))])


def test_an_image_without_data_is_no_source(project):
    direct = Direct(project.cloud)
    direct.ok("image", name="empty")
    assert "is in state queued" in direct.refused("volume", name="v", size=1, image="empty")
