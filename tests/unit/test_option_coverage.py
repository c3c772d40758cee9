"""Every option of every resource module is used in a test against the real services."""

import ast
from pathlib import Path

import pytest

from plugins.module_utils._reconcile.managing import Manage
from plugins.module_utils._resources.catalog import RESOURCES

TESTS = Path(__file__).resolve().parents[1]
STORIES = {"Cinder": "storage", "Manila": "storage", "Nova": "storage", "Neutron": "network", "Designate": "dns"}


def words_in(*paths):
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text()))]
    keys = {
        key.value for node in nodes if isinstance(node, ast.Dict) for key in node.keys if isinstance(key, ast.Constant)
    }
    return keys | {node.arg for node in nodes if isinstance(node, ast.keyword)}


@pytest.mark.parametrize("resource", RESOURCES)
def test_a_story_or_a_case_sets_each_option(resource):
    stories = TESTS / f"integration/test_{STORIES.get(resource.kind.service.name, 'load_balancer')}_stories.py"
    used = words_in(stories, TESTS / "support/cases.py")
    spec = Manage(resource).spec()
    assert [name for name, option in spec.items() if not used & {name, *option.get("aliases", ())}] == []
