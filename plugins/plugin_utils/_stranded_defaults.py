"""Refuses a task that has moved here from openstack.cloud and left its `module_defaults` behind.

Without them it would act on whichever cloud the environment names.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from ansible.errors import AnsibleError

from ..module_utils._cloud.errors import Failure
from ..module_utils._modules.arguments import spellings
from ..module_utils._schema.options import Params
from ._arguments import plain

_THEIR_GROUP = "group/openstack.cloud.openstack"
_OUR_GROUP = "group/converge.openstack.openstack"
_CHOOSE_THE_PLACE = ("cloud", "auth", "region_name", "project")
_OMITTED = "__omit_place_holder__"  # how `omit` begins before ansible-core 2.19


def refuse_stranded_defaults(task: Any, args: Params, spec: Params, template: Callable[[Any], Any]) -> None:
    module = str(task.action).rpartition(".")[2]
    layers = [layer for layer in task.module_defaults or () if layer]  # from the play's to the task's own

    def innermost(key: str) -> tuple[int, Params]:
        depth = max((depth for depth, layer in enumerate(layers) if key in layer), default=-1)
        return depth, _options(layers[depth][key], spec, template) if depth >= 0 else {}

    for their_key, our_key, options in (
        (_THEIR_GROUP, _OUR_GROUP, _CHOOSE_THE_PLACE),
        (f"openstack.cloud.{module}", f"converge.openstack.{module}", tuple(spec)),
    ):
        their_depth, theirs = innermost(their_key)
        if not theirs:
            continue
        our_depth, ours = innermost(our_key)
        if our_depth >= their_depth and ours.keys() & set(options):
            continue  # whoever wrote these has thought of both collections
        given = _by_name(args, spec)
        # A value that comes from our defaults further out does not count: the inner ones were meant to replace it.
        own = {name for name, value in given.items() if name not in ours or value != ours[name]}
        if "auth" in own and isinstance(given["auth"], dict) and given["auth"].get("auth_url"):
            own.add("cloud")
        if lost := [name for name in options if name in theirs and name not in own and theirs[name] != given.get(name)]:
            raise Failure(
                f"module_defaults gives {' and '.join(lost)} to {their_key}, which this task does not get. "
                f"Give the defaults to {our_key} too."
            )


def _options(defaults: Any, spec: Params, template: Callable[[Any], Any]) -> Params:
    with contextlib.suppress(AnsibleError):  # a variable may be defined only for their tasks
        defaults = template(defaults)
    return _by_name(plain(defaults), spec) if isinstance(defaults, dict) else {}


def _by_name(args: Params, spec: Params) -> Params:
    return {
        name: args[spelling]
        for name, option in spec.items()
        for spelling in spellings(name, option)
        if args.get(spelling) is not None and not str(args[spelling]).startswith(_OMITTED)
    }
