from support.contract import Case, Replacement, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("swift", key="name", listed_at="swift/", holds_data=True)


def containers(name):
    return lambda api: [{"name": name, **headers} for headers in [api.get(f"swift/{name}")] if headers]


def made(project, name=None, **headers):
    name = name or unique("box")
    project.api.call("PUT", f"swift/{name}", headers={key.replace("_", "-"): text for key, text in headers.items()})
    return name


@resource.parent
def container(parents):
    return {"name": (name := made(parents.project)), "id": name}


@resource.case
def case(parents):
    name = unique("case")
    create, change = {"read_ACL": ".r:*", "metadata": {"a": "1"}}, {"write_ACL": "p:u", "quota_count": 5}
    created = {"x-container-read": ".r:*", "x-container-meta-a": "1"}
    changed = {"x-container-write": "p:u", "x-container-meta-quota-count": "5"}
    return Case({"name": name}, create, change, created, changed, containers(name), {})


@resource.export_sample
def export_sample(parents):
    headers = {"x_container_read": ".r:*", "x_container_meta_temp_url_key": "password-1", "x_storage_policy": "cold"}
    made(parents.project, "shelf", x_container_meta_a="{{ x }}", **headers)

    def check(tasks):
        assert {"name": "shelf", "read_ACL": ".r:*", "storage_policy": "cold", "metadata": {"a": "{{ x }}"}} in tasks

    return check


@resource.sample
def sample(parents):
    name = unique()
    create = {
        "read_ACL": ".r:*,.rlistings",
        "write_ACL": "p:u",
        "is_versioned": True,
        "storage_policy": "cold",
        "quota_bytes": 100,
        "temp_url_key": "the first key",
        "metadata": {"a": "1"},
    }
    return Sample(
        containers(name),
        {"name": name},
        create,
        {"name": parents.container["name"]},
        spellings={"read_ACL": [".referrer:* , .rlistings"]},
        result_keys={"temp_url_key": None},
    )


@resource.replacement
def every_option(parents):
    metadata = {"a": "1", "temp_url_key": "one", "temp_url_key_2": "two", "quota_bytes": "9", "quota_count": "8"}
    headers = {"x_container_read": ".r:*", "x_container_write": "p:u", "x_versions_enabled": "true"}
    name = made(parents.project, **headers, **{f"x_container_meta_{key}": text for key, text in metadata.items()})
    options, changed = {"name": name, "storage_policy": "cold"}, {"x-storage-policy": "cold"}
    return Replacement("swift", name, options, changed, volatile=("x-timestamp", "last-modified"))


@resource.replacement
def with_an_archive(parents):
    name = made(parents.project, x_history_location=made(parents.project), x_container_sync_key="key")
    options, changed = {"name": name, "storage_policy": "cold"}, {"x-storage-policy": "cold"}
    return Replacement("swift", name, options, changed, volatile=("x-timestamp", "last-modified"))


@resource.replacement
def with_an_object(parents):
    name = made(parents.project)
    parents.project.api.call("PUT", f"swift/{name}/file", data=b"x")
    return Replacement("swift", name, {"name": name, "storage_policy": "cold"}, {}, may_refuse=True)


@resource.story
def container_options(parents):
    def put(path):
        parents.project.api.call("PUT", f"{path}/file", data=b"x")

    meta = "x-container-meta-"
    first = {
        "read_ACL": ".referrer:* , .rlistings, foo:bar",
        "metadata": {"Count": 3, "Web-Index": " é漢 #%.html ", "Temp-URL-Key": "first key", "Quota-Bytes": 100},
        "storage_policy": "COLD",
    }
    shown = {"x-container-read": ".r:*,.rlistings,foo:bar", f"{meta}web-index": "é漢 #%.html", f"{meta}count": "3"}
    second = {"write_ACL": "p:u", "is_versioned": True, "quota_bytes": -1, "quota_count": 7, "temp_url_key_2": "other"}
    steps = [
        Step({"storage_policy": "warm"}, 'refused: no storage policy "warm", only standard, cold'),
        Step(first, "create", shown | {f"{meta}temp-url-key": "first key"}, {"meta_temp_url_key": "********"}),
        Step(second, "update", {"x-versions-enabled": "True", f"{meta}temp-url-key-2": "other"}, {"quota_bytes": -1}),
        Step({"read_ACL": ""}, "refused: read_ACL is empty.* give none"),
        Step({"write_ACL": ".r:*"}, "refused: names a referrer"),
        Step({"read_ACL": "none", "keys": ["COUNT", "Temp-URL-Key"]}, "update", None, {"meta_temp_url_key": None}),
        Step(
            {"metadata": {"b": 1}, "purge_metadata": True}, "update", None, {"metadata": {"b": "1", "quota-count": "7"}}
        ),
        Step({"storage_policy": "standard", "allow_replace": True}, "refused: cannot be replaced.*file", before=put),
        Step({"state": "absent"}, 'refused: holds the object "file".*delete_with_all_objects'),
        Step({"state": "absent", "delete_with_all_objects": True}, "delete"),
    ]
    return Story("swift", {"name": "options"}, steps)


@resource.switch
def temp_url_key(parents):
    return Switch({"name": unique(), "temp_url_key": "key"})
