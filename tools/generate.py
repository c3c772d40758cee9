"""Writes the files that follow from the resources' declarations and examples.

Those are the modules, their action stubs, the action group, the catalog and the reference.

Usage: python -m tools.generate [--check]
"""

from __future__ import annotations

import importlib
import inspect
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from plugins.module_utils._entry.options import argument_rules
from plugins.module_utils._modules.apply import ApplyModule
from plugins.module_utils._modules.auth import AuthModule
from plugins.module_utils._modules.export import ExportModule
from plugins.module_utils._modules.generic.resource import ResourceModule
from plugins.module_utils._modules.generic.resources import ResourcesModule
from plugins.module_utils._modules.info import InfoModule
from plugins.module_utils._modules.module import Module
from plugins.module_utils._modules.state import StateModule
from plugins.module_utils._schema.graph import Graph
from plugins.module_utils._schema.reference_fields import Parent
from plugins.module_utils._schema.resource import Resource
from plugins.module_utils._services.keystone import KEYSTONE
from plugins.module_utils._services.kind import Kind

from . import module_docs, reference
from .module_docs import COLLECTION

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Written by `make generate`."
LICENCE = """\
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""
REQUIRES_ANSIBLE = ">=2.16.0"
NEXT_VERSION = "2.1.0"  # for `version_added` of a module that the changelog does not list yet
WRITTEN_BY_HAND = ("config",)  # it does not log in, and so shares nothing with the others
CATALOG = "plugins.module_utils._resources.catalog"


@dataclass(frozen=True)
class Plugin:
    name: str
    module: Module
    expression: str  # makes `module`
    imports: list[tuple[str, str]]  # what that needs, as Python module and name
    source: str  # where its declaration is

    def code(self, *more_imports: tuple[str, str]) -> str:
        lines = (
            f"from .{path.removeprefix('plugins')} import {name}\n" for path, name in {*self.imports, *more_imports}
        )
        return "".join(sorted(lines))


def resources() -> list[type[Resource]]:
    """Each file under `_resources/<service>` declares at most one. The others hold what several share.

    A file whose name ends in `_info` declares what is only listed.
    """
    found = []
    for path in sorted(ROOT.glob("plugins/module_utils/_resources/*/*.py")):
        file = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        classes = (value for value in vars(file).values() if isinstance(value, type) and issubclass(value, Resource))
        found += [value for value in classes if value.__module__ == file.__name__ and hasattr(value, "kind")]
    return found


def plugins(declared: list[type[Resource]]) -> Iterator[Plugin]:
    def origin(declaration: type) -> tuple[str, str]:
        return declaration.__module__, declaration.__name__

    def file_of(declaration: type) -> str:
        return declaration.__module__.removeprefix("plugins.").replace(".", "/") + ".py"

    graph = Graph(declared)
    for resource in declared:
        dependents = [*graph.affected_by_deleting(resource.kind), *(graph.by_kind[one] for one in resource.takes_along)]
        arguments = [resource.__name__, *([f"[{', '.join(one.__name__ for one in dependents)}]"] if dependents else [])]
        imports = [origin(StateModule), origin(resource), *map(origin, dependents)]
        expression = f"StateModule({', '.join(arguments)})"
        if not resource.module.endswith("_info"):
            yield Plugin(resource.module, StateModule(resource, dependents), expression, imports, file_of(resource))
        if resource.info:
            expression, imports = f"InfoModule({resource.__name__})", [origin(InfoModule), origin(resource)]
            yield Plugin(
                resource.module.removesuffix("_info") + "_info",
                InfoModule(resource),
                expression,
                imports,
                file_of(resource),
            )
    for name, module in (("apply", ApplyModule), ("export", ExportModule), ("resource", ResourceModule)):
        imports = [origin(module), (CATALOG, "RESOURCES")]
        yield Plugin(name, module(declared), f"{module.__name__}(RESOURCES)", imports, file_of(module))
    for name, plain in (("auth", AuthModule), ("resources", ResourcesModule)):
        yield Plugin(name, plain(), f"{plain.__name__}()", [origin(plain)], file_of(plain))


def examples(plugin: Plugin) -> str:
    path = ROOT / f"docs/examples/{plugin.name}.yml"
    if path.exists():
        return path.read_text().removeprefix("---\n")
    module = plugin.module
    if not isinstance(module, InfoModule) or any(map(module.is_required, module.fields)):
        sys.exit(f"{plugin.name} has no examples: write {path.relative_to(ROOT)}")
    return f"- name: List the {module.kind.plural}\n  {COLLECTION}.{plugin.name}:\n  register: found\n"


def module_file(plugin: Plugin, versions: dict[str, str], common: module_docs.Docs) -> str:
    spec, own = argument_rules(plugin.module)["argument_spec"], plugin.module.spec
    # A common option whose alias the module uses for something else is documented again, without that alias.
    overrides = {
        name: {**entry, "aliases": spec[name]["aliases"]}
        for name, entry in common.items()
        if name not in own and entry.get("aliases", []) != spec[name].get("aliases", [])
    }
    docs = module_docs.documentation(plugin.name, plugin.module, versions.get(plugin.name, NEXT_VERSION), overrides)
    return f'''#!/usr/bin/python
{LICENCE}# {NOTICE} The declaration is in {plugin.source}.

from __future__ import annotations

DOCUMENTATION = r"""
{module_docs.as_yaml(docs)}"""

EXAMPLES = r"""
{examples(plugin)}"""

RETURN = r"""
{module_docs.as_yaml(module_docs.returned(plugin.module))}"""

{plugin.code(("plugins.module_utils._entry.module", "run_module"))}

def main() -> None:
    run_module({plugin.expression})


if __name__ == "__main__":
    main()
'''


def stub(plugin: Plugin) -> str:
    return f"""{LICENCE}# {NOTICE} Ansible imports an action once a run only if it has its module's name.

from ..plugin_utils._bytecode import KeepingBytecode

with KeepingBytecode():
{textwrap.indent(plugin.code(("plugins.plugin_utils._action", "TaskAction")), "    ")}

class ActionModule(TaskAction):
    task = {plugin.expression}
"""


def runtime(names: list[str], redirects: dict[str, str]) -> str:
    group = "".join(f"    - {name}\n" for name in sorted([*names, *redirects]))
    routes = "".join(f"    {old}:\n      redirect: {COLLECTION}.{new}\n" for old, new in sorted(redirects.items()))
    return (
        f'---\n# {NOTICE}\nrequires_ansible: "{REQUIRES_ANSIBLE}"\naction_groups:\n  openstack:\n{group}'
        f"plugin_routing:\n  action:\n{routes}  modules:\n{routes}"
    )


def catalog(declared: list[type[Resource]]) -> str:
    package = CATALOG.rpartition(".")[0]
    imports = "".join(f"from {one.__module__.removeprefix(package)} import {one.__name__}\n" for one in declared)
    entries = "".join(f"    {one.__name__},\n" for one in declared)
    return (
        f'"""Every resource, for the modules that need them all: Ansible ships only what is imported by '
        f'name.\n\n{NOTICE}\n"""\n\n'
        f"from __future__ import annotations\n\n{imports}\nRESOURCES = (\n{entries})\n"
    )


def is_a_holding(resource: type[Resource]) -> bool:
    """Whether a project's deletion should name its objects. A mere part, such as a listener, shows in its parent."""
    if resource.only_updates or not (resource.needs_project and resource.kind.is_listed_by_project):
        return False
    if resource.kind.service is KEYSTONE:
        return False
    parents = [field.to for field in resource.fields if isinstance(field, Parent)]
    is_a_part = not resource.mark_field or (resource.export and resource.export.within)
    return not parents or resource.holds_data or (any(parent.is_shared for parent in parents) and not is_a_part)


def project_kinds(declared: list[type[Resource]]) -> str:
    """A file of kinds and not of resources, so that the task which deletes a project need not load every resource."""
    files = (path.stem for path in sorted(ROOT.glob("plugins/module_utils/_services/*.py"), reverse=True))
    services = {
        file: importlib.import_module(f"plugins.module_utils._services.{file}")
        for file in files
        if file != "project_kinds"
    }
    names = {
        kind: (file, name)
        for file, service in services.items()
        for name, kind in vars(service).items()
        if isinstance(kind, Kind) and f"\n{name} = " in inspect.getsource(service)
    }
    owned = [names[one.kind] for one in declared if is_a_holding(one)]
    imports = "".join(f"    {file},\n" for file in sorted({file for file, _name in owned}))
    return (
        f'"""The kinds of object that a project owns outside Keystone.\n\n{NOTICE}\n"""\n\n'
        f"from __future__ import annotations\n\nfrom . import (\n{imports})\n\n"
        "PROJECT_KINDS = (\n" + "".join(f"    {file}.{name},\n" for file, name in owned) + ")\n"
    )


def released_versions() -> dict[str, str]:
    releases = yaml.safe_load((ROOT / "changelogs/changelog.yaml").read_text())["releases"]
    return {module["name"]: version for version, release in releases.items() for module in release.get("modules", ())}


def generated_files() -> dict[str, str]:
    declared, versions = resources(), released_versions()
    found = sorted(plugins(declared), key=lambda plugin: plugin.name)
    fragments = reference.constants((ROOT / "plugins/doc_fragments/_common.py").read_text())
    common = yaml.safe_load(fragments["DOCUMENTATION"])["options"]
    modules = {plugin.name: module_file(plugin, versions, common) for plugin in found}
    by_hand = {name: (ROOT / f"plugins/modules/{name}.py").read_text() for name in WRITTEN_BY_HAND}
    redirects = {old: f"{one.module}_info" for one in declared if one.info for old in one.info.other_names}
    return {
        **{f"plugins/modules/{name}.py": text for name, text in modules.items()},
        **{f"plugins/action/{plugin.name}.py": stub(plugin) for plugin in found},
        "meta/runtime.yml": runtime(list(modules), redirects),
        f"{CATALOG.replace('.', '/')}.py": catalog(declared),
        "plugins/module_utils/_services/project_kinds.py": project_kinds(declared),
        **dict(reference.pages(ROOT, dict(sorted({**modules, **by_hand}.items())), NOTICE)),
    }


def main() -> None:
    files = {ROOT / name: text for name, text in generated_files().items()}
    outdated = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    patterns = ("plugins/action/*.py", "plugins/modules/*.py", "docs/reference/*.md")
    others = (path for pattern in patterns for path in ROOT.glob(pattern) if path not in files)
    left_over = [path for path in others if path.stem not in WRITTEN_BY_HAND]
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
