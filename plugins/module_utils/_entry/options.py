"""The options that every module has."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._reconcile.task import Task

RUN_OPTION = "_run"
SECRETS_OPTION = "_secrets"

CONNECTION: dict[str, dict[str, Any]] = {
    "cloud": {"type": "raw"},
    "auth": {"type": "dict"},
    "auth_type": {"type": "str"},
    "region_name": {"type": "str", "aliases": ["region"]},
    "interface": {"type": "str", "choices": ["public", "internal", "admin"], "aliases": ["endpoint_type"]},
    "validate_certs": {"type": "bool", "aliases": ["verify"]},
    "ca_cert": {"type": "path", "aliases": ["cacert"]},
    "client_cert": {"type": "path", "aliases": ["cert"]},
    "client_key": {"type": "path", "aliases": ["key"], "no_log": False},
    "api_timeout": {"type": "int"},
    "project": {"type": "str", "aliases": ["project_id", "tenant_id"]},
}
_OTHERS: dict[str, dict[str, Any]] = {
    "sdk_log_path": {"type": "path"},
    "sdk_log_level": {"type": "str", "choices": ["INFO", "DEBUG"], "default": "INFO"},
    "wait": {"type": "bool", "default": True},
    "timeout": {"type": "int", "default": 600},
    RUN_OPTION: {"type": "dict"},
    SECRETS_OPTION: {"type": "dict", "no_log": True},
}


def argument_rules(task: Task) -> dict[str, Any]:
    """The arguments that `AnsibleModule` and `ArgumentSpecValidator` have in common."""
    return {
        "argument_spec": {**CONNECTION, **_OTHERS, **task.spec()},
        "mutually_exclusive": task.exclusive,
        "required_together": task.together,
    }


def tidy_arguments(args: dict[str, Any], spec: dict[str, Any]) -> dict[str, Any]:
    """A null is an omitted option, and a choice may be in any letter case. Ansible's validation allows neither."""
    tidy = dict(args)
    for name, option in spec.items():
        choices = {choice.lower(): choice for choice in option.get("choices", ())}
        for spelling in (name, *option.get("aliases", ())):
            if tidy.get(spelling) is None:
                tidy.pop(spelling, None)
            elif choices and isinstance(tidy[spelling], str):
                typed = tidy[spelling].strip().lower().removesuffix("url")  # as in publicURL
                tidy[spelling] = choices.get(typed, tidy[spelling])
        # Ansible would let the alias win, even one from module_defaults over the task's own option.
        given = [spelling for spelling in (name, *option.get("aliases", ())) if spelling in tidy]
        if any(tidy[spelling] != tidy[given[0]] for spelling in given):
            raise Failure(
                f"{' and '.join(given)} are one option, but differ: use one spelling, in module_defaults too."
            )
    return tidy
