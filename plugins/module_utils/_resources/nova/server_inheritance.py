"""What a replacement is to get, kept in its metadata until it runs. A server that fails to build shows none of it.

The memos `heir0`, `heir1` and so on are pieces of one JSON text: `nics`, each a port's id or a network's with an
address; the `security_groups`, `status` and `locked` of the server that it replaces; `boot_volume`, the id of an
existing one, or `new_boot_volume`, the settings of one that Nova is to make; and `going`, the ids of the existing
volumes that are to be deleted with it.
"""

from __future__ import annotations

import itertools
import json
from typing import TYPE_CHECKING, Any, cast

from ..._schema.fields import OMITTED, NotReproducible, PredictedByItsStep, Setting
from ..._schema.marks import InMetadata
from ..._schema.plan import Change
from ..._schema.task import Context
from ..._services import neutron, nova
from ..._services.kind import Obj
from ..common import write_metadata
from ..neutron.port_facts import is_made_by_nova
from . import disks, power

if TYPE_CHECKING:
    from .server import Server

_FORMAT = InMetadata()
_PIECE = 200  # Nova takes 255 characters in all


class Unfinished(NotReproducible, PredictedByItsStep, Setting):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        is_due = (
            live["status"] in power.ON_A_HOST and not live.get("locked")
            if live
            else cast("Server", context)._is_replaced
        )
        return "finished" if is_due else OMITTED

    def read(self, obj: Obj) -> Any:
        return "unfinished" if is_an_heir(obj) else "finished"


def is_an_heir(server: Obj) -> bool:
    return bool(_pieces(server.get("metadata")))


def inheritance_of(server: Obj) -> Obj:
    """Empty for a server that is no heir."""
    return json.loads("".join(_pieces(server.get("metadata"))) or "{}")


def with_inheritance(metadata: Obj, server: Server, old: Obj, volumes: Obj) -> Obj:
    meant = as_it_was_meant(server, old)
    groups = server.security_groups.portable(meant)
    inheritance = {
        "nics": [
            [port["network_id"], *(one["ip_address"] for one in port["fixed_ips"])]
            if is_made_by_nova(port, old)
            else port["id"]
            for port in meant[nova.PORTS]
        ],
        "security_groups": groups if isinstance(groups, list) else None,
        **{key: meant[key] for key in ("status", "locked")},
        **volumes,
    }
    text = json.dumps(inheritance, separators=(",", ":"))
    for number, start in enumerate(range(0, len(text), _PIECE)):
        metadata = _FORMAT.with_memo(metadata, f"heir{number}", text[start : start + _PIECE])
    return metadata


def as_it_was_meant(server: Server, old: Obj) -> Obj:
    """An heir that never ran, with the ports and the state that it was to get."""
    if not (nova.has_never_run(old) and is_an_heir(old)):
        return old
    inheritance = inheritance_of(old)

    def port_for(nic: str | list[str]) -> Obj | None:
        if isinstance(nic, str):
            return server.lookup.by_id(neutron.PORT, nic)
        network = server.lookup.by_id(neutron.NETWORK, nic[0])
        return network and {
            "id": nic[0],
            "name": "",
            "network_id": nic[0],
            "fixed_ips": [{"ip_address": one} for one in nic[1:]],
            "port_security_enabled": network.get("port_security_enabled", True),
            "security_groups": inheritance["security_groups"] or [],
        }

    ports = list(filter(None, map(port_for, inheritance["nics"])))
    return {**old, nova.PORTS: ports, "status": inheritance["status"], "locked": inheritance["locked"]}


def finish(server: Server, live: Obj, _changes: list[Change]) -> Obj | None:
    metadata, going = live["metadata"], inheritance_of(live)["going"]
    for item in (one for one in live[nova.VOLUMES] if one["id"] in going and not one["delete_on_termination"]):
        disks.set_delete_on_termination(server, live, item["id"], goes=True)
    for number in range(len(_pieces(metadata))):
        metadata = _FORMAT.with_memo(metadata, f"heir{number}", None)
    write_metadata(server, live, [Change(server.metadata, live["metadata"], metadata)])
    return server.store.get(server.kind, server.store.expect(server.kind, live, {"metadata": metadata}))


def _pieces(metadata: Obj | None) -> list[str]:
    texts = (_FORMAT.memo_in(metadata, f"heir{number}") for number in itertools.count())
    return list(itertools.takewhile(bool, (text or "" for text in texts)))
