import hashlib

from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

from resources.image import folder
from resources.object_container import containers, made

resource = Resource("swift", key="name", exported=False, holds_data=True, extra_requests=(0, 1))


def md5(data):
    return hashlib.md5(data).hexdigest()


def file_with(data):
    path = folder() / md5(data)
    path.write_bytes(data)
    return str(path)


def objects(container, name):
    return lambda api: [{**one, "name": name} for one in containers(f"{container['name']}/{name}")(api)]


@resource.case
def case(parents):
    name = f"{unique('case')}/file.txt"
    identity, create = {"name": name, "container": ByName(parents.container)}, {"data": "one", "metadata": {"a": "1"}}
    created, changed = (
        {"etag": md5(b"one"), "content-type": "text/plain"},
        {"etag": md5(b"two"), "x-object-meta-a": "1"},
    )
    path, diff = objects(parents.container, name), {"data": f"3 bytes, ETag {md5(b'two')}"}
    return Case(identity, create, {"data": "two"}, created, changed, path, {}, diff=diff)


@resource.sample
def sample(parents):
    name, other = unique(), unique()
    parents.project.api.call("PUT", f"swift/{parents.container['name']}/{other}", data=b"x")
    return Sample(
        objects(parents.container, name),
        {"name": name, "container": ByName(parents.container)},
        {"data": "one", "content_type": "text/css", "metadata": {"a": "1"}, "delete_at": "4102444800"},
        {"name": other, "container": made(parents.project)},
        spellings={"delete_at": ["2100-01-01T01:00:00+01:00"]},
        result_keys={"data": None, "metadata": None, "delete_at": None},  # a list has none of these
    )


@resource.story
def object_options(parents):
    def cached(path):
        parents.project.api.call("POST", path, headers={"Cache-Control": "max-age=5", "X-Object-Meta-Theirs": "1"})

    first = {"filename": file_with(b"0123456789"), "segment_size": 4, "metadata": {"Colour": "grün"}}
    kept = {"cache-control": "max-age=5", "x-object-meta-theirs": "1"}
    steps = [
        Step({}, "refused: give data or filename"),
        Step({"filename": "/no/such/file"}, "refused: Cannot read /no/such/file: No such file"),
        Step(
            first,
            "create",
            {"x-static-large-object": "True", "content-type": "text/html", "x-object-meta-colour": "grün"},
        ),
        Step({"data": "0123456789"}, "none"),
        Step(
            {"content_type": "text/css", "delete_at": "2100-01-01"},
            "update",
            kept | {"x-delete-at": "4102444800"},
            before=cached,
        ),
        Step(
            {"data": " two\n"},
            "update",
            kept | {"etag": md5(b" two\n"), "content-type": "text/css", "x-delete-at": "4102444800"},
        ),
        Step({"data": ""}, "refused: data is empty.*would lose"),
        Step({"delete_at": "2001-01-01"}, "refused: has passed"),
        Step(
            {"delete_at": "none", "metadata": {"b": 2}, "purge_metadata": True},
            "update",
            None,
            {"delete_at": None, "metadata": {"b": "2"}},
        ),
        Step({"filename": file_with(b"")}, "update", {"etag": md5(b"")}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story("swift", {"name": "a/page.html", "container": parents.container["name"]}, steps)


@resource.switch
def purge_metadata(parents):
    name = made(parents.project)
    parents.project.api.call("PUT", f"swift/{name}/file", data=b"x", headers={"X-Object-Meta-A": "1"})
    return Switch({"container": name, "name": "file", "metadata": {}, "purge_metadata": True})
