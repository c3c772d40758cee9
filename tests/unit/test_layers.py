"""Each layer imports only those beneath it."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

from plugins.module_utils._resources.catalog import RESOURCES

ROOT = Path(__file__).resolve().parents[2]
# Each may import itself and those before it.
STACK = ["_cloud", "_services", "_store", "_schema", "_engine", "_modules", "_entry"]
UTILITIES = {*STACK, "_resources"}
MAY_IMPORT = {
    **{name: set(STACK[: position + 1]) for position, name in enumerate(STACK)},
    "_resources": {*STACK[: STACK.index("_engine")], "_resources"},
    "plugin_utils": UTILITIES | {"plugin_utils"},
    "modules": UTILITIES,
    "action": UTILITIES | {"plugin_utils"},
    "callback": UTILITIES | {"plugin_utils"},
    "inventory": UTILITIES | {"plugin_utils"},
    "lookup": UTILITIES | {"plugin_utils"},
    "doc_fragments": set(),
}
FILES = sorted(path.relative_to(ROOT) for path in (ROOT / "plugins").rglob("*.py"))


def layer(name):
    return name.removeprefix("plugins.").removeprefix("module_utils.").split(".")[0]


def dotted(path):
    return ".".join(path.with_suffix("").parts)


def imports(path, source=None):
    """The full names of all that a file imports, wherever in it."""
    for node in ast.walk(ast.parse(source or (ROOT / path).read_text())):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = [*(path.parts[: -node.level] if node.level else ()), *filter(None, [node.module])]
            names = [".".join([*base, alias.name]) for alias in node.names]
        else:
            continue
        yield from (name.removeprefix("ansible_collections.converge.openstack.") for name in names)


def imports_of(*layers):
    found = [(str(path), name) for path in FILES if layer(dotted(path)) in layers for name in imports(path)]
    assert found
    return found


@pytest.mark.parametrize(
    "source",
    [
        "from .._services import nova",
        "def late():\n    from ...module_utils._services import nova",
        "import ansible_collections.converge.openstack.plugins.module_utils._services.nova",
    ],
)
def test_every_spelling_of_an_import_is_seen(source):
    assert list(imports(Path("plugins/module_utils/_cloud/x.py"), source)) == ["plugins.module_utils._services.nova"]


def test_every_file_is_in_a_layer():
    assert {layer(dotted(path)) for path in FILES} == set(MAY_IMPORT)


@pytest.mark.parametrize("name", MAY_IMPORT)
def test_a_layer_imports_only_those_beneath_it(name):
    ours = [(path, imported) for path, imported in imports_of(name) if imported.startswith("plugins.")]
    assert [(path, imported) for path, imported in ours if layer(imported) not in MAY_IMPORT[name]] == []


def test_the_engine_knows_no_service_by_name():
    services = [name for _path, name in imports_of("_store", "_schema", "_engine") if layer(name) == "_services"]
    assert {name.split(".")[3] for name in services} == {"kind"}


def test_only_the_entry_sees_ansible_module():
    layers = UTILITIES - {"_entry"}
    assert [pair for pair in imports_of(*layers) if pair[1].endswith(".AnsibleModule")] == []


def imported_files(path):
    """Imports inside functions count too. So do those for annotations, except of a resource by the files beside it."""
    source = (ROOT / path).read_text()
    if "_resources" in path.parts:
        source = re.sub(
            rf"if TYPE_CHECKING:\n    from \.\w+ import ({'|'.join(r.__name__ for r in RESOURCES)})\n", "", source
        )
    names = imports(path, source)
    candidates = (
        Path(*name.split(".")[:end]).with_suffix(".py") for name in names for end in (None, -1) if "." in name
    )
    return {candidate for candidate in candidates if candidate in FILES}


def test_there_is_no_import_circle():
    graphlib.TopologicalSorter({path: imported_files(path) for path in FILES}).prepare()
    assert Path("plugins/module_utils/_schema/fields.py") in imported_files(
        Path("plugins/module_utils/_schema/plan.py")
    )


@pytest.mark.parametrize(
    ("module", "resources"),
    [
        ("share_snapshot", {"share_snapshot"}),
        ("dns_zone", {"dns_zone", "recordset"}),
        ("dns_zone_info", {"dns_zone"}),
    ],
)
def test_a_task_imports_only_its_own_resource_and_those_that_its_deletion_touches(module, resources):
    reached, waiting = set(), [Path(f"plugins/action/{module}.py"), Path(f"plugins/modules/{module}.py")]
    while waiting:
        new = imported_files(waiting.pop()) - reached
        reached |= new
        waiting += new
    assert {path.stem for path in reached if "_resources" in path.parts} & {r.module for r in RESOURCES} == resources
