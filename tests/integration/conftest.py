import pytest
from support.playbooks import Ansible
from support.sandbox import Sandbox

SLOWEST = ("storage_stories", "load_balancer_stories", "lifecycle", "stack", "races", "dry_runs", "network_stories")


def pytest_collection_modifyitems(items):
    """A worker takes a whole file, so a slow one that started last would leave the others idle."""
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in SLOWEST)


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
