from support.contract import ByName, Case, Resource, Switch
from support.sandbox import unique
from support.stories import Step, Story

from resources.image import folder
from resources.object import md5
from resources.object_container import made

# Swift's list ends with an empty page, and a container's name is always looked up.
resource = Resource("swift", create="update", delete=None, key=None, info=False, exported=False, extra_requests=(1, 2))


def tree(files, root=None):
    root = root or folder() / unique()
    root.mkdir(exist_ok=True)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return str(root)


def hashes(api, container):
    return {one["name"]: one["hash"] for one in api.list(f"swift/{container}")}


@resource.case
def case(parents):
    name = made(parents.project)
    create, change = {"src": tree({"a": "one", "b/c": "two"})}, {"src": tree({"a": "three", "b/c": "two"})}
    created, changed = ({"all": {"a": md5(text), "b/c": md5(b"two")}} for text in (b"one", b"three"))
    identity, diff = {"container": ByName({"name": name, "id": name})}, {"src": {"a": f"5 bytes, ETag {md5(b'three')}"}}
    return Case(identity, create, change, created, changed, lambda api: [{"all": hashes(api, name)}], {}, diff=diff)


@resource.story
def sync_options(parents):
    name, api = made(parents.project), parents.project.api
    for other in ("site-old/a", "site/notes.log"):
        api.call("PUT", f"swift/{name}/{other}", data=b"")

    def holds(*names):
        return {"names": sorted(["site-old/a", "site/notes.log", *names])}

    first, second = tree({"a": "1", "b/c": "2", ".git/config": "3"}), tree({"a": "4", "d.log": "5"})
    steps = [
        Step({"src": first}, "update", holds("site/a", "site/b/c")),
        Step({"src": "/no/such/folder", "delete": True}, "refused: Cannot read /no/such/folder"),
        Step({"src": tree({}), "delete": True}, "refused: has no files"),
        Step({"src": tree({})}, "none"),
        Step({"src": first, "prefix": "", "delete": True}, "refused: prefix is empty"),
        Step({"src": tree({"a": "1"}), "delete": True, "exclude": ["*.log"]}, "update", holds("site/a")),
        Step({"src": second, "exclude": ["*.log"]}, "update", holds("site/a")),
    ]
    return Story(lambda api: {"names": sorted(hashes(api, name))}, {"container": name, "prefix": "site"}, steps)


@resource.switch
def delete(parents):
    name = made(parents.project)
    for key in "ab":
        parents.project.api.call("PUT", f"swift/{name}/{key}", data=b"1")
    return Switch({"container": name, "src": tree({"a": "1"}), "delete": True})


@resource.switch
def segment_size(parents):
    return Switch({"container": made(parents.project), "src": tree({"a": "12"}), "segment_size": 1})
