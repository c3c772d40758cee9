"""The `export` module: a project, written to a file as a playbook."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .._cloud.errors import Failure, NotInCatalog, Refused
from .._schema.marks import set_name
from .._schema.options import Control, Params
from .._schema.outputs import Output
from .._schema.resource import Resource
from .._schema.spellings import OneOf, respell
from .._services import cinder, glance, manila
from .._store.live import LiveStore, sentence
from . import playbook
from .exporter import ExportedTask, Exporter
from .module import Mode, Module
from .sets.refs import with_refs_escaped


class ExportModule(Module):
    """Write a project as a playbook

    Reads a project and writes a playbook of this collection's tasks that describes it. Run on that project, the
    playbook changes nothing.

    It refers to objects by name, and uses an id only where a name is missing or repeated. It holds no credentials, no
    server defaults and no objects that a service owns.
    """

    options = (
        Control(
            "The file to write, on the host where the task runs. A file that is not an untouched export is first "
            "copied to a backup beside it.",
            name="dest",
            type="path",
            required=True,
        ),
        Control(
            "The modules whose objects to export, such as V(volume) or V(dns_zone). All by default.",
            name="kinds",
            type="list",
        ),
        Control(
            "V(tasks) writes one task for each object. V(apply) writes one M(converge.openstack.apply) task, whose "
            "first run adopts the objects into a set and changes nothing else.",
            name="form",
            type="str",
            default="tasks",
            choices=["tasks", "apply"],
        ),
        Control("The name of the set, for O(form=apply).", name="set_name", type="str", default="exported"),
    )
    results = (
        Output("dest", str, "The full path of the file.", returned="success"),
        Output("task_count", int, "The number of tasks in it.", returned="success"),
        Output(
            "left_out",
            list,
            "What could not be expressed, one sentence each. Each is a warning too.",
            returned="success",
        ),
        Output("backup_file", str, "Where the former content went.", returned="when the file held other work"),
    )
    diff_doc = "Shows how the file changes."

    def __init__(self, resources: Sequence[type[Resource]]) -> None:
        self._resources = [resource for resource in resources if resource.export]

    def parse(self, params: Params) -> Params:
        self._chosen(params)
        respell("set_name", set_name, params["set_name"])
        return params

    def identity(self, params: Params) -> Any:
        return "export", params["dest"]

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        dest = Path(params["dest"]).resolve()
        if not dest.parent.is_dir() or dest.is_dir():
            raise Failure(f"Cannot write {dest}: dest must be a file in a folder that exists.")
        store = LiveStore(store.operation)  # not what a dry run has only planned
        is_whole = params["kinds"] is None
        exporter = Exporter(store, skips_what_is_closed=is_whole)
        tasks = exporter.tasks(self._chosen(params))
        left_out = list(dict.fromkeys(exporter.left_out))
        if params["form"] == "apply":
            tasks = [_as_one_task(params["set_name"], tasks)]
        text = playbook.render(
            tasks, [*left_out, *exporter.lacking, *(_objects_without_a_task(store) if is_whole else ())]
        )
        try:
            old = dest.read_text(encoding="utf-8", errors="replace") if dest.exists() else ""
            result.update(changed=text != old, dest=str(dest), task_count=len(tasks), left_out=left_out)
            store.operation.warnings[:] = [f"Not exported: {reason}" for reason in left_out]
            if mode.diff and text != old:
                result["diff"] = {"before": old, "after": text, "before_header": str(dest), "after_header": str(dest)}
            if text != old and not mode.check:
                if old and not playbook.is_untouched_export(old):
                    result["backup_file"] = _back_up(dest)
                    store.operation.warnings.append(f"{dest} held other work, which is now in {result['backup_file']}.")
                _replace(dest, text)
        except OSError as error:
            result["changed"] = False
            raise Failure(f"Cannot write {dest}: {error.strerror}.") from error

    def _chosen(self, params: Params) -> list[type[Resource]]:
        if params["kinds"] is None:
            return self._resources
        modules = OneOf(*(resource.module for resource in self._resources))
        names = {respell("kinds", modules, kind) for kind in params["kinds"]}
        return [resource for resource in self._resources if resource.module in names]


def _objects_without_a_task(store: LiveStore) -> Iterator[str]:
    """What a project has that an export cannot write, for the list at the top of its file."""
    for kind in (cinder.VOLUME_GROUP, manila.SHARE_GROUP):  # these have no module
        with contextlib.suppress(NotInCatalog, Refused):  # an API version without such objects answers 404
            for description in sorted(map(kind.describe, store.list_all(kind, {}))):
                yield sentence(f"{description}, which export cannot write.")
    with contextlib.suppress(NotInCatalog, Refused):
        for description in sorted(map(glance.IMAGE.describe, store.list_all(glance.IMAGE, {}))):
            yield f"The data of {description}: to build it elsewhere, give its task a filename or uri."


def _as_one_task(name: str, tasks: list[ExportedTask]) -> ExportedTask:
    """`apply` orders its entries by itself, so it needs none of the tasks that only break a circle."""
    resources: dict[str, list[Params]] = {}
    for task in tasks:
        if not task.is_bare:
            resources.setdefault(task.module, []).append(with_refs_escaped(task.options))
    return ExportedTask("apply", f"Set {name}", {"name": name, "resources": resources})


def _back_up(path: Path) -> str:
    descriptor, backup = tempfile.mkstemp(
        dir=path.parent, prefix=f"{path.name}.{time.strftime('%Y-%m-%d')}.", suffix="~"
    )
    os.close(descriptor)
    return shutil.copy2(path, backup)


def _replace(path: Path, text: str) -> None:
    """Never leave half a playbook."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_text(text, encoding="utf-8")
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)
