"""What the release documented keeps working: today's `ansible-doc --json` may only add to it."""

import json
import subprocess

import pytest
import yaml
from support.playbooks import ANSIBLE_BIN, ROOT

PREFIX = "converge.openstack."
RELEASED = yaml.safe_load((ROOT / "tests/released/surface.yml.txt").read_text())
# Where users gain by a break. Each has its upgrade step under `breaking_changes` in the changelog.
DELIBERATE_BREAKS = {("openstack", "fail_on_errors has default True instead of False")}


def documented(plugin_type, names):
    command = [ANSIBLE_BIN / "ansible-doc", "--json", "--type", plugin_type, *(PREFIX + name for name in names)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return {name.removeprefix(PREFIX): plugin for name, plugin in json.loads(done.stdout).items()}


def flattened(entries, nested_under):
    """Nested options or result keys under dotted names, as in fixed_ips.subnet."""
    flat = {}
    for name, entry in entries.items():
        inner = flattened(entry.get(nested_under, {}), nested_under)
        flat |= {name: entry, **{f"{name}.{inner_name}": value for inner_name, value in inner.items()}}
    return flat


def broken_options(released, plugin):
    """Each way in which a task that the release accepted would now be refused, or mean something else."""
    today = flattened(plugin["doc"]["options"], "suboptions")
    yield from (f"{name} is gone" for name in released if name not in today)
    for name, new in today.items():
        old, parent = released.get(name, {}), name.rpartition(".")[0]
        if new.get("required") and not old.get("required") and (not parent or parent in released):
            yield f"{name} has become required"
        if name not in released:
            continue
        for key in ("type", "elements", "default"):
            if new.get(key) != old.get(key) and not (key != "default" and new.get(key) == "raw"):
                yield f"{name} has {key} {new.get(key)!r} instead of {old.get(key)!r}"
        for key in ("aliases", "env", "ini"):
            yield from (
                f"{name} has lost {item} from {key}" for item in old.get(key, ()) if item not in new.get(key, ())
            )
        if "choices" in new and not ("choices" in old and {*old["choices"]} <= {*new["choices"]}):
            yield f"{name} has fewer choices: {new['choices']}"


def accidental_breaks(name, released, plugin):
    return [problem for problem in broken_options(released, plugin) if (name, problem) not in DELIBERATE_BREAKS]


@pytest.fixture(scope="module")
def modules():
    return documented("module", RELEASED["modules"])


@pytest.mark.parametrize("name", RELEASED["modules"])
def test_a_module_keeps_its_options(modules, name):
    released = {**RELEASED["options_of_every_module"], **RELEASED["modules"][name]["options"]}
    assert accidental_breaks(name, released, modules[name]) == []


@pytest.mark.parametrize("name", RELEASED["modules"])
def test_a_module_keeps_its_result_keys(modules, name):
    results = RELEASED["modules"][name]["results"]
    released = {*results, *(f"{outer}.{key}" for outer, keys in results.items() for key in keys)}
    assert released - flattened(modules[name]["return"], "contains").keys() == set()


@pytest.mark.parametrize(
    ("kind", "name"), [(kind, name) for kind in ("callback", "inventory") for name in RELEASED[kind]]
)
def test_another_plugin_keeps_its_options(kind, name):
    """The details of the options from Ansible's own fragments change with its version."""
    released, plugin = RELEASED[kind][name], documented(kind, [name])[name]
    assert accidental_breaks(name, released["options"], plugin) == []
    assert {*released.get("fragment_options", ())} <= flattened(plugin["doc"]["options"], "suboptions").keys()


def test_the_redirects_and_the_action_group_stay():
    runtime = yaml.safe_load((ROOT / "meta/runtime.yml").read_text())
    for plugin_type in ("modules", "action"):
        routes = runtime["plugin_routing"][plugin_type]
        assert {name: routes[name]["redirect"] for name in RELEASED["redirects"]} == RELEASED["redirects"]
    assert {*RELEASED["modules"], *RELEASED["redirects"]} <= {*runtime["action_groups"]["openstack"]}


@pytest.mark.parametrize(
    ("old", "options", "problem"),
    [
        ({}, {}, "a is gone"),
        ({}, {"a": {"required": True}}, "a has become required"),
        ({}, {"a": {}, "b": {"required": True}}, "b has become required"),
        ({}, {"a": {"suboptions": {"b": {"required": True}}}}, "a.b has become required"),
        ({"type": "str"}, {"a": {"type": "int"}}, "a has type"),
        ({}, {"a": {"default": False}}, "a has default"),
        ({"aliases": ["b"]}, {"a": {"aliases": ["c"]}}, "a has lost b"),
        ({}, {"a": {"choices": ["x"]}}, "a has fewer choices"),
        ({"choices": ["x", "y"]}, {"a": {"choices": ["x", "z"]}}, "a has fewer choices"),
    ],
)
def test_the_comparison_notices_a_break(old, options, problem):
    (found,) = broken_options({"a": old}, {"doc": {"options": options}})
    assert found.startswith(problem)


def test_a_type_may_widen_to_raw():
    assert list(broken_options({"a": {"type": "str"}}, {"doc": {"options": {"a": {"type": "raw"}}}})) == []
