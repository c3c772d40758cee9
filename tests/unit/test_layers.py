"""Each layer imports only those beneath it."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ENGINE = {"_cloud", "_services", "_reconcile"}
UTILITIES = ENGINE | {"_resources", "_entry"}
MAY_IMPORT = {
    "_cloud": {"_cloud"},
    "_services": {"_cloud", "_services"},
    "_reconcile": ENGINE,
    "_resources": ENGINE | {"_resources"},
    "_entry": ENGINE | {"_entry"},
    "plugin_utils": UTILITIES | {"plugin_utils"},
    "modules": UTILITIES,
    "action": UTILITIES | {"plugin_utils"},
    "callback": UTILITIES | {"plugin_utils"},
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


def test_the_reconciler_knows_no_service_by_name():
    services = [name for _path, name in imports_of("_reconcile") if layer(name) == "_services"]
    assert {name.split(".")[3] for name in services} == {"kind"}


def test_the_engine_and_the_resources_never_see_ansible_module():
    assert [pair for pair in imports_of(*ENGINE, "_resources") if pair[1].endswith(".AnsibleModule")] == []
