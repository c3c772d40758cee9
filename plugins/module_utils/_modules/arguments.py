"""Tidies and validates arguments against an argument spec, as `AnsibleModule` would."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from .._cloud.errors import Failure
from .._schema.container_fields import refuse_deep_nesting, refuse_oversized
from .._schema.options import Params
from .._store.unknown import is_unknown, told_apart


def spellings(name: str, option: dict[str, Any]) -> tuple[str, ...]:
    return (name, *option.get("aliases", ()))


def no_log_values(args: dict[str, Any], spec: dict[str, Any]) -> list[Any]:
    found = []
    for name, option in spec.items():
        for value in (args[spelling] for spelling in spellings(name, option) if args.get(spelling) is not None):
            if option.get("no_log"):
                found.append(value)
            elif "options" in option:
                for item in value if isinstance(value, list) else [value]:
                    found += no_log_values(item, option["options"]) if isinstance(item, dict) else []
    return found


def tidy_arguments(args: dict[str, Any], spec: dict[str, Any], null_is_empty: Collection[str] = ()) -> dict[str, Any]:
    """Even out, in options and suboptions, what Ansible's validation would refuse or misread.

    A null is an omitted option, an empty list or dictionary is empty text, and a choice may be in any letter case.
    """
    tidy = dict(args)
    for name, option in spec.items():
        for spelling in spellings(name, option):
            if name in null_is_empty and tidy.get(spelling, "") is None:
                tidy[spelling] = ""
            elif tidy.get(spelling) is None:
                tidy.pop(spelling, None)
            else:
                tidy[spelling] = _tidy_value(spelling, tidy[spelling], option, null_is_empty)
        # Ansible would let the alias win, even one from module_defaults over the task's own option.
        given = [spelling for spelling in spellings(name, option) if spelling in tidy]
        if any(tidy[spelling] != tidy[given[0]] for spelling in given):
            raise Failure(
                f"{' and '.join(given)} are one option, but differ: use one spelling, in module_defaults too."
            )
    return tidy


def _tidy_value(name: str, value: Any, option: dict[str, Any], null_is_empty: Collection[str]) -> Any:
    if isinstance(value, (list, dict)) and option.get("type", "str") in ("str", "path"):
        if value:  # Ansible would send Python's spelling of it
            raise Failure(f"The option {name} takes text, not a list or a dictionary. For JSON text, use to_json.")
        return ""
    is_nested = isinstance(value, list) and any(isinstance(item, (list, dict)) for item in value)
    if is_nested and option.get("elements") == "str":
        raise Failure(f"Each item of {name} must be text, not a list or a dictionary.")
    if "options" in option and isinstance(value, list):
        return [_tidy_value(name, item, option, null_is_empty) for item in value]
    if "options" in option and isinstance(value, dict):
        parts = tidy_arguments(value, option["options"], null_is_empty)
        if value and not parts:  # it would pass for {}, which clears or allows everything
            raise Failure(f"The option {name} holds a dictionary whose values are all null.")
        return parts
    if "choices" in option and isinstance(value, str):
        typed = value.strip().lower()
        if "endpoint_type" in option.get("aliases", ()):
            typed = typed.removesuffix("url")  # older settings say publicURL
        return {str(choice).lower(): choice for choice in option["choices"]}.get(typed, value)
    return value


def without_unknown_values(args: Params, spec: Params) -> tuple[Params, list[str]]:
    """For a dry run: the arguments less the options that are invalid only for a planned value, and their names."""
    names = {spelling: name for name, option in spec.items() for spelling in spellings(name, option)}
    invalid = [given for given, value in args.items() if given in names and _is_unusable(value, spec[names[given]])]
    return told_apart({name: args[name] for name in args if name not in invalid}), [names[given] for given in invalid]


def _is_unusable(value: Any, option: Params) -> bool:
    if is_unknown(value):
        return "choices" in option or option.get("elements", option.get("type", "str")) not in ("str", "raw")
    items = value if isinstance(value, list) else [value]
    return any(
        isinstance(item, dict) and without_unknown_values(item, option["options"])[1]
        for item in items
        if "options" in option
    )


def validated(args: Params, rules: Params) -> Params:
    refuse_oversized(args)
    refuse_deep_nesting(args)
    result = ArgumentSpecValidator(**rules).validate(args)
    if result.error_messages:
        problem = result.error_messages[0]
        if problem.startswith("argument 'auth'"):  # Ansible's complaint may quote it, with its secret
            raise Failure("The option auth must be a dictionary.")
        if result.unsupported_parameters:
            raise Failure(f"Unsupported parameters: {result.errors.msg}")
        raise Failure(f"Invalid options: {problem.rstrip('.')}.")
    return result.validated_parameters
