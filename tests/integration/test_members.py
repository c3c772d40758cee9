"""A member who runs an administrator's task is told so."""

import re

import pytest
from support.cases import Parents, modules
from support.direct import Direct

ONE_SENTENCE = r"This task is for administrators, and the login has only the roles member and reader, [^.]*\."


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.mark.parametrize("module", modules(lambda resource: resource.admin))
def test_a_member_is_told_in_one_sentence(parents, case, module):
    member, before = Direct(parents.project.cloud), case.objects()
    planned, result = (run.run(case.task("create")) for run in (member.dry(), member))
    assert (result["failed"], result["changed"], case.objects()) == (True, False, before)
    assert re.fullmatch(ONE_SENTENCE, result["msg"])
    assert re.fullmatch(ONE_SENTENCE, planned["msg"] if planned["failed"] else planned["warnings"][-1])


def test_so_is_one_who_lists_what_only_they_see(project):
    assert re.fullmatch(ONE_SENTENCE, Direct(project.cloud).refused("identity_user_info"))
