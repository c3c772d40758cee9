"""What a resource may touch, and what shared code may know. Each rule is also shown to catch a breach."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

from plugins.module_utils._resources.catalog import RESOURCES
from plugins.module_utils._schema.resource import ReplacedSideBySide, Resource

SOURCE = Path(__file__).resolve().parents[2] / "plugins/module_utils"
# Every request needs an Operation, so a resource that cannot reach one cannot make a request by itself.
WAYS_PAST_THE_STORE = {
    *("operation", "Operation", "connection", "Connection", "transport", "Reader", "_reader"),
    *("requests", "urllib3", "request", "http", "socket", "subprocess", "keystoneauth1", "openstack", "open_url"),
}
SIGNS_OF_A_DRY_RUN = {"is_only_planning", "runs_checks", "PlannedStore", "new_notes", "_notes", "trace", "check_mode"}
KINDS = {resource.kind for resource in RESOURCES}
SERVICES = {kind.service.name.lower() for kind in KINDS}
# Every service has these, in its login or its results, or they are words of the engine too.
COMMON_WORDS = {"project", "region", "service", "endpoint", "user", "object", "protocol"}
KIND_NAMES = {
    name.lower()
    for resource in RESOURCES
    for name in (resource.module, resource.kind.label, resource.kind.envelope, *resource.kind.service.types)
} - {*COMMON_WORDS, ""}


def sources(*folders):
    found = {
        str(path.relative_to(SOURCE)): path.read_text() for one in folders for path in (SOURCE / one).rglob("*.py")
    }
    assert len(found) > 20
    return found


def code_of(source):
    """Without docstrings, which like comments may name a service to give a reason or an example."""
    tree = ast.parse(source)
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    return [node for node in ast.walk(tree) if not (isinstance(node, ast.Constant) and id(node) in docstrings)]


def reached(source):
    """The attributes that the code reads, also through `getattr`, and what it imports."""
    names = set()
    for node in code_of(source):
        match node:
            case ast.Attribute(value=ast.Subscript(value=ast.Name("TRANSITIONS") | ast.Attribute(attr="TRANSITIONS"))):
                pass  # the `request` of a server's action is only its body
            case ast.Attribute(attr=name) | ast.Call(func=ast.Name("getattr"), args=[_, ast.Constant(name), *_]):
                names.add(name)
            case ast.ImportFrom(module=name) | ast.alias(name=name):
                names.update((name or "").split("."))
    return names


def texts(source, *, in_f_strings=True):
    code = code_of(source)
    parts = {id(part) for node in code if isinstance(node, ast.JoinedStr) and not in_f_strings for part in node.values}
    constants = (node.value for node in code if isinstance(node, ast.Constant) and id(node) not in parts)
    return {value for value in constants if isinstance(value, str)}


def services_and_kinds_in(source):
    identifiers = {getattr(node, key, None) for node in code_of(source) for key in ("id", "attr", "name", "arg")}
    words = {
        word
        for text in (*texts(source), *filter(None, identifiers))
        for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", text)
    }
    literal = {text.lower().removesuffix("_id") for text in texts(source)}
    return {word.lower() for word in words} & SERVICES | literal & KIND_NAMES


def breaches(files, rule):
    return {name: found for name, source in files.items() if (found := rule(source))}


def test_no_resource_makes_a_request_past_the_store():
    assert breaches(sources("_resources"), lambda source: reached(source) & WAYS_PAST_THE_STORE) == {}


def test_no_resource_asks_whether_this_is_a_dry_run():
    assert breaches(sources("_resources"), lambda source: reached(source) & SIGNS_OF_A_DRY_RUN) == {}


@pytest.mark.parametrize(
    "source",
    [
        'self.kind.call(self.store.operation, live, "GET", "/members", None)',
        'getattr(store, "operation")',
        "from ..._cloud.operation import Operation",
        "import requests",
        "from urllib.request import urlopen",
        "if self.store.is_only_planning: pass",
        "from ..._store.planned import PlannedStore",
    ],
)
def test_such_a_resource_would_be_noticed(source):
    assert reached(source) & (WAYS_PAST_THE_STORE | SIGNS_OF_A_DRY_RUN)


def test_shared_code_names_no_service_and_no_kind():
    assert breaches(sources("_engine", "_schema", "_store"), services_and_kinds_in) == {}


@pytest.mark.parametrize(
    "source",
    [
        'kind.service.name != "Neutron"',
        'module == "server"',
        'kind.label in ("floating IP", "port")',
        'obj["volume_id"]',
        "def is_novas_port(): nova_port = 1",
        'raise Failure(f"Ask Glance about {name}.")',
    ],
)
def test_such_shared_code_would_be_noticed(source):
    assert services_and_kinds_in(source)


def test_a_private_key_of_an_object_is_spelled_in_one_file():
    """Other files use a constant, in which mypy finds a typing error."""
    files = defaultdict(set)
    for name, source in sources("_resources", "_services").items():
        for key in filter(re.compile("_[a-z_]+").fullmatch, texts(source, in_f_strings=False)):
            files[key].add(name)
    assert "_ports" in files
    assert {key: names for key, names in files.items() if len(names) > 1} == {}


@pytest.mark.parametrize(
    "hook",
    [
        getattr(contract, name)
        for contract in (Resource, ReplacedSideBySide)
        for name in vars(contract)
        if not name.startswith("_") and callable(getattr(contract, name)) and name not in Resource.__annotations__
    ],
    ids=lambda hook: hook.__qualname__,
)
def test_each_hook_says_when_it_is_called_and_what_it_must_not_do(hook):
    said = " ".join(hook.__doc__.split())
    assert "Called " in said
    assert "must not" in said
