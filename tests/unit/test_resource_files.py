"""Each resource module has its file in tests/resources, and that file agrees with what ships."""

import pytest
from support import declarations
from support.cases import RESOURCES, modules

from plugins.module_utils._schema.fields import Field


def test_every_resource_has_a_file_and_no_file_is_left_over():
    assert list(RESOURCES) == declarations.RESOURCE_MODULES


def test_every_resource_has_a_twin_unless_its_file_says_otherwise():
    twins = {module for module in declarations.MODULES if module.endswith("_info")} - {"volume_service_info"}
    assert twins == {f"{module}_info" for module in modules(lambda resource: resource.info)}


@pytest.mark.parametrize("module", RESOURCES)
def test_a_file_has_a_case_and_an_export_sample(module):
    resource = RESOURCES[module]
    assert resource.make_case
    assert resource.make_export_sample or not resource.exported
    assert resource.delete or "state" not in declarations.options(module)


@pytest.mark.parametrize("module", RESOURCES)
def test_a_resource_has_a_replacement_to_try_if_and_only_if_it_can_be_replaced(module):
    """Another value of an identifying option usually means another object, so those alone need no replacement."""
    fields = declarations.task_of(module).resource.fields
    fixed = [one for one in fields if one.immutable or type(one).needs_replacement is not Field.needs_replacement]
    if RESOURCES[module].replacements:
        assert fixed
    else:
        assert [one.name for one in fixed if not one.identifies] == []
        assert RESOURCES[module].change != "replace"
