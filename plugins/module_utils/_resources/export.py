"""The `export` module: a project, written to a file as a playbook."""

from __future__ import annotations

import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from .._cloud.endpoints import NotInCatalog
from .._cloud.errors import Failure
from .._reconcile import playbook
from .._reconcile.exporting import Exporter
from .._reconcile.fields import Values, respell
from .._reconcile.live_cloud import LiveCloud
from .._reconcile.resource import Resource
from .._reconcile.spellings import one_of
from .._reconcile.task import Mode, Task
from .catalog import RESOURCES


class Export(Task):
    def spec(self) -> dict[str, Any]:
        return {"dest": {"type": "path", "required": True}, "kinds": {"type": "list", "elements": "str"}}

    def prepare(self, params: Values) -> Any:
        _chosen(params)
        return "export", params["dest"]

    def run(self, cloud: LiveCloud, params: Values, result: Values, mode: Mode) -> None:
        dest = Path(params["dest"]).resolve()
        if not dest.parent.is_dir() or dest.is_dir():
            raise Failure(f"Cannot write {dest}: dest must be a file in a folder that exists.")
        exporter = Exporter(LiveCloud(cloud.operation))  # not what a dry run has only planned
        resources = []
        for resource in _chosen(params):
            try:
                cloud.operation.endpoint(resource.kind.service)
                resources.append(resource)
            except NotInCatalog as error:
                if params["kinds"] is not None:
                    raise
                exporter.left_out.append(str(error))
        if exporter.left_out and not resources:  # a mistyped region must not empty the last export
            raise Failure(exporter.left_out[0])
        tasks = exporter.tasks(resources)
        text = playbook.render(tasks)
        try:
            old = dest.read_text(encoding="utf-8", errors="replace") if dest.exists() else ""
            left_out = list(dict.fromkeys(exporter.left_out))
            result.update(changed=text != old, dest=str(dest), task_count=len(tasks), left_out=left_out)
            result["warnings"] = [f"Not exported: {reason}" for reason in left_out]
            if mode.diff and text != old:
                result["diff"] = {"before": old, "after": text, "before_header": str(dest), "after_header": str(dest)}
            if text != old and not mode.check:
                if old and not playbook.is_untouched_export(old):
                    result["backup_file"] = _back_up(dest)
                    result["warnings"].append(f"{dest} held other work, which is now in {result['backup_file']}.")
                _replace(dest, text)
        except OSError as error:
            result["changed"] = False
            raise Failure(f"Cannot write {dest}: {error.strerror}.") from error


def _chosen(params: Values) -> list[type[Resource]]:
    if params["kinds"] is None:
        return list(RESOURCES)
    by_module = {resource.module: resource for resource in RESOURCES}
    return [by_module[name] for name in {respell("kinds", one_of(*by_module), kind) for kind in params["kinds"]}]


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


EXPORT = Export()
