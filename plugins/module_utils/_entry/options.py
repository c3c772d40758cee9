"""The options that every module has."""

from __future__ import annotations

import functools
from typing import Any

from .._cloud.secrets import Secrets
from .._modules.arguments import no_log_values, spellings
from .._modules.module import Module

# The action sends these two to an ordinary module. They are in no argument spec, so users neither see nor set them.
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
    "check_quota": {"type": "bool", "default": True},
    "timeout": {"type": "int", "default": 600},
}


@functools.cache
def argument_rules(task: Module) -> dict[str, Any]:
    """The arguments that `AnsibleModule` and `ArgumentSpecValidator` have in common."""
    common = {**CONNECTION, **_OTHERS}
    for option in task.options:
        own = {option.name, *option.aliases}
        for name in [name for name in common if own.intersection(spellings(name, common[name]))]:
            if not option.replaces_common_option:
                raise TypeError(f"The option {option.name} collides with the common option {name}")
            common[name] = {
                **common[name],
                "aliases": [one for one in common[name].get("aliases", ()) if one not in own],
            }
    return {"argument_spec": {**common, **task.spec}, "mutually_exclusive": task.exclusive}


def connection_options(task: Module, params: dict[str, Any]) -> dict[str, Any]:
    """The arguments, less those that mean something else in this module than in all others."""
    return {**params, **{option.name: None for option in task.options if option.replaces_common_option}}


def secrets_of(args: dict[str, Any], spec: dict[str, Any]) -> Secrets:
    """The secrets in `auth` and `cloud`, and the values of the options and suboptions that have `no_log`."""
    secrets = Secrets()
    secrets.learn([args.get("auth"), args.get("cloud")])
    secrets.add(no_log_values(args, spec))
    return secrets
