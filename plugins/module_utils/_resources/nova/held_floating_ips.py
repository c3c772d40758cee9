"""Passes a replaced server's floating IPs to the new one.

Between the two there is no server. So each gets a tag first, by which the next run of the task finds it if this one is
cut off, or if the new server fails.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, cast

from ..._cloud.errors import Failure, suppress_status
from ..._cloud.run_folder import digest
from ..._schema.fields import OMITTED, NotReproducible, PredictedByItsStep, Setting
from ..._schema.marks import InDescription, InTags, PartMark, memo, part_mark_of
from ..._schema.plan import Change
from ..._schema.task import Context
from ..._services import nova
from ..._services.kind import Obj, path_segment
from ..neutron import owned_floating_ips
from ..neutron.port_facts import is_made_by_nova
from . import floating_ips as floating
from .floating_ips import KIND

if TYPE_CHECKING:
    from .server import Server

ARE_BACK = "_has_its_floating_ips_back"  # in a server
_TOPIC = "held"  # its text is "<digest of the set's and the server's name>:<fixed address>"
_TAGS = InTags()


class Held(NotReproducible, PredictedByItsStep, Setting):
    """The addresses that wait for this server. Only a task that may replace one looks for them."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        server = cast("Server", context)
        waiting = [*_held(server), *server._ips_to_hold] if server.allow_replace else []
        return sorted({ip["floating_ip_address"] for ip in waiting}) or OMITTED

    def read(self, obj: Obj) -> Any:
        return []

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if obj.get(ARE_BACK) else []


def loses_its_port(ip: Obj, old: Obj) -> bool:
    return any(port["id"] == ip["port_id"] and is_made_by_nova(port, old) for port in old[nova.PORTS])


def to_hold(old: Obj) -> list[Obj]:
    """One on the user's own port stays there, and needs nothing unless its mark names the old server."""
    return [ip for ip in old[nova.IPS] if loses_its_port(ip, old) or _is_a_part(ip, old)]


def hold(server: Server, ips: Sequence[Obj]) -> None:
    for ip in ips:
        text = f"{_key(server.task.set_name, server.typed_name or '')}:{ip['fixed_ip_address']}"
        server.store.call(KIND, ip, "PUT", f"/tags/{path_segment(memo(_TOPIC, text))}")
        server.store.expect(KIND, ip, {"tags": _TAGS.with_memo(ip["tags"], _TOPIC, text)})


def give_back(server: Server, live: Obj, _changes: list[Change]) -> None:
    store = server.store
    for ip in _held(server):
        text, whole = str(_TAGS.memo_in(ip["tags"], _TOPIC)), floating.with_floating_ips(server, live)
        fields = {} if ip["port_id"] else _end_for(server, whole, ip, text.partition(":")[2])
        is_here = bool(fields) or any(one["id"] == ip["id"] for one in whole[nova.IPS])
        if is_here and (part := part_mark_of(ip)) and part.owner_module == server.module:
            mark = str(PartMark(server.task.set_name or part.set_name, part.owner_module, live["id"]))
            fields["description"] = InDescription().with_marks(InDescription().without_marks(ip["description"]), [mark])
        if fields:
            ip = store.update(KIND, ip, fields) or ip
        if not is_here:
            server.warn(
                f"The floating IP {ip['floating_ip_address']} stays on its port, which is not the new server's."
            )
        elif not server._ips_to_hold:  # an earlier run has taken it off
            server.added.append(owned_floating_ips.subject_of(ip))
        _take_the_tag_off(server, ip)
    server._has_its_ips_back = True


def let_go(server: Server, heir: Obj) -> None:
    """Or they would go to whichever server gets that name next. One that a set made for that entry waits on."""
    for ip in (ip for ip in _held_for(server, [heir["name"]], server.sets_of(heir)) if not part_mark_of(ip)):
        _take_the_tag_off(server, ip)


def _take_the_tag_off(server: Server, ip: Obj) -> None:
    tag = memo(_TOPIC, str(_TAGS.memo_in(ip["tags"], _TOPIC)))
    with suppress_status(404):
        server.store.call(KIND, ip, "DELETE", f"/tags/{path_segment(tag)}")
    server.store.expect(KIND, ip, {"tags": _TAGS.with_memo(ip["tags"], _TOPIC, None)})


def _end_for(server: Server, whole: Obj, ip: Obj, fixed_address: str) -> Obj:
    ends = [end for _port, end in floating.open_ends(server, whole)]
    if not ends:
        raise Failure(
            f"The new {server.kind.describe(whole)} has no IPv4 address for the floating IP "
            f"{ip['floating_ip_address']} of the one that it replaces. Give it an interface, or move or release that."
        )
    as_before = next((end for end in ends if end["fixed_ip_address"] == fixed_address), None)
    return as_before or floating.end_for(server, whole, ip["floating_network_id"])


def _held(server: Server) -> list[Obj]:
    former = None if server.lookup.has_given_its_name_away() else server.former_name
    return _held_for(server, list(filter(None, (server.typed_name, former))), server.task.former_sets)


def _held_for(server: Server, names: Sequence[str], other_sets: Collection[str]) -> list[Obj]:
    listed = server.store.list_if_offered(KIND, {}) if names else []
    keys = {_key(set_name, name) for name in names for set_name in (server.task.set_name, *other_sets)}
    return [ip for ip in listed if (_TAGS.memo_in(ip.get("tags"), _TOPIC) or "").partition(":")[0] in keys]


def _key(set_name: str | None, name: str) -> str:
    """It is short, since older clouds take tags of 60 characters."""
    return digest(set_name, name.strip())[:12]


def _is_a_part(ip: Obj, old: Obj) -> bool:
    return bool((part := part_mark_of(ip)) and part.owner_id == old["id"])
