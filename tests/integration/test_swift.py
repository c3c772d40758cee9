"""Swift: names, large objects, folders and downloads, alone and in sets."""

import contextlib
import gzip
import http.client
import json
import random
import socket
from pathlib import Path
from urllib.parse import quote

import openstack
import pytest
import yaml
from resources.object import file_with, md5
from resources.object_container import made
from resources.object_sync import hashes, tree
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sets import Set

NAMES = [
    "a/b",
    "a//b",
    "/lead",
    "trail/",
    "a/../x",
    "..",
    " sp ace?#%+ ",
    "%41",
    "é漢.json",
    "e\u0301",
    "a:b",
    "line\nbreak",
]
PAGE = b"<html><body>Not Found</body></html>"
DATA = random.Random(0).randbytes(4000)


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


@pytest.fixture
def box(project):
    return made(project, "box")


def stored(api, name, container="box"):
    """With a client that leaves dots in a path alone."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", api.base_port + 10)) as connection:
        connection.request(
            "GET", quote(f"/v1/AUTH_{api.project_id}/{container}/{name}"), headers={"X-Auth-Token": api.token}
        )
        reply = connection.getresponse()
        assert reply.status == 200
        return reply.read()


def segments(api):
    return [name for name in hashes(api, "box") if name.startswith(".converge.openstack/")]


def writes_of(project, run):
    position = project.sandbox.log_position()
    run()
    return [one for one in project.sandbox.requests_since(position) if one.project == project.id and one.is_write]


def large(data, **more):
    return {"container": "box", "name": "large", "filename": file_with(data), "segment_size": 1000, **more}


@pytest.mark.parametrize("container", ["box", "..", " é漢 ?#%+.json", "a:b"])
def test_names_stay_what_they_are(project, api, shop, container):
    entries = [{"container": container, "name": name, "data": name, "metadata": {"Name": repr(name)}} for name in NAMES]
    holder = {"object_container": [{"name": container}]}
    shop.as_planned({**holder, "object": entries})
    assert [one["name"] for one in api.list("swift/")] == [container]
    listed = shop.direct.ok("object_info", container=container)["objects"]
    assert {one["name"]: one["etag"] for one in listed} == {name: md5(name.encode()) for name in NAMES}
    for name in NAMES:
        assert stored(api, name, container) == name.encode()
        (found,) = shop.direct.ok("object_info", container=container, name=name)["objects"]
        assert found["metadata"] == {"name": repr(name)}
    shop.as_planned({**holder, "object": entries[:1]}, prune=True, allow_data_loss=["object"])
    assert [one["name"] for one in shop.direct.ok("object_info", container=container)["objects"]] == NAMES[:1]
    shop.direct.ok("object_sync", container=container, src=tree({" é ?#%+/a b.txt": "1"}))
    shop.tear_down(allow_data_loss=["object_container"])
    assert api.list("swift/") == []


def test_emptying_is_done_in_bulk_and_takes_odd_names_and_old_versions(project, api, direct, box):
    direct.ok("object_sync", container="box", src=tree({str(number): "x" for number in range(120)}))
    for name in NAMES:
        direct.ok("object", container="box", name=name, data="x")
    assert len(direct.ok("object_info", container="box")["objects"]) == 120 + len(NAMES)
    gone = {"state": "absent", "delete_with_all_objects": True}
    assert len(writes_of(project, lambda: direct.ok("object_container", name="box", **gone))) == 3
    direct.ok("object_container", name="box", is_versioned=True)
    for options in (large(DATA), large(DATA[::-1]), {"container": "box", "name": "large", "state": "absent"}):
        direct.ok("object", **options)
    assert "it holds old versions" in direct.refused("object_container", name="box", state="absent")
    versions = api.list("swift/box", versions="true", prefix="large")
    assert api.send("GET", "swift/box/large", params={"version-id": versions[-1]["version_id"]}).content == DATA
    direct.ok("object_container", name="box", **gone)
    assert api.list("swift/") == []


@pytest.mark.parametrize(
    ("module", "options", "words"),
    [
        ("object_container", {"name": "a/b"}, "without a slash"),
        ("object_container", {"name": "é" * 129}, "has 258 bytes, and Swift takes 256"),
        ("object_container", {"name": "new", "metadata": {"a_b": 1}}, 'would drop the key "a_b"'),
        ("object_container", {"name": "new", "metadata": {"é": 1}}, "would drop the key"),
        ("object_container", {"name": "new", "metadata": {"a": "1\nX-Container-Read: .r:*"}}, "line break"),
        ("object_container", {"name": "new", "metadata": {"a": " "}}, "is empty"),
        ("object_container", {"name": "new", "metadata": {"a": 1, "A": 2}}, "two spellings"),
        ("object_container", {"name": "box", "metadata": {"a": "é" * 129}}, "has 258 bytes, and Swift takes 256"),
        ("object_container", {"name": "box", "metadata": dict.fromkeys(map(str, range(91)), 1)}, "91 keys"),
        ("object_container", {"name": "box", "metadata": dict.fromkeys(map(str, range(20)), "x" * 250)}, "takes 4096"),
        ("object", {"container": "box", "name": "x" * 1025, "data": "x"}, "Swift takes 1024"),
        ("object", {"container": "box", "name": "a", "data": "x", "metadata": {"a_b": 1}}, "would drop"),
        ("object", {"container": "box", "name": "a", "filename": "/"}, "it is not a file"),
        ("object", {"container": "typo", "name": "a", "data": "x"}, 'No container "typo"'),
        ("object", {"container": "box", "name": "a", "data": "x" * 1001, "segment_size": 1}, "must be from 2 to"),
        ("object", {"container": "box", "name": "a", "data": "x", "delete_at": "1900000000000"}, "milliseconds"),
        ("object_container", {"name": "box", "temp_url_key": "********"}, "the stars"),
        ("object_container", {"name": "box", "read_ACL": ","}, "grants nothing"),
        ("object_container", {"name": "box", "metadata": {"converge-openstack": "x"}}, "converge"),
        ("object_sync", {"container": "box", "src": ".", "exclude": ["a", ""]}, "empty"),
        ("object_sync", {"container": "box", "src": ".", "prefix": ""}, "omit it"),
        ("object_sync", {"container": "box", "src": "/"}, "whole file system"),
        ("object_sync", {"container": "box", "src": __file__}, "Not a directory"),
        ("object_info", {"container": "box", "name": "a", "dest": "a"}, 'no object "a"'),
    ],
)
def test_bad_input_gets_one_sentence_and_no_write(project, direct, box, module, options, words):
    messages = []
    assert (
        writes_of(project, lambda: messages.extend(run.refused(module, **options) for run in (direct, direct.dry())))
        == []
    )
    assert all(words in message for message in messages), messages


def test_a_temporary_url_key_appears_nowhere(project, api, ansible):
    key, log = "the key of the temporary URLs", {"sdk_log_path": "log", "sdk_log_level": "DEBUG"}
    stated = {"name": "box", "metadata": {"Temp-URL-Key": "{{ key }}"}, "temp_url_key_2": "{{ key }} 2"}
    tasks = [
        task("object_container", **stated, **log),
        task(
            "apply",
            name="s",
            resources={
                "object_container": [stated | {"register": "box"}],
                "object": [{"container": "box", "name": "a", "data": "x"}],
            },
        ),
        task("object_container", {"ignore_errors": True}, name="box", metadata={"Temp-URL-Key": "{{ key * 20 }}"}),
        task("object_container_info", **log),
        task("export", dest="site.yml"),
    ]
    env = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
    variables = ["-vvv", "-e", f"@{ansible.write('key.yml', {'key': key})}"]
    for check, in_process in ((True, True), (False, False)):
        run = ansible.play(*tasks, check=check, in_process=in_process, env=env, args=variables)
        files = [
            path.read_text() for name in ("log", "plan.json", "site.yml") if (path := ansible.folder / name).exists()
        ]
        assert key not in "".join([run.output, json.dumps(run.results), *files])
    assert len(files) == 3
    assert api.get("swift/box")["x-container-meta-temp-url-key"] == key


def test_a_large_object_sends_only_new_segments_and_leaves_none(project, api, direct, box):
    direct.ok("object", **large(DATA))
    assert (stored(api, "large"), len(segments(api))) == (DATA, 4)
    for same in (large(DATA), large(DATA, segment_size=3000), large(DATA, segment_size=None)):
        assert writes_of(project, lambda same=same: direct.ok("object", **same)) == []
    edited = DATA[:-1] + b"!"
    puts = [one for one in writes_of(project, lambda: direct.ok("object", **large(edited))) if one.method == "PUT"]
    assert (stored(api, "large"), len(segments(api)), len(puts)) == (edited, 4, 2)
    api.call("DELETE", f"swift/box/{segments(api)[0]}")
    assert "segment missing" in direct.ok("object", **large(edited))["diff"]["before"]["filename"]
    assert stored(api, "large") == edited
    direct.ok("object", **large(b"small"))
    assert list(hashes(api, "box")) == ["large"]
    direct.ok("object", **large(DATA))
    direct.ok("object", container="box", name="large", state="absent")
    assert hashes(api, "box") == {}


def test_an_upload_that_is_cut_off_resumes_and_never_harms_the_old_content(project, api, box, proxy):
    direct, new = Direct(proxy.cloud(project.cloud)), DATA[::-1]
    direct.ok("object", **large(DATA))
    proxy.rules = [rules.when(lambda e: "multipart-manifest=put" in e.path, rules.answer(403))]
    assert direct.run(task("object", **large(new)))["failed"]
    assert stored(api, "large") == DATA
    proxy.rules, proxy.exchanges = [rules.when(lambda e: "bulk-delete" in e.path, rules.answer(403))], []
    assert direct.run(task("object", **large(new)))["failed"]
    assert [e.path.partition("?")[2] for e in proxy.exchanges if e.method == "PUT"] == ["multipart-manifest=put"]
    proxy.rules = []
    assert direct.ok("object", **large(new))["changed_options"] == ["unused_segments"]
    assert (stored(api, "large"), len(segments(api))) == (new, 4)


def test_segments_expire_with_their_object_and_no_sooner(api, direct, box):
    def expiries():
        return {api.get(f"swift/box/{name}").get("x-delete-at") for name in ("large", *segments(api))}

    direct.ok("object", **large(DATA, delete_at="4102444800"))
    assert expiries() == {"4102444800"}
    direct.ok("object", **large(DATA[:-1], delete_at="4102444801"))
    assert expiries() == {"4102444801"}
    direct.ok("object", container="box", name="large", delete_at="none")
    assert expiries() == {None}


def test_of_other_clients_large_objects_only_their_own_segments_go(project, api, direct, box):
    made(project, "box_segments")
    parts = {"box_segments/theirs/slo/1": b"ab", "box/theirs/000001": b"cd", "box/theirs/report": b"ef"}
    for path, data in parts.items():
        api.call("PUT", f"swift/{path}", data=data)
    api.call("PUT", "swift/box/theirs?multipart-manifest=put", [{"path": path} for path in parts])
    api.call("PUT", "swift/box/joined", headers={"X-Object-Manifest": "box/theirs/"})
    api.call("PUT", "swift/box/link", headers={"X-Symlink-Target": "box/theirs"})
    for name, data in (("theirs", "abcdef"), ("joined", "cdef"), ("link", "abcdef")):
        assert not direct.ok("object", container="box", name=name, data=data)["changed"]
    assert not direct.ok("object_sync", container="box", src=tree({"theirs": "abcdef", "joined": "cdef"}))["changed"]
    direct.ok("object", container="box", name="joined", metadata={"a": 1})
    assert stored(api, "joined") == b"cdef"
    assert "is a symlink" in direct.refused("object", container="box", name="link", metadata={"a": 1})
    for name in ("link", "joined"):
        direct.ok("object", container="box", name=name, state="absent")
        assert stored(api, "theirs") == b"abcdef"
    direct.ok("object", container="box", name="theirs", data="other")
    assert (sorted(hashes(api, "box")), hashes(api, "box_segments")) == (["theirs", "theirs/report"], {})


def test_a_header_whose_name_is_not_ascii_hides_no_other_and_is_not_dropped(project, api, direct, box):
    request = f"PUT /v1/AUTH_{project.id}/box/a HTTP/1.1\r\nHost: x\r\nX-Auth-Token: {api.token}\r\n"
    with socket.create_connection(("127.0.0.1", api.base_port + 10)) as connection:
        connection.sendall(f"{request}X-Object-Meta-é: 1\r\nX-Object-Meta-z: 2\r\nContent-Length: 0\r\n\r\n".encode())
        assert b" 201 " in connection.recv(20)
    assert direct.ok("object", container="box", name="a", data="")["object"]["metadata"] == {"é": "1", "z": "2"}
    assert "not ASCII" in direct.refused("object", container="box", name="a", metadata={"z": 3})


@pytest.mark.parametrize(
    ("data", "headers"),
    [
        (PAGE, {"Content-Type": "text/html"}),
        (gzip.compress(b"packed", mtime=0), {"Content-Encoding": "gzip"}),
        (DATA, None),
    ],
    ids=["html", "gzip", "large"],
)
def test_a_download_is_byte_for_byte_and_done_once(api, direct, box, tmp_path, data, headers):
    if headers:
        api.call("PUT", "swift/box/large", data=data, headers=headers)
    else:
        direct.ok("object", **large(data))
    dest, options = tmp_path / "copy", {"container": "box", "name": "large", "dest": str(tmp_path / "copy")}
    dest.write_text("old")
    dest.chmod(0o600)
    assert (direct.dry().ok("object_info", **options)["changed"], dest.read_text()) == (True, "old")
    assert [direct.ok("object_info", **options)["changed"] for _twice in range(2)] == [True, False]
    assert (dest.read_bytes(), dest.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (data, 0o600, [dest])


def spoil(exchange, forward):
    forward()
    exchange.reply = exchange.reply.swapcase()


@pytest.mark.parametrize(
    ("rule", "times", "words"),
    [
        (rules.answer(200, {"Content-Type": "text/html"}, PAGE), 1, None),
        (rules.answer(404, {"Content-Type": "text/html"}, PAGE), 1, None),
        (rules.cut_short, 1, None),
        (rules.cut_short, None, "the download broke off"),
        (spoil, None, "does not have the object's hash"),
    ],
)
def test_a_faulty_download_is_repeated_or_leaves_the_file_alone(project, api, box, tmp_path, rule, times, words):
    api.call("PUT", "swift/box/a", data=b"mine")
    (dest := tmp_path / "copy").write_text("old")
    fault = rules.when(lambda exchange: exchange.method == "GET" and exchange.path.endswith("/a"), rule, times)
    with Proxy(project.sandbox, fault) as proxy:
        result = Direct(proxy.cloud(project.cloud)).run(task("object_info", container="box", name="a", dest=str(dest)))
    assert fault.hits
    assert words in result["msg"] if words else not result["failed"]
    assert (dest.read_text(), list(tmp_path.iterdir())) == ("old" if words else "mine", [dest])


def test_a_sync_sends_only_the_differences_and_keeps_headers(project, api, direct, box):
    src = tree({"same": "1", "edited": "2", "gone": "3", "big": "x" * 30, "lost/big": "y" * 30})
    options = {"container": "box", "src": src, "delete": True, "segment_size": 20}
    direct.ok("object_sync", **options)
    api.call("POST", "swift/box/edited", headers={"Cache-Control": "no-cache"})
    assert writes_of(project, lambda: direct.ok("object_sync", **options)) == []
    for name in ("gone", "lost/big"):
        Path(src, name).unlink()
    tree({"edited": "4", "new": ""}, Path(src))
    for run in (direct.dry(), direct):
        result = run.ok("object_sync", **options)
        assert (result["uploaded"], result["deleted"]) == (["edited", "new"], ["gone", "lost/big"])
        assert [
            one["name"]
            for one in sorted(run.ok("object_info", container="box")["objects"], key=lambda one: one["name"])
        ] == ["big", "edited", "new", "same"]
        assert not run.ok("object_sync", **options)["changed"]
    assert (stored(api, "edited"), api.get("swift/box/edited")["cache-control"]) == (b"4", "no-cache")
    assert (stored(api, "big"), len(segments(api))) == (b"x" * 30, 2)


def test_a_sync_follows_only_links_that_stay_in_the_folder(api, direct, box, tmp_path):
    src = Path(tree({"v1/page": "1", ".git/config": "token"}, tmp_path / "src"))
    (tmp_path / "private").write_text("private")
    for target, words in (
        ("../private", "no part of src"),
        (".git", "no part of src"),
        (".", "holds it"),
        ("typo", "No such file"),
    ):
        (src / "link").symlink_to(target)
        assert words in direct.refused("object_sync", container="box", src=str(src))
        (src / "link").unlink()
    (src / "latest").symlink_to("v1")
    assert direct.ok("object_sync", container="box", src=str(src))["uploaded"] == ["latest/page", "v1/page"]


def test_a_sets_sync_deletes_nothing_that_its_plan_has_not_seen(project, api, box, proxy):
    api.call("PUT", "swift/box/old", data=b"x")
    listings = []

    def upload_after_the_plan(exchange, forward):
        listings.append(exchange)
        if len(listings) == 2:
            api.call("PUT", "swift/box/theirs", data=b"x")
        forward()

    proxy.rules = [
        rules.when(lambda e: e.method == "GET" and "/box?" in e.path and "marker" not in e.path, upload_after_the_plan)
    ]
    resources = {"object_sync": [{"container": "box", "src": tree({"a": "1"}), "delete": True}]}
    message = Set(project, cloud=proxy.cloud(project.cloud)).direct.refused("apply", name="s", resources=resources)
    assert 'The cloud has changed since the plan, which does not change the surplus "theirs"' in message
    assert sorted(hashes(api, "box")) == ["old", "theirs"]


def test_a_sync_and_the_entries_beside_it_do_not_undo_each_other(api, direct, shop):
    holder, sync = (
        {"object_container": [{"name": "box"}]},
        {"container": "box", "src": tree({"a": "1"}), "delete": True},
    )
    both = {**holder, "object_sync": [sync], "object": [{"container": "box", "name": "b", "data": "2"}]}
    shop.as_planned(both)
    assert not direct.ok("object_sync", **sync)["changed"]
    assert "lists by itself" in shop.refused({**both, "object_sync": [sync | {"src": tree({"b": "3"})}]})
    inner = sync | {"prefix": "docs"}
    assert "would undo" in shop.refused({**both, "object_sync": [sync, inner]})
    shop.as_planned({**both, "object_sync": [sync | {"exclude": ["docs"]}, inner]})
    assert sorted(hashes(api, "box")) == ["a", "b", "docs/a"]


def test_a_container_is_pruned_only_with_consent_and_never_with_anothers_object(project, api, shop):
    holder, other = {"object_container": [{"name": "box", "temp_url_key": "key"}]}, Set(project, "other")
    entry = {"container": "box", "name": "a", "data": "1"}
    shop.as_planned({**holder, "object": [entry | {"keep": True}]})
    assert "add object_container/box to allow_data_loss" in shop.refused(state="absent")
    assert "was kept" in shop.refused(state="absent", allow_data_loss=["object_container"])
    other.as_planned({"object": [entry]})
    assert 'belongs to set "other"' in shop.refused(state="absent", allow_data_loss=["object_container", "object"])
    assert "add object/a to allow_data_loss" in other.refused(state="absent")
    other.tear_down(allow_data_loss=["object/a"])
    api.call("PUT", "swift/box/upload", data=b"x")
    assert "delete_with_all_objects" in shop.refused({"object_container": [{"name": "box", "state": "absent"}]})
    assert (
        shop.plan(state="absent", allow_data_loss=["object_container/box"])["changes"][0]["removes"][0]["name"]
        == 'the object "upload"'
    )
    shop.tear_down(allow_data_loss=["object_container/box"])
    assert api.list("swift/") == []


def test_objects_beyond_the_room_for_marks_are_named_as_unprunable(api, shop):
    resources = {
        "object_container": [{"name": "box"}],
        "object": [{"container": "box", "name": str(n), "data": "x"} for n in range(30)],
    }
    shop.as_planned(resources)
    unprunable = {one["name"] for one in shop.apply(resources)["unprunable"]}
    assert 0 < len(unprunable) < 15
    shop.as_planned({**resources, "object": []}, prune=True, allow_data_loss=["object"])
    assert hashes(api, "box").keys() == unprunable


def test_a_dry_run_keeps_projects_and_incarnations_of_a_container_apart(sandbox, project, api, box):
    api.call("PUT", "swift/box/a", data=b"1")
    dry, other = Direct(project.cloud, check=True), sandbox.new_project()
    dry.ok("object_container", name="box", state="absent", delete_with_all_objects=True)
    assert dry.ok("object_container", name="box")["action"] == "create"
    assert dry.ok("object_sync", container="box", src=tree({"a": "1"}))["uploaded"] == ["a"]
    assert dry.ok("object_container", name="box", cloud=other.cloud)["action"] == "create"


def test_an_admin_without_a_role_never_acts_on_the_own_account_instead(sandbox, project, box):
    admin = Direct(sandbox.admin_cloud)
    for module, options in (("object_container", {}), ("secret", {"payload": "x"}), ("secret_container", {})):
        assert "who has a role in the project" in admin.refused(module, name="box", project=project.id, **options)
    gaps = admin.ok("apply", name="s", state="absent", project=project.id)["incomplete_because"]
    assert sorted(gap.split()[0] for gap in gaps) == ["Barbican", "Swift"]
    sandbox.grant(project.id, "admin")
    assert "1 container (box)" in Direct(sandbox.admin_cloud).refused("project", name=project.name, state="absent")


def test_an_objects_mark_moves_with_its_container_and_goes_with_the_object(project, api, direct, shop):
    holder = {"object_container": [{"name": "box"}]}
    shop.apply({**holder, "object": [{"container": "box", "name": name, "data": "x"} for name in "ab"]})
    heir = Set(project, "heir")
    heir.as_planned(holder, take_from=["shop"])
    assert sorted(hashes(api, "box")) == ["a", "b"]
    direct.ok("object", container="box", name="a", state="absent")
    api.call("PUT", "swift/box/a", data=b"a stranger's")
    heir.as_planned(holder, prune=True, allow_data_loss=["object"])
    assert list(hashes(api, "box")) == ["a"]


def test_a_teardown_spares_a_kept_sync_and_what_its_approval_has_not_seen(api, shop):
    sync = {"object_sync": [{"container": "box", "src": tree(dict.fromkeys("abcdefghij", "x")), "keep": True}]}
    shop.apply({"object_container": [{"name": "box"}], **sync})
    teardown = {"state": "absent", "allow_data_loss": ["object_container"]}
    assert "box" in shop.refused(sync, **teardown)
    approval = shop.plan(**teardown)["plan_id"]
    api.call("DELETE", "swift/box/j")
    api.call("PUT", "swift/box/precious", data=b"x")
    assert "approved" in shop.direct.refused("apply", name="shop", approved=approval, **teardown)
    assert len(hashes(api, "box")) == 10


@pytest.mark.parametrize("in_the_folder", [True, False])
def test_a_sync_spares_the_segments_of_what_stays(project, api, direct, box, in_the_folder):
    connection = openstack.connect(**project.cloud, load_yaml_config=False, load_envvars=False)
    src = tree({"index": "1", "large": "x" * 30})
    connection.object_store.create_object("box", "large", filename=f"{src}/large", segment_size=20)
    if not in_the_folder:
        Set(project).apply({"object": [{"container": "box", "name": "large"}]})
        Path(src, "large").unlink()
    result = direct.ok("object_sync", container="box", src=src, delete=True)
    assert (result["uploaded"], result["deleted"], stored(api, "large")) == (["index"], [], b"x" * 30)


def test_a_sync_takes_patterns_as_people_type_them(api, direct, box):
    src = tree(dict.fromkeys(["a", ".git/config", "private/key", "deep/private/page", ".env", "deep/.env"], "x"))
    api.call("PUT", "swift/box/uploads/theirs", data=b"x")
    for private in ("./private", "/private/", f"{src}/private"):
        options = {"container": "box", "src": src, "delete": True, "exclude": [private, "**/.env", "./uploads"]}
        result = direct.dry().ok("object_sync", **options)
        assert (result["uploaded"], result["deleted"]) == (["a", "deep/private/page"], [])
    direct.ok("object_container", name="box", quota_count=1)
    assert "needs quota_count 2" in direct.refused("object_sync", **options)


def test_segments_never_expire_under_a_living_object(api, direct, box):
    def expiries():
        return {api.get(f"swift/box/{name}").get("x-delete-at") for name in segments(api)}

    direct.ok("object", **large(DATA))
    direct.ok("object_container", name="box", quota_bytes=5200)
    assert direct.run(task("object", **large(DATA + DATA[::-1], delete_at="4102444800")))["failed"]
    assert expiries() == {None}
    direct.ok("object_container", name="box", quota_bytes=-1)
    direct.ok("object", **large(DATA, delete_at="4102444800"))
    direct.ok("object_container", name="box", is_versioned=True)
    direct.ok("object", container="box", name="large", delete_at="none")
    assert expiries() == {None}


def test_a_deletion_that_would_bring_back_an_old_version_is_refused(project, api, direct):
    made(project, "archive")
    api.call("PUT", "swift/box", headers={"X-Versions-Location": "archive"})
    for data in (b"old", b"new"):
        api.call("PUT", "swift/box/a", data=data)
    assert "previous version" in direct.refused("object", container="box", name="a", state="absent")
    assert "previous version" in direct.refused("object_sync", container="box", src=tree({"b": "1"}), delete=True)
    assert stored(api, "a") == b"new"


def test_new_data_drops_what_other_clients_have_noted_of_the_old(api, direct, box):
    api.call("PUT", "swift/box/a", data=b"1", headers={"X-Object-Meta-Mtime": "5", "X-Object-Meta-Owner": "me"})
    assert direct.ok("object", container="box", name="a", data="2")["object"]["metadata"] == {"owner": "me"}
    options = {"container": "box", "name": "a", "data": "3", "metadata": {"mtime": "6"}}
    assert [direct.ok("object", **options)["changed"] for _twice in range(2)] == [True, False]


def test_an_export_keeps_odd_names_as_text(project, api, ansible):
    names = ["{{ x }} ", "trailing "]
    for name in names:
        api.call("PUT", f"swift/{quote(name)}")
    ansible.play(task("export", dest="site.yml", kinds=["object_container"]))
    text = (ansible.folder / "site.yml").read_text().replace("!unsafe ", "")
    assert sorted(
        one["converge.openstack.object_container"]["name"] for one in yaml.safe_load(text)[0]["tasks"]
    ) == sorted(names)


def test_an_excluded_file_stays_out_by_whichever_path(direct, box, tmp_path):
    real = tree(dict.fromkeys(["v2/index", "v2/config", "conf/a.key", "conf/x/b.key", ".env"], "x"), tmp_path / "real")
    Path(real, "latest").symlink_to("v2")
    (src := tmp_path / "current").symlink_to(real)
    result = direct.ok(
        "object_sync", container="box", src=str(src), exclude=["v2/config", "conf/**/*.key", f"{real}/.env"]
    )
    assert result["uploaded"] == ["latest/index", "v2/index"]


def test_a_proxys_404_to_a_head_request_is_not_taken_for_gone(project, api, box, proxy):
    proxy.rules = [rules.when(lambda e: e.method == "HEAD", rules.answer(404, {"Content-Type": "text/html"}, PAGE), 1)]
    assert Direct(proxy.cloud(project.cloud)).ok("object_container", name="box", state="absent")["changed"]
    assert api.list("swift/") == []
