"""The stories of every resource, and that they and its case leave no option untried."""

import pytest
from support.cases import CASES, RESOURCES, Parents, modules, selected
from support.direct import Direct
from support.option_record import OptionRecord
from support.playbooks import Ansible
from support.proxy import Proxy
from support.results import disagreements
from support.stories import tell, verify


def class_for(service):
    """A class for each service, whose stories share their playbooks. One xdist worker takes a whole class."""
    ours = modules(lambda resource: resource.service == service)
    names = [(module, name) for module in ours for name in RESOURCES[module].stories]
    each_story = pytest.mark.parametrize(("module", "story"), [pytest.param(p[0], p, id="-".join(p)) for p in names])

    class Stories:
        @pytest.fixture(scope="class")
        @classmethod
        def record(cls, sandbox):
            with Proxy(sandbox) as proxy:
                yield OptionRecord(proxy)

        @pytest.fixture(scope="class")
        @classmethod
        def told(cls, request, sandbox, record, tmp_path_factory):
            # The test of a module's options needs all its stories.
            wanted = {*selected(request, "story"), *selected(request, "all_stories_of")}
            parents = {module: Parents(sandbox.new_project()) for module in selected(request)}
            stories = {}
            for module, name in names:
                if wanted & {module, (module, name)}:
                    story = RESOURCES[module].stories[name](parents[module])
                    stories[module, name] = story.bind(RESOURCES[module], parents[module].project)
            ansible = Ansible(next(iter(parents.values())).project, tmp_path_factory.mktemp("stories"))
            tell(ansible, list(stories.values()), record)
            return stories, parents

        if names:

            @each_story
            def test_story(self, told, module, story):
                verify(told[0][story])

            @each_story
            def test_return_describes_its_results(self, told, module, story):
                results = [first for _planned, first, *_rest in told[0][story].seen if not first["failed"]]
                assert sorted({problem for result in results for problem in disagreements(module, result)}) == []

        @pytest.mark.parametrize(("module", "all_stories_of"), [pytest.param(name, name, id=name) for name in ours])
        def test_every_option_is_sent_with_a_value_that_matters(self, told, record, module, all_stories_of):
            resource, parents = RESOURCES[module], told[1][module]
            for option, make in resource.switches.items():
                switch = make(parents)
                options = {"cloud": resource.cloud(parents.project), **switch.options}
                record.try_without_each(module, options, options.keys() - {option}, switch.rules)
            if record.missing(module):
                record_the_case(record, CASES[module](parents))
            assert record.missing(module) == []

    return Stories


def record_the_case(record, case):
    direct = Direct(case.cloud)
    for stage in case.resource.stages:
        a_task = case.task(stage, cloud=case.cloud)
        (options,) = a_task.values()
        record.try_without_each(case.module, options, but=direct.dry().run(a_task).get("changed_options", ()))
        record.add(case.module, options, direct.run(a_task))


for _service in sorted({resource.service for resource in RESOURCES.values()}):
    globals()[f"Test{_service.title()}"] = class_for(_service)
