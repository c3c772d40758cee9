"""Those of a server's fields that Nova takes in one form and shows in another."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Callable
from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.run_folder import digest
from ..._schema.container_fields import Metadata
from ..._schema.fields import UNREPORTED, Flag, PredictedByItsStep, Text
from ..._schema.options import Control
from ..._schema.reference_fields import Reference
from ..._schema.spellings import quoted
from ..._schema.task import Context
from ..._services import nova
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, is_unknown
from .power import SHELVED, in_status
from .server_outputs import POWER, ZONE

USER_DATA_LIMIT = 65535  # bytes in Base64
ALLOW_RESTART = Control("Whether a change of O(flavor) may resize the server, which restarts it.", name="allow_restart")
_STATUS_BY_POWER_STATE = {"running": "ACTIVE", "stopped": "SHUTOFF", "shelved": "SHELVED_OFFLOADED"}


def server_tag(text: str) -> str:
    if set(text) & set(",/") or len(text.strip()) > 60:
        raise ValueError("has a comma, a slash or more than 60 characters")
    return text.strip()


def derived_hostname(name: str) -> str:
    """What Nova makes of a name. It is empty where that is not sure."""
    is_plain = name.isascii() and len(name) < 64 and "(" not in name
    return re.sub(r"[^\w-]", "", re.sub(r"[ _.]", "-", name)).lower().strip("-") if is_plain else ""


def flavor_copy(flavor: Obj) -> Obj:
    """A flavor as a server shows it."""
    sizes = {key: flavor.get(key) or 0 for key in ("vcpus", "ram", "disk", "swap")}
    more = {"ephemeral": flavor.get("OS-FLV-EXT-DATA:ephemeral", 0), "extra_specs": flavor.get("extra_specs", {})}
    return {"original_name": flavor["name"], **sizes, **more}


class Flavor(PredictedByItsStep, Reference):
    """Its values are names, because that is all that a server shows. Nova keeps them unique."""

    def read(self, obj: Obj) -> Any:
        return obj["flavor"].get("original_name")

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        def name_of(flavor_id: str, ask: Callable[[], str]) -> Any:
            """A flavor cannot be renamed, so the name for an id holds for the whole run."""
            return context.store.remembered(self.to, f"flavor-{digest(flavor_id)}", ask)

        if live and wanted.strip() == self.read(live):
            return wanted.strip()
        if self.to.is_id(wanted):
            return name_of(wanted, lambda: self.find(wanted, context)["name"])
        flavor = self.find(wanted, context)
        return name_of(flavor["id"], lambda: flavor["name"]) if self.to.is_id(flavor["id"]) else flavor["name"]

    def current(self, wanted: Any, obj: Obj) -> Any:
        """The new flavor shows before the resize is confirmed, and an interrupted run must still do that."""
        return f"{wanted} (not confirmed)" if obj.get(nova.CONFIRMS) and wanted == self.read(obj) else self.read(obj)


class PowerState(Text):
    def read(self, obj: Obj) -> Any:
        status = obj["status"]
        if status in ("PAUSED", "SUSPENDED", "RESCUE"):
            return status.lower()
        if status in SHELVED:
            return "shelved"
        return "stopped" if status == "SHUTOFF" or (status == "VERIFY_RESIZE" and obj.get(POWER) == 4) else "running"

    def portable(self, obj: Obj) -> Any:
        return self.read(obj) if self.read(obj) in _STATUS_BY_POWER_STATE else UNREPORTED

    def predict(self, after: Any) -> Obj:
        return in_status(_STATUS_BY_POWER_STATE[after])


class Hostname(Text):
    def body(self, after: Any, before: Any) -> Obj:
        return {"hostname": after}


class Zone(Text):
    def key(self, value: Any) -> Any:
        """An administrator may add a host, as in "zone:host"."""
        return super().key(value).partition(":")[0]

    def current(self, wanted: Any, obj: Obj) -> Any:
        """A server that is on no host may be in no zone."""
        return (self.key(wanted) and (obj.get(ZONE) or obj.get("pinned_availability_zone"))) or wanted


class ConfigDrive(Flag):
    """A cloud or an image may demand a config drive, so false only means that the task does not."""

    def read(self, obj: Obj) -> Any:
        return UNKNOWN if is_unknown(obj.get("config_drive")) else bool(obj.get("config_drive"))

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted and self.read(obj)

    def predict(self, after: Any) -> Obj:
        return {"config_drive": "True" if after else ""}


class UserData(Text):
    TYPE = {"type": "raw"}

    def parse(self, typed: Any) -> Any:
        """Before 2.19, ansible-core makes a dictionary of any template that gives JSON."""
        if isinstance(typed, bytes):
            return typed.decode(errors="surrogateescape")
        if isinstance(typed, str):
            return typed
        return "" if typed in ({}, []) else json.dumps(typed, ensure_ascii=False, default=str)

    def body(self, after: Any, before: Any) -> Obj:
        encoded = base64.b64encode(after.encode(errors="surrogateescape")).decode()
        if len(encoded) > USER_DATA_LIMIT:
            raise Failure(
                f"The option userdata takes {len(encoded)} bytes in Base64, and Nova's limit is {USER_DATA_LIMIT}."
            )
        return {self.wire: encoded} if encoded else {}


class ServerMetadata(Metadata):
    TYPE = {"type": "raw"}

    def parse(self, typed: Any) -> Any:
        if isinstance(typed, str):
            pairs = [pair.partition("=") for pair in typed.split(",") if pair.strip()]
            if all(equals for _key, equals, _text in pairs):
                typed = {key.strip(): text for key, _equals, text in pairs}
        if not isinstance(typed or {}, dict):
            raise Failure('Invalid metadata: it must be a dictionary, or text like "key=value,other=value".')
        metadata = super().parse(typed or {})
        for key, text in metadata.items():
            if not is_unknown(key) and (not key or "/" in key or max(len(key), len(text)) > 255):
                raise Failure(
                    f"Invalid metadata at the key {quoted(key[:60])}: Nova takes no key that is empty or has a slash, "
                    "and no key or value of more than 255 characters."
                )
        return metadata
