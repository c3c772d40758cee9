"""What Ansible needs beside each module, read from the files as they ship."""

import re
from pathlib import Path

import pytest
import yaml

from tools import versions

ROOT = Path(__file__).resolve().parents[2]
MODULES = sorted(path.stem for path in (ROOT / "plugins/modules").glob("[a-z]*.py"))
WITH_A_LOGIN = [module for module in MODULES if module != "config"]


def load(name):
    return yaml.safe_load((ROOT / name).read_text())


def test_the_action_group_lists_every_module_and_redirect():
    runtime = load("meta/runtime.yml")
    assert "volume" in MODULES
    assert sorted(runtime["action_groups"]["openstack"]) == sorted(
        [*WITH_A_LOGIN, *runtime["plugin_routing"]["modules"]]
    )


def test_a_redirect_leads_to_a_module_and_to_its_action():
    routing = load("meta/runtime.yml")["plugin_routing"]
    assert routing["action"] == routing["modules"]
    assert {entry["redirect"].removeprefix("converge.openstack.") for entry in routing["modules"].values()} <= {
        *MODULES
    }


def test_every_module_has_an_action_stub_and_no_stub_is_left_over():
    assert sorted(path.stem for path in (ROOT / "plugins/action").glob("*.py")) == MODULES


@pytest.mark.parametrize("module", WITH_A_LOGIN)
def test_a_stub_runs_the_same_task_as_its_module(module):
    in_stub, in_module = (
        re.findall(r"\b(?!Action)[A-Z]\w+Module\(.*?\)", (ROOT / f"plugins/{kind}/{module}.py").read_text())[-1:]
        for kind in ("action", "modules")
    )
    assert in_stub == in_module != []


def test_the_oldest_stated_versions_are_those_that_are_tested():
    core, sdk = versions.REQUIREMENTS["oldest"]
    requirements = ROOT / load("meta/execution-environment.yml")["dependencies"]["python"]
    assert requirements.read_text().split() == [sdk.replace("==", ">=")]
    assert load("meta/runtime.yml")["requires_ansible"] == core.replace("ansible-core==", ">=").replace("*", "0")
    assert load("tests/config.yml")["modules"]["python_requires"] == ">={}.{}".format(*versions.OLDEST_PYTHON)


def test_the_changelog_has_this_version():
    assert load("galaxy.yml")["version"] in load("changelogs/changelog.yaml")["releases"]
