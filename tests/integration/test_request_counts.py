"""An unchanged task costs one request, one more for each reference by name, and the extra ones that its file states."""

import pytest
from support.cases import CASES, Parents
from support.direct import Direct
from support.proxy import Proxy


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


def requests_of(proxy, direct, a_task):
    proxy.exchanges = []
    result = direct.run(a_task)
    assert (result["failed"], result["changed"]) == (False, False), result
    return [exchange.path for exchange in proxy.exchanges]


@pytest.mark.parametrize("module", CASES)
def test_an_unchanged_task(sandbox, case, module):
    extra = case.resource.extra_requests
    with Proxy(sandbox) as proxy:
        direct = Direct(proxy.cloud(case.cloud))
        assert direct.run(case.task("create"))["changed"]
        for run in (direct, direct.dry()):
            by_name, by_id = (requests_of(proxy, run, case.task("create", **more)) for more in ({}, case.ids))
            assert len(by_name) <= 1 + len(case.ids) + extra[0], by_name
            assert len(by_id) == 1 + extra[1], by_id


@pytest.mark.parametrize("module", ["port", "volume", "share_network", "dns_zone"])
def test_other_objects_add_no_request_and_no_byte(project, module):
    parents = Parents(project)
    with Proxy(project.sandbox) as proxy:
        direct, case = Direct(proxy.cloud(project.cloud)), CASES[module](parents)
        direct.run(case.task("create"))
        alone = requests_of(proxy, direct, case.task("create"))
        others = [
            direct.run(CASES[module](parents).task("create", **({"fixed_ips": None} if module == "port" else {})))
            for _each in range(2)
        ]
        assert requests_of(proxy, direct, case.task("create")) == alone
        assert not any(other["resource"]["id"].encode() in e.reply for other in others for e in proxy.exchanges)
