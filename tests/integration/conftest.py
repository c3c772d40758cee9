import os

import pytest

pytest.register_assert_rewrite("resources", "support.contract", "support.sets")

from support.cases import CASES, RESOURCES, batch_of  # noqa: E402
from support.direct import Direct  # noqa: E402
from support.playbooks import Ansible  # noqa: E402
from support.proxy import Proxy  # noqa: E402
from support.sandbox import FURTHER_SERVICES, Sandbox  # noqa: E402
from support.sets import Set  # noqa: E402

SLOWEST = (
    "example_cluster",
    "rolls",
    "install",
    "sets_stateful",
    "sets_guards",
    "sets_order",
    "sets_ownership",
    "stories",
    "heat",
    "magnum",
    "barbican",
    "swift",
    "example_site",
    "stack",
    "races",
    "every_field",
    "lifecycle",
    "examples",
    "fault_matrix",
    "migration",
    "dry_runs",
    "export",
    "other_projects",
    "apply",
    "listing",
    "apply_properties",
    "example_servers",
)
IN_BATCHES = ("every_field", "fault_matrix", "plan_against_run")


def _chosen_resources():
    return set(os.environ.get("RESOURCE", "").replace(",", " ").split())


def pytest_collection_modifyitems(config, items):
    """RESOURCE=port,subnet keeps only the tests whose argument `module` is one of those."""
    if names := _chosen_resources():
        if unknown := names - RESOURCES.keys():
            raise pytest.UsageError(f"RESOURCE names {', '.join(sorted(unknown))}, with no file in tests/resources.")
        kept = [item for item in items if hasattr(item, "callspec") and item.callspec.params.get("module") in names]
        config.hook.pytest_deselected(items=[item for item in items if item not in kept])
        items[:] = kept
    if items and os.environ.get("TEST_SANDBOX") and Sandbox().is_older:  # it runs none of the further services
        items[:] = [item for item in items if _needs_of(item).isdisjoint(FURTHER_SERVICES)]
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group_of(item)))
    # A slow group that started last would leave the other workers idle.
    ranks = {f"test_{name}": rank for rank, name in enumerate(SLOWEST)}
    items.sort(key=lambda item: ranks.get(item.path.stem, len(ranks)))


def _needs_of(item):
    resource = RESOURCES.get(item.callspec.params.get("module")) if hasattr(item, "callspec") else None
    marked = {service for mark in item.iter_markers("needs") for service in mark.args}
    return marked | ({resource.service} if resource else set())


def group_of(item):
    """One worker takes a whole group, so that its tests share their fixtures."""
    file = item.path.stem.removeprefix("test_")
    module = item.callspec.params.get("module") if hasattr(item, "callspec") else None
    if module and file == "stories":
        return f"{file}-{module}"
    if module and file in IN_BATCHES:
        return f"{file}-{batch_of(module)}"
    return f"{file}-{item.cls.__name__}" if item.cls else file


@pytest.fixture
def proxy(sandbox):
    with Proxy(sandbox) as running:
        yield running


@pytest.fixture
def case(parents, module):
    """The module's case. An object outside the throw-away project is removed afterwards, or such would pile up."""
    made = CASES[module](parents)
    yield made
    if made.resource.delete and not made.resource.in_project:
        Direct(made.cloud).run(made.task("delete"))


@pytest.fixture(scope="session")
def sandbox(request):
    """Any set with `prune` searches Swift, Barbican and Heat. A test that needs Ironic or Magnum says so."""
    running, items = Sandbox(), request.session.items
    needed = {service for item in items for service in _needs_of(item)}
    needed |= set() if _chosen_resources() else {"swift", "barbican", "heat"}
    if not running.is_older and os.environ.get("LIFECYCLE") != "core":
        running.start(*(service for service in FURTHER_SERVICES if service in needed))
    return running


@pytest.fixture
def project(sandbox):
    return sandbox.new_project()


@pytest.fixture
def api(project):
    return project.api


@pytest.fixture
def ansible(project, tmp_path):
    return Ansible(project, tmp_path)


@pytest.fixture(params=[True, False], ids=["in_worker", "as_module"])
def in_process(request):
    return request.param


@pytest.fixture
def shop(project):
    return Set(project)
