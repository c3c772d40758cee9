"""Writes the files that follow from the modules: action stubs, the action group, the catalog and the reference.

Usage: python -m tools.generate [--check]
"""

from __future__ import annotations

import importlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from plugins.module_utils._reconcile.resource import Resource

from . import reference

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Written by `make generate`."
LICENCE = """\
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""
REQUIRES_ANSIBLE = ">=2.16.0"
REDIRECTS = {"networks_info": "network_info", "subnets_info": "subnet_info"}  # openstack.cloud's names


def modules() -> dict[str, tuple[str, str]]:
    """For each module, the file in `_resources` and the name of the task that it runs."""
    found = {}
    for path in sorted((ROOT / "plugins/modules").glob("[a-z]*.py")):
        match = re.search(r"^from \.\.module_utils\._resources\.(\w+) import (\w+)$", path.read_text(), re.MULTILINE)
        if not match:
            sys.exit(f"{path} imports no task from module_utils._resources")
        found[path.stem] = (match[1], match[2])
    return found


def stub(source: str, task: str) -> str:
    return f"""{LICENCE}# {NOTICE} Ansible imports an action once a run only if it has its module's name.

from ..module_utils._resources.{source} import {task}
from ..plugin_utils._action import TaskAction


class ActionModule(TaskAction):
    task = {task}
"""


def runtime(names: list[str]) -> str:
    group = "".join(f"    - {name}\n" for name in sorted([*names, *REDIRECTS]))
    redirects = "".join(f"    {old}:\n      redirect: converge.openstack.{new}\n" for old, new in REDIRECTS.items())
    return (
        f'---\n# {NOTICE}\nrequires_ansible: "{REQUIRES_ANSIBLE}"\naction_groups:\n  openstack:\n{group}'
        f"plugin_routing:\n  action:\n{redirects}  modules:\n{redirects}"
    )


def catalog(sources: list[str]) -> str:
    classes: dict[str, type[Resource]] = {
        source: importlib.import_module(f"plugins.module_utils._resources.{source}").MANAGE.resource
        for source in sources
    }
    imports = "".join(f"from .{source} import {resource.__name__}\n" for source, resource in classes.items())
    entries = "".join(f"    {resource.__name__},\n" for resource in classes.values())
    return (
        f'"""Every resource, for `export`: Ansible ships only what a module imports by name.\n\n{NOTICE}\n"""\n\n'
        f"from __future__ import annotations\n\n{imports}\nRESOURCES = (\n{entries})\n"
    )


def generated_files() -> Iterator[tuple[str, str]]:
    found = modules()
    for name, (source, task) in found.items():
        yield f"plugins/action/{name}.py", stub(source, task)
    yield "meta/runtime.yml", runtime(list(found))
    managed = sorted(source for source, task in found.values() if task == "MANAGE")
    yield "plugins/module_utils/_resources/catalog.py", catalog(managed)
    yield from reference.pages(ROOT, list(found), NOTICE)


def main() -> None:
    files = {ROOT / name: text for name, text in generated_files()}
    outdated = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    left_over = [
        path
        for pattern in ("plugins/action/*.py", "docs/reference/*.md")
        for path in ROOT.glob(pattern)
        if path not in files
    ]
    if "--check" in sys.argv:
        if names := [str(path.relative_to(ROOT)) for path in outdated + left_over]:
            sys.exit(f"Out of date, so run `make generate`: {', '.join(names)}")
        return
    for path in outdated:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(files[path])
    for path in left_over:
        path.unlink()


if __name__ == "__main__":
    main()
