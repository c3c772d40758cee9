"""Keeps a result that holds a secret out of Ansible's output, while its variable still gets it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ansible import context
from ansible.module_utils.parsing.convert_bool import boolean
from ansible.plugins.callback import CallbackBase
from ansible.utils.display import Display

from ..module_utils._modules.sets.parts import parts_of
from ..module_utils._schema.options import Params
from ..module_utils._schema.spellings import printable
from ..module_utils._store.unknown import for_people, is_unknown

# By result key, the field of each object there that may be secret.
_SECRET_FIELDS = {
    "keypair": "private_key",
    "application_credential": "secret",
    "access_rule": "access_key",
    "access_rules": "access_key",
}


def _generated_unless(*options: str) -> Callable[[Params], bool]:
    return lambda args: args.get("state") != "absent" and not any(map(args.get, options))


def _in_an_entry(args: Params) -> bool:
    return any(
        isinstance(entry, dict) and entry.get("register") and may_return_a_secret(str(kind), entry)
        for _place, part in parts_of(args.get("resources") or [])
        for kind, entries in part.items()
        if isinstance(entries, list)
        for entry in entries
    )


_ASKS_FOR_A_SECRET: dict[str, Callable[[Params], Any]] = {
    "apply": _in_an_entry,
    "application_credential": _generated_unless("secret"),
    "auth": lambda _args: True,
    "keypair": _generated_unless("public_key", "public_key_file"),
    "share_access_rule": lambda args: args.get("return_access_key"),
    "share_access_rule_info": lambda args: args.get("return_access_key"),
}


def may_return_a_secret(module: str, params: Params) -> bool:
    asks = _ASKS_FOR_A_SECRET.get(module.strip().rpartition(".")[2])
    return bool(asks and asks(params)) or asks_to_show_secrets(params)


def asks_to_show_secrets(args: Params) -> bool:
    return bool(boolean(args.get("show_secrets"), strict=False))


def holds_a_secret(result: Params) -> bool:
    return any(value and not is_unknown(value) for value in _secret_values(result))


def hide(task: Any, result: Params) -> None:
    """An ad-hoc command has no variable, so a secret that it did not print would be lost."""
    if task.no_log or "module_name" in context.CLIARGS:
        return
    _show_the_rest(result)
    result["_ansible_no_log"] = True
    # Releases of ansible-core from before November 2024 overwrite that key, but obey the task.
    task.no_log = task.converge_has_set_no_log = True


def unhide_for_a_retry(task: Any) -> None:
    """It has a result of its own."""
    if getattr(task, "converge_has_set_no_log", False):
        task.no_log = task.converge_has_set_no_log = False


def _secret_values(result: Params) -> Iterator[Any]:
    yield result.get("auth_token")
    for key, field in _SECRET_FIELDS.items():
        objects = result.get(key) or []
        yield from (obj.get(field) for obj in (objects if isinstance(objects, list) else [objects]))
    for registered in (result.get("registered") or {}).values():
        for inner in registered if isinstance(registered, list) else [registered]:
            yield from _secret_values(inner)


def _show_the_rest(result: Params) -> None:
    """Ansible hides a result whole, with its changes, diff, warnings and error. None of those holds the secret."""
    display = Display()
    # Standard output belongs to the callback, which may be writing JSON.
    if result.get("diff"):
        display.display(CallbackBase()._get_diff(result["diff"]), stderr=True)
    for change in result.get("changes", ()):
        line = f'{change["action"]} {change["kind"]} "{change["name"] or change["id"]}"'
        display.display(printable(for_people(line)) + " FAILED" * change["failed"], stderr=True)
    for warning in result.get("warnings", ()):
        display.warning(warning)
    if result.get("failed"):
        display.display(result["msg"], stderr=True)
