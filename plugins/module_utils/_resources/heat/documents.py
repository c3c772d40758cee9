"""Templates and environments as data, and the places in them that name other files."""

from __future__ import annotations

import contextlib
import functools
import json
from collections.abc import Callable
from typing import Any

from ..._cloud.errors import Failure
from ..._services.kind import Obj

with contextlib.suppress(ImportError):  # openstacksdk needs it too, and the task says so before it comes here
    import yaml

Replace = Callable[[str, bool], Any]  # gets a file's name, and whether that is a template


def parsed(text: str | bytes, name: str) -> Obj:
    """As Heat reads it, with dates as text. No message quotes the text, which may hold a secret."""
    try:
        is_json = name.endswith(".json")
        document = json.loads(text) if is_json else yaml.load(text, _loader())
        document = json.loads(json.dumps(document, default=str))
    except json.JSONDecodeError as error:
        raise Failure(f"{name} is not valid JSON: {error.msg} in line {error.lineno}.") from None
    except yaml.MarkedYAMLError as error:
        where = f" in line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Failure(
            f"{name} is not valid YAML: {str(error.problem).partition(chr(39))[0].strip(' ,')}{where}."
        ) from None
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        raise Failure(f"{name} is not a text in YAML or JSON.") from None
    if not isinstance(document or {}, dict):
        raise Failure(f"{name} must hold a mapping.")
    return document or {}


@functools.cache
def _loader() -> Any:
    loader: Any = type("Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})
    loader.add_constructor("tag:yaml.org,2002:timestamp", loader.construct_yaml_str)
    return loader


def is_a_url(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def names_a_template(value: Any) -> bool:
    """Heat fetches one that has a URL by itself."""
    return isinstance(value, str) and value.endswith((".yaml", ".template")) and not is_a_url(value)


def with_files_replaced(value: Any, replace: Replace) -> Any:
    """For a template."""
    if isinstance(value, list):
        return [with_files_replaced(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    replaced = {key: with_files_replaced(item, replace) for key, item in value.items()}
    if isinstance(value.get("get_file"), str):
        replaced["get_file"] = replace(value["get_file"], False)
    if names_a_template(value.get("type")):
        replaced["type"] = replace(value["type"], True)
    return replaced


def with_templates_replaced(registry: Any, replace: Replace) -> Any:
    """For an environment's `resource_registry`."""
    if isinstance(registry, dict):
        return {key: with_templates_replaced(item, replace) for key, item in registry.items()}
    return replace(registry, True) if names_a_template(registry) else registry


def section(document: Any, name: str) -> Obj:
    """Of a template in either of Heat's formats. Only those of its entries that are mappings."""
    entries = (document.get(name) or document.get(name.title())) if isinstance(document, dict) else None
    return (
        {key: entry for key, entry in entries.items() if isinstance(entry, dict)} if isinstance(entries, dict) else {}
    )


def merged(first: Obj, second: Obj) -> Obj:
    """The second wins. Mappings in both are merged."""
    both = (
        key for key in first.keys() & second.keys() if isinstance(first[key], dict) and isinstance(second[key], dict)
    )
    return {**first, **second, **{key: merged(first[key], second[key]) for key in both}}
