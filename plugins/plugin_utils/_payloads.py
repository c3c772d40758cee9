"""Reads secrets' payloads for the lookup `secret`, with the run's login and, in a dry run, its notes."""

from __future__ import annotations

import base64

from ..module_utils._cloud.errors import Failure, Refused, doing
from ..module_utils._cloud.waiting import Deadline
from ..module_utils._entry.options import argument_rules
from ..module_utils._entry.run import run_task
from ..module_utils._modules.arguments import tidy_arguments, validated
from ..module_utils._modules.module import Mode, Module
from ..module_utils._schema.options import Control, Params
from ..module_utils._services import barbican
from ..module_utils._store.live import LiveStore
from ..module_utils._store.lookup import Lookup
from ..module_utils._store.notes import Notes
from ..module_utils._store.unknown import is_unknown, placeholder
from ._arguments import plain, with_cloud_parsed
from ._journal import run_folder


class _PayloadModule(Module):
    options = (
        Control("", name="names", type="list"),
        Control("", name="encoding", type="str", choices=["utf-8", "base64"]),
    )

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        result["payloads"] = [_payload(store, name, params["encoding"]) for name in params["names"]]


def _payload(store: LiveStore, name: str, encoding: str | None) -> str:
    kind = barbican.SECRET
    if not name.strip():
        raise Failure("The lookup secret was given an empty name.")
    if not (secret := Lookup(store).by_name_or_id(kind, name, {})):
        if store.may_yet_appear(kind, name):
            return placeholder()
        raise Failure(f'No secret "{name}" was found.')
    if kind.is_unusable(secret):
        raise Failure(f"The {kind.describe(secret)} has no payload.")
    if is_unknown(secret["id"]):
        return placeholder()
    try:
        with doing(f"read the payload of {kind.describe(secret)}"):
            data = store.ask(barbican.payload_of, secret)
    except Refused as error:
        if error.status == 404 and store.as_planned(kind, secret["id"]):  # its first payload is only planned
            return placeholder()
        raise
    try:
        return (base64.b64encode(data) if encoding == "base64" else data).decode()
    except UnicodeDecodeError:
        raise Failure(f"The payload of {kind.describe(secret)} is not UTF-8 text: give encoding='base64'.") from None


_MODULE = _PayloadModule()


def read_payloads(names: list[str], options: Params, *, is_a_dry_run: bool) -> list[str]:
    rules, folder = argument_rules(_MODULE), run_folder()
    given = with_cloud_parsed(tidy_arguments(plain({**options, "names": names}), rules["argument_spec"]))
    params = validated(given, rules)
    mode = Mode(check=is_a_dry_run, diff=False)
    result = run_task(_MODULE, params, mode, folder, Deadline(params["timeout"]), Notes.in_folder(folder)).result
    if result.get("failed"):
        raise Failure(result["msg"])
    return result.get("payloads") or [placeholder() for _name in names]  # a dry run may have only planned its login
