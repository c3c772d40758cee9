"""All that the tests over every resource know from the plugins' own declarations."""

import functools
import importlib
from pathlib import Path

import yaml

from plugins.module_utils._entry.options import argument_rules

MODULES = sorted(path.stem for path in (Path(__file__).resolve().parents[2] / "plugins/modules").glob("[a-z]*.py"))
WITHOUT_A_DECLARATION = {"apply", "export", "resource"}
ONLY_READING = [name for name in MODULES if name.endswith("_info") or name in ("auth", "config", "resources")]
RESOURCE_MODULES = [name for name in MODULES if name not in {*ONLY_READING, *WITHOUT_A_DECLARATION}]


def task_of(module):
    return importlib.import_module(f"plugins.action.{module}").ActionModule.task


@functools.cache
def spec(module):
    return argument_rules(task_of(module))["argument_spec"]


@functools.cache
def options(module):
    """The spec, less the options that every module has, such as `cloud` and `timeout`."""
    common = spec("export").keys() & spec("network").keys()
    return {name: option for name, option in spec(module).items() if name not in common}


def without_aliases(module, given):
    names = {alias: name for name, option in spec(module).items() for alias in option.get("aliases", ())}
    return {names.get(name, name): value for name, value in given.items()}


@functools.cache
def _block(module, name):
    return yaml.safe_load(getattr(importlib.import_module(f"plugins.modules.{module}"), name))


def returns(module):
    return _block(module, "RETURN")


def _described_with(module, words):
    """The module's own options whose description has these words."""
    found = set()
    for name, option in _block(module, "DOCUMENTATION").get("options", {}).items():
        text = option["description"] if isinstance(option["description"], str) else " ".join(option["description"])
        if words in " ".join(text.split()):
            found.add(name)
    return found


def identifying(module):
    return _described_with(module, "With O(state=absent), an object that does not match this value stays.")


def fixed(module):
    return _described_with(module, "cannot change in place")


def takes_none(module, option):
    return option in _described_with(module, "V(none) clears it")


def result_key(module):
    """The key of the module's object, or of a twin's list. None if it returns neither."""
    return next((key for key, entry in returns(module).items() if "contains" in entry and key != "resource"), None)
