import os

import pytest

pytest.register_assert_rewrite("resources", "support.contract")

from support.cases import CASES, RESOURCES  # noqa: E402
from support.direct import Direct  # noqa: E402
from support.playbooks import Ansible  # noqa: E402
from support.sandbox import Sandbox  # noqa: E402

SLOWEST = ("stories", "every_field", "lifecycle", "fault_matrix", "stack", "races", "dry_runs")


def pytest_collection_modifyitems(config, items):
    """RESOURCE=port,subnet keeps only the tests whose argument `module` is one of those."""
    if names := set(os.environ.get("RESOURCE", "").replace(",", " ").split()):
        if unknown := names - RESOURCES.keys():
            raise pytest.UsageError(f"RESOURCE names {', '.join(sorted(unknown))}, with no file in tests/resources.")
        kept = [item for item in items if hasattr(item, "callspec") and item.callspec.params.get("module") in names]
        config.hook.pytest_deselected(items=[item for item in items if item not in kept])
        items[:] = kept
    # A worker takes a whole file or class, so a slow one that started last would leave the others idle.
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in SLOWEST)


@pytest.fixture
def case(parents, module):
    """The module's case. An object outside the throw-away project is removed afterwards, or such would pile up."""
    made = CASES[module](parents)
    yield made
    if made.resource.delete and not made.resource.in_project:
        Direct(made.cloud).run(made.task("delete"))


@pytest.fixture(scope="session")
def sandbox():
    return Sandbox()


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
