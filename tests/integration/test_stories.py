"""The stories of every resource, and that they and its case leave no option untried."""

import functools

import pytest
from support.cases import CASES, RESOURCES, Parents
from support.direct import Direct
from support.option_record import OptionRecord
from support.proxy import Proxy
from support.results import disagreements
from support.stories import tell, verify

each_story = pytest.mark.parametrize(
    ("module", "name"), [(module, name) for module in RESOURCES for name in RESOURCES[module].stories]
)


@pytest.fixture(scope="module")
def record(sandbox):
    with Proxy(sandbox) as proxy:
        yield OptionRecord(proxy)


@pytest.fixture(scope="module")
def parents_of(sandbox):
    return functools.cache(lambda _module: Parents(sandbox.new_project()))


@pytest.fixture(scope="module")
def told(parents_of, record):
    """Gives a story, which is told once."""

    @functools.cache
    def story_of(module, name):
        resource, parents = RESOURCES[module], parents_of(module)
        story = resource.stories[name](parents).bind(resource, parents.project)
        tell(story, record)
        return story

    return story_of


@each_story
def test_story(told, module, name):
    verify(told(module, name))


@each_story
def test_return_describes_its_results(told, module, name):
    results = [first for _planned, first, *_rest in told(module, name).seen if not first["failed"]]
    assert sorted({problem for result in results for problem in disagreements(module, result)}) == []


@pytest.mark.parametrize("module", RESOURCES)
def test_every_option_is_sent_with_a_value_that_matters(told, parents_of, record, module):
    resource, parents = RESOURCES[module], parents_of(module)
    for name in resource.stories:
        told(module, name)
    for option, make in resource.switches.items():
        switch = make(parents)
        options = {"cloud": resource.cloud(parents.project), **switch.options}
        record.try_without_each(module, options, options.keys() - {option}, switch.rules)
    if record.missing(module):
        record_the_case(record, CASES[module](parents))
    assert record.missing(module) == []


def record_the_case(record, case):
    direct = Direct(case.cloud)
    for stage in case.resource.stages:
        a_task = case.task(stage, cloud=case.cloud)
        (options,) = a_task.values()
        record.try_without_each(case.module, options, but=direct.dry().run(a_task).get("changed_options", ()))
        record.add(case.module, options, direct.run(a_task))
