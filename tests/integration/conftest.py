import pytest
from support.playbooks import Ansible
from support.sandbox import Sandbox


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
