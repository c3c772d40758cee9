"""Each module's RETURN has the keys and types that a real run returns. The stories' results are compared too."""

import pytest
from support import declarations
from support.cases import RESOURCES, Parents
from support.direct import Direct
from support.results import disagreements


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.mark.parametrize("module", RESOURCES)
def test_return_describes_what_a_member_and_an_admin_get(parents, case, module):
    problems, twin = set(), f"{module}_info"
    for cloud in (case.cloud, parents.project.admin_cloud) if case.resource.in_project else (case.cloud,):
        direct = Direct(cloud)
        result = direct.run(case.task("create"))
        assert not result["failed"], result["msg"]
        problems.update(disagreements(module, result))
        if case.resource.info:
            listed = direct.ok(twin, **{k: v for k, v in case.identity.items() if k in declarations.options(twin)})
            assert listed[declarations.result_key(twin)]
            problems.update(disagreements(twin, listed))
    assert not problems, "\n".join(["", *sorted(problems)])


def test_return_describes_what_export_gives(project, tmp_path):
    assert disagreements("export", Direct(project.cloud).ok("export", dest=str(tmp_path / "site.yml"))) == []
