"""Swift's objects and Heat's stacks."""

import os
import shutil

import yaml
from resources import object_container, stack
from support.direct import Direct
from support.playbooks import ROOT
from support.sandbox import unique

from .measuring import OURS, PEER

GIGABYTES = 2
SWIFT = ROOT / ".local/sandbox-env/bin/swift"


def large_object(bench):
    project, path = bench.sandbox.new_project(), bench.folder / "large"
    with path.open("wb") as file:  # no two segments are equal, since those would be sent only once
        file.writelines(os.urandom(1 << 20) for _megabyte in range(GIGABYTES << 10))
    watch, direct, reruns = bench.stopwatch(project), Direct(project.cloud), {OURS: [], PEER: []}

    def run(collection):
        name = object_container.made(project)
        tasks = [{f"{collection}.object": {"container": name, "name": "large", "filename": str(path), "timeout": 1800}}]
        try:
            figures = watch.play(tasks, changes=1)
            assert project.api.get(f"swift/{name}/large")["content-length"] == str(GIGABYTES << 30)
            position = bench.sandbox.log_position()
            reruns[collection].append(watch.play(tasks))
            assert not any(one.is_write for one in bench.sandbox.requests_since(position) if one.service == "swift")
            return figures
        finally:
            direct.ok("object_container", name=name, state="absent", delete_with_all_objects=True)

    bench.compare(f"Uploading an object of {GIGABYTES} GB", run)
    bench.compare("The same, unchanged", lambda collection: reruns[collection].pop())
    path.unlink()


def _small_files(bench, count):
    folder = bench.folder / unique()
    for number in range(count):
        (folder / str(number // 100)).mkdir(parents=True, exist_ok=True)
        (folder / f"{number // 100}/{number}.txt").write_bytes(os.urandom(2048))
    return folder


def _sync(watch, container, folder, changes=0):
    options = {"container": container, "src": str(folder), "timeout": 1800}
    return watch.play([{f"{OURS}.object_sync": options}], changes=changes)


def small_files(bench):
    """Here the peer is `swift upload`, of python-swiftclient."""
    project, folder = bench.sandbox.new_project(), _small_files(bench, 2000)
    watch, auth, filled = bench.stopwatch(project), project.cloud["auth"], {}
    watch.environment |= {f"OS_{key.upper()}": value for key, value in auth.items()}

    def upload(collection, container, changes):
        if collection == OURS:
            return _sync(bench.stopwatch(project), container, folder, changes)
        figures = watch.command(SWIFT, "upload", "--skip-identical", "--object-name", "", container, str(folder))
        return figures._replace(logins=float("nan"))  # it logs in through another client, which is not counted

    def new(collection):
        filled[collection] = object_container.made(project)
        figures = upload(collection, filled[collection], 1)
        assert project.api.get(f"swift/{filled[collection]}")["x-container-object-count"] == "2000"
        return figures

    bench.compare("`object_sync` of 2,000 new files, against `swift upload`", new)
    bench.compare("The same, unchanged", lambda collection: upload(collection, filled[collection], 0))
    shutil.rmtree(folder)


def growing_sync(bench):
    project = bench.sandbox.new_project()
    watch = bench.stopwatch(project)

    def unchanged(count):
        container, folder = object_container.made(project), _small_files(bench, count)
        _sync(watch, container, folder, changes=1)
        return lambda: _sync(watch, container, folder)

    bench.scale("`object_sync` of 20,000 unchanged files, and of 2,000", unchanged(2000), unchanged(20_000))


def unchanged_stacks(bench):
    """openstack.cloud updates each of them, and reports that as a change."""
    project, path = bench.sandbox.new_project(), bench.folder / "stack.yaml"
    port = {"type": "OS::Neutron::Port", "properties": {"network": {"get_param": "network"}}}
    outputs = {"port": {"get_resource": "port"}}
    path.write_text(yaml.safe_dump(stack.template({"network": {"type": "string"}}, outputs, port=port)))
    project.network()
    watch, stacks = bench.stopwatch(project), [f"stack-{number}" for number in range(10)]

    def run(collection, changes):
        options = {"template": str(path), "parameters": {"network": "net"}}
        position = bench.sandbox.log_position()
        figures = watch.play([{f"{collection}.stack": {"name": name, **options}} for name in stacks], changes=changes)
        assert changes or not any(one.is_write for one in bench.sandbox.requests_since(position))
        return figures

    run(OURS, 10)
    bench.compare("10 unchanged stacks", lambda collection: run(collection, 0 if collection == OURS else 10))
